"""A sheet of entries whose `decision` column a person has filled in."""

import hashlib
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from kgexpand.errors import InputError
from kgexpand.model import key_of

from .labels import answer_of
from .streams import lines_of, open_binary, suffix_of
from .tables import HEADER_SEARCH, WORKBOOKS, Headings, find_table, read_sheets

_DECISION = ("decision", "decisions", "判定")
_HEADINGS = Headings(
    {
        "decision": _DECISION,
        "category": ("カテゴリ", "カテゴリー"),
        "instance": ("インスタンス",),
        "status": (),
        "source": (),
        "category_key": (),
        "instance_key": (),
    }
)
_CIRCLES = ("o", "○", "◯", "〇")


class SheetRow(NamedTuple):
    place: str
    category: str  # its key, if the sheet has one
    instance: str
    instance_key: str
    answer: bool | str  # yes, no, or the name of the category where it belongs instead
    exported: bool  # the row came with the sheet, and was not added to it
    digest: str  # tells whether this very row has been loaded before


def read_decisions(path: Path) -> list[SheetRow] | None:
    """The rows whose decision is filled in, or None if the file is not such a sheet."""
    if suffix_of(path) not in WORKBOOKS and not _mentions_decision(path):
        return None
    required = ["decision", "category", "instance"]
    tables = [table for sheet in read_sheets(path, _HEADINGS) if (table := find_table(sheet, _HEADINGS, required))]
    if not tables:
        return None
    filled = [(place, record) for table in tables for place, record in table.records() if record["decision"]]
    circles = any(key_of(record["decision"]) in _CIRCLES for _, record in filled)
    rows = []
    for place, record in filled:
        if not record["category"] or not record["instance"]:
            raise InputError(f"{place}: a decision needs a category and an instance in its row. Fill them in.")
        answer = answer_of(record["decision"])
        if key_of(record["decision"]) == "x":
            if not circles:
                raise InputError(f"{place}: an x may mean yes or no. Write yes or no.")
            answer = False
        rows.append(
            SheetRow(
                place,
                record.get("category_key") or record["category"],
                record["instance"],
                record.get("instance_key", ""),
                record["decision"] if answer is None else answer,
                bool(record.get("status")),
                hashlib.sha256(repr(sorted(record.items())).encode()).hexdigest()[:12],
            )
        )
    return rows


def _mentions_decision(path: Path) -> bool:
    """A look at the first lines, which spares reading a large table twice."""
    if suffix_of(path) not in (".csv", ".tsv", ".txt", ".tab") or not path.is_file():
        return False
    with open_binary(path) as stream:
        head = key_of("".join(islice(lines_of(stream, str(path)), 2 * HEADER_SEARCH)))
    return any(word in head for word in _DECISION)
