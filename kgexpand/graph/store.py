"""One workspace's graph: reading it, and changing it through runs."""

import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import batched
from typing import Any, NamedTuple, Self

from kgexpand.errors import KgexpandError
from kgexpand.graph import marker
from kgexpand.graph.background import BackgroundCalls
from kgexpand.graph.database import Database, Query, Row
from kgexpand.graph.edits.adopting import adopt_edits
from kgexpand.graph.edits.evidence import seal_evidence
from kgexpand.graph.edits.noticing import others_have_written
from kgexpand.graph.edits.problems import listed_on
from kgexpand.graph.knowledge import read_knowledge
from kgexpand.graph.lease import Lease, holder_is_dead
from kgexpand.graph.publishing import Change, publish, publish_run, settle, suppose
from kgexpand.graph.restoring import finish_restore
from kgexpand.graph.runs import ALL_KINDS, RunRecord, read_runs
from kgexpand.graph.staging import BATCH, Run, begin_run, clear_run
from kgexpand.model import Connection
from kgexpand.progress import Progress
from kgexpand.taxonomy.knowledge import Knowledge, RunKind


class _MarkerState(NamedTuple):
    marker: Row
    writer: str | None  # the live holder of its lease


class Graph:
    """Connects at once, and claims the database for `workspace_id` if nobody has.

    `before_writing` is called each time that the lease has been taken.
    """

    def __init__(
        self,
        connection: Connection,
        workspace_id: str,
        progress: Progress | None = None,
        before_writing: Callable[[], None] = lambda: None,
    ) -> None:
        self.progress = progress or Progress()
        self.database = Database(connection)
        self._before_writing = before_writing
        self._lease: Lease | None = None
        self._has_looked_for_edits = False
        try:
            marker.claim(self.database, workspace_id)
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        self.database.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        """The rows of the query in `cypher/NAME.cypher`."""
        return self.database.read(name, **parameters)

    def write(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run a query that writes, exactly once, in its own transaction and under the lease.

        Evidence must be written or deleted through this or `write_batches`, lest that be taken for an edit.
        """
        with self.lease() as lease:
            return lease.transact(lambda query: query(name, **parameters), evidence_seal=None)

    def write_batches(self, name: str, rows: Iterable[Any], /, size: int = BATCH, **parameters: Any) -> list[Row]:
        """`write` once for each batch of rows, which the query gets as `$rows`. Batches overlap in time."""
        results: list[Row] = []

        def write(batch: list[Any]) -> None:
            results.extend(lease.transact(lambda query: query(name, rows=batch, **parameters), evidence_seal=None))

        with self.lease() as lease, BackgroundCalls() as background:
            for number, batch in enumerate(batched(rows, size, strict=False)):
                background.submit(number, write, batch)
        return results

    def consistently[T](self, reading: Callable[[], T], adopt_edits: bool = True) -> T:
        """The result of `reading`, from a time when no run was being published. It may be called more than once."""
        if self._lease:
            return reading()
        if adopt_edits:
            self._adopt_edits_before_reading()
        while True:
            version = self._await_calm()["version"]
            try:
                result = reading()
            except KgexpandError, LookupError:
                if self._await_calm()["version"] == version:
                    raise
            else:
                if self._await_calm()["version"] == version:
                    return result

    def knowledge(
        self, learned: bool = False, categories: Collection[str] | None = None, members: bool = True
    ) -> Knowledge:
        """What is in force: what people and sources stated, and with `learned` what runs accepted too.

        `categories` narrows it to those keys, and the categories above them without their members.
        """
        return self.consistently(lambda: read_knowledge(self.read, learned, categories, members))

    def runs(self, kinds: list[RunKind] = ALL_KINDS) -> list[RunRecord]:
        return read_runs(self.read, kinds)

    def last_run(self) -> int:
        """Its number, or 0 before the first."""
        return max((run.id for run in self.runs()), default=0)

    def writer(self) -> str | None:
        """Who holds the lease, if anyone does."""
        return self._state().writer

    def unadopted(self) -> list[str]:
        """Why each edit made by hand that is still in the graph, or was lately put back, was not adopted."""
        return listed_on(self._state().marker)

    @contextmanager
    def lease(self, purpose: str = "writing") -> Iterator[Lease]:
        """Be the only writer, after clearing up what the last one left and adopting edits. May be nested."""
        if self._lease:
            yield self._lease
            return
        lease = self._lease = Lease(self.database, purpose, self.progress)
        wait = 5.0
        try:
            self._before_writing()
            finish_restore(lease)
            settle(lease, self.progress)
            for row in self.read("runs/staged"):
                clear_run(lease, row["id"])
            self._adopt_edits(lease)
            yield lease
            seal_evidence(lease)
        except KeyboardInterrupt:
            wait = 0.5
            raise
        finally:
            self._lease = None
            lease.release(wait)

    @contextmanager
    def run(
        self,
        kind: RunKind,
        source: str = "",
        parameters: Mapping[str, Any] | None = None,
        categories: Iterable[str] | None = None,
        continues: bool = False,
    ) -> Iterator[Run]:
        """Stage a run, and publish it if the block ends without an error.

        A load supersedes earlier loads of the same `source`. An `expand` or `terms` run supersedes earlier ones of
        its kind, only in `categories` (keys) if they are given, and not at all if it `continues` them.
        """
        with self.lease(kind) as lease:
            run = begin_run(lease, kind, source, parameters, categories, continues)
            yield run
            if kind != "decision":  # it may have taken minutes, in which someone edited what it will overwrite
                self._adopt_edits(lease)
            if run.discarded:
                return clear_run(lease, run.id)
            publish_run(lease, run, self.progress)

    def toggle(self, run: RunRecord) -> None:
        """Undo a run, which brings back whatever it superseded or overruled; or redo one that is undone."""
        with self.lease("undo") as lease:
            verb = "Redoing" if run.state == "undone" else "Undoing"
            row = _toggled(run) | {"toggled_after": [*run.toggled_after, self.last_run()]}
            publish(lease, Change([row], {run.kind}, run.amends, f"{verb} run {run.id}"), self.progress)

    def as_of[T](self, last: int, reading: Callable[[Query], T]) -> T:
        """What `reading` would have found just after the run numbered `last` was made."""
        with self.lease("comparing runs") as lease:
            differing = [run for run in self.runs() if run.was_standing_after(last) == (run.state == "undone")]
            change = Change(
                runs=[_toggled(run) for run in differing],
                kinds={run.kind for run in differing},
                amends=any(run.amends for run in differing),
                cause=f"Going back to run {last}",
            )
            return suppose(lease, change, reading)

    def _adopt_edits(self, lease: Lease) -> None:
        state = self._state().marker
        # An edit that stayed, such as an edge that made a cycle, may have become possible through a later command.
        worth_another_look = state["unadopted"] and not self._has_looked_for_edits
        if worth_another_look or others_have_written(self.database, state):
            adopt_edits(self.database, lease, self.progress)
        self._has_looked_for_edits = True

    def _adopt_edits_before_reading(self) -> None:
        """A command that is writing will adopt them itself, and a user who may only read must leave them."""
        if others_have_written(self.database, self._await_calm()) and not self.writer():
            try:
                with self.lease("adopting edits"):
                    pass
            except KgexpandError as error:
                if "Forbidden" not in (getattr(error.__cause__, "code", None) or ""):
                    raise

    def _state(self) -> _MarkerState:
        found = self.read("marker/read")
        if not found:
            raise KgexpandError(f"The graph at {self.database.address} was wiped while in use. Restore a backup.")
        properties = found[0]["marker"]
        is_held = found[0]["leased"] and not holder_is_dead(properties)
        return _MarkerState(properties, writer=properties["holder"] if is_held else None)

    def _await_calm(self) -> Row:
        """Wait until no run is half published, and return the marker."""
        waited = 0
        while True:
            state, writer = self._state()
            if not state.get("publishing") and not state["unsettled"]:
                return state
            if writer:
                waited += 1
                if waited == 60:
                    self.progress.warn(f"Waiting for {writer} to finish publishing.")
                time.sleep(0.05)
            else:
                with self.lease("finishing an interrupted run"):
                    pass


def _toggled(run: RunRecord) -> Row:
    """The properties that undo a run, or redo one that is undone."""
    return {"id": run.id, "state": "published" if run.state == "undone" else "undone", "superseded_in": []}
