"""Telling the user which seeds the text lacks."""

from rapidfuzz import fuzz, process

from kgexpand.errors import NoSeedsError
from kgexpand.expand.task import Task
from kgexpand.model import key_of
from kgexpand.progress import Progress

_MOST_REPORTED = 15


def check_seeds(task: Task, can_guess: bool, progress: Progress) -> None:
    absent = [(key, concept.name) for key in task.targets for concept in task.absent[key]]
    if not any(key in task.seeds for key in task.targets) and not (can_guess and task.unseeded):
        examples = "; ".join(_with_nearest(task, [name for _, name in absent[:3]]))
        raise NoSeedsError(
            f"No seed occurs in the text{': ' + examples if examples else ''}. "
            "Give a few examples for each category, spelt as the text has them and in its language."
        )
    # A loaded hierarchy has many members that no one expects in the text.
    shown = absent[:_MOST_REPORTED] if len(absent) <= 4 * _MOST_REPORTED else []
    for (key, _), described in zip(shown, _with_nearest(task, [name for _, name in shown]), strict=True):
        progress.warn(f"A seed of {task.name_of(key)} is not in the text: {described}.")
    if more := len(absent) - len(shown):
        progress.warn(f"{more:,}{' more' * bool(shown)} seeds are not in the text.")
    if barren := [task.name_of(key) for key in task.targets if task.absent[key] and key not in task.seeds]:
        more_barren = f" and {len(barren) - _MOST_REPORTED:,} more" * (len(barren) > _MOST_REPORTED)
        progress.warn(
            f"With no seed in the text, these cannot grow: {', '.join(barren[:_MOST_REPORTED])}{more_barren}."
        )


def _with_nearest(task: Task, names: list[str]) -> list[str]:
    if not names:
        return []
    texts = task.counts.names.sort("whole_mentions", descending=True, maintain_order=True)["text"]
    folded = texts.str.to_lowercase().to_list()
    described = []
    for name in names:
        nearest = process.extract(key_of(name), folded, scorer=fuzz.ratio, limit=3, score_cutoff=60)
        hint = f" (nearest: {', '.join(texts[row] for _, _, row in nearest)})" if nearest else ""
        described.append(f"{name!r}{hint}")
    return described
