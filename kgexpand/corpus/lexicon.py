"""The candidate names of a corpus: how each is spelt, and how surely it is a whole name."""

import numpy as np
import polars as pl

from kgexpand.corpus.corpus import Corpus, Part
from kgexpand.text.arrays import Floats, Hashes, Ints, count_within
from kgexpand.text.hashing import IdTable
from kgexpand.text.spans import Spans
from kgexpand.text.tags import NAMES, Tag
from kgexpand.text.tokens import Tokens

MOST_NAMES = 200_000
LONGEST_NAME = 120  # characters
# A proper name is worth judging on one mention; a common noun group only when it recurs.
PROPER_BONUS = 3.0
LEAST_EVIDENCE = 1.2


def choose_names(corpus: Corpus, proposals: list[Spans]) -> pl.DataFrame:
    """The best-attested names, in order of `id`, with the columns of `spell` and

    proposed    how many spans were proposed for it
    alone       how many of those are expected to be whole names
    """

    def weigh(part: Part) -> pl.DataFrame:
        tokens, spans = part.tokens(), proposals[part.number]
        # Whole numbers, so that sums do not depend on how the text fell into shards.
        weights = np.rint(spans.weights * 255).astype(np.int64)
        proper = _proper(tokens, spans.starts, spans.ends)
        table = pl.DataFrame(
            {"id": tokens.span_ids(spans.starts, spans.ends), "alone": weights, "named": weights * proper}
        )
        return table.group_by("id").agg(pl.sum("alone", "named"), proposed=pl.len())

    evidence = (pl.col("alone") + (PROPER_BONUS - 1) * pl.col("named")) / 255
    names = pl.concat(corpus.map(weigh)).group_by("id").sum().filter(evidence >= LEAST_EVIDENCE)
    names = names.top_k(MOST_NAMES, by=[evidence, "id"]).select("id", "proposed", alone=pl.col("alone") / 255)
    table = IdTable(names["id"].to_numpy())

    def forms(part: Part) -> pl.DataFrame:
        tokens, spans = part.tokens(), proposals[part.number]
        spans = spans.where(table.find(tokens.span_ids(spans.starts, spans.ends)) >= 0)
        return count_forms(tokens, spans.starts, spans.ends, tokens.span_ids(spans.starts, spans.ends))

    names = names.join(spell(corpus.map(forms)), on="id")
    return names.filter(pl.col("text").str.len_chars() <= LONGEST_NAME).sort("id")


def _proper(tokens: Tokens, starts: Ints, ends: Ints) -> Floats:
    """Whether each span is written or tagged like a proper name."""
    named = tokens.tagged(*NAMES)
    if tokens.language == "ja":
        return (count_within(named, starts, ends) > 0) | tokens.tagged(Tag.OPEN)[starts - 1]
    return (
        named[starts] & ~tokens.tagged(Tag.NOUN)[ends - 1]
        | named[ends - 1]
        | tokens.tagged(Tag.OPEN)[starts - 1] & tokens.tagged(Tag.CLOSE)[ends]
    )


def count_forms(tokens: Tokens, starts: Ints, ends: Ints, ids: Hashes) -> pl.DataFrame:
    """The ways in which spans are written and tagged, with how often each was seen."""
    tags = np.zeros(len(starts), np.uint32)
    for place, position in enumerate((ends - 1, ends - 2, ends - 3, starts)):
        tags |= (tokens.tag[position] * (position >= starts)).astype(np.uint32) << 8 * place
    table = pl.DataFrame(
        {
            "id": ids,
            "text": tokens.texts(starts, ends),
            "first": tokens.words["text"].gather(tokens.word[starts]),
            "last": tokens.words["text"].gather(tokens.word[ends - 1]),
            "length": (ends - starts).astype(np.uint8),
            "tags": tags,
            # A capital at the start of a sentence says little about how a name is written.
            "seen": np.where(tokens.tagged(Tag.BREAK)[starts - 1], 1, 20),
            "proper": _proper(tokens, starts, ends),
        }
    )
    counted = table.group_by("id", "text", "tags").agg(pl.first("first", "last", "length", "proper"), pl.sum("seen"))
    return counted.with_columns(language=pl.lit(tokens.language))


def spell(forms: list[pl.DataFrame]) -> pl.DataFrame:
    """Per `id`, the commonest form:

    text, language
    first, last, length     its first and last tokens, and how many it has
    tags                    a byte each for its last three tokens, last first, and for its first
    proper                  the share of its mentions that look like proper names
    """
    table = pl.concat(forms).with_columns(proper=pl.col("proper") * pl.col("seen"))
    table = table.group_by("id", "text", "tags").agg(
        pl.min("first", "last", "length", "language"), pl.sum("seen", "proper")
    )
    table = table.with_columns(
        proper=pl.sum("proper").over("id") / pl.sum("seen").over("id"), total=pl.sum("seen").over("id", "text")
    )
    best = table.sort("total", "seen", "text", "tags", descending=True).unique("id", keep="first")
    return best.drop("seen", "total")
