"""Stable 64-bit ids for strings.

A string's id is a polynomial in its characters, with case and spaces left out, as in Karp and Rabin's search (1987):

    id = Σ mix(character i) · BASE^i  (mod 2^64)

The id of a span therefore follows from those of its tokens, and is the same however a segmenter has cut it.
"""

from collections.abc import Iterable

import numpy as np

from kgexpand.text.arrays import Hashes, Ints, spread

BASE = 0x9E3779B97F4A7C15
INVERSE = pow(BASE, -1, 2**64)


def mix(values: Ints) -> Hashes:
    """Scramble integers (the SplitMix64 finaliser)."""
    mixed = values.astype(np.uint64) + np.uint64(BASE)
    mixed = (mixed ^ (mixed >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    mixed = (mixed ^ (mixed >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return mixed ^ (mixed >> np.uint64(31))


def combine(salt: int, first: Hashes, second: Hashes | None = None) -> Hashes:
    """An id for an ordered pair of ids, or for one, in the role that `salt` names."""
    salted = (first + np.uint64(salt + 1)) * np.uint64(BASE + 2 * salt)
    return salted if second is None else mix(salted) + second


def _powers(base: int, count: int) -> Hashes:
    factors = np.full(count + 1, base, np.uint64)
    factors[0] = 1
    return np.cumprod(factors, dtype=np.uint64)


class HashedSequence:
    """Units (characters or tokens) in a row, ready to give the id of any span of them."""

    def __init__(self, ids: Hashes, lengths: Ints) -> None:
        longest = int(lengths.max(initial=0))
        one = np.ones(1, np.uint64)
        shift = np.cumprod(np.concatenate([one, _powers(BASE, longest)[lengths]]))
        self._unshift = np.cumprod(np.concatenate([one, _powers(INVERSE, longest)[lengths]]))
        self._sums = np.concatenate([one, ids * shift[:-1]]).cumsum(dtype=np.uint64)

    def ids(self, starts: Ints, ends: Ints) -> Hashes:
        return (self._sums[ends] - self._sums[starts]) * self._unshift[starts]


def character_sequence(text: str) -> HashedSequence:
    codes = np.frombuffer(text.encode("utf-32-le"), np.uint32)
    return HashedSequence(mix(codes), np.ones(len(codes), np.int8))


def _characters(texts: Iterable[str]) -> tuple[HashedSequence, Ints, Ints]:
    folded = [text.casefold().replace(" ", "") for text in texts]
    lengths = np.fromiter(map(len, folded), np.int64, len(folded))
    ends = np.cumsum(lengths)
    return character_sequence("".join(folded)), ends - lengths, ends


def hash_texts(texts: Iterable[str]) -> tuple[Hashes, Ints]:
    """The ids of tidy strings, and the number of characters that went into each."""
    characters, starts, ends = _characters(texts)
    return characters.ids(starts, ends), ends - starts


def hash_prefixes(texts: Iterable[str]) -> Hashes:
    """The ids of every beginning of every string, the whole included."""
    characters, starts, ends = _characters(texts)
    which, last = spread(starts, ends)
    return characters.ids(starts[which], last + 1)


class IdTable:
    """Finds the positions of ids in a list of distinct ids: an open-addressing table, probed with array operations."""

    def __init__(self, ids: Hashes) -> None:
        bits = max(4, (4 * len(ids)).bit_length())
        self._shift = np.uint64(64 - bits)
        homes = self._home(ids)
        order = np.argsort(homes)
        rank = np.arange(len(ids))
        slots = np.maximum.accumulate(homes[order] - rank) + rank
        self._rows = np.full(max(2**bits, int(slots.max(initial=0)) + 1) + 1, -1, np.int32)
        self._rows[slots] = order
        self._ids = np.append(ids, np.uint64(0))

    def _home(self, ids: Hashes) -> Ints:
        return ((ids * np.uint64(BASE)) >> self._shift).view(np.int64)

    def find(self, ids: Hashes) -> Ints:
        """Each id's position, or -1."""
        slots = self._home(ids)
        rows = self._rows[slots]
        open_ = np.flatnonzero((rows >= 0) & (self._ids[rows] != ids))
        step = 0
        while len(open_):
            step += 1
            rows[open_] = found = self._rows[slots[open_] + step]
            open_ = open_[(found >= 0) & (self._ids[found] != ids[open_])]
        return rows
