"""A workspace's folder, and the way to its graph."""

import os
import uuid
from contextlib import ExitStack
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Self

from kgexpand.errors import InputError, KgexpandError
from kgexpand.model import Connection
from kgexpand.progress import Progress

if TYPE_CHECKING:
    from kgexpand.graph import Graph
    from kgexpand.server import PrivateServer

DEFAULT_FOLDER = ".kgexpand"
PRIVATE = "private"


def connection_from_environment() -> Connection | None:
    """The user's own server, if NEO4J_URI names one."""
    if uri := os.environ.get("NEO4J_URI", "").strip():
        return Connection(
            uri,
            os.environ.get("NEO4J_USERNAME") or "neo4j",
            os.environ.get("NEO4J_PASSWORD", ""),
            os.environ.get("NEO4J_DATABASE") or "neo4j",
        )
    return None


class WorkspaceBase:
    """Nothing is created or started until it is needed.

    `folder` defaults to KGEXPAND_WORKSPACE, then `.kgexpand`. `connection` defaults to NEO4J_URI and its fellows;
    with neither, the workspace runs a private server.
    """

    def __init__(
        self, folder: str | Path | None = None, progress: Progress | None = None, connection: Connection | None = None
    ) -> None:
        self.folder = Path(folder or os.environ.get("KGEXPAND_WORKSPACE") or DEFAULT_FOLDER).expanduser().resolve()
        if self.folder.is_file():
            raise InputError(f"{self.folder} is a file, and a workspace is a folder. Give --workspace another path.")
        self.progress = progress or Progress()
        self.connection = connection or connection_from_environment()
        self._graph: Graph | None = None
        self._resources = ExitStack()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. A private server runs on until it has been idle for a while."""
        self._graph = None
        self._resources.close()

    @cached_property
    def server(self) -> "PrivateServer":
        from kgexpand.server import PrivateServer

        return PrivateServer(self.folder / "neo4j", self.progress)

    @property
    def graph(self) -> "Graph":
        """The graph, connected at first use. The workspace is created if it is new."""
        return self._graph or self.open_graph()

    @property
    def existing_graph(self) -> "Graph":
        """The graph, for work that makes no sense in a new workspace: a mistyped path creates nothing."""
        if not self._graph and not (self.folder / "id").exists():
            raise InputError(
                f"There is no taxonomy in {self.folder} yet. Start one with `kgexpand grow` or `kgexpand load`, "
                "or name another workspace with --workspace."
            )
        return self.graph

    def warm_up(self) -> None:
        """Launch the private server without waiting for it, so that it starts while other work is done."""
        if not self.connection and not self._graph:
            self._refuse_switch()
            self._identify()
            self._resources.enter_context(self.server.in_use())
            self.server.launch()

    def open_graph(self, moving: bool = False) -> "Graph":
        """Connect. With `moving`, the graph may be on another server than before, as when restoring a backup."""
        from kgexpand.graph import Graph

        if not moving:
            self._refuse_switch()
        workspace_id = self._identify()
        if not self.connection:
            self._resources.enter_context(self.server.in_use())
        before_writing = (lambda: None) if moving else self._record_home  # a move counts once it has succeeded
        graph = Graph(self.connection or self.server.connect(), workspace_id, self.progress, before_writing)
        self._resources.enter_context(graph)
        # A server may change its address, so the test of another address is whether the graph is there.
        if not moving and self._home not in (None, self._place) and not graph.runs():
            raise self._hidden()
        self._graph = graph
        return graph

    def source_name(self, path: Path) -> str:
        """How runs name a file: relative to the folder that holds the workspace if it can be, so both may move."""
        path = path.resolve()
        return (path.relative_to(self.folder.parent) if path.is_relative_to(self.folder.parent) else path).as_posix()

    def _identify(self) -> str:
        """The workspace's id, which its database's marker repeats."""
        file = self.folder / "id"
        if not file.exists():
            from filelock import FileLock

            self.folder.mkdir(parents=True, exist_ok=True)
            with FileLock(self.folder / "id.lock"):
                if not file.exists():
                    self._write("id", str(uuid.uuid4()))
        return file.read_text(encoding="utf-8").strip()

    @property
    def _place(self) -> str:
        if not self.connection:
            return PRIVATE
        return f"{self.connection.uri.rpartition('@')[2]}, database {self.connection.database}"

    @property
    def _home(self) -> str | None:
        """Where the graph was last written."""
        file = self.folder / "home"
        return file.read_text(encoding="utf-8").strip() if file.exists() else None

    def _record_home(self) -> None:
        if self._home != self._place:
            self._write("home", self._place)

    def _write(self, name: str, line: str) -> None:
        draft = self.folder / f"{name}.new"
        draft.write_text(f"{line}\n", encoding="utf-8")
        draft.replace(self.folder / name)

    def _refuse_switch(self) -> None:
        if self._home not in (None, self._place) and PRIVATE in (self._home, self._place):
            raise self._hidden()

    def _hidden(self) -> KgexpandError:
        if self._home == PRIVATE:
            problem = "is on its private server, and NEO4J_URI would hide it. Unset NEO4J_URI"
        else:
            problem = f"is at {self._home}, and another server would hide it. Point NEO4J_URI there"
        return KgexpandError(
            f"The taxonomy of {self.folder} {problem}, or use another --workspace. To move the taxonomy, run "
            "`kgexpand db backup` with the old setting and `kgexpand db restore` with the new."
        )
