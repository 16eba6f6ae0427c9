"""One workspace's own Neo4j."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from filelock import FileLock

from kgexpand.errors import KgexpandError
from kgexpand.model import Connection
from kgexpand.progress import Progress
from kgexpand.server import process
from kgexpand.server.distribution import Distribution
from kgexpand.server.home import HOST, USERNAME, Home, write_private

_START_SECONDS = 600


class ServerState(NamedTuple):
    running: bool
    holds_data: bool
    bolt_uri: str | None = None
    browser_url: str | None = None
    pid: int | None = None
    kept: bool = False  # runs until it is told to stop


class Launch(NamedTuple):
    """What server.json says about the last start."""

    token: str
    folder: str
    inode: int  # a moved folder keeps it, and a copy does not
    bolt: int
    http: int
    pid: int | None = None
    watcher: int | None = None
    kept: bool = False

    @property
    def mark(self) -> str:
        return f"-Dkgexpand.launch={self.token}"


class PrivateServer:
    """Starts, finds and stops the server whose files are in `folder`. Any number of programs may do so at once."""

    def __init__(self, folder: Path, progress: Progress | None = None) -> None:
        self.folder = folder.resolve()
        self.home = Home(self.folder)
        self.progress = progress or Progress()

    def launch(self, keep: bool = False) -> None:
        """Start the server unless it runs, without waiting for it. With `keep` it never stops by itself."""
        self._launch(keep)

    def connect(self, keep: bool = False) -> Connection:
        """Start the server unless it runs, and wait until it answers."""
        launch = self._launch(keep)
        server = process.find(launch.pid, launch.mark)
        if not (server and process.listens(server, launch.bolt)):
            with self.progress.task("Starting Neo4j"):
                self._wait(launch, launch.bolt)
        return Connection(f"bolt://{HOST}:{launch.bolt}", USERNAME, self.home.password())

    def stop(self) -> bool:
        """Stop the server, and tell whether it was running."""
        if not self.folder.is_dir():
            return False
        with self._locked():
            return self._stop()

    def state(self) -> ServerState:
        launch = self.last_launch()
        if not (launch and launch.folder == str(self.folder) and (server := process.find(launch.pid, launch.mark))):
            return ServerState(False, self.home.holds_data())
        bolt, browser = f"bolt://{HOST}:{launch.bolt}", f"http://{HOST}:{launch.http}/browser/"
        return ServerState(True, self.home.holds_data(), bolt, browser, server.pid, launch.kept)

    @contextmanager
    def in_use(self) -> Iterator[None]:
        """Hold off the idle stop while the block lasts, or until this process dies."""
        yield

    def last_launch(self) -> Launch | None:
        """The last start from this very folder, wherever the folder was then."""
        try:
            launch = Launch(**json.loads((self.folder / "server.json").read_bytes()))
            return launch if launch.inode == self.folder.stat().st_ino else None
        except (FileNotFoundError, NotADirectoryError):
            return None

    @contextmanager
    def _locked(self) -> Iterator[None]:
        try:
            self.home.create()
            with FileLock(self.folder / "server.lock"):
                yield
        except OSError as error:
            raise KgexpandError(f"Cannot run Neo4j in {self.folder}: {error.strerror}.") from error

    def _record(self, launch: Launch) -> Launch:
        write_private(self.folder / "server.json", json.dumps(launch._asdict()))
        return launch

    def _launch(self, keep: bool) -> Launch:
        with self._locked():
            launch = self.last_launch()
            if not (launch and self.state().running):
                self._stop()
                launch = self._spawn()
            if keep and not launch.kept:
                launch = self._record(launch._replace(kept=True))
            return launch

    def _spawn(self) -> Launch:
        from kgexpand.server.java import server_command

        distribution = Distribution()
        distribution.fetch(self.progress)
        ports = self.home.configure()
        self.home.console_log.unlink(missing_ok=True)
        # Recorded first, so that the server is found by its mark even if this command dies now.
        launch = self._record(Launch(secrets.token_hex(8), str(self.folder), self.folder.stat().st_ino, *ports))
        pid = process.spawn(server_command(distribution, self.home, launch.mark), self.home.console_log)
        return self._record(launch._replace(pid=pid))

    def _stop(self) -> bool:
        launch = self.last_launch()
        server = launch and process.find(launch.pid, launch.mark)
        if not (launch and server):
            return False
        # A server whose folder has moved would write its last files to the old place.
        process.end(server, gently=launch.folder == str(self.folder))
        return True

    def _wait(self, launch: Launch, port: int) -> None:
        deadline = time.monotonic() + _START_SECONDS
        while (server := process.find(launch.pid, launch.mark)) and time.monotonic() < deadline:
            if process.listens(server, port):
                return
            time.sleep(0.05)
        raise KgexpandError(f"Neo4j did not start. Its log is {self.home.console_log}.")
