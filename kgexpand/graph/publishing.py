"""Changing which runs are in force, together with everything that is derived from them."""

import json
from collections.abc import Callable
from functools import partial
from itertools import batched
from typing import NamedTuple

from kgexpand.errors import InputError
from kgexpand.graph.background import BackgroundCalls
from kgexpand.graph.database import Query, Row
from kgexpand.graph.deriving import (
    derive_categories,
    derive_links,
    derive_signals,
    rewrite_aliases,
)
from kgexpand.graph.holding_back import hold_back_conflicts
from kgexpand.graph.knowledge import read_amendments, read_categories
from kgexpand.graph.lease import Lease
from kgexpand.graph.runs import read_runs, restate
from kgexpand.graph.seals import seal_runs
from kgexpand.graph.staging import Run
from kgexpand.progress import Progress
from kgexpand.taxonomy.knowledge import Amendments, RunKind

# Up to this many instances are derived in the publishing transaction. More would not fit a small server's heap.
ONE_TRANSACTION = 100_000
BATCH = 2_000


class Repair(NamedTuple):
    """Nodes that were edited by hand, to be derived afresh together with a change."""

    prepare: Callable[[Query], object]  # called first, in the same transaction
    categories: list[int]
    instances: list[int]


class Change(NamedTuple):
    """Runs that come into force or leave it."""

    runs: list[Row]  # for each, its id, its new state, and whatever else is to be stored on it
    kinds: set[RunKind]
    amends: bool
    cause: str  # in words, for the message if it is refused
    new: int = 0  # the run among them that is published for the first time
    repair: Repair | None = None


def publish_run(lease: Lease, run: Run, progress: Progress, repair: Repair | None = None) -> None:
    """Put a staged run into force."""
    amends = bool(run.amendments)
    published = {"id": run.id, "state": "published", "counts": json.dumps(run.counts, sort_keys=True), "amends": amends}
    cause = f"Loading {run.source}" if run.kind == "load" else "That"
    publish(lease, Change([published], {run.kind}, amends, cause, run.id, repair), progress)


def publish(lease: Lease, change: Change, progress: Progress) -> None:
    """Apply a change in one transaction, or raise InputError and leave all as it was.

    A very large change leaves its instances to batches, with a note on the marker that survives a crash.
    """

    def apply(query: Query) -> list[int]:
        left = _apply(query, change)
        if left:
            query("marker/set", properties={"unsettled": True})
        return left

    # Neo4j shows a commit to readers piece by piece. They keep away while this flag is up.
    lease.mark(publishing=True, version=lease.marker["version"] + 1)
    try:
        left = lease.transact(apply)
    except InputError:
        lease.mark(publishing=None)
        raise
    if left:
        _derive_in_batches(lease, left, progress)
    _conclude(lease)


def settle(lease: Lease, progress: Progress) -> None:
    """Finish a very large change that was cut short."""
    if lease.marker["unsettled"]:
        instances = lease.run("derive/claimed_instances")[0]["instances"]
        _derive_in_batches(lease, instances, progress)
        _conclude(lease)


def _conclude(lease: Lease) -> None:
    lease.mark(publishing=None, unsettled=False)


class _RollBack(Exception):
    pass


def rolled_back[T](lease: Lease, work: Callable[[Query], T]) -> T:
    """The result of `work`, whose writes are then taken back."""

    def work_and_fail(query: Query) -> None:
        raise _RollBack(work(query))

    try:
        lease.transact(work_and_fail)
    except _RollBack as outcome:
        return outcome.args[0]
    raise AssertionError


def suppose[T](lease: Lease, change: Change, reading: Callable[[Query], T]) -> T:
    """What `reading` would find after a change, which is then rolled back."""

    def look(query: Query) -> T:
        if _apply(query, change):
            raise InputError(f"{change.cause} touches over {ONE_TRANSACTION:,} instances. Choose a later run.")
        return reading(query)

    return rolled_back(lease, look)


def _apply(query: Query, change: Change) -> list[int]:
    """Change the runs, and derive all that they touch. Returns the instances, if they are too many to derive here."""
    if change.repair:
        change.repair.prepare(query)
    query("runs/update", rows=change.runs)
    if change.new:
        seal_runs(query, [change.new])
    history = read_runs(query, ["load", "expand", "terms"])
    changed_runs = [run["id"] for run in change.runs] + restate(query, history)

    amendments = read_amendments(query)
    stale = _stale_nodes(query, change, changed_runs, amendments)
    came_or_went = derive_categories(query, stale["declared"], amendments)
    stale["subcategories"].update(came_or_went)
    if came_or_went and change.new != 1:  # before the first run, there is nothing to wake
        below = query("derive/hyponyms", ids=came_or_went, new=change.new)[0]
        stale["subcategories"].update(below["subcategories"])
        stale["instances"].update(below["instances"])
    if stale["subcategories"]:
        from kgexpand.taxonomy.hierarchy import Hierarchy

        derive_links(query, stale["subcategories"], amendments)
        Hierarchy(read_categories(query)).refuse_cycle(change.cause)

    has_learned = any(run.kind != "load" for run in history)
    bears_on_signals = came_or_went or change.amends or change.kinds & {"expand", "terms"}
    if change.repair or (has_learned and bears_on_signals):
        derive_signals(query, amendments)

    if len(stale["instances"]) > ONE_TRANSACTION:
        return sorted(stale["instances"])
    derive_links(query, stale["instances"], amendments)
    if has_learned:
        hold_back_conflicts(query)
    return []


def _stale_nodes(query: Query, change: Change, runs: list[int], amendments: Amendments) -> dict[str, set[int]]:
    """The ids to derive again: `declared` categories, and the links of `subcategories` and `instances`."""
    stale = {name: set(ids) for name, ids in query("derive/touched", runs=runs)[0].items()}
    if change.amends or change.repair:
        amended = rewrite_aliases(query, amendments)
        stale["declared"].update(amended["categories"])
        stale["subcategories"].update(amended["subcategories"])
        stale["instances"].update(amended["instances"])
    if change.repair:
        stale["subcategories"].update(change.repair.categories)
        stale["instances"].update(change.repair.instances)
    return stale


def _derive_in_batches(lease: Lease, instances: list[int], progress: Progress) -> None:
    amendments = lease.transact(read_amendments)
    with (
        progress.task("Putting the links into force", len(instances), "instances") as advance,
        BackgroundCalls() as background,
    ):
        for number, batch in enumerate(batched(instances, BATCH, strict=False)):
            background.submit(number, lease.transact, partial(derive_links, ids=batch, amendments=amendments))
            advance(len(batch))
    lease.transact(hold_back_conflicts)
