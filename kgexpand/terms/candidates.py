"""Candidate terms: spans gathered by spelling, with the variants of one term under one candidate."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from kgexpand.corpus.mentions import Matcher, Mentions
from kgexpand.errors import InputError
from kgexpand.lang import pack_of
from kgexpand.model import key_of, tidy
from kgexpand.text.arrays import Bounds, Floats, Hashes, Ints, count_within, runs
from kgexpand.text.hashing import IdTable, hash_texts
from kgexpand.text.tags import NOUNS, Tag
from kgexpand.text.tokens import Tokens
from kgexpand.text.variants import variant_key

MOST_CANDIDATES = 100_000
LONGEST_TERM = 100  # characters


@dataclass
class Candidates:
    """Candidates are numbered from 0, and mentions are in order of candidate, then of place."""

    forms: pl.DataFrame  # candidate, key, text, frequency; each candidate's commonest form comes first
    candidate: Ints  # per mention
    form: Ints  # per mention, its row in `forms`
    starts: Ints
    ends: Ints

    def __len__(self) -> int:
        return len(self.frequency)

    @property
    def mentions(self) -> Mentions:
        return Mentions(self.candidate, self.starts, self.ends)

    @cached_property
    def frequency(self) -> Ints:
        return np.bincount(self.candidate)

    @cached_property
    def first_mention(self) -> Ints:
        return np.cumsum(self.frequency) - self.frequency

    @cached_property
    def names(self) -> pl.Series:
        return self.forms.filter(pl.col("candidate").is_first_distinct())["text"]

    @cached_property
    def _by_key(self) -> dict[str, int]:
        return dict(self.forms.select("key", "candidate").iter_rows())

    def number_of(self, name: str) -> int | None:
        """The candidate that has this form."""
        return self._by_key.get(key_of(name))

    @cached_property
    def _by_place(self) -> IdTable:
        return IdTable(packed(self.starts, self.ends))

    def at(self, starts: Ints, ends: Ints) -> Ints:
        """The candidate that each span is a mention of, or -1."""
        return np.append(self.candidate, [-1])[self._by_place.find(packed(starts, ends))]

    def find_in(self, tokens: Tokens) -> Mentions:
        """The candidates' occurrences in other text."""
        rows = _distinct(self.forms["text"].to_list())
        found = Matcher(self.forms["text"].gather(rows).to_list()).find(tokens)
        return found.renumbered(self.forms["candidate"].to_numpy()[rows])

    def mean(self, values: Floats) -> Floats:
        return np.bincount(self.candidate, values) / self.frequency

    def most(self, values: Floats) -> Floats:
        return np.maximum.reduceat(values, self.first_mention)

    def distinct(self, values: Ints) -> Ints:
        """How many different values each candidate's mentions have."""
        pairs = pl.DataFrame({"candidate": self.candidate, "value": values}).unique()
        return np.bincount(pairs["candidate"].to_numpy())


def packed(starts: Ints, ends: Ints) -> Hashes:
    """One number for each span, which sorts by its start. The lowest byte is its length."""
    return (starts.astype(np.int64) << 8 | (ends - starts)).view(np.uint64)


def _unpacked(places: Hashes) -> Bounds:
    starts, lengths = np.divmod(places.view(np.int64), 2**8)
    return starts, starts + lengths


def noun_runs(tokens: Tokens) -> Bounds:
    """The candidates of Kondo et al.: whole runs of nouns, symbols and unknown words."""
    noun = tokens.tagged(*NOUNS, Tag.NUMBER, Tag.PREFIX, Tag.SUFFIX)
    starts, ends = runs(noun | tokens.tagged(Tag.SYMBOL, Tag.JOINER))
    substantial = count_within(noun, starts, ends) > 0
    return starts[substantial], ends[substantial]


def gather(tokens: Tokens, spans: Sequence[Bounds], known: Sequence[str] = (), variants: bool = True) -> Candidates:
    """The candidates that these spans are mentions of. `known` names are among them wherever the text has them."""
    wanted = _occurrences(tokens, known)
    places = np.unique(np.concatenate([packed(*bounds) for bounds in [*spans, wanted]]))
    starts, ends = _unpacked(places)
    if not len(places):
        raise InputError("Nothing in the text could be a term. Give text in whole sentences, and check its language.")
    ids = tokens.span_ids(starts, ends)
    kept = _commonest(ids) | np.isin(ids, tokens.span_ids(*wanted))
    starts, ends = starts[kept], ends[kept]

    mentions = pl.DataFrame({"text": tokens.texts(starts, ends), "start": starts, "end": ends})
    mentions = mentions.filter(pl.col("text").str.len_chars() <= LONGEST_TERM)
    spellings = mentions.group_by("text").agg(frequency=pl.len())
    spellings = spellings.with_columns(
        key=pl.Series([text.casefold() for text in spellings["text"]], dtype=pl.String),
        group=variant_key(pl.col("text"), pack_of(tokens.language).names.inflection, whole=False),
    ).sort("frequency", "text", descending=True)
    forms = spellings.group_by("key", maintain_order=True).agg(pl.first("text", "group"), pl.sum("frequency"))
    forms = forms.with_columns(candidate=pl.col("group" if variants else "key").rank("dense").cast(pl.Int64) - 1)
    forms = forms.sort("candidate", "frequency", "key", descending=[False, True, False]).drop("group")
    numbered = spellings.select("text", "key").join(forms.select("key", "candidate").with_row_index("form"), on="key")
    mentions = mentions.join(numbered, on="text").sort("candidate", "start", "end")
    return Candidates(forms, *(mentions[name].to_numpy() for name in ("candidate", "form", "start", "end")))


def _commonest(ids: Ints) -> Ints:
    distinct, inverse, counts = np.unique(ids, return_inverse=True, return_counts=True)
    chosen = np.zeros(len(distinct), bool)
    chosen[np.argsort(-counts, kind="stable")[:MOST_CANDIDATES]] = True
    return chosen[inverse]


def _occurrences(tokens: Tokens, names: Sequence[str]) -> Bounds:
    names = [name for name in map(tidy, names) if 0 < len(name) <= LONGEST_TERM]
    if not names:
        return np.zeros(0, np.int64), np.zeros(0, np.int64)
    found = Matcher([names[row] for row in _distinct(names)]).find(tokens)
    return found.starts, found.ends


def _distinct(names: Sequence[str]) -> Ints:
    """One position for each name that the index can tell from the others."""
    return np.unique(hash_texts(names)[0], return_index=True)[1]
