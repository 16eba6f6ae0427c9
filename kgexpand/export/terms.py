"""A dictionary of terms as a table, with a row for every form."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kgexpand.export import ExportOptions, table
from kgexpand.taxonomy import entries
from kgexpand.taxonomy.entries import Taxonomy

EXTENSIONS = ()  # a table of nothing but categories of terms is written so
OPTIONS = ()
STATUSES = entries.STATUSES
COLUMNS = ["term", "status", "score", "frequency", "variant_of", "category"]


def write(taxonomy: Taxonomy, path: Path, options: ExportOptions) -> int:
    table.write_table(path, COLUMNS, _rows(taxonomy))
    return len(taxonomy.entries)


def _rows(taxonomy: Taxonomy) -> Iterator[list[Any]]:
    """The frequency is that of all the forms together. A label's other forms were found, so they are not seeds."""
    for entry in taxonomy.entries:
        score = round(entry.score, 4)
        yield [entry.instance, entry.status, score, entry.frequency, None, entry.category]
        for alias in entry.aliases:
            yield [alias, "accepted" if entry.is_member else entry.status, score, None, entry.instance, entry.category]
