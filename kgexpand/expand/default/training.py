"""Weighted examples for a model with a column per class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kgexpand.text.arrays import Flags, Floats, Ints

NONE = -1  # the class of a negative example
_TYPICAL_OF = 10
_LEAST_TYPICAL = 0.1


@dataclass
class Examples:
    places: Ints
    classes: Ints
    weights: Floats

    @classmethod
    def of(cls, groups: Sequence[Ints], weight: float) -> "Examples":
        """A group of names for each class."""
        places = np.concatenate([np.zeros(0, np.int64), *groups])
        return cls(places, np.repeat(np.arange(len(groups)), list(map(len, groups))), np.full(len(places), weight))

    @classmethod
    def negative(cls, places: Ints, weight: float) -> "Examples":
        return cls(places, np.full(len(places), NONE), np.full(len(places), weight))

    def __len__(self) -> int:
        return len(self.places)

    def __add__(self, other: "Examples") -> "Examples":
        return Examples(*map(np.concatenate, zip(vars(self).values(), vars(other).values(), strict=True)))

    def where(self, chosen: Flags | Ints) -> "Examples":
        return Examples(self.places[chosen], self.classes[chosen], self.weights[chosen])

    def table(self, classes: int) -> tuple[Ints, Floats, Floats]:
        """Distinct names, their targets and their weights. A name that is given twice is in each of its classes."""
        places, position = np.unique(self.places, return_inverse=True)
        targets, weights = np.zeros((len(places), classes), np.float32), np.zeros(len(places), np.float32)
        targets[position[self.classes != NONE], self.classes[self.classes != NONE]] = 1
        np.maximum.at(weights, position, self.weights)
        return places, targets, weights


def ranks_within(classes: Ints, scores: Floats) -> Ints:
    """Each item's place among those of its class, from 0 for the highest score."""
    order = np.lexsort((-scores, classes))
    ranks = np.empty(len(order), np.int64)
    ranks[order] = np.arange(len(order)) - np.searchsorted(classes[order], classes[order])
    return ranks


def best_per_class(classes: Ints, scores: Floats, most: int | Ints) -> Ints:
    """The positions of each class's highest positive scores."""
    positive = np.flatnonzero(scores > 0)
    limits = most[classes[positive]] if isinstance(most, np.ndarray) else most
    return positive[ranks_within(classes[positive], scores[positive]) < limits]


def largest(values: Floats, most: int) -> Ints:
    """The positions of the highest positive values."""
    positive = np.flatnonzero(values > 0)
    return positive[np.argsort(-values[positive], kind="stable")[:most]]


def typical(classes: Ints, scores: Floats, count: int) -> Floats:
    """Per class, the mean of its best scores: what a sure member gets there. It is low for a varied class."""
    best = best_per_class(classes, scores, _TYPICAL_OF)
    return np.maximum(np.bincount(classes[best], scores[best], count) / _TYPICAL_OF, _LEAST_TYPICAL)
