"""The writer's lease: one writer at a time, and each of its writes exactly once."""

import os
import socket
import sys
import threading
import time
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

from kgexpand.errors import KgexpandError
from kgexpand.graph.database import Database, Query, Row
from kgexpand.progress import Progress

LEASE_SECONDS = 30.0
PATIENCE_SECONDS = 40.0  # longer than a lease, so that a dead writer is always outwaited


def holder_is_dead(marker: Row) -> bool:
    """Whether the lease belongs to a process of this machine that has gone."""
    import psutil

    return marker.get("host") == socket.gethostname() and not psutil.pid_exists(marker["pid"])


class Lease:
    """Held from construction until `release`. `marker` has the properties of the marker node as last written."""

    def __init__(self, database: Database, purpose: str, progress: Progress) -> None:
        self._database = database
        self._token = uuid.uuid4().hex
        self._released = threading.Event()
        self.marker = self._take(purpose, progress)
        threading.Thread(target=self._renew, daemon=True).start()

    def transact[T](self, work: Callable[[Query], T], **changes: Any) -> T:
        """Do `work` and apply `changes` to the marker in one transaction, provided that the lease still holds.

        The transaction leaves a receipt on the marker, so a retry can tell that its commit had gone through.
        """
        receipt = uuid.uuid4().hex
        outcomes: list[T] = []

        def once(query: Query) -> T:
            if outcomes:
                last_committed = query("marker/set", properties={"id": 1})[0]["marker"]
                if receipt in last_committed["receipts"]:
                    return outcomes[-1]
            outcome = work(query)
            # Last, so that the marker is locked only while the transaction commits.
            self.marker = self._check(self._extend(query, changes, receipt))
            outcomes.append(outcome)
            return outcome

        return self._database.transact(once)

    def run(self, name: str, /, **parameters: Any) -> list[Row]:
        """Run one query in a transaction of its own."""
        return self.transact(lambda query: query(name, **parameters))

    def mark(self, **changes: Any) -> None:
        """Change the marker, and nothing else."""
        self.transact(lambda query: None, **changes)

    def _extend(self, query: Query, changes: Row, *receipts: str) -> list[Row]:
        extension = int(LEASE_SECONDS * 1000)
        return query("marker/update", token=self._token, milliseconds=extension, receipts=receipts, changes=changes)

    @staticmethod
    def _check(held: list[Row]) -> Row:
        if not held:
            raise KgexpandError(
                "Another command took over the workspace while this one was stalled, so this one stopped. Run it again."
            )
        return held[0]["marker"]

    def release(self, wait: float = 5.0) -> None:
        """Give the lease back. If the server does not answer in time, it is left to expire."""
        self._released.set()
        cleared = dict.fromkeys(["token", "holder", "host", "pid", "expires", "publishing"])

        def give_back() -> None:
            with suppress(KgexpandError):
                self._database.transact(lambda query: self._extend(query, cleared), timeout=wait)

        thread = threading.Thread(target=give_back, daemon=True)
        thread.start()
        thread.join(wait)

    def _take(self, purpose: str, progress: Progress) -> Row:
        host, pid = socket.gethostname(), os.getpid()
        holder = f"{Path(sys.argv[0]).name} ({purpose}; process {pid} on {host}, since {time.strftime('%H:%M:%S')})"
        parameters: Row = {
            "holder": {"token": self._token, "holder": holder, "host": host, "pid": pid},
            "milliseconds": int(LEASE_SECONDS * 1000),
            "replaces": [self._token],
        }
        deadline = None
        while True:
            marker = self._database.transact(lambda query: query("marker/take_lease", **parameters))[0]["marker"]
            if marker["token"] == self._token:
                return marker
            if holder_is_dead(marker):
                parameters["replaces"].append(marker["token"])
                continue
            if deadline is None:
                deadline = time.monotonic() + PATIENCE_SECONDS
                progress.warn(f"Waiting for {marker['holder']}, which is changing this workspace.")
            if time.monotonic() > deadline:
                raise KgexpandError(f"{marker['holder']} is changing this workspace. Try again when it has finished.")
            time.sleep(0.2)

    def _renew(self) -> None:
        while not self._released.wait(LEASE_SECONDS / 6):
            with suppress(KgexpandError):  # the next write reports it
                self._database.transact(lambda query: self._extend(query, {}))
