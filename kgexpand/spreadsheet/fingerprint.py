"""The last cell of a sheet's row, from which `load` tells what a person has changed in the row."""

import base64
import hashlib
import re
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from kgexpand.model import key_of
from kgexpand.spreadsheet.cells import split_aliases, visible_text

CHECKED_COLUMNS = ("parent", "category", "instance", "status", "score", "frequency", "source", "sentence")

_CHECKSUM_LENGTH = 4
_CHECKSUM = f"[a-z2-7]{{{_CHECKSUM_LENGTH}}}"
# The letter keeps a spreadsheet from taking the cell for a number.
_FINGERPRINT = re.compile(rf"r(\d+)-((?:{_CHECKSUM}){{{len(CHECKED_COLUMNS)},}})")


class Fingerprint(NamedTuple):
    last_run: int  # when the sheet was exported; it tells the row from its like in a later sheet
    cells: dict[str, str]  # a checksum for each of CHECKED_COLUMNS
    aliases: tuple[str, ...]  # a checksum for each alias

    @classmethod
    def of(cls, row: Mapping[str, object], last_run: int) -> Fingerprint:
        text = {column: str(cell) for column, cell in row.items() if cell is not None}
        cells = {column: _cell_checksum(column, text.get(column, "")) for column in CHECKED_COLUMNS}
        return cls(last_run, cells, tuple(map(checksum, split_aliases(text.get("aliases", "")))))

    @classmethod
    def parse(cls, cell: str) -> Fingerprint | None:
        if not (match := _FINGERPRINT.fullmatch(cell.lower())):
            return None
        checksums = re.findall(_CHECKSUM, match[2])
        of_cells, of_aliases = checksums[: len(CHECKED_COLUMNS)], checksums[len(CHECKED_COLUMNS) :]
        return cls(int(match[1]), dict(zip(CHECKED_COLUMNS, of_cells, strict=True)), tuple(of_aliases))

    def __str__(self) -> str:
        return f"r{self.last_run}-{''.join(self.cells.values())}{''.join(self.aliases)}"

    def had(self, column: str, cell: str) -> bool:
        """Whether the row was exported with this cell."""
        return self.cells[column] == _cell_checksum(column, cell)


def checksum(name: str) -> str:
    """The same for a name in any letter case, width or spacing."""
    digest = hashlib.sha256(key_of(visible_text(name)).encode()).digest()
    return base64.b32encode(digest).decode()[:_CHECKSUM_LENGTH].lower()


def _cell_checksum(column: str, cell: str) -> str:
    """A spreadsheet spells numbers in its own way, which is no edit."""
    if column == "frequency":
        cell = re.sub(r"[.,]00?$|[.,'\s]", "", cell)  # decimals, and separators of thousands
    if column == "score":
        with suppress(ValueError):
            cell = repr(float(cell.replace(",", ".")))
    return checksum(cell)
