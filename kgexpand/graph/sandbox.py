"""Running a user's own Cypher so that it can read the graph and do nothing else.

Read mode is no guarantee, so the server is first asked whether the query only reads, and the transaction is rolled
back. Its plan would not show what a nested expression calls, so that is told from the words of the query, erring
towards refusal.
"""

import re
from collections.abc import Mapping
from importlib.resources import files
from typing import Any

import neo4j
from neo4j.graph import Node, Path, Relationship

from kgexpand.errors import InputError
from kgexpand.graph.database import Database, Row, cypher

SAFE_PROCEDURES = re.compile(
    r"db\.(labels|relationshipTypes|propertyKeys|info|schema\.\w+|index\.(fulltext|vector)\.query\w+)|dbms\.components"
)
# Only spaces or a comment can stand between the two words of these clauses.
_FORBIDDEN_CLAUSE = re.compile(r"(LOAD|TERMINATE)[^!-~]*(CSV|TRANSACTION|/[/*])", re.IGNORECASE)
_UNICODE_ESCAPE = re.compile(r"\\u+([0-9a-fA-F]{4})")  # Cypher decodes these anywhere, even within a keyword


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
        procedures = session.run(cypher("read/procedures")).value()
        unsafe = [name for name in procedures if not SAFE_PROCEDURES.fullmatch(name)]
        refuse_reaching_out(text, unsafe + session.run(cypher("read/user_functions")).value())
        transaction = session.begin_transaction()  # never committed: closing the session rolls it back
        try:
            if transaction.run(f"EXPLAIN\n{text}", dict(parameters)).consume().query_type != "r":
                raise InputError(
                    "`query` only reads, and this query would write or administer. Change the taxonomy with accept, "
                    "reject and the other commands, or in `kgexpand db browser`."
                )
            result = transaction.run(text, dict(parameters))
            return [{key: _plain(value) for key, value in dict(record).items()} for record in result]
        except neo4j.exceptions.ClientError as error:
            # The server counts the line of EXPLAIN too.
            message = re.sub(r"line (\d+), (column \d+) \(offset: \d+\)", _one_line_up, error.message or "")
            if (error.code or "").endswith("ParameterMissing"):
                message += f". Add --param {message.split()[-1]}=TEXT."
            raise InputError(f"Neo4j cannot run this query: {message}") from error


def refuse_reaching_out(text: str, routines: list[str]) -> None:
    """Raise InputError if a query may read a file, fetch a URL, or call one of the procedures and functions named."""
    spellings = f"{text}\n{_UNICODE_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text)}"
    if _FORBIDDEN_CLAUSE.search(spellings):
        raise InputError(
            "`query` only reads the graph, so it takes no LOAD CSV or TERMINATE TRANSACTION. "
            "If these are just words in a string, pass it with --param."
        )
    words = _words(spellings)
    if name := next((name for name in sorted(routines) if _words(name) <= words), None):
        raise InputError(f"`query` does not call {name}, which may reach beyond the graph. Run it in Neo4j Browser.")


def _words(text: str) -> set[str]:
    return set(re.findall(r"[a-z0-9_]+", text.casefold()))


def _one_line_up(place: re.Match[str]) -> str:
    return f"line {int(place[1]) - 1}, {place[2]}"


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
