"""What edits to the edges between an instance or a subcategory and a category mean."""

from collections import defaultdict
from typing import NamedTuple

import networkx as nx

from kgexpand.graph.edits.comparing import Discrepancy, LinkEdge, NodeState
from kgexpand.graph.edits.decision import DraftDecision
from kgexpand.model import Concept, Link, Status
from kgexpand.taxonomy.entries import STATUSES
from kgexpand.taxonomy.knowledge import Amendment

_STATUS_OF_TYPE: dict[str, Status] = {
    "INSTANCE_OF": "accepted",
    "SUBCATEGORY_OF": "accepted",
    "PROPOSED_FOR": "proposed",
    "REJECTED_FROM": "rejected",
}
_IN_WORDS = {"accepted": "put {} into {}", "proposed": "proposed {} for {}", "rejected": "took {} out of {}"}


class _Pair(NamedTuple):
    below: NodeState  # as derived
    above: Concept
    found: list[LinkEdge]
    derived: LinkEdge | None
    end_was_deleted: bool

    def __str__(self) -> str:
        return f"the edge from {self.below.name!r} to {self.above.name!r}"


def interpret_links(decision: DraftDecision) -> None:
    """Call it after `interpret_nodes`: the edges of a category that was removed go with it, and are no edits."""
    comparison = decision.comparison
    removed = {amendment.subject for amendment in decision.amendments if amendment.action == "remove"}
    names = {derived.key: derived.name for _, derived in comparison.categories}
    wishes = []
    for difference in [*comparison.categories, *comparison.instances]:
        if difference.found.is_instance or difference.found.key not in removed:
            for pair in _pairs(decision, difference, names):
                if pair.above.key not in removed and (status := _wish(decision, difference.found, pair)):
                    wishes.append((pair, status))

    upward = nx.DiGraph((child, parent) for child, above in comparison.parents.items() for parent in above)
    upward.remove_nodes_from(removed)
    # Links are taken out before others are put in, so that a child and its parent can change places.
    for pair, status in sorted(wishes, key=lambda wish: wish[1] == "accepted"):
        if pair.below.is_instance or _fits_hierarchy(decision, upward, pair, status):
            _decide(decision, pair, status)


def _pairs(decision: DraftDecision, difference: Discrepancy, names: dict[str, str]) -> list[_Pair]:
    found = defaultdict(list)
    for edge in difference.found.edges:
        found[edge.above].append(edge)
    derived = {edge.above: edge for edge in difference.derived.edges}
    pairs = []
    for key in sorted(found.keys() | derived.keys()):
        any_edge = derived.get(key) or found[key][0]
        above = Concept(key, names.get(key, any_edge.above_name))
        deleted = decision.was_deleted(difference.found) or key in decision.deleted.categories
        pairs.append(_Pair(difference.derived, above, found[key], derived.get(key), deleted))
    return pairs


def _wish(decision: DraftDecision, node: NodeState, pair: _Pair) -> Status | None:
    """The status that a person has given the pair, if any. Any other edit to it is dealt with here."""
    derived = pair.derived
    if not pair.found:
        assert derived
        if derived.type != "REJECTED_FROM":
            return "rejected"
        if not pair.end_was_deleted:
            lifted = Amendment("unreject", pair.below.key, pair.above.key)
            decision.amend(f"lifted the rejection of {pair.below.name} from {pair.above.name}", lifted)
        elif decision.was_deleted(node) and all(edge.type == "REJECTED_FROM" for edge in pair.below.edges):
            decision.put_back(
                f"the node of {pair.below.name!r} holds its rejection", "Delete just the edge to lift it."
            )
        return None

    wishes = {status for edge in pair.found if (status := _status_given(edge, derived))}
    if len(wishes) > 1:
        decision.put_back(f"{pair} is said to be {' and '.join(sorted(wishes))} at once", "Draw only one.")
        return None
    if wishes and wishes != {"rejected"} and not (node.stands and pair.found[0].above_stands):
        decision.put_back(f"{pair} touches a category that is out of force", "Use `kgexpand category add` first.")
        return None
    if wishes:
        return wishes.pop()

    assert derived
    if len(pair.found) > 1:
        decision.put_back(f"{pair} was doubled, and a pair has only one")
    for name, value in sorted(derived.facts.items()):
        if any(repr(edge.facts[name]) != repr(value) for edge in pair.found):  # True equals 1
            if name == "status":
                decision.put_back(f"`status` of {pair} must be one of {', '.join(STATUSES)}")
            else:
                decision.put_back(f"`{name}` of {pair} is its run's to give", "Set `status` to decide about it.")
    return None


def _status_given(edge: LinkEdge, derived: LinkEdge | None) -> Status | None:
    """A new edge says what its type says, whatever was copied onto it. On an old one, a changed `status` speaks."""
    if not derived or edge.type != derived.type:
        return _STATUS_OF_TYPE[edge.type]
    status = edge.facts["status"]
    if status in STATUSES and status != derived.facts["status"]:
        return "accepted" if status == "seed" else status
    if edge.facts["run"] is None and edge.type != "PROPOSED_FOR":
        return _STATUS_OF_TYPE[edge.type]
    return None


def _fits_hierarchy(decision: DraftDecision, upward: nx.DiGraph[str], pair: _Pair, status: Status) -> bool:
    """Apply the wish to `upward`, unless it would make a cycle."""
    child, parent = pair.below.key, pair.above.key
    upward.add_nodes_from([child, parent])
    if status != "accepted":
        upward.remove_edges_from([(child, parent)])
    elif not nx.has_path(upward, parent, child):
        upward.add_edge(child, parent)
    else:
        problem = f"{pair.below.name!r} under {pair.above.name!r} would make a cycle"
        if drawn := [edge.id for edge in pair.found if edge.type == "SUBCATEGORY_OF"]:
            decision.staying_edges += drawn
            decision.problems.staying.append(f"{problem}. Delete that edge.")
        else:
            decision.put_back(problem)
        return False
    return True


def _decide(decision: DraftDecision, pair: _Pair, status: Status) -> None:
    node, standing = pair.below, decision.comparison.amendments
    below = Concept(node.key, node.name)
    if node.is_instance and node.key in standing.merges and status == "rejected":
        decision.put_back(f"{node.name!r} is an alias, and has no entries of its own", "Reject its instance.")
        return
    if node.is_instance and status == "accepted":
        below = below._replace(aliases=standing.unmerged(tuple(node.aliases)))
    link = Link(below, pair.above, "instance" if node.is_instance else "subcategory", status)
    decision.link(_IN_WORDS[status].format(below.name, pair.above.name), link)
