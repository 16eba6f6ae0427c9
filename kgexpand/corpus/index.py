"""A workspace's corpus index: a manifest, immutable shards, and caches of what is computed from them."""

import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

from filelock import FileLock, Timeout

from kgexpand.corpus.manifest import Manifest, Role
from kgexpand.disk import write_whole
from kgexpand.progress import Progress

if TYPE_CHECKING:
    from kgexpand.corpus.corpus import Corpus

_UNRECORDED = b"unrecorded"


class Index:
    """Text that leaves the index leaves its shards and caches at once.

    The graph may still quote it, and a backup may bring those quotations back. So the file `departed` keeps a hash of
    every sentence that has left, and the file `unswept` stands until the graph has been swept of them.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.shards = folder / "shards"
        self.caches = folder / "cache"
        self.departed = folder / "departed"
        self._unswept = folder / "unswept"

    def manifest(self) -> Manifest:
        return Manifest.read(self.folder)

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
            if self._in_format_1:
                self._migrate()
            yield
        finally:
            lock.release()

    def corpus(self, role: Role = "domain") -> Corpus:
        """The current text of one role. Read it while the index is `held`."""
        from kgexpand.corpus.corpus import Corpus

        return Corpus(self.shards, [shard for shard in self.manifest().shards if shard.role == role])

    def publish(self, manifest: Manifest) -> None:
        """Put a manifest in force, and delete all text that it does not list."""
        from kgexpand.corpus import removal

        removal.cut_unlisted_text(manifest, self.shards)
        self.record_departure(removal.departing_sentences(self.manifest(), manifest, self.shards).tolist())
        manifest.write(self.folder)
        listed = {shard.name for shard in manifest.shards}
        for folder in self.shards.iterdir():
            if folder.name not in listed:
                shutil.rmtree(folder)

    def record_departure(self, sentences: Sequence[int]) -> None:
        """Note the hashes of sentences that are leaving. It comes before they do, so that no crash can skip it."""
        earlier = self.departed.read_bytes() if self.departed.exists() else b""
        if sentences:
            self.ask_for_sweep()
            shutil.rmtree(self.caches, ignore_errors=True)
        if sentences or not earlier:
            write_whole(self.departed, earlier + b"".join(each.to_bytes(8, "little") for each in sentences))

    @property
    def has_departures(self) -> bool:
        return self.departed.exists() and self.departed.stat().st_size > 0

    @property
    def needs_sweep(self) -> bool:
        """Whether the graph may quote text that has left."""
        return self._unswept.exists() or self._in_format_1

    @property
    def departures_unrecorded(self) -> bool:
        """Whether text may have left that `departed` does not list."""
        return self._unswept.exists() and self._unswept.read_bytes() == _UNRECORDED

    def ask_for_sweep(self) -> None:
        if not self._unswept.exists():
            write_whole(self._unswept, b"")

    def mark_swept(self) -> None:
        self._unswept.unlink(missing_ok=True)

    @property
    def _in_format_1(self) -> bool:
        return not self.departed.exists() and (self.folder / "manifest.json").exists()

    def _migrate(self) -> None:
        """Format 1 left the text of removed documents in its shards, and kept no record of what had left."""
        manifest = self.manifest()
        write_whole(self._unswept, _UNRECORDED)
        shutil.rmtree(self.caches, ignore_errors=True)
        self.publish(manifest)
