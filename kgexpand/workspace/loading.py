"""Loading what people and other sources state."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kgexpand.errors import InputError
from kgexpand.model import Concept, Link, key_of
from kgexpand.stated import FILES_JOINED, LoadSummary, Source
from kgexpand.workspace.sheets import Sheets

if TYPE_CHECKING:
    from kgexpand.graph.runs import RunRecord
    from loaders.hierarchies import HierarchyFile, Options

REQUESTS = 2000  # to a live wiki in one load, unless the user says


class Loaded(NamedTuple):
    source: str
    run: int | None  # None for a sheet that held no new decision
    counts: dict[str, int]  # links by status
    unchanged: bool = False  # the source says what it said in `run`, so nothing was written
    summary: LoadSummary | None = None  # of a hierarchy


Write = Callable[[], Loaded]


class Loading(Sheets):
    def load(
        self,
        sources: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
        *,
        root: str | Iterable[str] = (),
        depth: int | None = None,
        language: str | None = None,
        judge: bool | None = None,
        mine: bool = True,
        contact: str = "",
        max_requests: int = REQUESTS,
    ) -> list[Loaded]:
        """Load seeds, filled-in sheets, hierarchies and live wikis, a run for each source.

        Loading a source again replaces what it said. The files of one dump are one source. The options are for
        hierarchies: keep what is within `depth` levels of the `root` categories, take names in `language`, `judge`
        links as is-a or not (default: a wiki's only), and `mine` articles for more.
        """
        from kgexpand.sources import hierarchies

        given = [os.fspath(each) for each in ([sources] if isinstance(sources, str | os.PathLike) else sources)]
        wikis = [each for each in given if each.startswith(("http://", "https://"))]
        found = hierarchies.recognise_all(Path(each) for each in given if each not in wikis)
        roots = (root,) if isinstance(root, str) else tuple(root)
        options = hierarchies.Options(roots, depth, language and language.lower().partition("-")[0], judge, mine)
        if (roots or depth is not None) and not (wikis or any(found.values())):
            raise InputError("--root and --depth are for hierarchies, and seeds are loaded whole. Leave them out.")

        with ExitStack() as opened:
            # Every source is read before any is written, so that a bad one changes nothing.
            seeds = [self._read_seeds(path) for path, hierarchy in found.items() if not hierarchy]
            writes = [self._read_files(files, options, opened) for files in hierarchies.families(found.values())]
            for url in wikis:
                contact = contact or os.environ.get("KGEXPAND_CONTACT", "")
                wiki = hierarchies.open_wiki(url, contact, self.folder / "cache", max_requests, options, self.progress)
                address, source = opened.enter_context(wiki)
                writes.append(self._build(source, address, options, {}))
            # Seeds come last, since they may name the categories of a hierarchy.
            return [write() for write in writes + seeds]

    def _check_sources(self, sources: Iterable[str | os.PathLike[str]]) -> bool:
        """Refuse bad seeds, which is worth doing before long work. Returns whether any source is a hierarchy."""
        from kgexpand.sources import hierarchies

        found = hierarchies.recognise_all(map(Path, sources))
        for path in (path for path, hierarchy in found.items() if not hierarchy):
            self._read_seeds(path)
        return any(found.values())

    def load_links(self, links: Iterable[Link], source: str) -> Loaded:
        """State links under the name of a source, in place of whatever that source said before."""
        links = list(links)
        digest = hashlib.sha256(repr(links).encode()).hexdigest()
        with self.graph.lease("load"):
            return self._unchanged(source, digest) or self._write_links(links, source, {"digest": digest})

    def _read_seeds(self, path: Path) -> Write:
        from kgexpand.sources import loaders

        if loaders.read_decisions(path) is not None:
            return lambda: Loaded(*self.load_decisions(path) or ())
        links = loaders.read_seeds(path)
        _refuse_cycle(links, path)
        return partial(self.load_links, links, self.source_name(path))

    def _read_files(self, files: Sequence["HierarchyFile"], options: "Options", opened: ExitStack) -> Write:
        from importlib.metadata import version

        from kgexpand.sources import hierarchies

        name = FILES_JOINED.join(sorted(self.source_name(file.path) for file in files))
        contents = hashlib.sha256(repr((version("kgexpand"), options)).encode())
        for path in sorted(file.path for file in files):
            with path.open("rb") as stream:
                contents.update(hashlib.file_digest(stream, "sha256").digest())
        if self._home and (unchanged := self._unchanged(name, contents.hexdigest())):
            return lambda: unchanged
        source = opened.enter_context(hierarchies.open_files(files, options, self.progress))
        return self._build(source, name, options, {"digest": contents.hexdigest()})

    def _build(self, source: Source, name: str, options: "Options", parameters: dict[str, Any]) -> Write:
        from kgexpand.taxonomy.building import Builder
        from kgexpand.taxonomy.mining import with_mined_links

        try:
            with self.progress.task("Judging the categories"):
                builder = Builder(source, options.roots, options.depth)
        except InputError as error:
            raise InputError(f"{name}: {error}") from error

        def write() -> Loaded:
            links = with_mined_links(builder) if options.mine else builder.links()
            with self.graph.lease("load"):
                replaced = self._replaced(name, options.roots, builder.summary.notes)
                loaded = self._write_links(links, name, parameters | options._asdict() | {"replaces": replaced})
            return loaded._replace(summary=builder.summary)

        return write

    def _loads_in_force(self) -> "list[RunRecord]":
        return [run for run in self.graph.runs(["load"]) if run.state == "published"]

    def _unchanged(self, source: str, digest: str) -> Loaded | None:
        same = (run for run in self._loads_in_force() if (run.source, run.parameters.get("digest")) == (source, digest))
        return next((Loaded(source, run.id, run.counts, unchanged=True) for run in same), None)

    def _replaced(self, source: str, roots: Sequence[str], notes: list[str]) -> list[str]:
        """The earlier sources that this one takes in whole, as a dump's XML and SQL together take in its XML."""
        files, replaced = set(source.split(FILES_JOINED)), []
        for run in self._loads_in_force():
            earlier = set(run.source.split(FILES_JOINED))
            if earlier <= files:
                replaced.append(run.source)
                if roots and (lost := [each for each in run.parameters.get("roots", ()) if each not in roots]):
                    notes.append(f"This replaces run {run.id}. To keep {', '.join(lost)} too, give --root for each.")
            elif earlier & files:
                notes.append(f"Run {run.id} read some of these files, and stays. `kgexpand undo {run.id}` retires it.")
        return replaced

    def _write_links(self, links: Iterable[Link], source: str, parameters: dict[str, Any]) -> Loaded:
        with self.graph.run("load", source, parameters) as run:
            try:
                with self.progress.task("Writing links", unit="links") as advance:
                    run.claim(_counted(self._with_known_keys(links), advance))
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
        if not by_name and not removed:
            yield from links
            return

        def resolve(category: Concept) -> Concept:
            namesakes = by_name.get(category.key, [])
            if len(namesakes) == 1 and category.key == key_of(category.name):
                return category if namesakes == [category.key] else _as_known(category, known.categories[namesakes[0]])
            # A file that has no label for a URI is no reason to name its category after the URI.
            if category.key in known.categories and "://" in category.key and category.key.endswith(category.name):
                return _as_known(category, known.categories[category.key])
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


def _refuse_cycle(links: list[Link], path: Path) -> None:
    """A file's own cycle can be seen without the graph, and so before any long work."""
    from kgexpand.taxonomy.hierarchy import Hierarchy
    from kgexpand.taxonomy.knowledge import Knowledge

    knowledge = Knowledge()
    for child, parent, relation, status, *_ in links:
        if parent and relation == "subcategory" and status in ("seed", "accepted"):
            knowledge.categories |= {child.key: child, parent.key: parent}
            knowledge.parents[child.key] = (*knowledge.parents.get(child.key, ()), parent.key)
    Hierarchy(knowledge).refuse_cycle(f"Loading {path}")


def _counted(links: Iterable[Link], advance: Callable[[int], None]) -> Iterator[Link]:
    for number, link in enumerate(links, 1):
        if not number % 1000:
            advance(1000)
        yield link


def _as_known(category: Concept, known: Concept) -> Concept:
    return category._replace(key=known.key, name=known.name)
