"""One expansion, from the graph and the index to a published run."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace

from rapidfuzz import fuzz, process

from kgexpand.corpus.cache import Cache
from kgexpand.corpus.census import Census, take_census
from kgexpand.corpus.corpus import Corpus
from kgexpand.corpus.index import Index
from kgexpand.errors import InputError
from kgexpand.expand.iteration import Method, iterate
from kgexpand.expand.neighbourhood import Neighbourhood
from kgexpand.expand.published import Cpl
from kgexpand.expand.results import stage
from kgexpand.expand.settings import Settings
from kgexpand.expand.task import Task, make_task
from kgexpand.graph import Graph
from kgexpand.graph.names import the_category
from kgexpand.model import key_of
from kgexpand.progress import Progress
from kgexpand.taxonomy.hierarchy import Hierarchy
from kgexpand.taxonomy.knowledge import Knowledge

_MOST_REPORTED = 15


@dataclass
class Expansion:
    run: int
    accepted: int
    proposed: int
    absent_seeds: dict[str, list[str]]  # by category name: the members that the text does not have


def open_census(index: Index, progress: Progress) -> tuple[Corpus, Cache, Census]:
    """The domain text and its merged counts, which are taken now unless they are cached. Hold the index meanwhile."""
    corpus = index.corpus()
    if not corpus.languages:
        raise InputError("There is no text to grow from yet. Give `kgexpand grow` or `kgexpand ingest` some.")
    cache = Cache(index.caches, corpus.fingerprint)
    with progress.task("Counting names and patterns"):
        return corpus, cache, cache.get("census", Census, lambda: take_census(corpus))


def expand(index: Index, connect: Callable[[], Graph], settings: Settings, progress: Progress) -> Expansion:
    with index.held(progress):
        corpus, cache, census = open_census(index, progress)
        graph = connect()
        with graph.lease("expand"):
            knowledge = graph.knowledge(learned=True)
            chosen = _chosen(graph, knowledge, settings)
            task = make_task(
                corpus, census, _starting_point(knowledge, chosen, settings), chosen or list(knowledge.categories)
            )
            _check_seeds(task, progress)
            with graph.run(
                "expand", settings.method, asdict(settings), categories=chosen, continues=settings.continues
            ) as run:
                near = Neighbourhood(task, graph, run.id)
                method = make_method(near, census, cache, settings, progress)
                entries = iterate(method, near, settings.iterations, progress)
                with progress.task("Writing the entries and their evidence"):
                    stage(run, method, near, entries, settings.proposals)
    absent = {task.name_of(key): [each.name for each in task.absent[key]] for key in task.targets if task.absent[key]}
    return Expansion(run.id, run.counts["accepted"], run.counts["proposed"], absent)


def make_method(near: Neighbourhood, census: Census, cache: Cache, settings: Settings, progress: Progress) -> Method:
    if settings.method == "default":
        from kgexpand.expand.default.method import Default
        from kgexpand.expand.default.recipe import Recipe
        from kgexpand.expand.default.vectors import Vectors, open_space

        vectors = Vectors(near.task.census, open_space(census, cache, progress), cache, progress, settings.encoder)
        return Default(near, vectors, settings, progress, Recipe())
    return Cpl(near, settings)


def _chosen(graph: Graph, knowledge: Knowledge, settings: Settings) -> list[str]:
    """The keys of the categories that the run is narrowed to, with those under them; none if it is not."""
    if not knowledge.categories:
        raise InputError("There are no categories to grow yet. Give `kgexpand grow --seeds` or `kgexpand load` some.")
    hierarchy = Hierarchy(knowledge)
    keys = {the_category(graph.read, name).key for name in settings.categories}
    return sorted(keys.union(*map(hierarchy.descendants, keys)))


def _starting_point(knowledge: Knowledge, chosen: list[str], settings: Settings) -> Knowledge:
    """Leave out the learned members that this run will supersede."""
    if settings.continues:
        return knowledge
    superseded = set(chosen or knowledge.categories)
    members = {
        key: [each for each in members if each.stated or each.origin != "expand" or key not in superseded]
        for key, members in knowledge.members.items()
    }
    return replace(knowledge, members=members)


def _check_seeds(task: Task, progress: Progress) -> None:
    absent = [(key, concept.name) for key in task.targets for concept in task.absent[key]]
    if not any(key in task.seeds for key in task.targets):
        examples = "; ".join(_with_nearest(task, [name for _, name in absent[:3]]))
        raise InputError(
            f"No seed occurs in the text{': ' + examples if examples else ''}. "
            "Give a few examples for each category, spelt as the text has them and in its language."
        )
    shown = absent[:_MOST_REPORTED]
    for (key, _), described in zip(shown, _with_nearest(task, [name for _, name in shown]), strict=True):
        progress.warn(f"A seed of {task.name_of(key)} is not in the text: {described}.")
    if more := len(absent) - len(shown):
        progress.warn(f"{more:,} more stated members are not in the text.")
    if barren := [task.name_of(key) for key in task.targets if task.absent[key] and key not in task.seeds]:
        more_barren = f" and {len(barren) - _MOST_REPORTED:,} more" * (len(barren) > _MOST_REPORTED)
        progress.warn(
            f"These cannot grow, as the text has none of their seeds: {', '.join(barren[:_MOST_REPORTED])}{more_barren}."
        )


def _with_nearest(task: Task, names: list[str]) -> list[str]:
    if not names:
        return []
    texts = task.census.names.sort("alone", descending=True, maintain_order=True)["text"]
    folded = texts.str.to_lowercase().to_list()
    described = []
    for name in names:
        nearest = process.extract(key_of(name), folded, scorer=fuzz.ratio, limit=3, score_cutoff=60)
        hint = f" (nearest: {', '.join(texts[row] for _, _, row in nearest)})" if nearest else ""
        described.append(f"{name!r}{hint}")
    return described
