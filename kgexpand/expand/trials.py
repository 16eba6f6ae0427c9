"""Expansions that are run only to be measured, and never published."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from kgexpand.errors import InputError
from kgexpand.expand.default.recipe import Recipe
from kgexpand.expand.evaluation import LEAST_KEPT, Evaluation, Found, Tally, hide_members
from kgexpand.expand.results import listed
from kgexpand.expand.run import Expander
from kgexpand.expand.seed_check import check_seeds
from kgexpand.expand.settings import Settings
from kgexpand.model import Concept
from kgexpand.progress import Progress
from kgexpand.taxonomy.knowledge import Knowledge


class _TasksOnly(Progress):
    def __init__(self, progress: Progress) -> None:
        self.task = progress.task  # type: ignore[method-assign]

    def warn(self, message: str) -> None:
        """What a trial has to say is about seeds that were hidden on purpose."""


def trial(
    expander: Expander, knowledge: Knowledge, settings: Settings, recipe: Recipe | None = None
) -> Iterator[Found]:
    """What an expansion from `knowledge` would list."""
    task, _ = expander.task(knowledge, settings)
    with expander.graph.run("expand") as run:
        run.discard()
        _, _, learned = expander.learn(task, run, settings, recipe)
    entries = listed(task, learned, settings.proposals)
    names = task.counts.names
    for entry in entries.iter_rows(named=True):
        aliases = [task.texts[row] for row in entry.get("aliases") or ()]
        spellings = (task.concept(entry["row"]).name, *aliases)
        yield Found(
            entry["category"],
            spellings,
            entry["accepted"],
            entry["iteration"],
            entry["score"],
            names["frequency"][entry["row"]],
        )


def compare(
    expander: Expander, gold: Mapping[str, Sequence[Concept]] | None, methods: Iterable[Settings]
) -> list[Evaluation]:
    """Measure methods against `gold`, by category key, or else by how well they find seeds that are hidden."""
    knowledge = expander.graph.knowledge(learned=True)
    quiet = expander._replace(progress=_TasksOnly(expander.progress))
    evaluations: list[Evaluation] = []
    for settings in methods:
        task, _ = expander.task(knowledge, settings)
        if not evaluations:
            check_seeds(task, settings.method == "default", expander.progress)
        if gold is None:
            present = {key: [task.concept(row).key for row in task.seeds.get(key, ())] for key in task.targets}
            rounds = hide_members(task.knowledge, present, settings.random_state)
        else:
            rounds = [(task.knowledge, {key: list(gold[key]) for key in task.targets if key in gold})]
        if not rounds[0][1]:
            raise InputError(
                f"No category has over {LEAST_KEPT} seeds in the text, so none can be hidden. Give --gold."
                if gold is None
                else "The gold file has none of the chosen categories."
            )
        tally = Tally(complete=gold is not None)
        with expander.progress.task(f"Trying {settings.method}", len(rounds), "runs") as advance:
            for stated, wanted in rounds:
                tally.add(trial(quiet, stated, settings), wanted, stated)
                advance(1)
        evaluations.append(tally.evaluation(settings.method, knowledge.categories))
    return evaluations
