"""The part of the co-occurrence graph that a run has reached, and so has copied from the index into Neo4j."""

from typing import NamedTuple

import numpy as np
import polars as pl

from kgexpand.corpus.lookup import pattern_texts
from kgexpand.corpus.patterns import Kind
from kgexpand.expand.task import Task
from kgexpand.graph import Graph
from kgexpand.graph.evidence import EvidenceWriter, hex_key
from kgexpand.text.arrays import Flags, Ints
from kgexpand.text.hashing import IdTable


class Edges(NamedTuple):
    row: Ints
    column: Ints
    times: Ints

    def where(self, chosen: Flags | Ints) -> Edges:
        return Edges(self.row[chosen], self.column[chosen], self.times[chosen])


class Neighbourhood:
    """Translates between rows and columns of the counts and keys in the graph, and copies each edge once."""

    def __init__(self, task: Task, graph: Graph, run: int) -> None:
        self.task, self.graph, self.run = task, graph, run
        self.evidence = EvidenceWriter(graph, run)
        self._counts = task.counts
        self._pattern_ids = self._counts.patterns["id"].to_numpy()
        self._keys: dict[int, str] = {}
        self._rows: dict[str, int] = {}
        self._named = np.zeros(len(self._counts.names), bool)
        self._described = np.zeros(len(self._pattern_ids), bool)
        self._copied = np.zeros(0, np.int64)
        rejected = np.array([int(key, 16) for key in task.knowledge.amendments.rejected_patterns], np.uint64)
        self.allowed: Flags = IdTable(rejected).find(self._pattern_ids) < 0  # not rejected by a person

    def instance_keys(self, rows: Ints | list[int]) -> list[str]:
        wanted = np.asarray(rows).tolist()
        for row in set(wanted) - self._keys.keys():
            self._keys[row] = key = self.task.concept(row).key
            self._rows[key] = row
        return [self._keys[row] for row in wanted]

    def rows(self, keys: pl.Series) -> pl.Series:
        return pl.Series("row", [self._rows[key] for key in keys], pl.Int64)

    def pattern_keys(self, columns: Ints) -> list[str]:
        return [hex_key(id) for id in self._pattern_ids[columns].tolist()]

    def columns(self, keys: pl.Series | list[str]) -> Ints:
        return np.searchsorted(self._pattern_ids, np.array([int(key, 16) for key in keys], np.uint64))

    def usable(self, kinds: tuple[Kind, ...], min_frequency: int) -> Flags:
        patterns = self._counts.patterns
        return np.isin(patterns["kind"], kinds) & (patterns["frequency"].to_numpy() >= min_frequency) & self.allowed

    def edges_of(self, rows: Ints | list[int], columns: Flags) -> Edges:
        """The index's edges between some names and the chosen patterns."""
        distinct = np.unique(np.asarray(rows, np.int64))
        found = self._counts.cooccurrence[distinct].tocoo()
        return Edges(distinct[found.row], found.col, found.data).where(columns[found.col])

    def add_instances(self, rows: Ints) -> None:
        new = np.unique(rows[~self._named[rows]])
        self._named[new] = True
        names = [self.task.concept(row).name for row in new.tolist()]
        table = {
            "key": self.instance_keys(new),
            "name": names,
            "frequency": self._counts.names["frequency"].gather(new),
        }
        self.evidence.instances(pl.DataFrame(table))

    def add(self, *edges: Edges, for_reasoning: bool = True) -> None:
        """Copy those of the edges that are not in the graph yet, with their ends."""
        rows, columns, counts = map(np.concatenate, zip(np.zeros((3, 0), np.int64), *edges, strict=True))
        cells, first = np.unique(rows.astype(np.int64) << 32 | columns, return_index=True)
        fresh = ~np.isin(cells, self._copied, assume_unique=True)
        if not fresh.any():
            return
        self._copied = np.concatenate([self._copied, cells[fresh]])
        rows, columns, counts = rows[first[fresh]], columns[first[fresh]], counts[first[fresh]]
        self.add_instances(rows)
        self.add_patterns(columns)
        table = {
            "instance": self.instance_keys(rows),
            "pattern": self.pattern_keys(columns),
            "count": counts.astype(int),
        }
        self.evidence.cooccurrences(pl.DataFrame(table), for_reasoning)

    def add_patterns(self, columns: Ints) -> None:
        if len(columns := np.unique(columns[~self._described[columns]])):
            self._described[columns] = True
            patterns = self._counts.patterns[columns].with_columns(
                key=pl.Series(self.pattern_keys(columns)),
                text=pl.Series(pattern_texts(self.task.corpus, self._counts, columns)),
                kind=pl.col("kind").replace_strict({int(kind): kind.name.lower() for kind in Kind}),
            )
            self.evidence.patterns(patterns)
