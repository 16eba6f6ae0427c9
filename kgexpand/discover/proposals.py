"""From groups of names to a short list of categories that are new, distinct, and named by the text."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from kgexpand.discover.groups import choose_names, embed, find_groups
from kgexpand.discover.naming import Word, name_groups
from kgexpand.discover.placing import Known
from kgexpand.expand.default import vetting
from kgexpand.expand.default.vectors import Vectors
from kgexpand.expand.default.weighting import unit
from kgexpand.expand.task import Task
from kgexpand.taxonomy.views import Proposal
from kgexpand.text.arrays import Floats, Ints

LEAST_MEMBERS = 5
MOST_MEMBERS = 50
_NAMESAKES = 0.35  # the cosine from which two groups of the same name are one
_DISTINCT, _SAME = 0.4, 0.78  # between these cosines, a group loses its worth to one that is listed already
_WELL_NAMED = 1.5  # the support at which a name gives its group half its worth
_FREQUENCY = 0.04  # of two names that are as typical, people know the commoner


@dataclass
class _Group:
    places: Ints  # most typical first
    names: list[Word]
    worth: float


def propose(task: Task, vectors: Vectors, limit: int, random_state: int) -> list[Proposal]:
    """The best `limit` proposals, best first."""
    stated = Known.rows_of(task, vectors.main)
    rows = np.union1d(choose_names(vectors), np.concatenate([np.zeros(0, np.int64), *stated.values()]))
    if len(rows) < 2 * LEAST_MEMBERS:
        return []
    names, points = task.census.names[rows], embed(vectors, rows)
    known = Known(task, {key: points[np.searchsorted(rows, own)] for key, own in stated.items()})
    found = [_typical_first(places, points, names) for places in find_groups(points, random_state)]
    found = [places for places in found if len(places) >= LEAST_MEMBERS]
    if not found:
        return []
    listed = task.census.listed[rows][:, rows] > 0
    groups = []
    labels = name_groups(task.corpus, task.census, [rows[places] for places in found], rows)
    for places, words in zip(found, labels, strict=True):
        if words:
            cohesion = np.sum(points[places].mean(axis=0) ** 2) - 1 / len(places)
            together = np.mean(listed[places][:, places].sum(axis=1) > 0)
            named = words[0].support / (words[0].support + _WELL_NAMED)
            groups.append(_Group(places, words, float(cohesion * np.log(len(places)) * (0.5 + together) * named)))
    groups = _join_namesakes(sorted(groups, key=lambda group: -group.worth), points, names)
    if not groups:
        return []

    centres = unit(np.array([points[group.places].mean(axis=0) for group in groups]))
    is_stated = np.isin(rows, vectors.main[list(task.held)])
    worth = np.array([group.worth for group in groups])
    novelty = _novelty(known.likeness(centres))
    proposals: list[Proposal] = []
    taken = set(known.names)
    while len(proposals) < limit and (worth * novelty).any():
        best = int((worth * novelty).argmax())
        group, score = groups[best], worth[best] * novelty[best]
        worth[best] = 0
        name = next((word for word in group.names if word.key not in taken), None)
        members = _without_class_words(group, names)
        members = members[~is_stated[members]]
        if name and len(members) >= LEAST_MEMBERS and group.names[0].key not in known.names:
            taken.add(name.key)
            novelty = np.minimum(novelty, _novelty(centres @ centres[best]))
            texts = tuple(names["text"].gather(members[:MOST_MEMBERS]))
            proposals.append(
                Proposal(name.text, known.parent(centres[best]), texts, len(members), round(float(score), 3))
            )
    return proposals


def _novelty(likeness: Floats) -> Floats:
    return np.clip((_SAME - likeness) / (_SAME - _DISTINCT), 0, 1)


def _typical_first(places: Ints, points: Floats, names: pl.DataFrame) -> Ints:
    centre = unit(points[places].mean(axis=0, keepdims=True))[0]
    standing = points[places] @ centre + _FREQUENCY * np.log(names["alone"].to_numpy()[places])
    return places[np.argsort(-standing, kind="stable")]


def _join_namesakes(groups: list[_Group], points: Floats, names: pl.DataFrame) -> list[_Group]:
    """African and European countries are used differently, but the text calls both countries."""
    kept: list[_Group] = []
    for group in groups:
        for other in (each for each in kept if each.names[0].key == group.names[0].key):
            one, two = unit(np.array([points[each.places].mean(axis=0) for each in (group, other)]))
            if one @ two > _NAMESAKES:
                other.places = _typical_first(np.concatenate([other.places, group.places]), points, names)
                break
        else:
            kept.append(group)
    return kept


def _without_class_words(group: _Group, names: pl.DataFrame) -> Ints:
    own, ranks = names[group.places], np.arange(len(group.places))
    one_class = np.zeros_like(ranks)
    doubt = vetting.class_word(own, [group.names[0].text], one_class, ranks) + vetting.misfit(own, [ranks], one_class)
    # 江戸時代中期 only qualifies 江戸時代.
    alone = dict(own.select("text", "alone").rows())
    qualified = [any(alone.get(text[:end], 0) > alone[text] for end in range(2, len(text) - 1)) for text in own["text"]]
    return group.places[(doubt < 0.5) & ~np.array(qualified)]
