"""The default method's part in the iteration."""

import numpy as np
import polars as pl

from kgexpand.errors import NoSeedsError
from kgexpand.expand.default import calibration
from kgexpand.expand.default.classes import make_classes
from kgexpand.expand.default.classifier import Classifier
from kgexpand.expand.default.guessing import guess_seeds
from kgexpand.expand.default.merging import fold_aliases, with_variants
from kgexpand.expand.default.reasons import pattern_reasons, rival_reasons
from kgexpand.expand.default.recipe import Recipe
from kgexpand.expand.default.shortlist import make_pool
from kgexpand.expand.default.specific import most_specific
from kgexpand.expand.neighbourhood import Neighbourhood
from kgexpand.expand.plausibility import CLASS_WORD_SHARE
from kgexpand.expand.rules import STRICTLY, ParentPatterns
from kgexpand.expand.settings import Settings
from kgexpand.graph.exclusion import ExclusionRule
from kgexpand.progress import Progress
from kgexpand.text.arrays import Floats, Ints
from kgexpand.vectors.examples import Examples
from kgexpand.vectors.matrices import centred
from kgexpand.vectors.names import Vectors
from kgexpand.vectors.ranking import ranks_within

_RANK = pl.int_range(pl.len()).over("category")
_CLOSE_SECOND = 0.6  # a name is a candidate for its second class too, if it scores this share of its first there
_PARENT_MEMBERS = 10  # per category: seeds and learned members that a parent's patterns are chosen from
_PARENT_WORDS = 15  # per member
_PARENT_JUDGED = 60  # per category: the best candidates, which the parent's patterns reorder
_PARENT_NAMES = 2000  # at most, in each of those two steps
_MOST_GUESSED = 200
_MOST_REPORTED = 10


