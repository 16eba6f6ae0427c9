"""Counting ids, and gathering pairs into sparse matrices."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kgexpand.text.arrays import Hashes, Ints
from kgexpand.text.hashing import IdTable, mix


def tally(arrays: Sequence[Hashes], least: int = 2) -> tuple[Hashes, Ints]:
    """The ids that occur at least `least` times in all, in order, and their counts."""
    ids = np.concatenate([np.zeros(0, np.uint64), *arrays])
    ids.sort()
    bounds = np.flatnonzero(np.concatenate([[True], ids[1:] != ids[:-1], [True]]))
    counts = np.diff(bounds)
    frequent = (counts >= least) & (len(ids) > 0)
    return ids[bounds[:-1][frequent]], counts[frequent].astype(np.int32)


class Counts:
    """How often each id was seen. Only repeats are stored: an id that is asked for was seen at least once."""

    def __init__(self, arrays: Sequence[Hashes]) -> None:
        ids, counts = tally(arrays)
        self._table, self._counts = IdTable(ids), np.append(counts, 1).astype(np.float32)

    def __call__(self, ids: Hashes) -> Ints:
        return self._counts[self._table.find(ids)]


def buckets(ids: Hashes, bits: int) -> Ints:
    """Feature hashing: a column for each id, out of 2**bits."""
    return (mix(ids) >> np.uint64(64 - bits)).astype(np.int32)


def count_pairs(pairs: Sequence[tuple[Ints, Ints]], shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix of how often each (row, column) occurs."""
    packed = [(rows.astype(np.int64) << 32 | columns).view(np.uint64) for rows, columns in pairs]
    cells, counts = tally(packed, least=1)
    row_starts = np.searchsorted(cells, np.arange(shape[0] + 1, dtype=np.uint64) << np.uint64(32)).astype(np.int32)
    return sparse.csr_array((counts.astype(np.float32), cells.astype(np.uint32).view(np.int32), row_starts), shape)
