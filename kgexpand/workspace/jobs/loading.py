"""Loading what people and other sources state."""

import hashlib
import os
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kgexpand.errors import InputError
from kgexpand.model import Concept, Link, key_of
from kgexpand.source_hierarchy import FILES_JOINED, SourceHierarchy
from kgexpand.sources import hierarchies, loaders
from kgexpand.taxonomy.building import Builder
from kgexpand.taxonomy.hierarchy import Hierarchy
from kgexpand.taxonomy.knowledge import Knowledge
from kgexpand.taxonomy.mining import with_mined_links
from kgexpand.workspace.jobs.sheets import load_decisions
from kgexpand.workspace.records import WIKI_REQUESTS, Loaded
from kgexpand.workspace.sources import loads_in_force, source_names
from kgexpand.workspace.stores import Stores

if TYPE_CHECKING:
    from kgexpand.corpus.reading import IngestOptions
    from loaders.hierarchies import HierarchyFile, Options

Write = Callable[[], Loaded]


class LoadOptions(NamedTuple):
    """The arguments of `Workspace.load`."""

    roots: tuple[str, ...] = ()
    depth: int | None = None
    language: str | None = None
    judge: bool | None = None
    mine: bool = True
    contact: str = ""
    max_requests: int = WIKI_REQUESTS


def load(
    stores: Stores, sources: Sequence[str | os.PathLike[str]], given: LoadOptions, from_grow: bool = False
) -> list[Loaded]:
    """With `from_grow`, a later `grow --replace` may withdraw the sources that nothing else has given."""
    addresses = [os.fspath(each) for each in sources]
    wikis = [each for each in addresses if each.startswith(("http://", "https://"))]
    found = hierarchies.recognise_all(Path(each) for each in addresses if each not in wikis)
    language = given.language and given.language.lower().partition("-")[0]
    options = hierarchies.Options(given.roots, given.depth, language, given.judge, given.mine)
    if (given.roots or given.depth is not None) and not (wikis or any(found.values())):
        raise InputError("--root and --depth are for hierarchies, and seeds are loaded whole. Leave them out.")

    with ExitStack() as opened:
        # Every source is read before any is written, so that a bad one changes nothing.
        seeds = [_read_seeds(stores, path, from_grow) for path, hierarchy in found.items() if not hierarchy]
        stores.check_server()
        writes = [
            _read_hierarchy(stores, files, options, opened, from_grow) for files in hierarchies.families(found.values())
        ]
        for url in wikis:
            stores.folder.create()
            contact = given.contact or os.environ.get("KGEXPAND_CONTACT", "")
            wiki = hierarchies.open_wiki(
                url, contact, stores.folder.cache, given.max_requests, options, stores.progress
            )
            address, source = opened.enter_context(wiki)
            writes.append(_build(stores, source, address, options, {}))
        # Seeds come last, since they may name the categories of a hierarchy.
        return [write() for write in writes + seeds]


def load_links(stores: Stores, links: Iterable[Link], source: str, from_grow: bool = False) -> Loaded:
    links = list(links)
    parameters = _parameters(stores, source, hashlib.sha256(repr(links).encode()).hexdigest(), from_grow)
    with stores.graph.lease("load"):
        return _unchanged(stores, source, parameters) or _write_links(stores, links, source, parameters)


def check_seeds(paths: Sequence[Path], reading: IngestOptions) -> LoadOptions:
    """Refuse bad seeds before a `grow` starts its long work. Returns those of its options that narrow a hierarchy."""
    found = hierarchies.recognise_all(paths)
    for path, hierarchy in found.items():
        if not hierarchy:
            _links_in(path)
    if not any(found.values()):
        return LoadOptions()
    root = reading.reading.root
    return LoadOptions((root,) if root is not None else (), reading.reading.depth, reading.language)


def seeds_left_out(stores: Stores, paths: Sequence[Path]) -> list[str]:
    """The sources that only earlier `grow`s gave, and that these do not. Filled-in sheets stand in for no seeds."""
    grown = [run.source for run in loads_in_force(stores) if run.parameters.get("from_grow")]
    if not grown:
        return []
    found = hierarchies.recognise_all(paths)
    seeds = [path for path, hierarchy in found.items() if hierarchy or _links_in(path) is not None]
    names = set(source_names(stores, seeds))
    return [source for source in grown if names and not names.issuperset(source.split(FILES_JOINED))]


def withdraw(stores: Stores, source: str) -> None:
    """A load that states nothing replaces what its source said, and can be undone like any other."""
    _write_links(stores, [], source, {"withdraws": True, "from_grow": True})


