"""A run while it is being written. Nothing that it stages is seen until it is published."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import TYPE_CHECKING, Any

from kgexpand.errors import InputError
from kgexpand.graph.database import Query, Row
from kgexpand.model import Concept, Link
from kgexpand.taxonomy.knowledge import Amendment, RunKind

if TYPE_CHECKING:
    from kgexpand.graph.store import Graph

BATCH = 10_000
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
    def __init__(self, graph: "Graph", id: int, kind: RunKind) -> None:
        self.id = id
        self.kind = kind
        self.counts: Counter[str] = Counter()
        self.amendments: list[Amendment] = []
        self.discarded = False
        self.first: Callable[[Query], object] | None = None  # more to do in the publishing transaction
        self._graph = graph
        self._declared: dict[str, bool] = {}  # for each category that has a node: whether this run declares it

    def claim(self, links: Iterable[Link]) -> None:
        """Stage links, a batch at a time. May be called many times."""
        stream = iter(links)
        while batch := list(islice(stream, BATCH)):
            categories: dict[str, Row] = {}
            rows: dict[str, list[Row]] = {"instance": [], "subcategory": []}
            for link in batch:
                # An expansion only fills categories: it does not keep one alive after its source has dropped it.
                declares = self.kind != "expand" and link.status != "rejected"
                if link.relation == "subcategory":
                    self._mention(link.hyponym, declares and link.status != "proposed", categories)
                    declares = declares and link.status != "proposed"
                if link.hypernym:
                    self._mention(link.hypernym, declares, categories)
                    rows[link.relation].append(self._properties(link, link.hypernym))
                    self.counts[link.status] += 1
            self._graph.write_batches("stage/categories", categories.values(), run=self.id)
            self._graph.write_batches("stage/subcategory_links", rows["subcategory"], run=self.id)
            self._graph.write_batches("stage/instance_links", rows["instance"], run=self.id)

    def signal(self, rows: Iterable[Mapping[str, Any]]) -> None:
        """Stage {pattern, category, score, iteration} rows, by key. The patterns must be in the graph already."""
        self._graph.write_batches("stage/signals", rows, run=self.id)

    def amend(self, *amendments: Amendment) -> None:
        rows = [{**each._asdict(), "position": at} for at, each in enumerate(amendments, len(self.amendments))]
        self._graph.write_batches("stage/amendments", rows, run=self.id)
        self.amendments += amendments

    def discard(self) -> None:
        """End without publishing."""
        self.discarded = True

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
