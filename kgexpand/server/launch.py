"""The record of a server's last start."""

import json
from pathlib import Path
from typing import NamedTuple

import psutil

from kgexpand.server import process
from kgexpand.server.home import Home, write_private


class Launch(NamedTuple):
    token: str
    folder: str
    store: str | None  # see Home.store_identity
    bolt: int
    http: int
    pid: int | None = None
    watcher: int | None = None
    kept: bool = False

    @classmethod
    def last(cls, home: Home) -> Launch | None:
        """The last start on these very files, wherever they were then. A copy's record is its original's."""
        try:
            launch = cls(**json.loads((home.folder / "launch.json").read_bytes()))
        except FileNotFoundError, NotADirectoryError:
            return None
        return launch if launch.store == home.store_identity() else None

    def save(self, home: Home) -> Launch:
        write_private(home.folder / "launch.json", json.dumps(self._asdict()))
        return self

    @property
    def mark(self) -> str:
        return f"-Dkgexpand.launch={self.token}"

    def server(self) -> psutil.Process | None:
        return process.find(self.pid, self.mark)

    def in_place(self) -> bool:
        """Whether the server's files are still where it believes them to be."""
        return Home(Path(self.folder)).store_identity() == self.store

    def end(self) -> bool:
        """Stop the server, and tell whether it was running."""
        if server := self.server():
            # A server whose files have gone would write its last checkpoint to the old place.
            # Its commits are in the transaction log, so killing it loses none.
            process.end(server, gently=self.in_place())
        return server is not None
