"""The names that a run judges in full: those that a quick pass over all of them finds worth it."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kgexpand.expand.default.classes import Classes
from kgexpand.expand.default.recipe import Recipe
from kgexpand.expand.default.ridge import Ridge, View
from kgexpand.expand.default.training import Examples, best_per_class
from kgexpand.expand.default.vectors import Vectors
from kgexpand.expand.default.vetting import wholeness
from kgexpand.text.arrays import Floats, Ints

_PER_CLASS = 400
_BY_RANK = 20_000  # at most, from the classes' own lists together
_BY_SCORE = 10_000
_LEAST_SCORE = 0.15
_QUICK_MEMBERS = 15
_CLASSES_AT_ONCE = 128
_EVEN_BEYOND = 10  # mentions; commoner names are no likelier to be drawn as background


@dataclass
class Pool:
    """A name's place is its position in `rows`."""

    rows: Ints  # of the census, ascending
    names: pl.DataFrame
    views: dict[str, View]
    background: Ints  # places of names drawn at random, which are mostly not members

    def places(self, rows: Ints) -> Ints:
        return np.searchsorted(self.rows, rows)


def make_pool(vectors: Vectors, classes: Classes, recipe: Recipe, random_state: int) -> Pool:
    mains = np.flatnonzero(vectors.main == np.arange(len(vectors.main)))
    names = vectors.census.names[mains]
    background = _draw(names, recipe.background_size, random_state)
    seeds = [np.searchsorted(mains, rows) for rows in classes.seeds]
    promising = _promising(vectors.quick(mains), wholeness(names), seeds, background, recipe)
    rows = np.unique(np.concatenate([mains[promising], mains[background], *classes.seeds, *classes.rejected]))
    return Pool(rows, vectors.census.names[rows], vectors.full(rows), np.searchsorted(rows, mains[background]))


def _draw(names: pl.DataFrame, size: int, random_state: int) -> Ints:
    """A weighted sample without replacement (Efraimidis and Spirakis, 2006)."""
    keys = np.random.default_rng(random_state).exponential(size=len(names))
    keys /= np.minimum(names["alone"].to_numpy(), _EVEN_BEYOND)
    return np.sort(np.argsort(keys, kind="stable")[: min(size, len(names) // 2)])


def _promising(views: dict[str, View], whole: Floats, seeds: list[Ints], background: Ints, recipe: Recipe) -> Ints:
    ridge = Ridge(views, recipe.views | {"usage": 2 * recipe.views["usage"]})
    stated = Examples.of(seeds, recipe.seed_weight)
    examples = stated + Examples.negative(background, recipe.background_weight)
    best, score = _best(ridge, examples, len(seeds), whole)
    # One round of self-training brings in the members that are like other members, but like no seed.
    score[stated.places] = 0
    growth = min(_QUICK_MEMBERS, recipe.most_training_rows // (2 * len(seeds)))
    members = best_per_class(best, score * (score > recipe.least_member_score / 2), growth)
    examples = stated + Examples(members, best[members], np.ones(len(members)))
    examples += Examples.negative(background[score[background] < 0.25], recipe.background_weight)
    best, score = _best(ridge, examples, len(seeds), whole)
    overall = np.argsort(-score, kind="stable")[:_BY_SCORE]
    return np.union1d(
        best_per_class(best, score, min(_PER_CLASS, _BY_RANK // len(seeds))), overall[score[overall] > _LEAST_SCORE]
    )


def _best(ridge: Ridge, examples: Examples, classes: int, whole: Floats) -> tuple[Ints, Floats]:
    """Each name's best class and its score there, without all the scores in memory at once."""
    model = ridge.fit(*examples.table(classes))
    best, score = np.zeros(len(whole), np.int64), np.zeros(len(whole), np.float32)
    for start in range(0, classes, _CLASSES_AT_ONCE):
        scores = model.scores(slice(start, start + _CLASSES_AT_ONCE))
        columns = scores.argmax(axis=1)
        top = np.take_along_axis(scores, columns[:, None], 1)[:, 0]
        best, score = np.where(top > score, start + columns, best), np.maximum(top, score)
    return best, score * np.sqrt(whole)
