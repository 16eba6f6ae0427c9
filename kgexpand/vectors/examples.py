"""Weighted examples for a model with a column per class."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from kgexpand.text.arrays import Flags, Floats, Ints

NONE = -1  # the class of a negative example


@dataclass
class Examples:
    """Names, by their places among those that are scored, each with a class and a weight."""

    places: Ints
    classes: Ints
    weights: Floats

    @classmethod
    def of(cls, groups: Sequence[Ints], weight: float) -> Examples:
        """A group of names for each class."""
        places = np.concatenate([np.zeros(0, np.int64), *groups])
        classes = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        return cls(places, classes, np.full(len(places), weight))

    @classmethod
    def negative(cls, places: Ints, weight: float) -> Examples:
        return cls(places, np.full(len(places), NONE), np.full(len(places), weight))

    def __len__(self) -> int:
        return len(self.places)

    def __add__(self, other: Examples) -> Examples:
        return Examples(
            np.append(self.places, other.places),
            np.append(self.classes, other.classes),
            np.append(self.weights, other.weights),
        )

    def where(self, chosen: Flags | Ints) -> Examples:
        return Examples(self.places[chosen], self.classes[chosen], self.weights[chosen])

    def table(self, classes: int) -> tuple[Ints, Floats, Floats]:
        """Distinct names, their targets and their weights. A name that is given twice is in each of its classes."""
        places, position = np.unique(self.places, return_inverse=True)
        targets, weights = np.zeros((len(places), classes), np.float32), np.zeros(len(places), np.float32)
        targets[position[self.classes != NONE], self.classes[self.classes != NONE]] = 1
        np.maximum.at(weights, position, self.weights)
        return places, targets, weights
