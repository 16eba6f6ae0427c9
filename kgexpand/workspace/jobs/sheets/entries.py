"""Finding the categories and entries that a sheet's rows are about."""

import re
from decimal import Decimal, InvalidOperation
from typing import TYPE_CHECKING

from kgexpand.errors import InputError
from kgexpand.graph.database import Query
from kgexpand.graph.entries import read_taxonomy
from kgexpand.graph.knowledge import read_categories
from kgexpand.graph.names import find_categories, the_category
from kgexpand.model import Concept, key_of
from kgexpand.taxonomy.entries import Entry

if TYPE_CHECKING:
    from loaders.decisions import SheetRow

# What a spreadsheet makes of names such as 007, 1-2 or MARCH1 when it opens a text file.
_NUMBER_OR_DATE = re.compile(
    r"[\d\s.,:/%E+\-年月日]+|\d+-[A-Z][a-z]{2}(-\d+)?|[A-Z][a-z]{2}-\d+|TRUE|FALSE|#[A-Z/0]+[!?]"
)
_STRAIGHT_QUOTES = str.maketrans("‘’“”", "''\"\"")  # an editor curls them as one types
_CURE = "Type the name back. Sheets exported as .xlsx do not suffer this."


def looks_converted(cell: str) -> bool:
    """Whether a cell may be a name that a spreadsheet made a number or a date of, or could not encode."""
    return bool(_NUMBER_OR_DATE.fullmatch(cell)) or "?" in cell or "\N{REPLACEMENT CHARACTER}" in cell


class SheetEntries:
    """Reads each category, and its entries, once."""

    def __init__(self, query: Query) -> None:
        self._query = query
        self._categories: dict[str, list[Concept]] = {}
        self._entries: dict[str, dict[str, list[Entry]]] = {}
        self.hierarchy = read_categories(query)

    def categories_named(self, name: str) -> list[Concept]:
        if name not in self._categories:
            self._categories[name] = find_categories(self._query, name)
        return self._categories[name]

    def category(self, name: str) -> Concept:
        """The one category of that name, or an InputError that says what to type instead."""
        found = self.categories_named(name)
        return found[0] if len(found) == 1 else the_category(self._query, name)

    def entry(self, row: SheetRow, category: str | None = None) -> Entry | None:
        """The entry of a row's instance in the row's category, or in another; None unless there is just one."""
        namesakes = self._by_name(category or row.category).get(key_of(row.instance), [])
        entries = [entry for entry in namesakes if entry.instance_key == row.cells.get("instance_key")] or namesakes
        return entries[0] if len(entries) == 1 else None

    def with_names_restored(self, row: SheetRow) -> SheetRow:
        """The row with 007 back in place of 7. A decision about a name that is damaged in another way is refused."""
        for column in ("category", "instance"):
            cell = row.cells[column]
            straight = cell.translate(_STRAIGHT_QUOTES)
            if row.fingerprint and straight != cell and row.fingerprint.had(column, straight):
                row = row._replace(cells=row.cells | {column: straight})
                continue
            if not row.exported or not looks_converted(cell):
                continue
            if row.fingerprint:
                if row.fingerprint.had(column, cell):
                    continue
                originals = [name for name in self._names(row, column) if row.fingerprint.had(column, name)]
            else:
                names = self._names(row, column)
                if key_of(cell) in map(key_of, names) or not _NUMBER_OR_DATE.fullmatch(cell):
                    continue
                originals = [name for name in names if _same_number(name, cell)]
            if len(originals) == 1 and _same_number(originals[0], cell):
                row = row._replace(cells=row.cells | {column: originals[0]})
            elif row.answer is not None and row.fingerprint:
                original = repr(originals[0]) if originals else "a name"
                raise InputError(f"a spreadsheet seems to have turned {original} into {cell!r}. {_CURE}")
        return row

    def refuse_converted(self, row: SheetRow) -> None:
        """In a row with no fingerprint, only the lack of such an entry shows that a number was once a name."""
        if row.exported and not row.fingerprint and _NUMBER_OR_DATE.fullmatch(row.instance):
            raise InputError(
                f"{row.cells['category']} has no entry {row.instance!r}: a spreadsheet seems to have made a number "
                f"or a date of the name. {_CURE}"
            )

    def _names(self, row: SheetRow, column: str) -> list[str]:
        if column == "category":
            return [category.name for category in self.hierarchy.categories.values()]
        return [namesakes[0].instance for namesakes in self._by_name(row.category).values()]

    def _by_name(self, category: str) -> dict[str, list[Entry]]:
        if category not in self._entries:
            by_name = self._entries[category] = {}
            if len(found := self.categories_named(category)) == 1:
                for entry in read_taxonomy(self._query, [found[0].key]).entries:
                    by_name.setdefault(key_of(entry.instance), []).append(entry)
        return self._entries[category]


def _same_number(name: str, cell: str) -> bool:
    try:
        return Decimal(name) == Decimal(cell.replace(",", "."))
    except InvalidOperation:
        return False
