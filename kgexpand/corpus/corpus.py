"""The text of an index as it is counted: the current documents, with each sentence once."""

import hashlib
import os
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np
import polars as pl

from kgexpand.corpus.manifest import ShardInfo
from kgexpand.corpus.shard import read_table, read_tokens
from kgexpand.model import Language
from kgexpand.text.arrays import Flags, Hashes, Ints
from kgexpand.text.tokens import Tokens

Result = TypeVar("Result")


@dataclass
class Part:
    """The sentences of one shard that count. Sentence numbers are positions among those."""

    number: int
    folder: Path
    info: ShardInfo
    kept: Flags

    @cached_property
    def _stored_tokens(self) -> Tokens:
        return read_tokens(self.folder, self.info).select(self.kept)

    def tokens(self) -> Tokens:
        """A fresh view, so that the large arrays that it derives are freed after use."""
        return replace(self._stored_tokens)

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
        if not self._shards:
            return []
        tables = [self._sentence_keys(shard) for shard in self._shards]
        keys = pl.concat(tables).with_row_index("row")
        live = keys.filter("live")
        repeated = live.filter(pl.col("digest").is_duplicated()).sort("document", "row")
        kept = keys["live"].to_numpy(writable=True)
        kept[repeated.filter(~pl.col("digest").is_first_distinct())["row"].to_numpy()] = False
        masks = np.split(kept, np.cumsum([len(table) for table in tables])[:-1])
        counted = [(shard, mask) for shard, mask in zip(self._shards, masks, strict=True) if mask.any()]
        return [Part(number, self._folder / shard.name, shard, mask) for number, (shard, mask) in enumerate(counted)]

    def _sentence_keys(self, shard: ShardInfo) -> pl.DataFrame:
        documents = read_table(self._folder / shard.name, "documents", ["source", "digest"])
        sentences = read_table(self._folder / shard.name, "sentences", ["document", "digest"])
        owners = documents.select(document="digest", live=pl.col("source").is_in(list(shard.sources)))
        return owners[sentences["document"]].with_columns(sentences["digest"])

    def map(self, work: Callable[[Part], Result], numbers: Ints | None = None) -> list[Result]:
        """Do array work on every part, or on those with the given numbers, on all cores."""
        parts = self.parts if numbers is None else [self.parts[number] for number in numbers]
        pool = ThreadPoolExecutor(os.cpu_count())
        try:
            return list(pool.map(work, parts))
        finally:
            pool.shutdown(cancel_futures=True)
