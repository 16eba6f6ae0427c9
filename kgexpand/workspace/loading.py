"""Loading what people and other sources state."""

import hashlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from kgexpand.errors import InputError
from kgexpand.model import Concept, Link, key_of
from kgexpand.workspace.base import WorkspaceBase


class Loaded(NamedTuple):
    source: str
    run: int
    counts: dict[str, int]  # links by status
    unchanged: bool = False  # the source says what it said in `run`, so nothing was written


class Loading(WorkspaceBase):
    def load(self, sources: str | Path | Iterable[str | Path]) -> list[Loaded]:
        """Load seed files, a run for each. Loading a file again replaces what it said before."""
        from kgexpand.sources import loaders

        paths = [Path(sources)] if isinstance(sources, str | Path) else list(map(Path, sources))
        # Every file is read before any is written, so that a bad one changes nothing.
        read = [(path, loaders.read_seeds(path)) for path in paths]
        return [self.load_links(links, self.source_name(path)) for path, links in read]

    def load_links(self, links: Iterable[Link], source: str) -> Loaded:
        """State links under the name of a source, in place of whatever that source said before."""
        links = list(links)
        digest = hashlib.sha256(repr(links).encode()).hexdigest()
        with self.graph.lease("load"):
            earlier = [run for run in self.graph.runs(["load"]) if (run.source, run.state) == (source, "published")]
            if earlier and earlier[-1].parameters.get("digest") == digest:
                return Loaded(source, earlier[-1].id, earlier[-1].counts, unchanged=True)
            with self.graph.run("load", source, {"digest": digest}) as run:
                try:
                    run.claim(self._with_known_keys(links))
                except InputError as error:
                    raise InputError(f"{source}: {error}") from error
        return Loaded(source, run.id, dict(run.counts))

    def _with_known_keys(self, links: Iterable[Link]) -> Iterator[Link]:
        """Point a category that has only a name at the one of that name, be it renamed or from another source."""
        known = self.graph.knowledge(members=False)
        by_name = defaultdict(list)
        for key, name, _ in known.categories.values():
            by_name[key_of(name)].append(key)
        removed = set(known.amendments.removed)

        def resolve(category: Concept) -> Concept:
            namesakes = by_name.get(category.key, [])
            if len(namesakes) == 1 and category.key == key_of(category.name):
                return category._replace(key=namesakes[0])
            if category.key in removed:
                removed.discard(category.key)
                self.progress.warn(
                    f"The category {category.name!r} was removed by a decision, so it stays out. "
                    "`kgexpand category add` brings it back."
                )
            return category

        for link in links:
            hyponym = resolve(link.hyponym) if link.relation == "subcategory" else link.hyponym
            yield link._replace(hyponym=hyponym, hypernym=link.hypernym and resolve(link.hypernym))
