"""The list of what an index holds. It is replaced in one step, so readers see an ingest whole or not at all."""

import json
import os
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Literal

from kgexpand.errors import KgexpandError
from kgexpand.model import Language

FORMAT = 1
Role = Literal["domain", "background"]


@dataclass(frozen=True)
class ShardInfo:
    name: str  # a digest of what went into it
    language: Language
    analyser: str
    parsed: bool  # its documents came with their parses, and `analyser` is what made those
    role: Role
    sources: dict[str, list[int]]  # per source version: its documents, sentences and tokens here

    def total(self, what: Literal["documents", "sentences", "tokens"]) -> int:
        column = ("documents", "sentences", "tokens").index(what)
        return sum(row[column] for row in self.sources.values())


@dataclass(frozen=True)
class SourceInfo:
    version: str  # a digest of the file's path and bytes, and of how it was read
    stamp: str  # its size and time, and how it was read: while this stays the same, the file is not opened
    role: Role


@dataclass
class Manifest:
    """A shard's documents count only while the version of their source is listed."""

    sources: dict[str, SourceInfo] = field(default_factory=dict)
    shards: list[ShardInfo] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path) -> "Manifest":
        file = folder / "manifest.json"
        if not file.exists():
            return cls()
        try:
            stored = json.loads(file.read_bytes())
            if stored["format"] > FORMAT:
                raise KgexpandError(
                    f"The index in {folder} has format {stored['format']}, and this kgexpand reads up to {FORMAT}. "
                    "Upgrade kgexpand."
                )
            sources = {path: SourceInfo(**source) for path, source in stored["sources"].items()}
            return cls(sources, [ShardInfo(**shard) for shard in stored["shards"]])
        except (ValueError, KeyError, TypeError) as error:
            raise KgexpandError(
                f"{file} is damaged. Delete {folder} and ingest the text again; the taxonomy is not affected."
            ) from error

    def write(self, folder: Path) -> None:
        draft = folder / "manifest.new"
        with draft.open("w", encoding="utf-8") as file:
            json.dump({"format": FORMAT, **asdict(self)}, file)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(folder / "manifest.json")

    def drop_replaced(self) -> None:
        """Forget what came from earlier versions of the sources."""
        live = {source.version for source in self.sources.values()}
        for shard in self.shards:
            for version in shard.sources.keys() - live:
                del shard.sources[version]
        self.shards = [shard for shard in self.shards if shard.sources]

    def sizes(self, role: Role | None = None) -> tuple[int, int, int]:
        """The numbers of documents, sentences and tokens."""
        shards = [shard for shard in self.shards if role in (None, shard.role)]
        return (
            sum(shard.total("documents") for shard in shards),
            sum(shard.total("sentences") for shard in shards),
            sum(shard.total("tokens") for shard in shards),
        )
