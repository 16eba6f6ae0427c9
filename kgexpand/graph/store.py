"""One workspace's graph: reading it, and changing it through runs."""

import json
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import islice
from typing import Any, Self, TypeVar

from kgexpand.graph import marker
from kgexpand.graph.database import Database, Row
from kgexpand.graph.knowledge import read_knowledge
from kgexpand.graph.lease import Lease, holder_is_dead
from kgexpand.graph.publishing import Change, publish, settle
from kgexpand.graph.restoring import finish_restore
from kgexpand.graph.runs import ALL_KINDS, RunRecord, read_runs
from kgexpand.graph.staging import BATCH, Run
from kgexpand.model import Connection
from kgexpand.progress import Progress
from kgexpand.taxonomy.knowledge import Knowledge, RunKind

T = TypeVar("T")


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
        """Run a query that writes, exactly once, in its own transaction and under the lease."""
        with self.lease() as lease:
            return lease.transact(lambda query: query(name, **parameters))

    def write_batches(self, name: str, rows: Iterable[Any], /, **parameters: Any) -> None:
        """`write` once for each batch of rows, which the query gets as `$rows`."""
        stream = iter(rows)
        with self.lease():
            while batch := list(islice(stream, BATCH)):
                self.write(name, rows=batch, **parameters)

    def consistently(self, reading: Callable[[], T]) -> T:
        """The result of `reading`, from a time when no run was being published. It may be called more than once."""
        if self._lease:
            return reading()
        while True:
            version = self._await_calm()
            result = reading()
            if self._await_calm() == version:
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

    def writer(self) -> str | None:
        """Who holds the lease, if anyone does."""
        row = self.read("marker/read")[0]
        return row["marker"]["holder"] if row["leased"] and not holder_is_dead(row["marker"]) else None

    @contextmanager
    def lease(self, purpose: str = "writing") -> Iterator[Lease]:
        """Be the only writer, after clearing up whatever the last one left. May be nested."""
        if self._lease:
            yield self._lease
            return
        lease = self._lease = Lease(self.database, purpose, self.progress)
        wait = 5.0
        try:
            self._before_writing()
            finish_restore(lease)
            settle(lease, self.progress)
            self._clear_staged()
            yield lease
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
            properties = {
                "kind": kind,
                "source": source,
                "parameters": json.dumps(dict(parameters or {}), ensure_ascii=False, sort_keys=True, default=str),
                "categories": sorted(categories or ()),
                "continues": continues,
            }
            run = Run(self, self.write("runs/begin", properties=properties)[0]["id"], kind)
            yield run
            if run.discarded:
                self._clear_staged()
                return
            amends = bool(run.amendments)
            counts = json.dumps(run.counts, sort_keys=True)
            published = {"id": run.id, "state": "published", "counts": counts, "amends": amends}
            cause = f"Loading {source}" if kind == "load" else "That"
            publish(lease, Change(published, kind, amends, cause), self.progress)

    def retire(self, run: RunRecord) -> None:
        """Undo a run, which brings back whatever it superseded or overruled."""
        with self.lease("undo") as lease:
            undone = {"id": run.id, "state": "undone", "superseded_in": []}
            publish(lease, Change(undone, run.kind, run.amends, f"Undoing run {run.id}"), self.progress)

    def _clear_staged(self) -> None:
        for row in self.read("runs/staged"):
            while self.write("runs/clear_records", run=row["id"], limit=BATCH)[0]["deleted"]:
                pass
            self.write("runs/clear", run=row["id"])

    def _await_calm(self) -> int:
        """Wait until no run is half published, and return the graph's version."""
        waited = 0
        while True:
            row = self.read("marker/read")[0]
            state = row["marker"]
            if not state.get("publishing") and not state["unsettled"]:
                return state["version"]
            if row["leased"] and not holder_is_dead(state):
                waited += 1
                if waited == 60:
                    self.progress.warn(f"Waiting for {state['holder']} to finish publishing.")
                time.sleep(0.05)
            else:
                with self.lease("finishing an interrupted run"):
                    pass
