"""The one definition of a pattern, over the tokens of any analyser.

A pattern is a context with a slot for a name, such as "flows into X". Two names that fill the same slots are likely
to be of one kind.
"""

from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

import numpy as np
import polars as pl

from kgexpand.lang import pack_of
from kgexpand.text.arrays import Hashes, Ints, last_true, spread
from kgexpand.text.hashing import combine, hash_texts
from kgexpand.text.tags import NOUNS, Tag
from kgexpand.text.tokens import Tokens


class Kind(IntEnum):
    HEAD = 0  # the phrase that the name depends on
    MODIFIER = 1  # a phrase that depends on the name
    WORD = 2  # a noun or verb in either: what a parent category's patterns are made of
    ROLE = 3  # the name's particle or preposition, with the main word of its head
    SURFACE = 4  # up to three tokens around the name
    DEFINITION = 5  # the class that the text gives the name


_FIRST_SALT = 16  # keeps the patterns' ids apart from other ids of the same tokens
PHRASE_KINDS = (Kind.HEAD, Kind.MODIFIER)
_SURFACE_WINDOWS = ((1, 0), (0, 1), (2, 0), (0, 2), (1, 1), (3, 0), (0, 3))
_LEMMA_KINDS = (Kind.WORD, Kind.ROLE, Kind.DEFINITION)


class PatternSpans(NamedTuple):
    """Patterns of one kind. Each is made of two spans of tokens; for some kinds the second is one lemma."""

    kind: Kind
    mention: Ints
    first_start: Ints
    first_end: Ints
    second_start: Ints
    second_end: Ints

    def where(self, chosen: Ints) -> PatternSpans:
        return PatternSpans(self.kind, *(values[chosen] for values in self[1:]))

    def ids(self, tokens: Tokens) -> Hashes:
        if self.kind in _LEMMA_KINDS:
            second = tokens.lemma_ids[self.second_start]
        else:
            second = tokens.span_ids(self.second_start, self.second_end)
        return combine(_FIRST_SALT + self.kind, tokens.span_ids(self.first_start, self.first_end), second)

    def texts(self, tokens: Tokens) -> pl.Series:
        """How each pattern reads, with X for the name."""
        first = tokens.texts(self.first_start, self.first_end)
        if self.kind in _LEMMA_KINDS:
            second = tokens.words["lemma"].gather(tokens.word[self.second_start])
        else:
            second = tokens.texts(self.second_start, self.second_end)
        wording = pack_of(tokens.language).syntax.wording
        template = {
            Kind.HEAD: "{}X → {}",
            Kind.MODIFIER: "{}{} → X",
            Kind.WORD: "{}X … {}",
            Kind.ROLE: wording.role,
            Kind.SURFACE: wording.surface,
            Kind.DEFINITION: wording.definition,
        }[self.kind]
        parts = (part.str.to_lowercase() for part in (first, second))
        return pl.select(pl.format(template, *parts).str.replace_all("\n", "¶").str.strip_chars()).to_series()


def find_patterns(tokens: Tokens, starts: Ints, ends: Ints) -> Iterator[PatternSpans]:
    """The patterns of the mentions with these spans."""
    yield from _attachments(tokens, starts, ends)
    opening, closing = tokens.breaks[tokens.sentence[starts]], tokens.breaks[tokens.sentence[starts] + 1]
    for left, right in _SURFACE_WINDOWS:
        fits = np.flatnonzero((starts - left >= opening) & (ends + right <= closing + 1))
        yield PatternSpans(Kind.SURFACE, fits, starts[fits] - left, starts[fits], ends[fits], ends[fits] + right)
    defined, classes = pack_of(tokens.language).syntax.definitions(tokens, starts, ends)
    yield _of_one_span(Kind.DEFINITION, defined, classes, classes + 1)


def definition_ids(words: list[str]) -> Hashes:
    """The ids of the patterns that give a name each of these classes."""
    return combine(_FIRST_SALT + Kind.DEFINITION, np.zeros(len(words), np.uint64), hash_texts(words)[0])


def _of_one_span(kind: Kind, mention: Ints, starts: Ints, ends: Ints) -> PatternSpans:
    return PatternSpans(kind, mention, starts, starts, starts, ends)


def _attachments(tokens: Tokens, starts: Ints, ends: Ints) -> Iterator[PatternSpans]:
    phrase_starts, phrase_ends = tokens.phrase_spans
    content = tokens.tagged(*NOUNS, Tag.VERB)
    # A name that only modifies a noun in its own phrase does not own that phrase's attachments.
    modifying = tokens.tagged(*NOUNS, Tag.ADJECTIVE, Tag.VERB) & ~tokens.opens_phrase
    owners = np.flatnonzero(~modifying[ends])
    first, last = tokens.phrase[starts[owners]], tokens.phrase[ends[owners] - 1]

    outward = tokens.heads[last]
    head = np.where((outward < first) | (outward > last), outward, tokens.heads[first])
    has_head = ((head < first) | (head > last)) & (phrase_ends[head] > phrase_starts[head])
    headed, head = owners[has_head], head[has_head]
    yield _of_one_span(Kind.HEAD, headed, phrase_starts[head], phrase_ends[head])

    which, modifier = tokens.dependents(first, last)
    has_words = phrase_ends[modifier] > phrase_starts[modifier]
    modified, modifier = owners[which[has_words]], modifier[has_words]
    yield _of_one_span(Kind.MODIFIER, modified, phrase_starts[modifier], phrase_ends[modifier])

    related = np.concatenate([head, modifier])
    which, word = spread(phrase_starts[related], phrase_ends[related])
    which, word = which[content[word]], word[content[word]]
    yield _of_one_span(Kind.WORD, np.concatenate([headed, modified])[which], word, word + 1)

    syntax = pack_of(tokens.language).syntax
    marker_starts, marker_ends = syntax.role_markers(tokens, starts[headed], ends[headed])
    word = last_true(syntax.main_words(tokens))[phrase_ends[head] - 1]
    good = word >= phrase_starts[head]
    yield PatternSpans(Kind.ROLE, headed[good], marker_starts[good], marker_ends[good], word[good], word[good] + 1)
