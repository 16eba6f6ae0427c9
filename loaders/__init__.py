"""Readers of outside formats. Each yields the records of `kgexpand.model` and knows no database.

Format modules are imported on first use, so that commands which read no file start quickly.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kgexpand.model import Document, Label, Link

from .files import STANDARD_INPUT, check_paths, document_name, find_files

if TYPE_CHECKING:
    from .decisions import DecisionSheet
    from .search import Searxng, WikiSearch

__all__ = [
    "STANDARD_INPUT",
    "ReadOptions",
    "check_paths",
    "document_name",
    "find_files",
    "read_decisions",
    "read_documents",
    "read_glossary",
    "read_labels",
    "read_seeds",
]


class ReadOptions(NamedTuple):
    """Which parts of a file are its documents."""

    text_columns: tuple[str, ...] = ()  # of a table, or fields of a JSON record; recognised if not given
    id_column: str | None = None
    root: str | None = None  # of a Wikipedia dump: only the articles under this category
    depth: int | None = None  # and at most this far below it
    limit: int | None = None  # of a Wikipedia dump: at most this many articles


def read_documents(
    path: Path, options: ReadOptions, skipped: Callable[[str, str], None], name: str | None = None
) -> Iterator[Document]:
    """Stream the documents of one file or archive, whose ids begin with `name` unless they bring their own.

    A bad member or row goes to `skipped(where, why)`. An unreadable file raises InputError, which may be part-way.
    """
    from .documents import read_file

    return read_file(path, name or document_name(path, ()), options, skipped)


def read_seeds(path: Path) -> list[Link]:
    """The links of a seed table, a YAML tree, a gold file or an exported table."""
    from . import seeds

    return seeds.read_seeds(path)


def read_labels(path: Path) -> list[Label]:
    """The labels of a `term`, `label` table or of a bare glossary, contradictions included."""
    from . import labels

    return labels.read_labels(path)


def read_glossary(path: Path) -> list[str] | None:
    """The terms of a gold list, or None if the file lists the members of categories instead."""
    from . import labels

    return labels.read_glossary(path)


def read_decisions(path: Path) -> DecisionSheet | None:
    """The rows of a sheet for decisions, or None if the file is something else."""
    from . import decisions

    return decisions.read_decisions(path)


def read_thesaurus(path: Path) -> dict[str, list[str]]:
    """Each word's classes at every level, from a `word`, `code` table or Bunrui Goi Hyo's database."""
    from . import thesaurus

    return thesaurus.read_thesaurus(path)


def search_services(cache: Path, **searching: Any) -> list[WikiSearch | Searxng]:
    """The search services that the fields of `kgexpand.Searching` name."""
    from . import search

    return search.services(cache, **searching)
