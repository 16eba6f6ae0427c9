"""Room on disk for what one pass over a corpus leaves for the next."""

import pickle
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path


class Scratch:
    def __init__(self, folder: Path) -> None:
        self._folder, self._numbers = folder, count()

    def new_file(self) -> Path:
        return self._folder / str(next(self._numbers))

    def keep[Value](self, value: Value) -> Callable[[], Value]:
        """Move a value out of memory. The function that is returned reads it back."""
        path = self.new_file()
        with path.open("wb") as file:
            pickle.dump(value, file, protocol=5)

        def fetch() -> Value:
            with path.open("rb") as file:
                return pickle.load(file)

        return fetch


@contextmanager
def scratch_in(folder: Path) -> Iterator[Scratch]:
    """The system's temporary folder would not do, as it is often held in memory."""
    with tempfile.TemporaryDirectory(prefix="scratch-", dir=folder) as made:
        yield Scratch(Path(made))