class Default:
    margin = STRICTLY
    exclusion: ExclusionRule = "full"

    def __init__(
        self, near: Neighbourhood, vectors: Vectors, settings: Settings, progress: Progress, recipe: Recipe
    ) -> None:
        self._near, self._vectors, self._settings, self._progress = near, vectors, settings, progress
        self._recipe, task = recipe, near.task
        vectors.count_views.ignore_patterns(np.flatnonzero(~near.allowed))
        self.classes = make_classes(
            task, vectors.main, settings.seeds_per_category, recipe.most_training_rows, self._guess()
        )
        if not set(self.classes.keys) & set(task.targets):
            raise NoSeedsError(
                "The text suggests no members for these categories. Give a few examples of each with --seeds FILE."
            )
        # What people said of a name holds for its plural and its other spellings.
        for row, members in list(task.held.items()):
            task.held.setdefault(int(vectors.main[row]), set()).update(members)
        with progress.task("Shortlisting names"):
            self.pool = make_pool(vectors, self.classes, recipe, settings.random_state)
        self.classifier = Classifier(self.pool, self.classes, self._likeness(), recipe)
        self.parents = ParentPatterns(near, settings) if recipe.parent_patterns else None
        self._members = Examples.of([], 1)
        self.seed_aliases: list[tuple[int, str, list[int]]] = []

    def propose(self, iteration: int) -> pl.DataFrame:
        last = iteration == self._settings.iterations
        self.classifier.learn(self._members, last)
        if last:
            self._report_outliers()
        scores = most_specific(self.classifier.scores, self.classes.below)
        for column, rows in enumerate(self.classes.rejected):
            scores[self.pool.places(rows), column] = 0
        everyone, first = np.arange(len(scores)), scores.argmax(axis=1)
        top = scores[everyone, first]
        # Weak names are wanted only at the end, to fill the lists of proposals.
        filling = (ranks_within(first, top) < 2 * self._settings.proposals * last) & (top > 0)
        places = np.flatnonzero((top > calibration.LEAST_STRENGTH) | filling)
        scores[everyone, first] = 0
        second = scores[places].argmax(axis=1)
        close = scores[places, second] > _CLOSE_SECOND * top[places]
        columns = np.concatenate([first[places], second[close]])
        strengths = np.concatenate([top[places], scores[places, second][close]])
        places = np.concatenate([places, places[close]])
        return pl.DataFrame(
            {
                "row": self.pool.rows[places],
                "category": pl.Series(self.classes.keys).gather(columns),
                "strength": strengths.astype(np.float64),
                "place": places,
                "column": columns,
            }
        )

    def promote(self, survivors: pl.DataFrame, iteration: int) -> pl.DataFrame:
        ranked = self._with_parent_patterns(_ranked(survivors), iteration)
        self._members = self.classifier.next_members(
            *(ranked[name].to_numpy() for name in ("place", "column", "strength"))
        )
        if self._recipe.aliases and iteration == self._settings.iterations:
            seeds = self.classifier.seeds + self.classifier.outliers
            words = self.classifier.plausibility.class_words(self.classifier.seeds + self._members)
            folded = fold_aliases(
                self._near.task, self.pool, ranked, seeds, words.filter(pl.col("share") >= CLASS_WORD_SHARE)
            )
            self.seed_aliases = folded.filter("stated").select("row", "category", "aliases").rows()
            ranked = _ranked(folded.filter(~pl.col("stated")))
        else:
            ranked = ranked.with_columns(aliases=pl.lit(None, pl.List(pl.Int64)))
        proper = pl.lit(self.pool.names["proper"].gather(ranked["place"]))
        trust = calibration.trust_in(np.array(list(map(len, self.classes.seeds))), self.classes.guessed)
        entries = ranked.with_columns(proper=proper, trust=trust[ranked["column"]])
        chance = calibration.chance(pl.col("strength"), pl.col("proper"), pl.col("trust"))
        entries = entries.with_columns(score=chance.over("category"))
        accepted = calibration.accepted(pl.col("score"), self._settings.precision).over("category")
        return entries.with_columns(accepted=accepted & (pl.col("strength") > calibration.LEAST_STRENGTH))

    def explain(self, entries: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        members = self.classifier.seeds + self._members
        patterns, signals = pattern_reasons(self._near, self.pool, self.classes, members, entries)
        entries = with_variants(entries, self._vectors.count_views.variants)
        return entries.with_columns(patterns, rival_reasons(self.classifier.scores, self.classes, entries)), signals

    def _guess(self) -> dict[str, Ints]:
        task = self._near.task
        if not (keys := task.unseeded[:_MOST_GUESSED]):
            return {}
        stated = self._vectors.main[list(task.held)]
        with self._progress.task("Guessing seeds from the categories' names"):
            guessed = guess_seeds(self._vectors, [task.name_of(key) for key in keys])
        guesses = {
            key: rows[~np.isin(rows, [*stated, *self._vectors.main[list(task.rejected[key])]])]
            for key, rows in zip(keys, guessed, strict=True)
        }
        for key, rows in list(guesses.items())[: 3 * _MOST_REPORTED]:
            if names := ", ".join(task.concept(row).name for row in rows.tolist()):
                self._progress.say(f"{task.name_of(key)} has no seeds, so it grows from these guesses: {names}.")
            else:
                self._progress.warn(f"{task.name_of(key)} has no seeds, and the text suggests none. Give it a few.")
        return guesses

    def _report_outliers(self) -> None:
        task, odd = self._near.task, self.classifier.outliers
        odd = odd.where(~self.classes.guessed[odd.classes] & np.isin(self.classes.keys, task.targets)[odd.classes])
        for place, column in zip(odd.places[:_MOST_REPORTED], odd.classes, strict=False):
            self._progress.warn(
                f"The text does not use {task.concept(int(self.pool.rows[place])).name!r} like the other seeds of "
                f"{self.classes.names[column]}. It stays a member, but nothing was learned from it."
            )
        if more := len(odd.places[_MOST_REPORTED:]):
            self._progress.warn(f"The same goes for {more:,} more seeds.")

    def _with_parent_patterns(self, ranked: pl.DataFrame, iteration: int) -> pl.DataFrame:
        """Raise the best candidates by the share of their parent's patterns that they meet."""
        # Choosing them copies edges into the graph, so it is done twice: from the seeds, and from the grown sets.
        if not self.parents or iteration not in (1, self._settings.iterations):
            return ranked
        known, room = self.classifier.seeds + self._members, max(2, _PARENT_NAMES // len(self.classes))
        rows = self.pool.rows[known.places]
        members = {
            key: rows[known.classes == column][: min(_PARENT_MEMBERS, room)].tolist()
            for column, key in enumerate(self.classes.keys)
        }
        self.parents.choose(members, iteration, _PARENT_WORDS)
        judged = min(_PARENT_JUDGED if iteration > 1 else 2 * self._recipe.growth(1), room) > _RANK
        raised = pl.col("strength") * (1 + self._recipe.parent_patterns * pl.col("parent_share").fill_null(0))
        best = self.parents.support(ranked.filter(judged)).with_columns(raised).drop("parent_share")
        return _ranked(pl.concat([best, ranked.filter(~judged)]))

    def _likeness(self) -> Floats | None:
        if "encoder" not in self.pool.views:
            return None
        names = self._vectors.encode(self.classes.names)
        return self.pool.views["encoder"] @ centred(names).T


def _ranked(entries: pl.DataFrame) -> pl.DataFrame:
    return entries.sort("strength", "row", "column", descending=True)
