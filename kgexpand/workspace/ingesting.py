"""Putting text into the index."""

import hashlib
import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgexpand.errors import InputError
from kgexpand.model import Document, Language
from kgexpand.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from kgexpand.corpus.index import Index
    from kgexpand.corpus.ingest import IngestSummary
    from kgexpand.expand.whole_graph import WholeGraph

Paths = str | os.PathLike[str] | Iterable[str | os.PathLike[str]]


def as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


class Ingesting(WorkspaceBase):
    @property
    def index(self) -> "Index":
        from kgexpand.corpus.index import Index

        return Index(self.folder / "index")

    def ingest(
        self,
        paths: Paths = (),
        *,
        texts: Iterable[str | Document] = (),
        language: Language | None = None,
        analyser: str | None = None,
        text_columns: Sequence[str] = (),
        id_column: str | None = None,
        root: str | None = None,
        depth: int | None = None,
        limit: int | None = None,
        background: bool = False,
        prune: bool = False,
        scheduler: str | None = None,
    ) -> "IngestSummary":
        """Index files and folders, and any iterable of `texts`. Only what is new or changed is analysed.

        A changed file replaces its earlier text. One that has vanished leaves the index only with `prune`.
        `background` text gives evidence for terms, but no candidates. With `scheduler`, the address of a Dask
        scheduler, its workers analyse the text.
        """
        from kgexpand.corpus.ingest import ingest
        from kgexpand.corpus.reading import IngestOptions
        from kgexpand.sources import loaders

        self._check_ingest(language=language, analyser=analyser, scheduler=scheduler)
        reading = loaders.ReadOptions(
            text_columns=tuple(text_columns), id_column=id_column, root=root, depth=depth, limit=limit
        )
        options = IngestOptions(language, analyser, "background" if background else "domain", reading, prune, scheduler)
        return ingest(self.index, as_paths(paths), _documents(texts), options, self.progress)

    def write_whole_graph(self) -> "WholeGraph":
        """Copy every name, pattern and co-occurrence from the index into the graph, for queries of your own.

        Runs need none of this. If it is interrupted, the next call goes on from there.
        """
        from kgexpand.expand.whole_graph import write_whole_graph

        if not self.index.manifest().shards:
            raise InputError(f"There is no text in {self.folder} yet. Give `kgexpand ingest` some.")
        return write_whole_graph(self.index, self.graph, self.progress)

    def _check_ingest(self, **options: Any) -> None:
        """Refuse options of `ingest` that cannot work, before anything is read or started."""
        if options.get("language") not in (None, "ja", "en"):
            raise InputError(f"kgexpand reads Japanese (ja) and English (en), not {options['language']!r}.")
        if options.get("analyser") is not None:
            from kgexpand.text.analysers import check_analyser

            check_analyser(options["analyser"])
        if options.get("scheduler"):
            from kgexpand.corpus.cluster import check_dask

            check_dask()


def _documents(texts: Iterable[str | Document]) -> Iterator[Document]:
    for text in [texts] if isinstance(texts, str | Document) else texts:
        if isinstance(text, Document):
            yield text
        elif isinstance(text, str):
            yield Document(f"text {hashlib.sha256(text.encode(errors='replace')).hexdigest()[:12]}", text)
        else:
            raise InputError(f"A text is a string or a Document, not {type(text).__name__} ({text!r:.40}).")
