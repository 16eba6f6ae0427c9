"""A shard: the analysed text of one batch of documents, as a folder of Parquet files that never changes."""

import os
import shutil
import tempfile
from pathlib import Path

import numpy as np
import polars as pl

from kgexpand.corpus.batches import Batch
from kgexpand.corpus.manifest import ShardInfo
from kgexpand.model import tidy
from kgexpand.text.analysers import analyse
from kgexpand.text.hashing import hash_texts
from kgexpand.text.tokens import Tokens


def write_shard(batch: Batch, shards: Path) -> ShardInfo:
    """Analyse a batch, unless an interrupted ingest has done so. The result depends on nothing but the batch."""
    folder = shards / batch.digest()
    if not folder.exists():
        draft = Path(tempfile.mkdtemp(prefix="draft-", dir=shards))
        for name, table in _tables(batch).items():
            with (draft / f"{name}.parquet").open("wb") as file:
                table.write_parquet(file, compression="zstd", compression_level=1, statistics=False)
                file.flush()
                os.fsync(file.fileno())
        try:
            draft.rename(folder)
        except OSError:  # another worker was given the same batch
            shutil.rmtree(draft)
    sizes = read_table(folder, "documents").group_by("source").agg(pl.len(), pl.sum("sentences"), pl.sum("tokens"))
    sources = {source: numbers for source, *numbers in sizes.sort("source").iter_rows()}
    return ShardInfo(folder.name, batch.language, batch.analyser, bool(batch.documents[0].parse), batch.role, sources)


def _tables(batch: Batch) -> dict[str, pl.DataFrame]:
    texts, tokens = analyse(batch.documents, batch.language, batch.analyser)
    lengths = np.array([len(sentences) for sentences in texts])
    ends = np.cumsum(lengths)
    ids = [document.id.encode(errors="replace").decode() for document in batch.documents]
    marks = [
        (row, group, tidy(name.encode(errors="replace").decode()))
        for row, document in enumerate(batch.documents)
        for group, names in enumerate((document.names, *document.lists))
        for name in names
    ]
    return {
        "documents": pl.DataFrame(
            {
                "id": ids,
                "source": batch.sources,
                "digest": hash_texts(ids)[0],
                "sentences": lengths,
                "tokens": tokens.breaks[ends] - tokens.breaks[ends - lengths] - lengths,
            }
        ),
        "sentences": pl.DataFrame(
            {
                "document": np.repeat(np.arange(len(texts), dtype=np.uint32), lengths),
                "digest": tokens.span_ids(tokens.breaks[:-1] + 1, tokens.breaks[1:]),
                "text": pl.Series([sentence for sentences in texts for sentence in sentences], dtype=pl.String),
            }
        ),
        # Group 0 of a document is its marked-up names; each further group is a list.
        "marks": pl.DataFrame(marks, {"document": pl.UInt32, "group": pl.UInt32, "text": pl.String}, orient="row"),
        "words": tokens.words.with_columns(id=tokens.word_hashes[0], length=tokens.word_hashes[1].astype(np.uint32)),
        "tokens": pl.DataFrame(
            {"word": tokens.word, "tag": tokens.tag, "spaced": tokens.spaced, "opens_phrase": tokens.opens_phrase}
        ),
        "phrases": pl.DataFrame({"head_offset": tokens.head_offset}),
    }


def read_table(folder: Path, name: str, columns: list[str] | None = None) -> pl.DataFrame:
    return pl.read_parquet(folder / f"{name}.parquet", columns=columns, glob=False)


def read_tokens(folder: Path, info: ShardInfo) -> Tokens:
    arrays = {column.name: column.to_numpy() for name in ("tokens", "phrases") for column in read_table(folder, name)}
    return Tokens(info.language, read_table(folder, "words"), **arrays)
