"""How far what was learned has strayed from the seeds, whichever method learned it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from kgexpand.taxonomy.entries import Entry
from kgexpand.text.arrays import Floats

_LEAST_COHESION = 0.05  # seeds that are less alike than this give no scale to measure by


def likeness_to_seeds(entries: Sequence[Entry], vectors: Floats) -> dict[tuple[str, str], float]:
    """By the keys of category and instance: 1 is as like the seeds as they are like one another.

    It is an entry's mean cosine with its category's other stated members, divided by that figure's mean among
    those members. `vectors` has a unit row for each entry, or zeros if the text says nothing of it.
    """
    rows_of = defaultdict(list)
    for row in np.flatnonzero(vectors.any(axis=1)).tolist():
        rows_of[entries[row].category_key].append(row)
    found: dict[tuple[str, str], float] = {}
    for category, rows in rows_of.items():
        stated = np.array([entries[row].is_member and not entries[row].learned for row in rows])
        if stated.sum() < 2:
            continue
        own = vectors[rows]
        cosines = (own @ own[stated].sum(axis=0) - stated) / (stated.sum() - stated)
        if (cohesion := cosines[stated].mean()) >= _LEAST_COHESION:
            keys = [(category, entries[row].instance_key) for row in rows]
            found.update(zip(keys, (cosines / cohesion).tolist(), strict=True))
    return found
