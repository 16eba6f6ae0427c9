"""A thesaurus: a table of `word` and `code`, or the database of Bunrui Goi Hyo (分類語彙表) as it is distributed."""

import re
from collections.abc import Iterator
from pathlib import Path

from kgexpand.errors import InputError
from kgexpand.model import key_of

from .tables import Headings, Sheet, find_table, read_sheets

_HEADINGS = Headings({"word": ("見出し本体", "単語", "語"), "code": ("class", "分類番号")})
_BUNRUI_CODE = re.compile(r"\d\.\d{4}")
_DATABASE_COLUMNS, _DATABASE_CODE, _DATABASE_WORD = 15, 7, 12


def read_thesaurus(path: Path) -> dict[str, list[str]]:
    """Each word's classes, at every level."""
    classes: dict[str, dict[str, None]] = {}
    for sheet in read_sheets(path, _HEADINGS):
        for word, code in _entries(sheet):
            if word and code:
                classes.setdefault(key_of(word), {}).update(dict.fromkeys(_levels(code)))
    if not classes:
        raise InputError(
            f"{path}: holds no thesaurus. Give a table with the columns `word` and `code`, or bunruidb.txt."
        )
    return {word: list(codes) for word, codes in classes.items()}


def _entries(sheet: Sheet) -> Iterator[tuple[str, str]]:
    if table := find_table(sheet, _HEADINGS, ["word", "code"]):
        yield from ((record["word"], record["code"]) for _, record in table.records())
        return
    for _, cells in sheet.rows:
        if len(cells) == _DATABASE_COLUMNS and _BUNRUI_CODE.fullmatch(cells[_DATABASE_CODE]):
            yield cells[_DATABASE_WORD], cells[_DATABASE_CODE]


def _levels(code: str) -> list[str]:
    """1.2630 is in 1, 1.2 and 1.26. Any other code has its levels between slashes: animal/bird."""
    if re.fullmatch(r"\d\.\d{1,4}", code):
        code = code.ljust(6, "0")  # a spreadsheet drops the zeros
        return [code[:1], code[:3], code[:4], code]
    parts = code.split("/")
    return ["/".join(parts[:count]) for count in range(1, len(parts) + 1)]