def _links_in(path: Path) -> list[Link] | None:
    """None for a sheet of decisions."""
    if loaders.read_decisions(path) is not None:
        return None
    links = loaders.read_seeds(path)
    _refuse_cycle(links, path)
    return links


def _read_seeds(stores: Stores, path: Path, from_grow: bool) -> Write:
    links = _links_in(path)
    if links is None:
        return lambda: Loaded(*load_decisions(stores, path) or ())
    return lambda: load_links(stores, links, source_names(stores, [path])[0], from_grow)


def _read_hierarchy(
    stores: Stores, files: Sequence[HierarchyFile], options: Options, opened: ExitStack, from_grow: bool
) -> Write:
    paths = sorted(file.path for file in files)
    name = FILES_JOINED.join(sorted(source_names(stores, paths)))
    contents = hashlib.sha256(repr((version("kgexpand"), options)).encode())
    for path in paths:
        with path.open("rb") as stream:
            contents.update(hashlib.file_digest(stream, "sha256").digest())
    parameters = _parameters(stores, name, contents.hexdigest(), from_grow)
    if unchanged := _unchanged(stores, name, parameters):
        return lambda: unchanged
    source = opened.enter_context(hierarchies.open_files(files, options, stores.progress))
    return _build(stores, source, name, options, parameters)


def _build(stores: Stores, source: SourceHierarchy, name: str, options: Options, parameters: dict[str, Any]) -> Write:
    try:
        with stores.progress.task("Judging the categories"):
            builder = Builder(source, options.roots, options.depth)
    except InputError as error:
        raise InputError(f"{name}: {error}") from error

    def write() -> Loaded:
        links = with_mined_links(builder) if options.mine else builder.links()
        with stores.graph.lease("load"):
            replaced = _replaced(stores, name, options.roots, builder.summary.notes)
            loaded = _write_links(stores, links, name, parameters | options._asdict() | {"replaces": replaced})
        return loaded._replace(summary=builder.summary)

    return write


def _parameters(stores: Stores, source: str, digest: str, from_grow: bool) -> dict[str, Any]:
    """A source that `load` has given stays its own, even when `grow` gives it again."""
    files = set(source.split(FILES_JOINED))
    earlier = [run for run in loads_in_force(stores) if files.issuperset(run.source.split(FILES_JOINED))]
    if from_grow and all(run.parameters.get("from_grow") for run in earlier):
        return {"digest": digest, "from_grow": True}
    return {"digest": digest}


def _unchanged(stores: Stores, source: str, parameters: dict[str, Any]) -> Loaded | None:
    for run in loads_in_force(stores):
        if run.source == source and all(
            run.parameters.get(key) == parameters.get(key) for key in ("digest", "from_grow")
        ):
            return Loaded(source, run.id, run.counts, unchanged=True)
    return None


def _replaced(stores: Stores, source: str, roots: Sequence[str], notes: list[str]) -> list[str]:
    """The earlier sources that this one takes in whole, as a dump's XML and SQL together take in its XML."""
    files, replaced = set(source.split(FILES_JOINED)), []
    for run in loads_in_force(stores):
        earlier = set(run.source.split(FILES_JOINED))
        if earlier <= files:
            replaced.append(run.source)
            if roots and (lost := [each for each in run.parameters.get("roots", ()) if each not in roots]):
                notes.append(f"This replaces run {run.id}. To keep {', '.join(lost)} too, give --root for each.")
        elif earlier & files:
            notes.append(f"Run {run.id} read some of these files, and stays. `kgexpand undo {run.id}` retires it.")
    return replaced


def _write_links(stores: Stores, links: Iterable[Link], source: str, parameters: dict[str, Any]) -> Loaded:
    with stores.graph.run("load", source, parameters) as run:
        try:
            with stores.progress.task("Writing links", unit="links") as advance:
                run.claim(_counted(_with_known_keys(stores, links), advance))
        except InputError as error:
            raise InputError(f"{source}: {error}") from error
    return Loaded(source, run.id, dict(run.counts))


def _with_known_keys(stores: Stores, links: Iterable[Link]) -> Iterator[Link]:
    """Point a category that has only a name at the one of that name, be it renamed or from another source."""
    known = stores.graph.knowledge(members=False)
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
            stores.progress.warn(
                f"The category {category.name!r} was removed by a decision, so it stays out. "
                "`kgexpand category add` brings it back."
            )
        return category

    for link in links:
        hyponym = resolve(link.hyponym) if link.relation == "subcategory" else link.hyponym
        yield link._replace(hyponym=hyponym, hypernym=link.hypernym and resolve(link.hypernym))


def _refuse_cycle(links: list[Link], path: Path) -> None:
    """A file's own cycle can be seen without the graph, and so before any long work."""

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
