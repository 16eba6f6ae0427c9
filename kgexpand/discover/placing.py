"""How a group of names stands to the categories that the taxonomy has."""

import numpy as np
import polars as pl

from kgexpand.expand.default.weighting import unit
from kgexpand.expand.task import Task
from kgexpand.text.arrays import Floats, Ints
from kgexpand.text.variants import variant_key

_MOST_MEMBERS = 30
_MOST_ROWS = 4_000
_AKIN = 0.25  # the cosine from which a group is a sibling of a category
_WITHIN = 0.7  # and that from which it is a part of it


class Known:
    """Each category that has stated members in the text, as the centre of their vectors."""

    def __init__(self, task: Task, members: dict[str, Floats]) -> None:
        self._task, self._keys = task, list(members)
        self._centres = [unit(points.mean(axis=0, keepdims=True))[0] for points in members.values()]
        names = [name for key, own, aliases in task.knowledge.categories.values() for name in (key, own, *aliases)]
        self.names = set(pl.select(variant_key(pl.lit(pl.Series(names, dtype=pl.String)))).to_series())

    @staticmethod
    def rows_of(task: Task, main: Ints) -> dict[str, Ints]:
        # A list of terms is no kind of thing.
        keys = [key for key in task.seeds if key not in task.knowledge.term_categories]
        most = int(np.clip(_MOST_ROWS // max(len(keys), 1), 3, _MOST_MEMBERS))
        return {key: np.unique(main[task.seeds[key][:most]]) for key in keys}

    def likeness(self, centres: Floats) -> Floats:
        """For each group, its cosine with the nearest category."""
        return (centres @ np.array(self._centres).T).max(axis=1) if self._keys else np.zeros(len(centres))

    def parent(self, centre: Floats) -> str | None:
        """The nearest category if the group is a part of it, else that category's parent; None if none is near."""
        if not self._keys:
            return None
        cosines = np.array(self._centres) @ centre
        nearest = self._keys[int(cosines.argmax())]
        above = [nearest] if cosines.max() > _WITHIN else self._task.hierarchy.parents(nearest)
        return self._task.name_of(above[0]) if above and cosines.max() > _AKIN else None
