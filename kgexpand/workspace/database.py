"""The private server, and backups of the graph on any server."""

import time
from importlib.resources import files
from pathlib import Path
from secrets import token_hex
from typing import TYPE_CHECKING
from urllib.parse import urlencode, urlsplit

from kgexpand.errors import InputError
from kgexpand.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    from kgexpand.graph import Graph
    from kgexpand.graph.backup import Totals
    from kgexpand.server import ServerState


class Database(WorkspaceBase):
    def db_start(self) -> "ServerState":
        """Start the private server, and keep it running until `db_stop`."""
        if self.connection:
            raise InputError("NEO4J_URI names a server of your own, which kgexpand does not start. Unset it first.")
        self.warm_up()
        self.server.connect(keep=True)
        return self.server.state()

    def db_stop(self) -> bool:
        """Stop the private server, and tell whether it was running."""
        self.close()
        return self.server.stop()

    def db_browser(self, query: str | None = None) -> str:
        """An address that opens Neo4j Browser with a query in its editor: by default, an overview of the taxonomy.

        For the private server it is a private file that also logs in, and the server then runs until `db_stop`.
        """
        from kgexpand.server.browser import with_query, write_login_file

        connection = self.existing_graph.database.connection
        query = query or (files("kgexpand.cypher") / "server" / "overview.cypher").read_text("utf-8").strip()
        if not self.connection:
            return write_login_file(self.server.home, str(self.db_start().browser_url), connection, query).as_uri()
        # Bolt does not tell where Browser is, so this is Neo4j's default.
        address = urlsplit(connection.uri)
        scheme, port = ("https", 7473) if "+" in address.scheme else ("http", 7474)
        host = address.netloc.removesuffix(f":{address.port}")
        login = urlencode({"connectURL": connection.uri, "db": connection.database})
        return f"{scheme}://{host}:{port}/browser/?{login}&{with_query(query)}"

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
