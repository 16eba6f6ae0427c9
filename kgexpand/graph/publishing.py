"""Changing a run's state, together with everything that is derived from the runs in force."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

from kgexpand.graph.database import Query, Row
from kgexpand.graph.knowledge import read_amendments, read_categories, read_knowledge
from kgexpand.graph.lease import Lease
from kgexpand.graph.runs import read_runs, supersede
from kgexpand.progress import Progress
from kgexpand.taxonomy.knowledge import Amendments, RunKind

# Up to this many instances are derived in the publishing transaction. More would not fit a small server's heap.
ONE_TRANSACTION = 50_000
BATCH = 10_000


class Change(NamedTuple):
    """A run that comes into force or leaves it."""

    properties: Row  # its id, its new state, and whatever else is to be stored on it
    kind: RunKind
    amends: bool
    cause: str  # in words, for the message if it is refused


def publish(lease: Lease, change: Change, progress: Progress) -> None:
    """Apply a change in one transaction, or raise InputError and leave all as it was.

    A very large change leaves its instances for `settle`, with a note on the marker that survives a crash.
    """
    lease.transact(lambda query: None, publishing=True)
    if left := lease.transact(lambda query: _apply(query, lease, change)):
        _derive_in_batches(lease, left, progress)
    lease.marker["version"] += 1


def settle(lease: Lease, progress: Progress) -> None:
    """Finish a very large change that was cut short."""
    if lease.marker["unsettled"]:
        instances = lease.transact(lambda query: query("derive/claimed_instances"))[0]["instances"]
        _derive_in_batches(lease, instances, progress)


def _apply(query: Query, lease: Lease, change: Change) -> list[int]:
    query("runs/update", rows=[change.properties])
    runs = [change.properties["id"]]
    if change.kind != "decision" and (restated := supersede(read_runs(query, [change.kind]))):
        rows = [{"id": run.id, "state": run.state, "superseded_in": list(run.superseded_in)} for run in restated]
        query("runs/update", rows=rows)
        runs += [run.id for run in restated]

    amendments = read_amendments(query)
    touched = query("derive/touched", runs=runs)[0]
    declared, subcategories, instances = (set(touched[name]) for name in ("declared", "subcategories", "instances"))
    if change.amends:
        merges = [
            {"alias": alias, "main": main, "name": amendments.spellings[alias]}
            for alias, main in amendments.merges.items()
        ]
        for amended in query("derive/amended", merges=merges):
            declared.update(amended["categories"])
            instances.update(amended["instances"])

    flipped = _derive_categories(query, declared, amendments)
    if flipped:
        below = query("derive/hyponyms", ids=flipped)[0]
        subcategories.update(flipped, below["subcategories"])
        instances.update(below["instances"])
    if subcategories:
        from kgexpand.taxonomy.hierarchy import Hierarchy

        _derive_links(query, subcategories, amendments)
        Hierarchy(read_categories(query)).refuse_cycle(change.cause)
    if flipped or change.amends or change.kind in ("expand", "terms"):
        query("derive/signals", rejected=list(amendments.rejected_patterns))

    too_many = len(instances) > ONE_TRANSACTION
    lease.update(query, version=lease.marker["version"] + 1, unsettled=too_many)
    if too_many:
        return sorted(instances)
    _derive_links(query, instances, amendments)
    _finish(query, lease)
    return []


def _derive_categories(query: Query, ids: Collection[int], amendments: Amendments) -> list[int]:
    if not ids:
        return []
    found = query("derive/categories", ids=sorted(ids), removed=list(amendments.removed), names=amendments.names)
    return found[0]["flipped"]


def _derive_links(query: Query, ids: Collection[int], amendments: Amendments) -> None:
    splits = defaultdict(list)
    for instance, alias in amendments.splits:
        splits[instance].append(amendments.spellings[alias])
    ordered = sorted(ids)
    for start in range(0, len(ordered), BATCH):
        query("derive/links", ids=ordered[start : start + BATCH], splits=splits)


def _derive_in_batches(lease: Lease, instances: list[int], progress: Progress) -> None:
    amendments = lease.transact(read_amendments)
    with progress.task("Putting the links into force", len(instances), "instances") as advance:
        for start in range(0, len(instances), BATCH):
            batch = instances[start : start + BATCH]
            lease.transact(lambda query: _derive_links(query, batch, amendments))  # noqa: B023 (called at once)
            advance(len(batch))
    lease.transact(lambda query: _finish(query, lease), unsettled=False)


def _finish(query: Query, lease: Lease) -> None:
    _hold_back_conflicts(query)
    lease.update(query, tally=query("derive/tally")[0]["tally"])


def _hold_back_conflicts(query: Query) -> None:
    """Keep a learned entry a mere proposal for as long as its instance is in a category that excludes it."""
    contested = query("derive/contested")
    if not contested:
        return
    from kgexpand.taxonomy.hierarchy import Hierarchy

    keys = {category for row in contested for category, _, _ in row["memberships"]}
    hierarchy = Hierarchy(read_knowledge(query, keys=keys))
    rows = []
    for row in contested:
        kept: list[str] = []
        for category, learned, held_by in row["memberships"]:
            rival = next((other for other in kept if learned and hierarchy.exclusive(category, other)), None)
            if rival is None:
                kept.append(category)
            if rival != held_by:
                rows.append({"instance": row["instance"], "category": category, "held_by": rival})
    if rows:
        query("derive/hold_back", rows=rows)
