"""Questions about the entries that an expansion learned."""

from collections import defaultdict
from collections.abc import Callable, Sequence

import numpy as np

from kgexpand.expand.default.recipe import Recipe
from kgexpand.expand.default.ridge import Ridge
from kgexpand.expand.default.vectors import Vectors
from kgexpand.model import Concept, tidy
from kgexpand.review.choice import Doubts
from kgexpand.review.questions import Answer, Question
from kgexpand.taxonomy.entries import Entry, Evidence
from kgexpand.taxonomy.knowledge import Knowledge
from kgexpand.text.arrays import Floats

_MOST_ENTRIES = 6_000  # over all categories
_LEAST_PER_CATEGORY = 10
_MOST_STATED = 50


class InstanceLearner:
    """Needs the index only while it is being made."""

    def __init__(
        self, entries: Sequence[Entry], knowledge: Knowledge, vectors: Vectors, evidence: Callable[[Entry], Evidence]
    ) -> None:
        """`entries` are those that a run learned, best first within each category."""
        self.categories: Sequence[Concept] = list(knowledge.categories.values())
        self._knowledge, self._evidence = knowledge, evidence
        self._entries: dict[str, list[Entry]] = defaultdict(list)
        most = max(_MOST_ENTRIES // len({entry.category_key for entry in entries}), _LEAST_PER_CATEGORY)
        rows: dict[str, list[int]] = defaultdict(list)
        for entry, row in zip(entries, _rows(vectors, [entry.instance for entry in entries]), strict=True):
            if row >= 0 and len(rows[entry.category_key]) < min(most, _MOST_ENTRIES // 4):
                self._entries[entry.category_key].append(entry)
                rows[entry.category_key].append(row)
        stated = {}
        for key in self._entries:
            members = [each for each in (*knowledge.members[key], *knowledge.rejections[key]) if each.stated]
            found = _rows(vectors, [member.concept.name for member in members])
            stated[key] = [row for row in found if row >= 0][:_MOST_STATED]

        self._doubts: dict[str, Doubts] = {}
        self._best: dict[tuple[str, tuple[tuple[int, bool | None], ...]], tuple[float, int, float]] = {}
        self._places: dict[str, dict[str, int]] = defaultdict(dict)  # instance key -> category key -> place
        if not self._entries:
            return
        pool = np.unique([row for key in self._entries for row in (*stated[key], *rows[key])])
        ridge = Ridge(vectors.full(pool), Recipe().views)
        for key, own in self._entries.items():
            kernel = ridge.kernel(np.searchsorted(pool, [*stated[key], *rows[key]]))
            self._doubts[key] = Doubts(
                _chances(own), np.array([entry.frequency or 1 for entry in own]), kernel, len(stated[key])
            )
            for place, entry in enumerate(own):
                self._places[entry.instance_key][key] = place

    def ask(self, answers: Sequence[Answer]) -> Question | None:
        # A name is asked about once. An answer may tell of its entries in other categories too.
        verdicts: dict[str, dict[int, bool | None]] = defaultdict(dict)
        for question, home, skipped in answers:
            for key, place in self._places[question.instance.key].items():
                told = not skipped and (key == question.category.key or (home and key == home.key))
                verdicts[key][place] = bool(home and key == home.key) if told else None
        choices = {key: self._choose(key, tuple(verdicts[key].items())) for key in self._doubts}
        if not any(worth for worth, _, _ in choices.values()):
            return None
        key = max(choices, key=choices.__getitem__)
        _, place, chance = choices[key]
        entry = self._entries[key][place]
        instance = Concept(entry.instance_key, entry.instance, self._knowledge.amendments.unmerged(entry.aliases))
        return Question(instance, self._knowledge.categories[key], chance, entry.frequency or 0, self._evidence(entry))

    def _choose(self, key: str, verdicts: tuple[tuple[int, bool | None], ...]) -> tuple[float, int, float]:
        """A category's best question: its worth, its place, and the chance of a yes."""
        if (key, verdicts) not in self._best:
            closed = np.isin(np.arange(len(self._entries[key])), [place for place, _ in verdicts])
            told = {place: right for place, right in verdicts if right is not None}
            chances, worth = self._doubts[key].worth(list(told), list(told.values()), closed)
            place = int(worth.argmax())
            self._best[key, verdicts] = float(worth[place]), place, float(chances[place])
        return self._best[key, verdicts]


def _rows(vectors: Vectors, names: list[str]) -> list[int]:
    rows = vectors.census.rows_of([tidy(name) for name in names])
    return np.where(rows >= 0, vectors.main[rows], -1).tolist()


def _chances(entries: list[Entry]) -> Floats:
    """The default method's scores are chances. The published methods' are counts, of which only the order tells."""
    scores = np.array([entry.score for entry in entries])
    return scores if scores.max() <= 1 else np.linspace(0.8, 0.2, len(scores))
