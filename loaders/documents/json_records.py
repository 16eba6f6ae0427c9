"""JSON Lines."""

import json
from collections.abc import Iterator

from kgexpand.model import Document

from .source import Source


def read(source: Source) -> Iterator[Document]:
    for number, line in enumerate(source.lines(), 1):
        try:
            record = json.loads(line)
            yield Document(str(record.get("id", f"{source.name}:{number}")), record["text"])
        except (ValueError, KeyError):
            source.skipped(f"{source.where}, line {number}", "not a JSON record with text")
