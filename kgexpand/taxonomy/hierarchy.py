"""The category hierarchy on networkx: who is above whom, cycles, and which categories exclude each other."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from itertools import combinations

import networkx as nx

from kgexpand.errors import InputError
from kgexpand.taxonomy.knowledge import Knowledge

# Two categories overlap when they share this many stated members, and this share of the smaller one's.
SHARED_MEMBERS = 2
SHARED_SHARE = 0.2


class Hierarchy:
    """Categories by key. `graph` has an edge from each parent to each of its children."""

    def __init__(self, knowledge: Knowledge) -> None:
        self.knowledge = knowledge
        self.graph = nx.DiGraph()
        self.graph.add_nodes_from(knowledge.categories)
        self.graph.add_edges_from((parent, child) for child, above in knowledge.parents.items() for parent in above)
        self._lineages: dict[str, frozenset[str]] = {}
        self._members: dict[str, frozenset[str]] = {}
        self._declared: dict[str, set[str]] = defaultdict(set)
        for one, other in knowledge.amendments.overlaps:
            self._declared[one].add(other)
            self._declared[other].add(one)

    def roots(self) -> list[str]:
        return sorted(key for key, degree in self.graph.in_degree() if not degree)

    def parents(self, key: str) -> list[str]:
        return sorted(self.graph.predecessors(key))

    def children(self, key: str) -> list[str]:
        return sorted(self.graph.successors(key))

    def ancestors(self, key: str) -> frozenset[str]:
        return self._lineage(key) - {key}

    def descendants(self, key: str) -> frozenset[str]:
        return frozenset(nx.descendants(self.graph, key))

    def cycle(self) -> list[str]:
        """The keys round one cycle, each under the next; empty if there is none."""
        if looped := next(nx.nodes_with_selfloops(self.graph), None):
            return [looped]
        # `find_cycle` alone takes quadratic time on a large graph that has none.
        knots = [knot for knot in nx.strongly_connected_components(self.graph) if len(knot) > 1]
        if not knots:
            return []
        knot = min(knots, key=min)
        upward = nx.DiGraph(sorted((child, parent) for parent, child in self.graph.subgraph(knot).edges))
        return [child for child, _ in nx.find_cycle(upward, min(knot))]

    def refuse_cycle(self, cause: str) -> None:
        """Raise an InputError that spells out a cycle, if there is one. `cause` is what would bring it about."""
        if cycle := self.cycle():
            names = " -> ".join(self.knowledge.categories[key].name for key in [*cycle, cycle[0]])
            raise InputError(
                f"{cause} would put a category under itself, in the cycle {names} (each under the next). "
                "Take out one of these links first."
            )

    def exclusive(self, one: str, other: str) -> bool:
        """Whether a run must keep an instance out of one of the two.

        They are exclusive unless one is above the other, they share many stated members, a person said that they
        (or categories above them) overlap, or just one of them lies in a category of terms.
        """
        above_one, above_other = self._lineage(one), self._lineage(other)
        if one in above_other or other in above_one:
            return False
        if not self.knowledge.term_categories.isdisjoint(above_one ^ above_other):
            return False
        if any(not above_other.isdisjoint(self._declared.get(key, ())) for key in above_one):
            return False
        return not self._share_many(one, other, len(self._stated(one) & self._stated(other)))

    def compatible(self, keys: Iterable[str]) -> dict[str, set[str]]:
        """For each of `keys`, the others among them that it does not exclude, without trying every pair."""
        found: dict[str, set[str]] = {key: set() for key in keys}
        under: dict[str, set[str]] = defaultdict(set)
        homes: dict[str, list[str]] = defaultdict(list)
        for key in found:
            for above in self._lineage(key):
                under[above].add(key)
            for member in self._stated(key):
                homes[member].append(key)

        def join(ones: set[str], others: set[str]) -> None:
            for key in ones:
                found[key] |= others
            for key in others:
                found[key] |= ones

        for key in found:
            join({key}, under[key])
        for key in self.knowledge.term_categories:
            join(under[key], found.keys() - under[key])
        for one, other in self.knowledge.amendments.overlaps:
            join(under[one], under[other])
        shared = Counter(pair for categories in homes.values() for pair in combinations(categories, 2))
        for (one, other), count in shared.items():
            if self._share_many(one, other, count):
                join({one}, {other})
        return {key: others - {key} for key, others in found.items()}

    def _share_many(self, one: str, other: str, shared: int) -> bool:
        return shared >= SHARED_MEMBERS and shared / min(map(len, map(self._stated, (one, other)))) >= SHARED_SHARE

    def _lineage(self, key: str) -> frozenset[str]:
        if key not in self._lineages:
            self._lineages[key] = frozenset(nx.ancestors(self.graph, key)) | {key}
        return self._lineages[key]

    def _stated(self, key: str) -> frozenset[str]:
        if key not in self._members:
            members = self.knowledge.members.get(key, ())
            self._members[key] = frozenset(member.concept.key for member in members if member.stated)
        return self._members[key]
