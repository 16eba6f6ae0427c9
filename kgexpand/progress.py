"""How long work tells its user what is happening."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Progress:
    """Says nothing but warnings, which go to the `kgexpand` logger. The command line subclasses it."""

    def say(self, message: str) -> None:
        """Report a finished step."""

    def warn(self, message: str) -> None:
        """Report something that the user should look at."""
        import logging

        logging.getLogger("kgexpand").warning("%s", message)

    @contextmanager
    def task(self, title: str, total: int | None = None, unit: str = "") -> Iterator[Callable[[int], None]]:
        """Show a step while it lasts. The function that it yields advances it by an amount."""
        yield lambda amount: None
