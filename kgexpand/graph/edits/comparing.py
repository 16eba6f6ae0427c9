"""Finding where the graph differs from what its records say.

What they say is learned by deriving it again in a transaction that is rolled back, so precedence is stated only once.
"""

from dataclasses import dataclass, field
from functools import partial
from typing import Any, NamedTuple

from kgexpand.graph import deriving, publishing
from kgexpand.graph.database import Query, Row
from kgexpand.graph.edits.identity import Deleted, as_name
from kgexpand.graph.holding_back import hold_back_conflicts
from kgexpand.graph.knowledge import read_amendments, read_categories
from kgexpand.graph.lease import Lease
from kgexpand.model import key_of
from kgexpand.taxonomy.knowledge import Amendments


class LinkEdge(NamedTuple):
    id: int
    type: str
    above: str  # the category's key
    above_name: Any
    above_stands: bool
    facts: Row  # status, score, source, iteration, run, held_by


@dataclass
class NodeState:
    """A category or an instance with the edges that lead up from it. After an edit, a value may be of any type."""

    id: int
    key: str
    is_instance: bool
    stands: bool  # false for a category that is out of sight
    name: Any
    aliases: Any
    bookkeeping: Row
    merged_into: list[str]
    edges: list[LinkEdge]
    spellings: list[str]  # what its claims call it, in force or not
    counted: bool  # whether a run has found it in the text

    def says_the_same(self, other: NodeState) -> bool:
        return self._content() == other._content()

    def _content(self) -> tuple[object, ...]:
        edges = sorted(repr((edge.above, edge.type, sorted(edge.facts.items()))) for edge in self.edges)
        return self.stands, self.name, self.aliases, self.bookkeeping, self.merged_into, edges


class Discrepancy(NamedTuple):
    found: NodeState
    derived: NodeState


@dataclass
class Comparison:
    amendments: Amendments
    categories: list[Discrepancy] = field(default_factory=list)
    instances: list[Discrepancy] = field(default_factory=list)
    parents: dict[str, tuple[str, ...]] = field(default_factory=dict)  # as derived
    signals_differ_in: set[str] = field(default_factory=set)  # category keys


def compare(lease: Lease, deleted: Deleted) -> Comparison:
    amendments = lease.transact(read_amendments)
    amended = {*amendments.names, *amendments.removed, *amendments.instance_names, *amendments.unrejected}
    amended.update(amendments.merges, amendments.merges.values(), amendments.respellings, amendments.split_spellings)
    suspects = lease.run("edits/suspects", amended=sorted(amended))[0]

    comparison = Comparison(amendments)
    instances, most = suspects["instances"], publishing.ONE_TRANSACTION
    for start in range(0, len(instances) or 1, most):
        look = partial(_compare, amendments, deleted, suspects["categories"], instances[start : start + most])
        part = publishing.rolled_back(lease, look)
        part.instances += comparison.instances
        comparison = part
    comparison.categories.sort(key=lambda difference: difference.found.key)
    comparison.instances.sort(key=lambda difference: difference.found.key)
    return comparison


def reset(query: Query, amendments: Amendments, names: dict[int, str], staying: list[int]) -> None:
    """Ready nodes for being derived afresh. `names` has, by id, the name for one that no record in force names."""
    rows = [{"id": id, "name": name} for id, name in names.items()]
    query("edits/reset", rows=rows, staying=staying, renamed=list(amendments.instance_names))


def _compare(
    amendments: Amendments, deleted: Deleted, categories: list[int], instances: list[int], query: Query
) -> Comparison:
    found, signals = _states(query, categories + instances), _signals(query)

    reset(query, amendments, {id: _recorded_name(state, amendments) for id, state in found.items()}, staying=[])
    deriving.rewrite_aliases(query, amendments)
    deriving.derive_categories(query, categories, amendments)
    deriving.derive_links(query, categories + instances, amendments)
    deriving.derive_signals(query, amendments)
    hold_back_conflicts(query)

    comparison = Comparison(amendments)
    for id, derived in _states(query, list(found)).items():
        was_deleted = derived.key in (deleted.instances if derived.is_instance else deleted.categories)
        if was_deleted or not derived.says_the_same(found[id]):
            differences = comparison.instances if derived.is_instance else comparison.categories
            differences.append(Discrepancy(found[id], derived))
    if comparison.categories:
        comparison.parents = read_categories(query).parents
    comparison.signals_differ_in = {category for category, _ in signals ^ _signals(query)}
    return comparison


def _states(query: Query, ids: list[int]) -> dict[int, NodeState]:
    states = {}
    for row in query("edits/states", ids=ids):
        row["edges"] = [LinkEdge(*edge) for edge in row["edges"]]
        state = states[row["id"]] = NodeState(**row)
        # These are derived only for what has a place in the taxonomy.
        if state.is_instance and not state.edges:
            state.bookkeeping["aliased"] = None
        if not state.is_instance and not state.stands:
            state.bookkeeping["derived_name"] = None
    return states


def _signals(query: Query) -> set[tuple[str, str]]:
    return {(category, repr(values)) for category, *values in query("edits/signals")[0]["signals"]}


def _recorded_name(state: NodeState, amendments: Amendments) -> str:
    """What a node was called before any edit, as far as can be told without a record in force."""
    if not state.is_instance:
        candidates = [state.bookkeeping["derived_name"], state.name]
        return next((name for name in candidates if as_name(name)), state.key)
    spellings = list(state.spellings)
    if state.key in amendments.spellings:
        spellings.insert(0, amendments.spellings[state.key])
    is_new = not spellings and not state.counted
    if as_name(state.name) and (is_new or state.name in spellings or key_of(state.name) == state.key):
        return state.name
    return spellings[0] if spellings else state.key
