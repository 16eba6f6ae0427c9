"""The private server, and backups of the graph on any server."""

import time
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING

from kgexpand.errors import InputError, KgexpandError
from kgexpand.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from kgexpand.graph import Graph
    from kgexpand.graph.backup import Totals
    from kgexpand.graph.head_start import HeadStart
    from kgexpand.server import ServerState


class Database(WorkspaceBase):
    _head_start: "HeadStart | None" = None

    def warm_up(self) -> None:
        """Launch the private server without waiting for it, so that it gets ready while other work is done."""
        cold = not self.connection and not self._graph and not self.server.state().running
        super().warm_up()
        if cold:
            from kgexpand.graph.head_start import HeadStart
            from kgexpand.server import PrivateServer

            self._head_start = HeadStart(PrivateServer(self.server.folder).wait, self._identify())

    def open_graph(self, moving: bool = False) -> "Graph":
        """Connect, restarting a private server that has given up, as Neo4j does for good once its disk was full."""
        if self._head_start and not self._head_start.claimed.is_set():
            with self.progress.task("Starting Neo4j"):
                self._head_start.claimed.wait()
        try:
            return super().open_graph(moving)
        except KgexpandError as error:
            code = getattr(error.__cause__, "code", None) or ""
            if self.connection or not (code.startswith("Neo.DatabaseError") or code.endswith("DatabaseUnavailable")):
                raise
        self.progress.say("Restarting Neo4j, which had stopped working.")
        self.server.restart()
        return super().open_graph(moving)

    def db_start(self) -> "ServerState":
        """Start the private server, and keep it running until `db_stop`."""
        if self.connection:
            raise InputError("NEO4J_URI names a server of your own, which kgexpand does not start. Unset it first.")
        super().warm_up()
        self.server.connect(keep=True)
        return self.server.state()

    def db_stop(self) -> bool:
        """Stop the private server, and tell whether it was running."""
        self.close()
        return self.server.stop()

    def db_browser(self) -> str:
        """An address that opens the taxonomy in Neo4j Browser.

        For the private server it is a private file that also logs in, and the server then runs until `db_stop`.
        """
        from kgexpand.server.browser import usual_address, write_login_file

        connection = self.existing_graph.database.connection
        if self.connection:
            return usual_address(connection)
        return write_login_file(self.server.home, str(self.db_start().browser_url), connection).as_uri()

    def db_backup(self, path: str | Path, *, replace: bool = False) -> "Totals":
        """Write the whole graph, history and evidence included, to one file. The corpus index is left out."""
        path = Path(path)
        if path.exists() and not replace:
            raise InputError(f"{path} exists. Name another file, or add --replace to overwrite it.")
        if not path.parent.is_dir() or path.is_dir():
            raise InputError(f"Cannot write {path}. Name a file in a folder that exists.")
        return _back_up(self.existing_graph, path)

    def db_restore(self, path: str | Path, *, replace: bool = False) -> "Totals":
        """Put a backup in the place of the graph. With `replace`, a graph that is there is first backed up."""
        from kgexpand.graph.backup import check_backup, read_backup
        from kgexpand.graph.marker import LABELS
        from kgexpand.graph.restoring import restore

        path = Path(path)
        totals = check_backup(path)
        self.close()
        try:
            graph = self.open_graph(moving=True)
            with graph.lease("restore"):
                if graph.read("backup/any_node", labels=LABELS):
                    if not replace:
                        raise InputError(
                            f"{self.folder} already has a taxonomy. Add --replace to put the backup in its place, "
                            "or restore into a new workspace with --workspace."
                        )
                    kept = self.folder / "replaced" / f"{time.strftime('%Y-%m-%d-%H%M%S')}-{token_hex(2)}.backup"
                    kept.parent.mkdir(exist_ok=True)
                    _back_up(graph, kept)
                    self.progress.say(f"The taxonomy that was here is kept in {kept}.")
                restore(graph, read_backup(path), sum(totals))
                self._record_home()
        finally:
            self.close()
        return totals


def _back_up(graph: "Graph", path: Path) -> "Totals":
    from kgexpand.export import replacing
    from kgexpand.graph.backup import write_backup

    with replacing(path) as draft:
        return write_backup(graph, draft)
