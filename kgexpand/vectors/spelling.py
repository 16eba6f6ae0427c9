"""Vectors of how names and words are spelt, by feature hashing (Weinberger et al., 2009)."""

import numpy as np
import polars as pl
from scipy import sparse

from kgexpand.corpus.candidates import LAST_TAG
from kgexpand.corpus.counting import buckets, count_pairs
from kgexpand.lang import pack_of
from kgexpand.lang.rules import NameRules
from kgexpand.lang.tables import packs_in
from kgexpand.text.arrays import Floats, spread
from kgexpand.text.hashing import character_sequence
from kgexpand.text.scripts import shape
from kgexpand.text.tokens import Tokens
from kgexpand.vectors.matrices import unit_rows

_PART = r"[\p{Han}\p{Katakana}\p{Hiragana}]|[\w--\p{Han}--\p{Katakana}--\p{Hiragana}]+"  # a character, or a word
_COLUMNS = 2**22
_GRAM_BITS = 13
_LOWER = pl.col("text").str.to_lowercase()


def name_spellings(names: pl.DataFrame) -> sparse.csr_array:
    """Unit rows over heads, first words, endings, shapes, tags and parts. Columns are Polars' hashes."""
    table = names.lazy().with_row_index("row")
    hashed = [
        cells.drop_nulls().select(
            pl.col("row").cast(pl.Int32),
            column=(pl.col("value").hash(seed) % _COLUMNS).cast(pl.Int32),
            weight=pl.col("weight").cast(pl.Float32),
        )
        for pack in packs_in(names)
        for seed, cells in enumerate(_features(table.filter(language=pack.code), pack.names))
    ]
    rows, columns, weights = (each.to_numpy() for each in pl.concat(hashed).collect())
    return unit_rows(sparse.csr_array((weights, (rows, columns)), (len(names), _COLUMNS)))


def _features(names: pl.LazyFrame, rules: NameRules) -> list[pl.LazyFrame]:
    """For each kind of feature, a table of `row`, `value` and `weight`."""
    weights, several = rules.spelling, pl.col("length") > 1
    features = [
        (rules.head, weights.head),
        (pl.col("last").str.to_lowercase(), weights.last_word),
        (pl.when(several).then(pl.col("first").str.to_lowercase()), 0.7),
        (shape(pl.col("text")), 0.6),
        (pl.col("tags"), weights.tags),
        (LAST_TAG, weights.last_tag),
        ((pl.col("proper") * 2.99).floor(), 0.5),  # seldom, sometimes or mostly proper
        (several, weights.several_words),
    ]
    features += [
        (_LOWER.str.head(size) if size > 0 else _LOWER.str.tail(-size), weight) for size, weight in weights.edges
    ]
    parts = names.select("row", value=_LOWER.str.extract_all(_PART))
    parts = parts.with_columns(weight=0.8 / pl.col("value").list.len().sqrt()).explode("value")
    return [*(names.select("row", value=value, weight=weight) for value, weight in features), parts]


def word_spellings(tokens: Tokens, dimensions: int) -> Floats:
    """A unit vector for each word: the sum of a random direction for each of its runs of a few characters."""
    marked = "^" + tokens.words["text"].str.to_lowercase() + "$"
    ends = np.cumsum(marked.str.len_chars().to_numpy().astype(np.int64))
    starts = np.append([0], ends[:-1])
    characters, pairs = character_sequence(marked.str.join()[0]), []
    for length in pack_of(tokens.language).terms.gram_lengths:
        margin = int(length == 1)  # a mark by itself is in every word
        word, places = spread(starts + margin, ends - margin - length + 1)
        pairs.append((word, buckets(characters.ids(places, places + length), _GRAM_BITS)))
    directions = np.random.default_rng(0).standard_normal((2**_GRAM_BITS, dimensions), np.float32)
    return unit_rows(count_pairs(pairs, (len(marked), 2**_GRAM_BITS)) @ directions)
