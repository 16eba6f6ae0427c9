"""A workspace's corpus index: a manifest, immutable shards, and caches of what is computed from them."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from kgexpand.corpus.manifest import Manifest, Role
from kgexpand.progress import Progress

if TYPE_CHECKING:
    from kgexpand.corpus.corpus import Corpus


class Index:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.shards = folder / "shards"
        self.caches = folder / "cache"

    def manifest(self) -> Manifest:
        return Manifest.read(self.folder)

    def source_name(self, file: Path) -> str:
        """A file's name in the manifest: from the folder that holds the workspace if it can be, so both may move."""
        file, base = Path(os.path.realpath(file)), self.source_path("")
        return (file.relative_to(base) if file.is_relative_to(base) else file).as_posix()

    def source_path(self, name: str) -> Path:
        return self.folder.absolute().parent.parent / name

    @contextmanager
    def held(self, progress: Progress) -> Iterator[None]:
        """Keep other commands from changing the shards and caches. A dead holder's lock goes with its process."""
        self.shards.mkdir(parents=True, exist_ok=True)
        lock = FileLock(self.folder / "lock", is_singleton=True)
        try:
            lock.acquire(timeout=0)
        except Timeout:
            progress.say("Another kgexpand command is using this workspace's index. Waiting for it.")
            lock.acquire()
        try:
            yield
        finally:
            lock.release()

    def corpus(self, role: Role = "domain") -> "Corpus":
        """The current text of one role. Read it while the index is `held`."""
        from kgexpand.corpus.corpus import Corpus

        return Corpus(self.shards, [shard for shard in self.manifest().shards if shard.role == role])

    def publish(self, manifest: Manifest) -> None:
        """Put a manifest in force, then delete the shards that it does not list."""
        manifest.write(self.folder)
        listed = {shard.name for shard in manifest.shards}
        for folder in self.shards.iterdir():
            if folder.name not in listed:
                shutil.rmtree(folder, ignore_errors=True)
