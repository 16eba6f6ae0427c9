"""Tables with a link on each row: hypernyms and hyponyms, a wiki's categories, the Sumida-Torisawa tool's output."""

import math
import re
import unicodedata
from collections.abc import Generator
from contextlib import closing
from itertools import islice
from pathlib import Path
from typing import Literal, NamedTuple

from kgexpand.errors import InputError
from kgexpand.model import key_of
from kgexpand.spreadsheet.fingerprint import Fingerprint

from ..answers import answers_in
from ..delimited import TableRow, split_rows
from ..streams import lines_of, open_binary, suffix_of
from ..tables import (
    HEADER_SEARCH,
    WORKBOOKS,
    Headings,
    Sheet,
    Table,
    check_width,
    find_table,
    heading_key,
    read_sheets,
    tidy_row,
)
from .store import Store
from .titles import CATEGORY_PREFIX

SAMPLE = 1000  # rows that tell a table's layout
HEADLESS_ROWS = 50  # fewer cannot show which column repeats

LinkKind = Literal["hyponym", "child", "subcategory", "page", "scored"]

_HEADINGS = Headings(
    {
        "hypernym": ("broader", "broader term", "上位語", "上位概念"),
        "hyponym": ("narrower", "narrower term", "下位語", "下位概念"),
        "parent": ("parent cat", "parent category", "superclass", "親", "親カテゴリ"),
        "child": ("子",),
        "subcategory": ("child cat", "child category", "subclass", "子カテゴリ"),
        "page": ("article", "page title", "記事", "ページ"),
        # These two make it a table of seeds.
        "category": ("class", "カテゴリ", "カテゴリー"),
        "instance": ("インスタンス", "seed", "example", "member"),
    }
)
_COLUMN_PAIRS: tuple[tuple[LinkKind, str], ...] = (
    ("hyponym", "hypernym"),
    ("child", "parent"),
    ("subcategory", "parent"),
    ("page", "category"),
)
_WIKI_NAMING = re.compile(r"[ _]stubs$|[ _]by[ _][a-z]|^Lists[ _]of|^Category:|スタブ|別の|別\)$|^各国の|の(.+)\t\1$")
_NUMBER = re.compile(r"[-+]?\d+(?:\.\d*)?(?:[eE][-+]?\d+)?")


class Layout(NamedTuple):
    kind: LinkKind  # the heading of the lower column; "scored" for the Sumida-Torisawa tool's lines
    child: int  # the number of a column
    parent: int  # likewise
    header: TableRow | None
    from_wiki: bool = False


def layout_of(path: Path) -> Layout | None:
    """How a table holds links, or None if it does not."""
    with closing(_rows(path)) as rows:
        sample = list(islice(rows, SAMPLE))
    return _headed_layout(Sheet(str(path), sample)) or _headless_layout(sample)


def _headed_layout(sheet: Sheet) -> Layout | None:
    for child, parent in _COLUMN_PAIRS:
        table = find_table(sheet, _HEADINGS, (child, parent))
        seed_columns = {"category", "instance"} - {parent}
        if not table or not seed_columns.isdisjoint(table.columns):
            continue
        for column in table.other_columns():
            if False in answers_in(column):
                raise InputError(
                    f"{column.place}: {column.name} holds yes and no, but every row of a table of links is "
                    "loaded. Remove the column, and any rows that it marks as wrong."
                )
        layout = Layout(child, table.columns[child], table.columns[parent], table.header)
        return layout._replace(from_wiki=_is_from_wiki(table, layout))
    return None


def _is_from_wiki(table: Table, layout: Layout) -> bool:
    """Whether the links are a wiki's categories, as their headings or their names show."""
    if layout.kind == "hyponym":
        return False
    if layout.kind == "page" or heading_key(table.header.cells[layout.child]) == "childcat":
        return True
    whole_rows = [row.cells for row in table.body if len(row.cells) > max(layout.child, layout.parent)]
    wiki_like = sum(_is_wiki_like(cells[layout.child], cells[layout.parent]) for cells in whole_rows)
    return wiki_like >= max(10, len(table.body) / 50)


def _is_wiki_like(child: str, parent: str) -> bool:
    return any(map(_WIKI_NAMING.search, (child, parent, f"{child}\t{parent}")))


