"""Which Neo4j a workspace uses. It is the private one unless somebody has chosen another for this workspace."""

import os
from typing import NamedTuple

from kgexpand.errors import InputError
from kgexpand.model import Connection
from kgexpand.workspace.folder import HOME, SERVER_CHOICE, Folder

PRIVATE = "private"


class Address(NamedTuple):
    """A server and a database on it. No database means the user's home database."""

    uri: str
    database: str | None

    @classmethod
    def of(cls, connection: Connection) -> Address:
        return cls(without_login(connection.uri), connection.database)

    @classmethod
    def parse(cls, text: str) -> Address:
        uri, _, database = text.partition(", database ")
        return cls(uri, database or None)

    def __str__(self) -> str:
        return f"{self.uri}, database {self.database}" if self.database else self.uri


def without_login(uri: str) -> str:
    return uri.rpartition("@")[2]


def place_of(connection: Connection | None) -> str:
    """How the file `home` names a server."""
    return str(Address.of(connection)) if connection else PRIVATE


def setting(name: str) -> str | None:
    """A part of the login, from kgexpand's own variable or else from the one that Neo4j's tools share."""
    return os.environ.get(f"KGEXPAND_NEO4J_{name}") or os.environ.get(f"NEO4J_{name}")


def login(uri: str, username: str | None = None, database: str | None = None) -> Connection:
    username = username or setting("USERNAME") or "neo4j"
    return Connection(uri.strip(), username, setting("PASSWORD") or "", database or setting("DATABASE"))


def chosen_connection(folder: Folder, given: Connection | None) -> Connection | None:
    """The user's own server, or None for the private one. Raises InputError if NEO4J_URI leaves that in doubt."""
    connection = given or _from_settings(folder)
    return connection and with_known_database(folder, connection)


def with_known_database(folder: Folder, connection: Connection) -> Connection:
    """A connection that names no database means the one that the graph is in, if it is on that server."""
    lives_at = _own_server(folder)
    if lives_at and lives_at.uri == connection.uri and not connection.database:
        return connection._replace(database=lives_at.database)
    return connection


def _own_server(folder: Folder) -> Address | None:
    home = folder.read(HOME)
    return Address.parse(home) if home and home != PRIVATE else None


def _from_settings(folder: Folder) -> Connection | None:
    if uri := os.environ.get("KGEXPAND_NEO4J_URI", "").strip():
        return login(uri)
    choice = folder.read_json(SERVER_CHOICE)
    if choice == PRIVATE:
        return None
    if choice:
        # NEO4J_USERNAME and NEO4J_DATABASE may have been set for another program since.
        return login(choice["uri"])._replace(username=choice["username"], database=choice["database"])
    shared, lives_at = os.environ.get("NEO4J_URI", "").strip(), _own_server(folder)
    if shared and not (lives_at and lives_at.uri == shared):
        raise _undecided(folder, shared, lives_at)
    return login(lives_at.uri) if lives_at else None


def remember(folder: Folder, connection: Connection | None) -> None:
    """Record the choice of a server, without the password."""
    if connection:
        choice = {"uri": connection.uri, "username": connection.username, "database": connection.database}
        folder.write_json(SERVER_CHOICE, choice)
    else:
        folder.write_json(SERVER_CHOICE, PRIVATE)


def way_back(home: str) -> str:
    """The command that chooses the server which `home` names."""
    if home == PRIVATE:
        return "`kgexpand db connect --private`"
    uri, database = Address.parse(home)
    return f"`kgexpand db connect {uri} --database {database}`" if database else f"`kgexpand db connect {uri}`"


def _undecided(folder: Folder, uri: str, lives_at: Address | None) -> InputError:
    if lives_at:
        staying = f"stay at {lives_at.uri}, run {way_back(str(lives_at))}"
    else:
        staying = f"stay on its private server, run {way_back(PRIVATE)}"
    return InputError(
        f"NEO4J_URI names {without_login(uri)}, perhaps for another program, so nothing was sent there. "
        f"To keep the taxonomy of {folder.path} on that server, with sentences of your text, run "
        f"`kgexpand db connect`. To {staying}. The workspace remembers your choice."
    )
