"""Running a user's own Cypher so that it can read the graph and do nothing else.

Read mode is no guarantee, so the server's own plan for the query is inspected first, and the transaction is rolled back.
"""

import re
from collections.abc import Iterator, Mapping
from importlib.resources import files
from typing import Any

import neo4j
from neo4j.graph import Node, Path, Relationship

from kgexpand.errors import InputError
from kgexpand.graph.database import Database, Row, cypher

SAFE_PROCEDURES = re.compile(
    r"(db\.(labels|relationshipTypes|propertyKeys|info|schema\.\w+|index\.(fulltext|vector)\.query\w+)|dbms\.components)\("
)


def saved_queries() -> dict[str, str]:
    """The text of each saved query, by name."""
    found = {
        file.name.removesuffix(".cypher").replace("_", "-"): file.read_text(encoding="utf-8")
        for file in (files("kgexpand.cypher") / "saved").iterdir()
    }
    return dict(sorted(found.items()))


def run_read_only(database: Database, text: str, parameters: Mapping[str, Any]) -> list[Row]:
    """The rows of a query as plain data. Anything but a read of the graph raises InputError."""
    if re.match(r"\s*(EXPLAIN|PROFILE)\b", text, re.IGNORECASE):
        raise InputError("`query` gives rows, not plans. Leave out EXPLAIN or PROFILE, or use `kgexpand db browser`.")
    with database.session(default_access_mode=neo4j.READ_ACCESS) as session:
        added_functions = session.run(cypher("read/user_functions")).value()
        transaction = session.begin_transaction()
        try:
            _inspect(transaction.run(f"EXPLAIN {text}", dict(parameters)).consume(), added_functions)
            result = transaction.run(text, dict(parameters))
            return [{key: _plain(value) for key, value in record.items()} for record in result]
        except neo4j.exceptions.ClientError as error:
            message = (error.message or "").replace('"EXPLAIN ', '"        ')
            raise InputError(f"Neo4j cannot run this query: {message}") from error
        finally:
            transaction.close()  # rolls back


def _inspect(summary: neo4j.ResultSummary, added_functions: list[str]) -> None:
    if summary.query_type != "r" or not summary.plan:
        raise InputError(
            "`query` only reads, and this query would write or administer. Change the taxonomy with accept, reject "
            "and the other commands, or in `kgexpand db browser`."
        )
    for operator, details in _operators(summary.plan):
        if operator.startswith(("LoadCSV", "Terminate")):
            raise InputError("`query` only reads the graph: it cannot read files, fetch URLs or stop other work.")
        if operator == "ProcedureCall" and not SAFE_PROCEDURES.match(details):
            raise InputError(
                f"`query` does not call {details.partition('(')[0]}, as a procedure can reach beyond the graph. "
                "Run it in `kgexpand db browser`."
            )
        bare = details.replace("`", "").casefold()
        if function := next((name for name in added_functions if f"{name.casefold()}(" in bare), None):
            raise InputError(
                f"`query` does not call {function}, as a plug-in can reach beyond the graph. "
                "Run it in `kgexpand db browser`."
            )


def _operators(plan: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    yield plan["operatorType"].partition("@")[0], plan["args"].get("Details", "")
    for child in plan.get("children", ()):
        yield from _operators(child)


def _plain(value: Any) -> Any:
    """A node or a relationship becomes its properties, a path its parts in order, and a date or a point its text."""
    if isinstance(value, Node | Relationship | dict):
        return {key: _plain(each) for key, each in sorted(value.items())}
    if isinstance(value, Path):
        steps = zip(value.relationships, value.nodes[1:], strict=True)
        return [_plain(value.start_node), *(part for edge, node in steps for part in (edge.type, _plain(node)))]
    if isinstance(value, list):
        return [_plain(each) for each in value]
    return value if value is None or isinstance(value, str | int | float) else str(value)
