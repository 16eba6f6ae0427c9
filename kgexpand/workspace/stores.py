"""The two stores of a workspace, the index and the graph. Each is opened when it is first needed."""

from collections.abc import Callable
from contextlib import ExitStack, closing
from functools import cached_property

from kgexpand.corpus.index import Index
from kgexpand.errors import InputError, KgexpandError
from kgexpand.graph import Graph, marker
from kgexpand.graph.database import Database
from kgexpand.graph.runs import read_runs
from kgexpand.model import Connection
from kgexpand.progress import Progress
from kgexpand.server import PrivateServer
from kgexpand.workspace import servers
from kgexpand.workspace.folder import HOME, ID, Folder


class Stores:
    """`sweep` clears the graph of text that has left the index. It is called before anyone can read such text."""

    def __init__(
        self, folder: Folder, progress: Progress, connection: Connection | None, sweep: Callable[[Stores], None]
    ) -> None:
        self.folder, self.progress = folder, progress
        self.index = Index(folder.index)
        self._given_connection, self._sweep = connection, sweep
        self._graph: Graph | None = None
        self._resources = ExitStack()
        self._has_said_where = False

    def close(self) -> None:
        self._graph = None
        self._resources.close()

    @cached_property
    def connection(self) -> Connection | None:
        """The user's own server, or None for the private one."""
        return servers.chosen_connection(self.folder, self._given_connection)

    def choose(self, connection: Connection | None) -> None:
        self.close()
        servers.remember(self.folder, connection)
        self.connection, self._has_said_where = connection, False

    @cached_property
    def server(self) -> PrivateServer:
        return PrivateServer(self.folder.neo4j, self.progress)

    @property
    def home(self) -> str | None:
        """Where the graph was last written; None if it never was."""
        return self.folder.read(HOME)

    @property
    def graph(self) -> Graph:
        """The workspace is created if it is new."""
        if self._graph:
            return self._graph
        self._refuse_hiding()
        graph = self.open_graph(self._before_writing)
        try:
            if self.index.needs_sweep:
                self._sweep(self)
        except BaseException:
            self._graph = None  # so that the next use sweeps first, too
            raise
        return graph

    @property
    def existing_graph(self) -> Graph:
        """The graph, for work that makes no sense in a new workspace: a mistyped path creates nothing."""
        if not self._graph and not self.folder.read(ID):
            raise InputError(
                f"There is no taxonomy in {self.folder.path} yet. Start one with `kgexpand grow` or `kgexpand load`, "
                "or name another workspace with --workspace."
            )
        return self.graph

    def require_text(self, cure: str) -> None:
        if not self.index.manifest().shards:
            raise InputError(f"There is no text in {self.folder.path} yet. {cure}")

    def check_server(self) -> None:
        """Before long work: refuse a choice of server that is in doubt, or a server of the user's own that fails."""
        if self.connection:
            self.graph.runs()
        else:
            self._refuse_hiding()

    def open_graph(self, before_writing: Callable[[], None]) -> Graph:
        """Connect to the chosen server, wherever the graph was before."""
        own_server, identity = self.connection, self.folder.identity()
        if own_server:
            graph = Graph(own_server, identity, self.progress, before_writing)
        else:
            self._resources.enter_context(self.server.in_use())
            graph = self._open_private(lambda connection: Graph(connection, identity, self.progress, before_writing))
        self._graph = self._resources.enter_context(graph)
        return graph

    def _open_private(self, connect: Callable[[Connection], Graph]) -> Graph:
        """Neo4j gives up for good once its disk was full, so a server in that state is restarted."""
        try:
            return connect(self.server.connect())
        except KgexpandError as error:
            code = getattr(error.__cause__, "code", None) or ""
            if not (code.startswith("Neo.DatabaseError") or code.endswith("DatabaseUnavailable")):
                raise
        self.progress.say("Restarting Neo4j, which had stopped working.")
        self.server.restart()
        return connect(self.server.connect())

    def say_where(self) -> None:
        if self.connection and not self._has_said_where:
            self._has_said_where = True
            self.progress.say(f"Writing to Neo4j at {servers.place_of(self.connection)}.")

    def record_home(self) -> None:
        if self.home != (place := servers.place_of(self.connection)):
            self.folder.write(HOME, place)

    def _before_writing(self) -> None:
        self.say_where()
        self.record_home()

    def would_hide_graph(self) -> bool:
        """Whether the graph is somewhere else than on the chosen server."""
        if self.home in (None, servers.place_of(self.connection)):
            return False
        if not self.connection or self.home == servers.PRIVATE:
            return True
        # A server may change its address, so the test of another address is whether the graph is there.
        with closing(Database(self.connection)) as database:
            return marker.owner(database) != self.folder.read(ID) or not read_runs(database.read)

    def _refuse_hiding(self) -> None:
        if self.home and self.would_hide_graph():
            where = "on its private server" if self.home == servers.PRIVATE else f"at {self.home}"
            raise KgexpandError(
                f"The taxonomy of {self.folder.path} is {where}, and another server would hide it. To go back, run "
                f"{servers.way_back(self.home)}, and unset KGEXPAND_NEO4J_URI if it is set. To move the taxonomy, run "
                "`kgexpand db backup` there and `kgexpand db restore` here."
            )
