"""The default method's part in the iteration."""

import numpy as np
import polars as pl

from kgexpand.expand.default import calibration
from kgexpand.expand.default.classes import make_classes
from kgexpand.expand.default.classifier import Classifier
from kgexpand.expand.default.pool import make_pool
from kgexpand.expand.default.reasons import pattern_reasons, rival_reasons
from kgexpand.expand.default.recipe import Recipe
from kgexpand.expand.default.training import Examples, ranks_within
from kgexpand.expand.default.vectors import Vectors
from kgexpand.expand.default.weighting import unit
from kgexpand.expand.neighbourhood import Neighbourhood
from kgexpand.expand.rules import STRICTLY, ParentPatterns
from kgexpand.expand.settings import Settings
from kgexpand.progress import Progress
from kgexpand.text.arrays import Floats

_LEAST_ACCEPTABLE = 0.15  # no lower score is ever accepted, so such a name is proposed only to fill a short list
_CLOSE_SECOND = 0.6  # a name is a candidate for its second class too, if it scores this share of its first there
_PARENT_MEMBERS = 10  # per category: seeds and learned members that a parent's patterns are chosen from
_PARENT_WORDS = 15  # per member
_PARENT_JUDGED = 60  # per category: the best candidates, which the parent's patterns reorder


class Default:
    margin = STRICTLY

    def __init__(
        self, near: Neighbourhood, vectors: Vectors, settings: Settings, progress: Progress, recipe: Recipe
    ) -> None:
        self._near, self._vectors, self._settings, self._recipe, task = near, vectors, settings, recipe, near.task
        vectors.counts.ignore_patterns(np.flatnonzero(~near.allowed))
        self.classes = classes = make_classes(
            task, vectors.main, settings.seeds_per_category, recipe.most_training_rows
        )
        with progress.task("Shortlisting names"):
            self.pool = make_pool(vectors, classes, recipe, settings.random_state)
        self.classifier = Classifier(self.pool, classes, self._likeness(), recipe)
        self.compatible = task.hierarchy.compatible(task.seeds)
        self.parents = ParentPatterns(near, settings) if recipe.parent_patterns else None
        self._members = Examples.of([], 1)
        self._closed = self._closed_pairs()

    def propose(self, iteration: int) -> pl.DataFrame:
        self.classifier.learn(self._members)
        scores = self.classifier.scores * ~self._closed
        everyone, first = np.arange(len(scores)), scores.argmax(axis=1)
        top = scores[everyone, first]
        wanted = (top > _LEAST_ACCEPTABLE) | (ranks_within(first, top) < 2 * self._settings.proposals)
        scores[everyone, first] = 0
        second = scores.argmax(axis=1)
        close = wanted & (scores[everyone, second] > _CLOSE_SECOND * top)
        places = np.concatenate([everyone[wanted & (top > 0)], everyone[close]])
        columns = np.concatenate([first[wanted & (top > 0)], second[close]])
        return pl.DataFrame(
            {
                "row": self.pool.rows[places],
                "category": pl.Series(self.classes.keys).gather(columns),
                "strength": self.classifier.scores[places, columns].astype(np.float64),
                "place": places,
                "column": columns,
            }
        )

    def promote(self, survivors: pl.DataFrame, iteration: int) -> pl.DataFrame:
        ranked = self._with_parent_patterns(survivors.sort("strength", "row", descending=True), iteration)
        ranked = ranked.sort("strength", "row", descending=True)
        recipe = self._recipe
        room = (recipe.most_training_rows - len(self.classifier.seeds)) // len(self.classes)
        growth = min(recipe.first_growth * (2**iteration - 1), room)
        members = ranked.filter(_RANK < growth, pl.col("strength") > recipe.least_member_score)
        self._members = Examples(members["place"].to_numpy(), members["column"].to_numpy(), np.ones(len(members)))

        entries = ranked.with_columns(score=calibration.chance(pl.col("strength")).over("category"))
        accepted = calibration.accepted(pl.col("score"), self._settings.precision).over("category")
        return entries.with_columns(accepted=accepted & (pl.col("strength") > _LEAST_ACCEPTABLE))

    def explain(self, entries: pl.DataFrame) -> tuple[pl.DataFrame, pl.DataFrame]:
        patterns, signals = pattern_reasons(
            self._near, self.pool, self.classes, self.classifier.seeds + self._members, entries
        )
        rivals = rival_reasons(self.classifier.scores, self.classes, entries)
        variants = self._vectors.counts.variants[entries["row"].to_numpy()]
        aliases = [
            [each for each in rows.tolist() if each != row]
            for row, rows in zip(entries["row"], np.split(variants.indices, variants.indptr[1:-1]), strict=False)
        ]
        return entries.with_columns(patterns, rivals, aliases=pl.Series(aliases, dtype=pl.List(pl.Int64))), signals

    def _with_parent_patterns(self, ranked: pl.DataFrame, iteration: int) -> pl.DataFrame:
        """Raise the best candidates by the share of their parent's patterns that they meet."""
        if not self.parents or iteration not in (1, self._settings.iterations):
            return ranked
        known = self.classifier.seeds + self._members
        rows = self.pool.rows[known.places]
        members = {
            key: rows[known.classes == column][:_PARENT_MEMBERS].tolist()
            for column, key in enumerate(self.classes.keys)
        }
        self.parents.choose(members, iteration, _PARENT_WORDS)
        judged = self.parents.support(ranked.filter(_RANK < _PARENT_JUDGED))
        raised = pl.col("strength") * (1 + self._recipe.parent_patterns * pl.col("parent_share").fill_null(0))
        return pl.concat([judged.with_columns(raised).drop("parent_share"), ranked.filter(_RANK >= _PARENT_JUDGED)])

    def _likeness(self) -> Floats | None:
        if "encoder" not in self.pool.views:
            return None
        names = self._vectors.encode(self.classes.names)
        return self.pool.views["encoder"] @ unit(names - names.mean(axis=0)).T

    def _closed_pairs(self) -> Floats:
        """Per name and class: whether people have spoken already, on it or on one of its variants."""
        task, pool, main = self._near.task, self.pool, self._vectors.main
        column = {key: place for place, key in enumerate(self.classes.keys)}
        closed = np.zeros((len(pool.rows), len(column)), bool)
        for place, rows in enumerate(self.classes.rejected):
            closed[pool.places(rows), place] = True
        for row, categories in list(task.held.items()):
            task.held.setdefault(int(main[row]), set()).update(categories)
        return closed


_RANK = pl.int_range(pl.len()).over("category")
