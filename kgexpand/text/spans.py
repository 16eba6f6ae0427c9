"""Candidate spans. A name is a chain of pieces, and the corpus says how firmly each gap between pieces binds."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from kgexpand.text.arrays import Flags, Floats, Hashes, Ints, count_within, next_true, spread
from kgexpand.text.hashing import combine
from kgexpand.text.tags import PUNCTUATION, Tag
from kgexpand.text.tokens import Tokens

Counter = Callable[[Hashes], Ints]  # how often the whole corpus has each of some cues

MOST_PIECES = 6
MOST_TOKENS = 14  # a span's length must fit in four bits
LEAST_WEIGHT = 0.1
WEIGHT_STEPS = 255  # a weight is kept to the nearest of these below it


class Spans(NamedTuple):
    starts: Ints
    ends: Ints
    weights: Floats  # the chance that the span is a whole name here: no more, and no less

    def where(self, chosen: Flags | Ints) -> Spans:
        return Spans(self.starts[chosen], self.ends[chosen], self.weights[chosen])

    @classmethod
    def joined(cls, parts: Sequence[Spans]) -> Spans:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


def merged(*parts: Spans) -> Spans:
    """All the spans in text order, each once, with its best weight."""
    spans = Spans.joined(parts)
    # Weights are cut to bytes before they are judged, so that merging again changes nothing.
    steps = (WEIGHT_STEPS * spans.weights + 0.001).astype(np.int64)
    lengths = spans.ends - spans.starts
    kept = (lengths <= MOST_TOKENS) & (steps >= int(WEIGHT_STEPS * LEAST_WEIGHT))
    # One sort of packed integers is much quicker than a sort by start, length and weight.
    places = spans.starts[kept] << 4 | lengths[kept]
    packed = np.sort(places << 8 | steps[kept])
    places, steps = packed >> 8, packed & 0xFF
    is_best = np.diff(places, append=-1) != 0  # the last of each span's copies
    starts, lengths = places[is_best] >> 4, places[is_best] & 0xF
    return Spans(starts, starts + lengths, (steps[is_best] / WEIGHT_STEPS).astype(np.float32))


class Pieces:
    """Stretches that are never cut, and the gaps between neighbours that a name may cross."""

    def __init__(self, tokens: Tokens, starts: Ints, ends: Ints, connector: Flags, widest_gap: int) -> None:
        self.starts, self.ends = starts, ends
        gaps = starts[1:] - ends[:-1]
        self.left = np.flatnonzero((gaps <= widest_gap) & (count_within(connector, ends[:-1], starts[1:]) == gaps))
        left, right = self.left, self.left + 1
        self.gap_starts, self.gap_ends = ends[left], starts[right]
        gap = tokens.span_ids(self.gap_starts, self.gap_ends)
        # A cue is the id of something whose count says how firmly a gap binds. Each kind has its own salt.
        self._piece = combine(1, tokens.span_ids(starts, ends))
        self._last_word = combine(2, tokens.ids[ends - 1])
        self._pair = combine(3, tokens.span_ids(starts[left], ends[right]))
        self._piece_then_gap = combine(4, self._piece[left], gap)
        self._word_then_gap = combine(5, self._last_word[left], gap)
        self._gap_then_piece = combine(6, gap, self._piece[right])

    def cues(self) -> list[Hashes]:
        """What has to be counted over the whole corpus before gaps can be judged."""
        gaps = [self._pair, self._piece_then_gap, self._word_then_gap, self._gap_then_piece]
        return [self._piece, self._last_word, *gaps]

    def pair_counts(self, count: Counter) -> Ints:
        return count(self._pair)

    def reliance(self, count: Counter) -> tuple[Floats, Floats]:
        """How much of the left piece's other use, and of the right one's, lies in this very pair.

        Either is high for "Trinidad and Tobago", and neither for "France and Spain".
        """
        pieces, others = count(self._piece), count(self._pair) - 1
        return others / pieces[self.left], others / pieces[self.left + 1]

    def left_habit(self, count: Counter) -> Floats:
        """How often the left piece, or else its last word, goes on like this: high for "Battle of"."""
        by_word = (count(self._word_then_gap) - 1) / (count(self._last_word[self.left]) + 1)
        return (count(self._piece_then_gap) - 1 + 2 * by_word) / (count(self._piece[self.left]) + 1)

    def right_habit(self, count: Counter) -> Floats:
        """How often the right piece is led into like this: high for の乱."""
        return (count(self._gap_then_piece) - 1) / (count(self._piece[self.left + 1]) + 1)

    def chains(self, joins: Floats, left_binds: Floats, right_binds: Floats) -> Spans:
        """Every chain of pieces. Per gap, the chances that a name crosses it, and that none ends or starts at it."""
        join, no_end, no_start = np.zeros((3, len(self.starts) + 1), np.float32)
        join[self.left + 1], no_end[self.left + 1], no_start[self.left + 1] = joins, left_binds, right_binds
        first = np.arange(len(self.starts))
        weight = 1 - no_start[first]
        found = []
        for more in range(MOST_PIECES):
            found.append(Spans(self.starts[first], self.ends[first + more], weight * (1 - no_end[first + more + 1])))
            weight = weight * join[first + more + 1]
            first, weight = first[weight >= LEAST_WEIGHT], weight[weight >= LEAST_WEIGHT]
        return Spans.joined(found)


def quoted(tokens: Tokens, opening: Flags, closing: Flags) -> tuple[Ints, Ints]:
    """What stands between quotation marks, less any punctuation that the closing mark takes in."""
    opens = np.flatnonzero(opening)
    closes = next_true(opening | closing | tokens.tagged(Tag.BREAK))[opens + 1]
    ends = closes - tokens.among({",", ".", "。", "、"})[closes - 1]
    fits = (ends > opens + 1) & (ends - opens <= MOST_TOKENS)
    good = closing[closes] & fits & ~tokens.tagged(*PUNCTUATION)[opens + 1]
    return opens[good] + 1, ends[good]


def weakened_inside(spans: Spans, wholes: Spans, length: int) -> Spans:
    """Take from spans that lie inside a longer whole the chance that the whole is the name."""
    which, positions = spread(wholes.starts, wholes.ends)
    chance, size = np.zeros(length, np.float32), np.zeros(length, np.int32)
    chance[positions], size[positions] = wholes.weights[which], (wholes.ends - wholes.starts)[which]
    inside = spans.ends - spans.starts < size[spans.starts]
    return spans._replace(weights=spans.weights * (1 - chance[spans.starts] * inside))
