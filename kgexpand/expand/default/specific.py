"""Choosing between a category and those under it."""

import numpy as np

from kgexpand.text.arrays import Floats, Ints

_ENOUGH = 0.45


def most_specific(scores: Floats, below: list[Ints]) -> Floats:
    """Leave each name a score on just one level: under a class if that has enough evidence, and else in the class.

    What speaks for any class under it speaks for a class too, so a name that its children divide is still placed.
    """
    placed = scores.copy()
    for column in sorted((at for at, under in enumerate(below) if len(under)), key=lambda at: len(below[at])):
        under, own = below[column], scores[:, column]
        best_under = placed[:, under].max(axis=1)
        total = np.minimum(own + (scores[:, under] * (scores[:, under] > _ENOUGH / 4)).sum(axis=1), np.maximum(own, 1))
        stays = (best_under < _ENOUGH) & ((total >= _ENOUGH) | (own > best_under))
        placed[:, column] = total * stays
        placed[np.ix_(stays, under)] = 0
    return placed
