"""The taxonomy as people read it: entries and their evidence."""

from dataclasses import dataclass
from typing import NamedTuple

from kgexpand.model import Concept, Rival, Status
from kgexpand.taxonomy.knowledge import RunKind

STATUSES: tuple[Status, ...] = ("seed", "accepted", "proposed", "rejected")
MEMBERS: tuple[Status, ...] = ("seed", "accepted")


class PatternCount(NamedTuple):
    key: str
    text: str
    kind: str
    times: int  # how often the instance stands in it


class Signal(NamedTuple):
    """A pattern that speaks for a category."""

    key: str
    text: str
    kind: str
    score: float
    iteration: int


class Quotation(NamedTuple):
    text: str
    document: str
    form: str  # the instance as this sentence spells it


class Evidence(NamedTuple):
    reason: str = ""
    patterns: tuple[PatternCount, ...] = ()
    sentences: tuple[Quotation, ...] = ()
    rivals: tuple[Rival, ...] = ()


class Entry(NamedTuple):
    """Where an instance now stands in a category."""

    category: str
    instance: str
    status: Status
    score: float
    frequency: int | None  # in the text; None if no run has counted it
    aliases: tuple[str, ...]
    source: RunKind
    iteration: int
    run: int
    category_key: str
    instance_key: str
    evidence: Evidence | None = None  # read only on request

    @property
    def is_member(self) -> bool:
        return self.status in MEMBERS

    @property
    def learned(self) -> bool:
        return self.source in ("expand", "terms") and self.status != "seed"


@dataclass
class Taxonomy:
    """Categories by key, in the order of the tree, and their entries in the same order.

    Within a category come seeds, accepted entries, proposals and rejections, each best first.
    """

    categories: dict[str, Concept]
    parents: dict[str, tuple[str, ...]]
    entries: list[Entry]


def tree_order(categories: dict[str, Concept], parents: dict[str, tuple[str, ...]]) -> list[tuple[str, int]]:
    """(key, depth) for each place in the tree, siblings by name. A category's children follow its first place only."""
    children: dict[str | None, list[str]] = {}
    for key in sorted(categories, key=lambda key: (categories[key].name.casefold(), key), reverse=True):
        for parent in parents[key] or (None,):
            children.setdefault(parent, []).append(key)
    places = []
    stack = [(key, 0) for key in children.get(None, ())]
    while stack:
        key, depth = stack.pop()
        places.append((key, depth))
        stack += [(child, depth + 1) for child in children.pop(key, ())]
    return places
