"""The text of an index as it is counted: the current documents, with each sentence once."""

import hashlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

import numpy as np
import polars as pl

from kgexpand.corpus.manifest import ShardInfo
from kgexpand.corpus.ordered import in_threads
from kgexpand.corpus.scratch import Scratch, scratch_in
from kgexpand.corpus.shard import read_table, read_tokens
from kgexpand.model import Language
from kgexpand.text.arrays import Flags, Hashes, Ints
from kgexpand.text.tokens import Tokens

RESIDENT_TOKENS = 20_000_000
SENTENCES_AT_ONCE = 4_000_000


@dataclass
class Part:
    """The sentences of one shard that count. Sentence numbers are positions among those."""

    number: int
    folder: Path
    info: ShardInfo
    kept: Flags
    resident: bool  # its tokens stay in memory once read

    def _read_tokens(self) -> Tokens:
        return read_tokens(self.folder, self.info).select(self.kept)

    _resident_tokens = cached_property(_read_tokens)

    def tokens(self) -> Tokens:
        """A fresh view, so that the large arrays that it derives are freed after use."""
        return replace(self._resident_tokens) if self.resident else self._read_tokens()

    def sentences(self, *columns: str) -> pl.DataFrame:
        """Per sentence: `text` as written, its `digest`, and `document`, a row of `documents()`."""
        return read_table(self.folder, "sentences", list(columns) or None).filter(self.kept)

    def documents(self) -> pl.DataFrame:
        return read_table(self.folder, "documents")

    def document_digests(self) -> Hashes:
        """Per sentence, an id of its document."""
        return self.documents()["digest"].to_numpy()[self.sentences("document")["document"].to_numpy()]

    def marks(self) -> pl.DataFrame:
        """Marked-up names and list items: `document`, `group` (0 for names, else which list) and `text`."""
        counted = self.sentences("document")["document"].unique().implode()
        return read_table(self.folder, "marks").filter(pl.col("document").is_in(counted))


class Corpus:
    """Of equal sentences, the one in the document with the least digest counts, however they fell into shards."""

    def __init__(self, shards_folder: Path, shards: Iterable[ShardInfo]) -> None:
        self._folder = shards_folder
        self._shards = sorted(shards, key=lambda shard: shard.name)
        state = [(shard.name, sorted(shard.sources)) for shard in self._shards]
        self.fingerprint = hashlib.sha256(repr(state).encode()).hexdigest()[:16]
        self.languages: set[Language] = {shard.language for shard in self._shards}

    @cached_property
    def parts(self) -> list[Part]:
        parts: list[Part] = []
        tokens = 0
        for shard, kept in zip(self._shards, self._counted_sentences(), strict=True):
            if kept.any():
                tokens += shard.total("tokens")
                parts.append(Part(len(parts), self._folder / shard.name, shard, kept, tokens <= RESIDENT_TOKENS))
        return parts

    def _counted_sentences(self) -> list[Flags]:
        """Per shard, which sentences count. A large corpus takes several rounds, each over a share of the digests."""
        if not self._shards:
            return []
        sizes = [
            read_table(self._folder / shard.name, "documents", ["sentences"]).sum().item() for shard in self._shards
        ]
        offsets = np.cumsum([0, *sizes])
        kept = np.zeros(offsets[-1], bool)
        rounds = 1 + len(kept) // SENTENCES_AT_ONCE
        for share in range(rounds):
            keys = pl.concat(
                self._live_sentences(shard, offset).filter(pl.col("digest") % rounds == share)
                for shard, offset in zip(self._shards, offsets, strict=False)
            )
            kept[keys["row"].to_numpy()] = True
            repeated = keys.filter(pl.col("digest").is_duplicated()).sort("document", "row")
            copies = repeated.filter(~pl.col("digest").is_first_distinct())
            kept[copies["row"].to_numpy()] = False
        return np.split(kept, offsets[1:-1])

    def _live_sentences(self, shard: ShardInfo, offset: int) -> pl.DataFrame:
        documents = read_table(self._folder / shard.name, "documents", ["source", "digest"])
        sentences = read_table(self._folder / shard.name, "sentences", ["document", "digest"])
        owners = documents.select(document="digest", live=pl.col("source").is_in(list(shard.sources)))
        rows = offset + np.arange(len(sentences))
        return owners[sentences["document"]].with_columns(sentences["digest"], row=rows).filter("live")

    def scratch(self) -> AbstractContextManager[Scratch]:
        """It lies among the shards, where the next ingest clears away what a crash has left."""
        return scratch_in(self._folder)

    def stream[Result](self, work: Callable[[Part], Result], numbers: Ints | None = None) -> Iterator[Result]:
        """Do array work on every part, or on those with the given numbers, on several cores."""
        return in_threads(work, self.parts if numbers is None else [self.parts[number] for number in numbers])

    def map[Result](self, work: Callable[[Part], Result], numbers: Ints | None = None) -> list[Result]:
        return list(self.stream(work, numbers))
