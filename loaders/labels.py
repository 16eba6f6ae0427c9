"""Labels for term extraction: a `term`, `label` table, or a bare glossary."""

from collections.abc import Iterator
from pathlib import Path

from kgexpand.errors import InputError
from kgexpand.model import Label, key_of

from .streams import suffix_of
from .tables import Headings, Sheet, Table, find_table, read_sheets

_HEADINGS = Headings(
    {
        "term": (
            "terms",
            "word",
            "phrase",
            "candidate",
            "instance",
            "用語",
            "専門用語",
            "単語",
            "語",
            "見出し語",
            "候補",
        ),
        "label": ("labels", "is term", "is term?", "term?", "ラベル", "正解"),
        "decision": ("判定",),
        "status": (),
        "category": ("カテゴリ", "カテゴリー"),
    }
)
_YES = "yes y true t 1 1.0 +1 + term positive pos accept accepted seed keep ok o ○ ◯ 〇 ✓ ✔ はい 正 正例 用語 採用"
_NO = "no n false f 0 0.0 -1 - non-term negative neg reject rejected drop ng × ✕ ✗ ✘ いいえ 誤 負 負例 非用語 不採用"
_ANSWERS = dict.fromkeys(_YES.split(), True) | dict.fromkeys([*_NO.split(), "not term", "not a term"], False)


def answer_of(cell: str) -> bool | None:
    """Yes or no, in the ways that people write them; None for anything else."""
    return _ANSWERS.get(key_of(cell))


def read_labels(path: Path) -> list[Label]:
    sheets = read_sheets(path, _HEADINGS)
    tables = [table for sheet in sheets if (table := find_table(sheet, _HEADINGS, ["term"]))]
    labels = [label for table in tables for label in _table_labels(table)]
    if not tables:
        labels = [label for sheet in sheets for label in _headless_labels(sheet)]
    if not labels:
        raise InputError(f"{path}: holds no labels. List one term a row, with yes or no in a `label` column.")
    return list(dict.fromkeys(labels))


def read_glossary(path: Path) -> list[str] | None:
    """In a gold list, a `label` column may give the kind of term: only a plain no leaves one out."""
    if suffix_of(path) in (".yaml", ".yml", ".json"):
        return None
    sheets = read_sheets(path, _HEADINGS)
    tables = [table for sheet in sheets if (table := find_table(sheet, _HEADINGS, ["term"]))]
    tables = [table for table in tables if "category" not in table.columns]
    if tables:
        records = [record for table in tables for _, record in table.records()]
        return [each["term"] for each in records if each["term"] and answer_of(each.get("label", "")) is not False]
    rows = [row.cells for sheet in sheets for row in sheet.rows]
    return [cells[0] for cells in rows] if all(len(cells) == 1 for cells in rows) else None


def _table_labels(table: Table) -> Iterator[Label]:
    column = next((column for column in ("label", "decision", "status") if column in table.columns), None)
    if column is None:
        for at, heading in enumerate(table.header.cells):
            cells = [row.cells[at] for row in table.body if at < len(row.cells) and row.cells[at]]
            if at != table.columns["term"] and cells and all(answer_of(cell) is not None for cell in cells):
                raise InputError(
                    f"{table.sheet.place(table.header.number)}: the column {heading!r} holds yes and no. "
                    "Name it `label` if it says what is a term, and remove it if not."
                )
    records = list(table.records())
    # A cross means no beside a circle, and yes on a sheet where it is the only mark.
    cross_is_no = any(key_of(record[column]) in ("o", "○", "◯", "〇") for _, record in records) if column else False
    for place, record in records:
        cell = record[column] if column else "yes"
        if record["term"] and cell and cell != "proposed":
            yield Label(record["term"], not (cross_is_no and key_of(cell) == "x") and _answer(cell, place))


def _headless_labels(sheet: Sheet) -> Iterator[Label]:
    if _HEADINGS.column(sheet.rows[0].cells[-1]) == "label":
        raise InputError(f"{sheet.place(sheet.rows[0].number)}: no `term` column. Give that name to the terms' column.")
    if all(len(row.cells) == 1 for row in sheet.rows):
        yield from (Label(row.cells[0], True) for row in sheet.rows)
        return
    first = next(row for row in sheet.rows if len(row.cells) > 1)
    if len(first.cells) != 2 or answer_of(first.cells[1]) is None:
        raise InputError(
            f"{sheet.place(first.number)}: several columns, and none is headed `term`. "
            "Add the header `term`, and `label` if there are labels."
        )
    for number, cells in sheet.rows:
        if cells[0] and len(cells) > 1:
            yield Label(cells[0], _answer(cells[1], sheet.place(number)))


def _answer(cell: str, place: str) -> bool:
    answer = answer_of(cell)
    if answer is None:
        raise InputError(f"{place}: the label {cell!r} is neither yes nor no. Change it, or leave it empty.")
    return answer
