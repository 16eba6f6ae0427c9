"""A run's seal: a copy of what it was when it was published, by which a change made by hand can be told."""

import json
from collections.abc import Collection

from kgexpand.graph.database import Query, Row

SEALED = ("id", "kind", "source", "parameters", "counts", "categories", "continues", "amends")


def seal_runs(query: Query, runs: Collection[int]) -> None:
    """An expansion also keeps a copy of its signals, which would otherwise go with a category that is deleted."""
    rows = []
    for found in query("history/contents", runs=list(runs)):
        run = found["run"]
        seal = {name: run[name] for name in SEALED} | {"sums": found["sums"]}
        row = {"id": run["id"], "seal": json.dumps(seal, ensure_ascii=False)}
        if found["signals"] is not None:
            row["signals"] = json.dumps(found["signals"], ensure_ascii=False)
        rows.append(row)
    query("runs/update", rows=rows)


def seal_of(run: Row) -> Row | None:
    """None if the run has none, as when kgexpand 0.1 made it, or if it cannot be read."""
    try:
        seal = json.loads(run["seal"])
        return {name: seal[name] for name in (*SEALED, "sums")}
    except KeyError, TypeError, ValueError:
        return None
