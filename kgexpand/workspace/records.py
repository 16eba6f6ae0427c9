"""What the methods of `Workspace` return, and the defaults that they share with the command line."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from kgexpand.source_hierarchy import LoadSummary
from kgexpand.taxonomy.views import Totals

if TYPE_CHECKING:
    from kgexpand.corpus.ingest import IngestSummary
    from kgexpand.expand.run import Expansion
    from kgexpand.graph import RunRecord
    from kgexpand.terms.run import FoundTerms

ADOPTED_MEMBERS = 10
WIKI_REQUESTS = 2000  # to a live wiki in one load

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]
Labels = str | os.PathLike[str] | Mapping[str, bool] | Iterable[str | tuple[str, bool]]


class Export(NamedTuple):
    """What to write: the arguments of `Workspace.export`."""

    path: Path
    format: str | None = None
    categories: Sequence[str] | None = None
    sheet: bool = False
    since: int | None = None
    additions: bool = False
    evidence: bool | None = None
    base_uri: str | None = None
    language: str | None = None
    broader: bool = False
    title: str | None = None
    force: bool = False


class Decision(NamedTuple):
    run: int
    summary: str


class Loaded(NamedTuple):
    source: str
    run: int | None  # None for a sheet that held no new decision
    counts: dict[str, int]  # links by status
    unchanged: bool = False  # the source says what it said in `run`, so nothing was written
    summary: LoadSummary | None = None  # of a hierarchy


class LoadedSheet(NamedTuple):
    source: str
    run: int | None  # None if it held no new decision
    counts: dict[str, int]
    unchanged: bool


class Grown(NamedTuple):
    ingested: IngestSummary | None
    loaded: list[Loaded]
    expansion: Expansion


class TermSearch(NamedTuple):
    ingested: list[IngestSummary]  # of the text and of the background, if they were given
    found: FoundTerms


class Forgotten(NamedTuple):
    files: list[str]  # those that have left the index whole
    documents: int
    sentences: int


class WorkspaceStatus(NamedTuple):
    folder: Path
    server: str | None  # None: the workspace has no graph yet
    private: bool
    documents: int
    tokens: int
    totals: Totals
    last_run: RunRecord | None
    writer: str | None  # the command that is changing it now
    unadopted: list[str]  # edits made by hand that could not be adopted, each with its reason
