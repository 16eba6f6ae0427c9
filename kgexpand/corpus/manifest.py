"""The list of what an index holds. It is replaced in one step, so readers see an ingest whole or not at all."""

import hashlib
import json
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from kgexpand.disk import write_whole
from kgexpand.errors import KgexpandError
from kgexpand.model import Language

FORMAT = 2  # format 1 lacks the fields that have defaults, and its shards may hold text that has left the index
SHARD_FORMAT = 1
Role = Literal["domain", "background"]


def digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


def source_key(name: str) -> str:
    """What shards call the source that the manifest lists under this name."""
    return digest(name)


@dataclass(frozen=True)
class ShardInfo:
    name: str  # a digest of what went into it
    language: Language
    analyser: str
    parsed: bool  # its documents came with their parses, and `analyser` is what made those
    role: Role
    sources: dict[str, list[int]]  # per source, by key: its documents, sentences and tokens here

    def total(self, what: Literal["documents", "sentences", "tokens"]) -> int:
        column = ("documents", "sentences", "tokens").index(what)
        return sum(row[column] for row in self.sources.values())


@dataclass(frozen=True)
class SourceInfo:
    version: str  # a digest of the file's path and bytes, and of how it was read
    stamp: str  # its size and time, and how it was read: if it is the same, the file is not opened
    role: Role
    from_grow: bool = False  # only `grow` has given it, so `grow --replace` may take it out
    forgotten: list[int] = field(default_factory=list)  # fingerprints of those of its documents that stay out


@dataclass
class Manifest:
    """The sources by name, and the shards that hold their text."""

    sources: dict[str, SourceInfo] = field(default_factory=dict)
    shards: list[ShardInfo] = field(default_factory=list)

    @classmethod
    def read(cls, folder: Path) -> Manifest:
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
        write_whole(folder / "manifest.json", json.dumps({"format": FORMAT, **vars(self)}, default=vars).encode())

    def files(self) -> list[str]:
        """The names of the sources that are files. A stream has no stamp."""
        return [name for name, source in self.sources.items() if source.stamp]

    def holds(self, keys: set[str]) -> bool:
        return any(not keys.isdisjoint(shard.sources) for shard in self.shards)

    def remove(self, names: Collection[str]) -> None:
        """Take sources out, with their text."""
        self.drop(set(map(source_key, names)))
        for name in names:
            del self.sources[name]

    def drop(self, keys: set[str]) -> None:
        """Stop listing the text of some sources. `Index.publish` then cuts it from the shards."""
        for shard in self.shards:
            for key in keys.intersection(shard.sources):
                del shard.sources[key]
        self.shards = [shard for shard in self.shards if shard.sources]

    def add(self, shards: Iterable[ShardInfo]) -> None:
        listed = {shard.name: shard for shard in self.shards}
        for shard in shards:
            listed.setdefault(shard.name, shard).sources.update(shard.sources)
        self.shards = [listed[name] for name in sorted(listed)]

    def sizes(self, role: Role | None = None) -> tuple[int, int, int]:
        """The numbers of documents, sentences and tokens."""
        shards = [shard for shard in self.shards if role in (None, shard.role)]
        return (
            sum(shard.total("documents") for shard in shards),
            sum(shard.total("sentences") for shard in shards),
            sum(shard.total("tokens") for shard in shards),
        )
