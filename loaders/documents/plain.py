"""Plain text."""

from collections.abc import Iterator

from kgexpand.model import Document

from .source import Source


def read(source: Source) -> Iterator[Document]:
    yield Document(source.name, "".join(source.lines()))
