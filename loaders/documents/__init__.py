"""Documents from files. A format is one module with `read(source)`, and one line in the table below."""

from collections.abc import Callable, Iterator
from importlib import import_module
from pathlib import Path

from kgexpand.model import Document

from .. import ReadOptions, streams
from .source import Source

_READERS = {".jsonl": "json_records", ".ndjson": "json_records"}


def read_file(path: Path, name: str, options: ReadOptions, skipped: Callable[[str, str], None]) -> Iterator[Document]:
    meter = streams.Meter()
    with streams.open_binary(path, meter) as stream:
        source = Source(stream, name, str(path), options, skipped, meter)
        yield from import_module(f".{_READERS.get(streams.suffix_of(name), 'plain')}", __name__).read(source)
