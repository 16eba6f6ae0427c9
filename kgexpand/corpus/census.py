"""The merged counts of a corpus: its names, its patterns, and how often they meet."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl
from scipy import sparse

from kgexpand.corpus import contexts
from kgexpand.corpus.contexts import Pairs
from kgexpand.corpus.corpus import Corpus, Part
from kgexpand.corpus.counting import count_pairs, tally
from kgexpand.corpus.lexicon import choose_names, count_forms, spell
from kgexpand.corpus.mentions import Matcher, Mentions, find_within_tokens, propose
from kgexpand.text.arrays import Ints
from kgexpand.text.hashing import IdTable, hash_texts
from kgexpand.text.tokens import Tokens

LEAST_MENTION_WEIGHT = 0.25
LEAST_PATTERN_COUNT = 3


@dataclass
class Census:
    """Each matrix has a row for each row of `names`."""

    names: pl.DataFrame  # see `choose_names`; and `frequency`, all occurrences, inside longer names too
    patterns: pl.DataFrame  # id, kind, frequency, and `example`, a row of `mentions`
    mentions: pl.DataFrame  # name, part, start, end, lot (a random order that favours whole names)
    cooccurrence: sparse.csr_array  # with patterns
    words: sparse.csr_array  # with nearby words
    documents: sparse.csr_array
    affixes: sparse.csr_array  # with adjacent tokens, where a name is part of something longer
    listed: sparse.csr_array  # with other names, in coordinations and lists
    glossed: sparse.csr_array  # with other names, in brackets after it

    @cached_property
    def name_table(self) -> IdTable:
        return IdTable(self.names["id"].to_numpy())

    def rows_of(self, names: Sequence[str]) -> Ints:
        """The row of each tidy name, or -1."""
        return self.name_table.find(hash_texts(names)[0])


class _Observed(NamedTuple):
    mentions: pl.DataFrame
    patterns: contexts.PatternPairs
    words: Pairs
    documents: Pairs
    listed: Pairs
    glossed: Pairs


def take_census(corpus: Corpus) -> Census:
    proposals = propose(corpus)
    names = choose_names(corpus, proposals)
    table, matcher = IdTable(names["id"].to_numpy()), Matcher(names["text"].to_list())
    sample_limits = _sample_limits(names)

    def observe(part: Part) -> tuple[_Observed, Ints, Pairs]:
        tokens, spans = part.tokens(), proposals[part.number]
        spans = spans.where(spans.weights >= LEAST_MENTION_WEIGHT)
        spans = spans.where(np.argsort((spans.weights * 255).astype(np.uint8), kind="stable"))
        rows = table.find(tokens.span_ids(spans.starts, spans.ends))
        mentions = Mentions(rows, spans.starts, spans.ends).where(rows >= 0)
        occurrences = matcher.find(tokens)
        proposed = np.zeros(len(tokens), np.uint16)
        np.bitwise_or.at(proposed, spans.starts, (1 << spans.ends - spans.starts).astype(np.uint16))
        nested = occurrences.where(proposed[occurrences.starts] >> (occurrences.ends - occurrences.starts) & 1 == 0)
        observed = _observe(part, tokens, mentions, spans.weights[rows >= 0], sample_limits, table)
        return (
            observed,
            np.bincount(occurrences.names, minlength=len(names)).astype(np.int32),
            contexts.affix_pairs(tokens, nested),
        )

    observed, frequencies, affixes = zip(*corpus.map(observe), strict=True)
    ids, counts = tally([each.patterns.ids for each in observed], LEAST_PATTERN_COUNT)
    names = names.with_columns(frequency=pl.Series(sum(frequencies)))
    return _gather(names, pl.DataFrame({"id": ids, "frequency": counts}), observed, affixes)


def _observe(
    part: Part, tokens: Tokens, mentions: Mentions, weights: Ints, sample_limits: Ints, names: IdTable
) -> _Observed:
    lots = contexts.lots(part, tokens, mentions)
    table = pl.DataFrame(
        {
            "name": mentions.names.astype(np.int32),
            "part": np.full(len(lots), part.number, np.int32),
            "start": mentions.starts.astype(np.int32),
            "end": mentions.ends.astype(np.int32),
            "lot": lots + (weights < 0.6) * np.uint32(2**16),
        }
    )
    topics = contexts.topic_pairs(part, tokens, mentions, lots < sample_limits[mentions.names])
    neighbours = contexts.listed_pairs(part, tokens, mentions, names), contexts.gloss_pairs(tokens, mentions)
    return _Observed(table, contexts.pattern_pairs(tokens, mentions), *topics, *neighbours)


def _gather(
    names: pl.DataFrame, patterns: pl.DataFrame, observed: Sequence[_Observed], affixes: Sequence[Pairs]
) -> Census:
    table = IdTable(patterns["id"].to_numpy())
    kinds, examples = np.zeros(len(patterns), np.uint8), np.zeros(len(patterns), np.int64)
    pairs, offset = [], 0
    for each in observed:
        columns = table.find(each.patterns.ids)
        known = columns >= 0
        columns, mention = columns[known], each.patterns.mention[known]
        kinds[columns], examples[columns] = each.patterns.kinds[known], offset + mention
        pairs.append((each.mentions["name"].to_numpy()[mention], columns))
        offset += len(each.mentions)
    hashed = (len(names), 2**contexts.BUCKET_BITS)
    return Census(
        names,
        patterns.with_columns(kind=kinds, example=examples),
        pl.concat([each.mentions for each in observed]),
        count_pairs(pairs, (len(names), len(patterns))),
        count_pairs([each.words for each in observed], hashed),
        count_pairs([each.documents for each in observed], hashed),
        count_pairs(affixes, hashed),
        count_pairs([each.listed for each in observed], (len(names), len(names))),
        count_pairs([each.glossed for each in observed], (len(names), len(names))),
    )


def with_names(census: Census, corpus: Corpus, wanted: Sequence[str]) -> Census:
    """The census with further rows, at its end, for those tidy names that it lacks and the text has."""
    lacking = pl.DataFrame({"id": hash_texts(wanted)[0], "text": pl.Series(wanted, dtype=pl.String)})
    lacking = lacking.filter(census.rows_of(wanted) < 0).unique("id", maintain_order=True)
    if not len(lacking):
        return census
    found = _find(corpus, lacking["text"].to_list())
    frequencies = sum(np.bincount(each.names, minlength=len(lacking)) for each in found)
    if not np.any(frequencies):
        return census
    old = len(census.names)
    rows = old + np.cumsum(frequencies > 0) - 1
    numbers = np.flatnonzero([len(each.names) for each in found])

    def forms(part: Part) -> pl.DataFrame:
        here = found[part.number]
        ids = lacking["id"].to_numpy()[here.names]
        return count_forms(part.tokens(), here.starts, here.ends, ids)

    added = lacking.with_columns(proposed=frequencies, alone=frequencies, frequency=frequencies)
    added = added.join(spell(corpus.map(forms, numbers)), on="id", suffix="_found", maintain_order="left")
    names = pl.concat([census.names, added.select(census.names.columns).cast(census.names.schema)])
    table, limits = IdTable(names["id"].to_numpy()), _sample_limits(names)

    def observe(part: Part) -> _Observed:
        tokens, here = part.tokens(), found[part.number]
        # The names beside them are needed to see what they are listed with.
        others = Mentions(*census.mentions.filter(part=part.number).select("name", "start", "end").to_numpy().T)
        others = others.where(np.isin(tokens.sentence[others.starts], tokens.sentence[here.starts]))
        both = Mentions(*map(np.concatenate, zip(others, here._replace(names=rows[here.names]), strict=True)))
        return _observe(part, tokens, both, np.ones(len(both.names)), limits, table)

    more = _gather(names, census.patterns, corpus.map(observe, numbers), [])
    matrices = {
        name: sparse.vstack([getattr(census, name), getattr(more, name)[old:]], format="csr")
        for name in ("cooccurrence", "words", "documents", "affixes")
    }
    for name in ("listed", "glossed"):
        square = getattr(more, name)
        matrices[name] = sparse.vstack(
            [sparse.hstack([getattr(census, name), square[:old, old:]]), square[old:]], format="csr"
        )
    patterns = census.patterns.with_columns(pl.col("frequency") + more.cooccurrence[old:].sum(axis=0).astype(np.int32))
    mentions = pl.concat([census.mentions, more.mentions.filter(pl.col("name") >= old)])
    return Census(names, patterns, mentions, **matrices)


def _find(corpus: Corpus, names: list[str]) -> list[Mentions]:
    """Per part, the occurrences of names. Japanese that is nowhere whole tokens is looked for inside them."""
    matcher = Matcher(names)
    found = corpus.map(lambda part: matcher.find(part.tokens()))
    seen = set(np.concatenate([each.names for each in found]).tolist())
    unseen = np.array(
        [row for row, name in enumerate(names) if row not in seen and len(name) > 1 and not name.isascii()]
    )

    def add_inner(part: Part) -> Mentions:
        if part.info.language != "ja" or not len(unseen):
            return found[part.number]
        inner = find_within_tokens(part.tokens(), [names[row] for row in unseen])
        return Mentions(
            *map(np.concatenate, zip(found[part.number], inner._replace(names=unseen[inner.names]), strict=True))
        )

    return corpus.map(add_inner)


def _sample_limits(names: pl.DataFrame) -> Ints:
    """A mention is in a name's sample if its lot is below this."""
    return 2**16 * contexts.TOPIC_MENTIONS / names["proposed"].to_numpy()
