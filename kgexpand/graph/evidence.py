"""Copying into the graph the part of the index that a run reaches."""

import polars as pl

from kgexpand.graph.store import Graph

_EDGES_PER_ROW = 10  # so that a batch of rows stays a modest transaction


class Evidence:
    """Writes tables of facts about the text. Instances and patterns go before the edges between them."""

    def __init__(self, graph: Graph, run: int) -> None:
        self._graph, self._run = graph, run

    def instances(self, table: pl.DataFrame) -> None:
        """Columns: key, name, frequency."""
        self._graph.write_batches("evidence/instances", table.select("key", "name", "frequency").to_dicts())

    def patterns(self, table: pl.DataFrame) -> None:
        """Columns: key, text, kind, frequency."""
        self._graph.write_batches("evidence/patterns", table.select("key", "text", "kind", "frequency").to_dicts())

    def cooccurrences(self, table: pl.DataFrame) -> None:
        """Columns: instance and pattern (keys), count."""
        portion = (pl.int_range(pl.len()).over("instance") // _EDGES_PER_ROW).alias("portion")
        rows = table.group_by("instance", portion, maintain_order=True).agg(patterns="pattern", counts="count")
        self._graph.write_batches("evidence/cooccurrences", rows.drop("portion").to_dicts(), run=self._run)

    def sentences(self, table: pl.DataFrame) -> None:
        """Columns: instance (a key), digest, text, document, form. They replace the instance's earlier sentences."""
        keys = pl.Series([hex_key(digest) for digest in table["digest"]], dtype=pl.String)
        examples = table.with_columns(key=keys).unique(["instance", "key"], maintain_order=True)
        rows = examples.group_by("instance", maintain_order=True).agg(
            sentences=pl.struct("key", "text", "document", "form")
        )
        self._graph.write_batches("evidence/sentences", rows.to_dicts())


def hex_key(id: int) -> str:
    """The key of the pattern or sentence with this id in the index."""
    return f"{id:016x}"
