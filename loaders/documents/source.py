"""What every document reader is given."""

import io
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .. import ReadOptions, streams


class Source(NamedTuple):
    """An open file, or a member of an archive."""

    stream: io.BufferedReader
    name: str  # what document ids begin with
    where: str  # for messages
    options: ReadOptions
    skipped: Callable[[str, str], None]
    meter: streams.Meter
    depth: int = 0  # how many archives it is inside

    def data(self) -> bytes:
        return streams.read_all(self.stream, self.where)

    def text(self) -> str:
        return streams.decode(self.data(), self.where)

    def lines(self) -> Iterator[str]:
        return streams.lines_of(self.stream, self.where)
