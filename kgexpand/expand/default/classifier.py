"""Scoring the pool for every class, from the seeds and from the members learned so far."""

import numpy as np
from scipy import sparse

from kgexpand.expand.default import vetting
from kgexpand.expand.default.classes import Classes
from kgexpand.expand.default.pool import Pool
from kgexpand.expand.default.recipe import Recipe
from kgexpand.expand.default.ridge import Ridge
from kgexpand.expand.default.training import Examples, ranks_within
from kgexpand.text.arrays import Floats

_DOUBTFUL_BACKGROUND = 0.25  # a drawn name that scores this much may well be a member
_SIBLING_SHARPNESS = 4.0


class Classifier:
    """`scores` has a row per place in the pool, and is an average over the rounds, which holds drift back."""

    def __init__(self, pool: Pool, classes: Classes, likeness: Floats | None, recipe: Recipe) -> None:
        """`likeness` is that of each name to each class's own name."""
        self._pool, self._classes, self._likeness, self._recipe = pool, classes, likeness, recipe
        self._ridge, self._sibling_ridge = Ridge(pool.views, recipe.views), Ridge(pool.views, recipe.sibling_views)
        self._seed_places = [pool.places(rows) for rows in classes.seeds]
        self.seeds = Examples.of(self._seed_places, recipe.seed_weight)
        self._rejected = Examples.negative(pool.places(np.concatenate(classes.rejected)), recipe.seed_weight)
        self._average = np.zeros((len(pool.rows), len(classes)), np.float32)
        self._rounds = 0
        self._standing = vetting.wholeness(pool.names) if recipe.boundaries else np.ones(len(pool.rows), np.float32)
        if recipe.class_words:
            self._standing *= 1 - 0.5 * vetting.describes(pool.names)
        self.scores = self._average

    def learn(self, members: Examples) -> None:
        recipe, background = self._recipe, self._pool.background
        positives = self.seeds + members
        background = background[self._average[background].max(axis=1) < _DOUBTFUL_BACKGROUND]
        examples = positives + self._rejected + Examples.negative(background, recipe.background_weight)
        scores = self._ridge.fit(*examples.table(len(self._classes))).scores()
        scores = self._split_among_siblings(np.maximum(scores, 0), positives)
        self._rounds += 1
        # Each round counts as much as all those before it.
        self._average += (scores - self._average) / min(self._rounds, 2)
        self.scores = self._vetted(self._average)

    def _split_among_siblings(self, scores: Floats, positives: Examples) -> Floats:
        """Siblings share their contexts, so a second model, which knows only members, divides their summed scores."""
        family, recipe = self._classes.family, self._recipe
        if not recipe.sibling_share or len(set(family)) == len(family):
            return scores
        votes = self._sibling_ridge.fit(*positives.table(len(family))).scores() + scores
        if self._likeness is not None:
            votes += recipe.category_name * self._likeness
        votes = np.exp(_SIBLING_SHARPNESS * votes)
        belongs = sparse.csr_array((np.ones(len(family), np.float32), (np.arange(len(family)), family)))
        split = votes * ((scores @ belongs) / (votes @ belongs))[:, family]
        return (1 - recipe.sibling_share) * scores + recipe.sibling_share * split

    def _vetted(self, scores: Floats) -> Floats:
        names, best = self._pool.names, scores.argmax(axis=1)
        factor = self._standing.copy()
        if self._recipe.class_words:
            factor *= 1 - 0.5 * vetting.misfit(names, self._seed_places, best)
            ranks = ranks_within(best, factor * scores.max(axis=1))
            factor *= 1 - 0.7 * vetting.class_word(names, self._classes.names, best, ranks)
        return scores * factor[:, None]
