"""What the text says of a category's own name."""

from collections.abc import Sequence

import numpy as np
import polars as pl
from scipy import sparse

from kgexpand.expand.default.vectors import Vectors
from kgexpand.expand.default.weighting import per_cell
from kgexpand.model import key_of
from kgexpand.text.english_words import singular
from kgexpand.text.hashing import IdTable
from kgexpand.text.patterns import definition_ids


def defined_as(vectors: Vectors, labels: Sequence[str]) -> sparse.csr_array:
    """Per main name and label, up to 1: how firmly the text calls it one, as in "X, a river" and "rivers such as X"."""
    census, words = vectors.census, [label_words(label) for label in labels]
    columns = IdTable(census.patterns["id"].to_numpy()).find(definition_ids([word for each in words for word in each]))
    owners = np.repeat(np.arange(len(labels), dtype=np.int32), list(map(len, words)))
    cells = columns[columns >= 0].astype(np.int32), owners[columns >= 0]
    chosen = sparse.csr_array((np.ones(len(cells[0]), np.float32), cells), (len(census.patterns), len(labels)))
    counts = (vectors.counts.variants @ (census.cooccurrence @ chosen)).tocsr()
    counts.data = np.minimum(counts.data / per_cell(counts, 0.5 + census.names["alone"].to_numpy() ** 0.25), 1)
    return counts


def label_words(label: str) -> list[str]:
    """What the text may call a member, likeliest first: the label's head in English, its endings in Japanese."""
    label = key_of(label)
    if not label.isascii():
        return [label[start:] for start in range(max(len(label) - 1, 1))]
    front = pl.lit(label).str.split(" of ").list.first().str.split(" or ").explode()
    return pl.select(singular(front.str.extract(r"(\w*)\W*$"))).to_series().to_list()