def _headless_layout(sample: list[TableRow]) -> Layout | None:
    if not sample or any(row.cells[0] in _HEADINGS for row in sample[:HEADER_SEARCH]):
        return None
    if any(map(Fingerprint.parse, sample[-1].cells)):  # a sheet for decisions that has lost its header
        return None
    # A whole number at the end of a row is a count, or part of a name.
    scores = [scored[2] for row in sample if (scored := _scored(row.cells))]
    if len(scores) > len(sample) / 2 and any("." in score for score in scores):
        return Layout("scored", child=1, parent=0, header=None)
    incomplete = sum(not (row.cell(0) and row.cell(1)) for row in sample)
    if len(sample) < HEADLESS_ROWS or incomplete > len(sample) / 50:
        return None
    if any(cell in _HEADINGS for cell in sample[0].cells):
        return None
    # The hypernyms are the column that repeats. A column of two values is a label, not a hierarchy.
    distinct = [len({row.cells[at] for row in sample if at < len(row.cells)}) for at in (0, 1)]
    if not 2 < min(distinct) < max(distinct) / 2:
        return None
    parent = distinct.index(min(distinct))
    return Layout("hyponym", child=1 - parent, parent=parent, header=None)


def store_links(path: Path, layout: Layout, store: Store) -> None:
    if layout.header is None and layout.kind != "scored":
        store.notes.append(
            f"{path.name} has no header, so column {layout.parent + 1}, whose values repeat, was read as the hypernyms."
        )
    keys: dict[str, str] = {}  # of recent names, whose labels need not be stored again

    def key(name: str, is_category: bool) -> str:
        if store.is_category_graph:
            title = unicodedata.normalize("NFC", name.removeprefix(CATEGORY_PREFIX).replace("_", " "))
            return CATEGORY_PREFIX + title if is_category else title
        if name not in keys:
            if len(keys) > SAMPLE:
                keys.clear()
            keys[name] = key_of(name)
            store.add_label(keys[name], 0, name)
        return keys[name]

    for row in _rows(path):
        if layout.header and (row.number < layout.header.number or row.cells == layout.header.cells):
            continue
        store.read["rows"] += 1
        child, parent, score = _link(row, layout, f"{path}, line {row.number}")
        is_top_category = child and not parent and layout.kind in ("child", "subcategory")
        if is_top_category or (parent and not child):
            store.add("category", key(child or parent, True))
        elif not parent:
            store.read["rows that name nothing above, and were left out"] += 1
        elif layout.kind == "page" and not child.startswith(CATEGORY_PREFIX):
            store.add("member", key(child, False), key(parent, True), score)
        elif layout.kind == "subcategory" or layout.from_wiki or (layout.kind == "child" and store.is_category_graph):
            store.add("subcategory", key(child, True), key(parent, True), score)
        else:
            store.add("broader", key(child, True), key(parent, True), score)


def _link(row: TableRow, layout: Layout, place: str) -> tuple[str, str, float]:
    if layout.kind == "scored":
        if not (scored := _scored(row.cells)):
            raise InputError(f"{place}: not a hypernym, a hyponym and a score. Correct the line, or take it out.")
        hypernym, hyponym, margin = (cell.replace("_", " ").strip() for cell in scored)
        # The score is an SVM's margin. This maps its boundary, 0, to one half.
        return hyponym, hypernym, (1 + math.tanh(float(margin))) / 2
    if layout.header:
        check_width(row, layout.header, place)
    return row.cell(layout.child), row.cell(layout.parent), 1.0


def _scored(cells: list[str]) -> tuple[str, str, str] | None:
    """Hypernym, hyponym and score, between tabs or, failing that, spaces."""
    words = cells if len(cells) == 3 else ",".join(cells).split()
    if len(words) < 3 or not _NUMBER.fullmatch(words[-1]):
        return None
    return words[0], " ".join(words[1:-1]), words[-1]


def _rows(path: Path) -> Generator[TableRow]:
    if suffix_of(path) in WORKBOOKS:
        yield from read_sheets(path, _HEADINGS)[0].rows
        return
    with open_binary(path) as stream:
        rows = split_rows(lines_of(stream, str(path)), str(path), suffix_of(path), _HEADINGS.__contains__)
        yield from (row for row in map(tidy_row, rows) if row.cells)
