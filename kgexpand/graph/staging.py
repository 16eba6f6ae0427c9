"""A run while it is being written. Nothing that it stages is seen until it is published."""

import json
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import batched
from typing import Any

from kgexpand.errors import InputError
from kgexpand.graph.background import SLOTS, BackgroundCalls
from kgexpand.graph.database import Row
from kgexpand.graph.lease import Lease
from kgexpand.model import Concept, Link
from kgexpand.taxonomy.knowledge import Amendment, RunKind

BATCH = 5_000
LONGEST_NAME = 1000  # characters; at four bytes each, well within what a Neo4j index takes


def check_name(name: str) -> None:
    if not name.strip():
        raise InputError("A name is empty. Give every category and instance a name.")
    if len(name) > LONGEST_NAME:
        raise InputError(
            f"The name that begins {name[:40]!r} has {len(name):,} characters, and the limit is {LONGEST_NAME:,}. "
            "Shorten it, or look for a quotation mark that is never closed."
        )


class Run:
    """Collects the claims, signals and amendments of one run in the graph, out of sight."""

    def __init__(self, lease: Lease, id: int, kind: RunKind, source: str) -> None:
        self.id = id
        self.kind = kind
        self.source = source
        self.counts: Counter[str] = Counter()
        self.amendments: list[Amendment] = []
        self.discarded = False
        self._lease = lease
        self._declared: dict[str, bool] = {}  # for each category that has a node: whether this run declares it

    def claim(self, links: Iterable[Link]) -> None:
        """Stage links, a batch at a time. May be called many times."""
        slots = 0
        with BackgroundCalls() as background:
            for batch in batched(links, BATCH, strict=False):
                slots = slots or (SLOTS if len(batch) == BATCH else 1)  # a few links are not worth two transactions
                categories, subcategories, instances = self._sort_out(batch)
                self._write("stage/categories", categories)
                self._write("stage/subcategory_links", subcategories)
                for slot in range(slots):
                    # An instance always takes the same slot, so no two transactions create it at once.
                    rows = [row for row in instances if hash(row["hyponym"]) % slots == slot]
                    background.submit(slot, self._write, "stage/instance_links", rows)

    def signal(self, rows: Iterable[Mapping[str, Any]]) -> None:
        """Stage {pattern, category, score, iteration} rows, by key. The patterns must be in the graph already."""
        self._write("stage/signals", list(map(dict, rows)))

    def amend(self, *amendments: Amendment) -> None:
        rows = [{**each._asdict(), "position": at} for at, each in enumerate(amendments, len(self.amendments))]
        self._write("stage/amendments", rows)
        self.amendments += amendments

    def discard(self) -> None:
        """End without publishing."""
        self.discarded = True

    def _write(self, name: str, rows: list[Row]) -> None:
        if rows:
            self._lease.run(name, run=self.id, rows=rows)

    def _sort_out(self, links: Iterable[Link]) -> tuple[list[Row], list[Row], list[Row]]:
        """The rows to stage: categories that are new to the run, claims about subcategories, and about instances."""
        categories: dict[str, Row] = {}
        claims: dict[str, list[Row]] = {"subcategory": [], "instance": []}
        for link in links:
            declares = self._declares_categories(link)
            if link.relation == "subcategory":
                self._mention(link.hyponym, declares, categories)
            if link.hypernym:
                self._mention(link.hypernym, declares, categories)
                claims[link.relation].append(self._properties(link, link.hypernym))
                self.counts[link.status] += 1
        return list(categories.values()), claims["subcategory"], claims["instance"]

    def _declares_categories(self, link: Link) -> bool:
        """An expansion only fills categories: it does not keep one alive after its source has dropped it."""
        if self.kind == "expand" or link.status == "rejected":
            return False
        return link.relation == "instance" or link.status != "proposed"

    def _mention(self, category: Concept, declares: bool, rows: dict[str, Row]) -> None:
        key, name, aliases = category
        if key not in self._declared or (declares and not self._declared[key]):
            check_name(name)
            check_name(key)
            self._declared[key] = declares
            rows[key] = {"key": key, "name": name, "aliases": list(aliases) or None, "declared": declares}

    def _properties(self, link: Link, hypernym: Concept) -> Row:
        key, name, aliases = link.hyponym
        check_name(name)
        check_name(key)
        # The keys repeat the edges, so that a claim outlives a node that someone deletes by hand.
        row: Row = {
            "hyponym": key,
            "hypernym": hypernym.key,
            "name": name,
            "status": link.status,
            "source": self.kind,
            "score": float(link.score),
        }
        if aliases:
            row["aliases"] = list(aliases)
        if link.reason:
            row["reason"] = link.reason
        if link.iteration:
            row["iteration"] = int(link.iteration)
        if link.patterns:
            row["patterns"] = list(link.patterns)
        if link.rivals:
            row["rivals"] = [rival.name for rival in link.rivals]
            row["rival_scores"] = [float(rival.score) for rival in link.rivals]
        return row


def begin_run(
    lease: Lease,
    kind: RunKind,
    source: str,
    parameters: Mapping[str, Any] | None,
    categories: Iterable[str] | None = None,
    continues: bool = False,
) -> Run:
    properties = {
        "kind": kind,
        "source": source,
        "parameters": json.dumps(dict(parameters or {}), ensure_ascii=False, sort_keys=True, default=str),
        "categories": sorted(categories or ()),
        "continues": continues,
    }
    begun = lease.run("runs/begin", properties=properties)
    return Run(lease, begun[0]["id"], kind, source)


def clear_run(lease: Lease, staged: int) -> None:
    """Delete a run that was never published, with its records."""
    while lease.run("runs/clear_records", run=staged, limit=BATCH)[0]["deleted"]:
        pass
    lease.run("runs/clear", run=staged)
