"""Every feature once, as a command and as a call, in an order in which each has what it needs."""

import csv
from contextlib import chdir

from costs import kgexpand, measured, stopping

from kgexpand import Workspace

_COUNT = "MATCH (:Instance)-[:INSTANCE_OF]->(c) RETURN c.name, count(*)"


def steps(corpus, seeds):
    """(title, command line, call)"""
    with seeds.open(encoding="utf-8") as file:
        first = next(csv.DictReader(file, delimiter="\t"))
    category, name = first["category"], first["instance"]
    yield "ingest", ["ingest", corpus], lambda w: w.ingest(corpus)
    yield "ingest, nothing new", ["ingest", corpus], lambda w: w.ingest(corpus)
    yield "db start", ["db", "start"], lambda w: w.db_start()
    yield "load", ["load", seeds], lambda w: w.load(seeds)
    yield "expand, first", ["expand"], lambda w: w.expand()
    for method in ("cpl", "cpl-parent", "default"):
        yield f"expand --method {method}", ["expand", "--method", method], lambda w, m=method: w.expand(method=m)
    yield "show", ["show"], lambda w: w.show()
    yield "show CATEGORY", ["show", category], lambda w: w.show(category)
    yield "explain", ["explain", name], lambda w: w.explain(name)
    yield "status", ["status"], lambda w: w.status()
    yield "runs", ["runs"], lambda w: w.runs()
    yield "query", ["query", _COUNT], lambda w: w.query(_COUNT)
    gold = seeds.with_name("gold.tsv")
    yield "evaluate", ["evaluate", "--gold", gold], lambda w: w.evaluate(gold)
    yield "discover", ["discover"], lambda w: w.discover()
    yield (
        "category add",
        ["category", "add", "realm", "Ruritania"],
        lambda w: w.add_category("realm", (), ["Ruritania"]),
    )
    yield "accept", ["accept", category, "Zembla"], lambda w: w.accept(category, "Zembla")
    yield "reject", ["reject", category, "Zembla"], lambda w: w.reject(category, "Zembla")
    yield "undo", ["undo"], lambda w: w.undo()
    for file in ("out.tsv", "out.xlsx", "out.ttl", "out.json"):
        yield f"export {file}", ["export", file], lambda w, file=file: w.export(file)
    yield "report", ["report", "out.html"], lambda w: w.report("out.html")
    yield "db backup", ["db", "backup", "out.backup"], lambda w: w.db_backup("out.backup")
    yield (
        "db restore",
        ["db", "restore", "out.backup", "--replace"],
        lambda w: w.db_restore("out.backup", replace=True),
    )
    yield "terms", ["terms"], lambda w: w.terms()


def costs_of(way, corpus, seeds, folder):
    """By title, the cost of each step through the "CLI" or the "API", or why it was refused."""
    folder.mkdir()
    found = {}
    with chdir(folder), stopping(folder / "workspace") as place, Workspace(place) as workspace:
        for title, arguments, call in steps(corpus, seeds):
            try:
                if way == "CLI":
                    found[title] = kgexpand(place, *arguments)
                else:
                    with measured(place, this_process=True) as found[title]:
                        call(workspace)
            except Exception as error:
                found[title] = f"failed: {str(error).strip().splitlines()[-1][:80]}"
    return found
