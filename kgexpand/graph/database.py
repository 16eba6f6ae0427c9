"""The connection to Neo4j: named queries, transactions, and failures put into words."""

import logging
import re
import threading
from asyncio import CancelledError
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.resources import files
from typing import Any, Protocol
from urllib.parse import urlsplit

import neo4j
from neo4j import exceptions

from kgexpand.errors import InputError, KgexpandError
from kgexpand.model import Connection

Row = dict[str, Any]

OLDEST_SERVER = (5, 26)
RETRY_SECONDS = 5

# The driver logs each retry, which Python would print beside the one message that the user should get.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Query(Protocol):
    """Runs the query in `cypher/NAME.cypher` and returns its rows."""

    def __call__(self, name: str, /, **parameters: Any) -> list[Row]: ...


@cache
def cypher(name: str) -> str:
    """The text of a query, pinned to the language version that every supported server speaks."""
    return "CYPHER 5\n" + files("kgexpand.cypher").joinpath(f"{name}.cypher").read_text(encoding="utf-8")


@cache
def _with_one_parameter(name: str) -> str:
    """The server plans a query anew for each size of list or string that it is given, but only once for a map."""
    return re.sub(r"\$(?=\w)", "$given.", cypher(name))


def address_of(connection: Connection) -> str:
    """Where the server is, without any login that the URI may hold."""
    return connection.uri.rpartition("@")[2]


class Database:
    def __init__(self, connection: Connection) -> None:
        self.connection = connection
        self.address = address_of(connection)
        self.name = connection.database
        # On a cluster, a read may go to a member that lacks the write before it, unless their sessions share this.
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager()
        try:
            parts = urlsplit(connection.uri)
            if not parts.scheme.startswith(("bolt", "neo4j")) or not parts.hostname or "@" in connection.uri:
                raise ValueError
            self._driver = neo4j.GraphDatabase.driver(
                connection.uri,
                auth=(connection.username, connection.password),
                connection_timeout=10,
                max_transaction_retry_time=RETRY_SECONDS,
                initial_retry_delay=0.2,
                notifications_min_severity="OFF",
                telemetry_disabled=True,
            )
        except ValueError, exceptions.ConfigurationError:
            raise InputError(
                f"{self.address} is not a Bolt address. Write it like bolt://localhost:7687 or "
                "neo4j+s://host, and give the login in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None
        try:
            self._greet()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._driver.close()

    def read(self, name: str, /, **parameters: Any) -> list[Row]:
        with self.session() as session:
            return _despite_lost_reply(session.execute_read, lambda each: _bind(each)(name, **parameters))

    def latest_bookmarks(self) -> list[str]:
        """The server's marks for the last transaction that it committed, for whichever client."""
        with self.session() as session:
            _despite_lost_reply(session.execute_read, lambda each: _bind(each)("marker/ping"))
            return list(session.last_bookmarks().raw_values)

    def plan(self, name: str) -> None:
        """Have the server plan a query without running it. Planning is slow only the first time."""
        with self.session() as session:
            session.run(f"EXPLAIN {_with_one_parameter(name)}", given={}).consume()

    def transact[T](self, work: Callable[[Query], T], timeout: float | None = None) -> T:
        """Do `work` in one transaction. It is done again if the commit's reply is lost, so it must bear repeating."""

        @neo4j.unit_of_work(timeout=timeout)
        def attempt(transaction: neo4j.ManagedTransaction) -> T:
            return work(_bind(transaction))

        with self.session() as session:
            return _despite_lost_reply(session.execute_write, attempt)

    def plan_ahead(self, *names: str) -> None:
        """Have the server plan queries while Python is busy. One that has just started takes a while over each."""

        def plan() -> None:
            with suppress(Exception):  # whatever is wrong, the query itself will say
                for name in names:
                    self.plan(name)

        threading.Thread(target=plan, daemon=True).start()

    @contextmanager
    def session(self, **options: Any) -> Iterator[neo4j.Session]:
        """A session whose failures come out as one clear message."""
        try:
            with self._driver.session(database=self.name, bookmark_manager=self._bookmarks, **options) as session:
                try:
                    yield session
                except KeyboardInterrupt:
                    # Closing would wait for the query to end. Told of a cancellation, the driver hangs up instead.
                    session.__exit__(CancelledError, None, None)  # type: ignore[no-untyped-call]
                    raise
        except (exceptions.Neo4jError, exceptions.DriverError) as error:
            raise self._explain(error) from error
        except BufferError:  # how the driver fails when it clears up after Ctrl-C in the middle of a reply
            raise KeyboardInterrupt from None

    def _greet(self) -> None:
        try:
            with self.session() as session:
                summary = session.run(cypher("marker/ping")).consume()
        except ValueError as error:  # how the driver reports a host name that does not resolve
            raise self._explain(exceptions.ServiceUnavailable()) from error
        # A session that names no database may cost a request to find the home database, which may also change.
        self.name = self.name or summary.database
        agent = summary.server.agent
        version = agent.partition("/")[2].replace("-", ".").split(".")[:2]
        if all(map(str.isdigit, version)) and tuple(map(int, version)) < OLDEST_SERVER:
            raise KgexpandError(
                f"The server at {self.address} is {agent}, and kgexpand needs Neo4j 5.26 or later. "
                "Upgrade it, or use a private server: `kgexpand db connect --private`."
            )

    def _explain(self, error: Exception) -> KgexpandError:
        where = f"Neo4j at {self.address}"
        if not isinstance(error, exceptions.Neo4jError):
            return KgexpandError(
                f"Cannot reach {where}. Check that it is running and, if it is your own, that this is its Bolt "
                "address; then run the command again. Finished runs are safe."
            )
        code = error.code or ""
        if isinstance(error, exceptions.AuthError) or code.endswith("AuthenticationRateLimit"):
            return KgexpandError(
                f"{where} refused the password of user {self.connection.username!r}. "
                "Check NEO4J_USERNAME and NEO4J_PASSWORD."
            )
        if code.endswith("DatabaseNotFound"):
            missing = f"database {self.name!r}" if self.name else f"home database for {self.connection.username!r}"
            return KgexpandError(f"{where} has no {missing}. Check NEO4J_DATABASE.")
        if code.startswith("Neo.DatabaseError"):
            return KgexpandError(
                f"{where} failed: {error.message}\nCheck that its disk has room, restart it, and run the command "
                "again. Finished runs are safe."
            )
        return KgexpandError(f"{where} answered: {error.message}")


def _despite_lost_reply[T](execute: Callable[..., Any], work: Callable[[neo4j.ManagedTransaction], T]) -> T:
    """The driver tries again after any other break in the connection, but not after this one, even for a read."""
    try:
        return execute(work)
    except exceptions.IncompleteCommit:
        return execute(work)


def _bind(transaction: neo4j.ManagedTransaction) -> Query:
    def query(name: str, /, **parameters: Any) -> list[Row]:
        result = transaction.run(_with_one_parameter(name), given=parameters)
        keys = result.keys()
        return [dict(zip(keys, record, strict=True)) for record in result]

    return query
