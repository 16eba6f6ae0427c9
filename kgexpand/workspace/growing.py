"""Growing the taxonomy from the text."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kgexpand.errors import InputError
from kgexpand.expand.settings import Settings
from kgexpand.model import Document
from kgexpand.workspace.exporting import Exporting
from kgexpand.workspace.ingesting import Ingesting, Paths, as_paths
from kgexpand.workspace.loading import Loaded, Loading

if TYPE_CHECKING:
    from kgexpand.corpus.ingest import IngestSummary
    from kgexpand.expand.run import Expansion


class Grown(NamedTuple):
    ingested: "IngestSummary | None"
    loaded: list[Loaded]
    expansion: "Expansion"


class Growing(Ingesting, Exporting, Loading):
    def expand(self, *, out: str | Path | None = None, **settings: Any) -> "Expansion":
        """Grow the categories from what people have stated, superseding the last expansion.

        `settings` are the fields of `kgexpand.Settings`, such as `method`, `iterations` and `precision`.
        """
        from kgexpand.expand.run import expand

        chosen = Settings(**settings)
        if out:
            self.check_export(out)
        if not self.index.manifest().shards:
            raise InputError(f"There is no text in {self.folder} yet. Give `kgexpand grow` or `kgexpand ingest` some.")
        self.warm_up()
        expansion = expand(self.index, lambda: self.graph, chosen, self.progress)
        if out:
            self.export(out)
        return expansion

    def grow(
        self,
        paths: Paths = (),
        seeds: Paths = (),
        *,
        texts: Iterable[str | Document] = (),
        out: str | Path | None = None,
        **options: Any,
    ) -> Grown:
        """`ingest`, `load` and `expand` in one call, which takes the options of `ingest` and of `expand`."""
        from kgexpand.expand.run import open_census
        from kgexpand.sources import loaders

        settings = {name: options.pop(name) for name in Settings.__dataclass_fields__ if name in options}
        paths, seeds = as_paths(paths), as_paths(seeds)
        # Whatever can be refused is refused before the long work.
        Settings(**settings)
        if out:
            self.check_export(out)
        self._check_ingest(**options)
        loaders.find_files(paths)
        narrowing = {name: options[name] for name in ("root", "depth", "language") if options.get(name) is not None}
        narrowing = narrowing if self._check_sources(seeds) else {}
        if not seeds and not (self.folder / "home").exists():
            raise InputError("There are no categories to grow yet. Give a few examples of each with --seeds FILE.")

        self.warm_up()
        if self.connection:
            self.graph.runs()  # a wrong address or password shows now
        ingested = self.ingest(paths, texts=texts, **options) if paths or texts else None
        if ingested:
            self.progress.say(ingested.describe())
        # Counting needs no graph, which gives the server longer to start.
        with self.index.held(self.progress):
            open_census(self.index, self.progress)
        loaded = self.load(seeds, **narrowing) if seeds else []
        return Grown(ingested, loaded, self.expand(out=out, **settings))
