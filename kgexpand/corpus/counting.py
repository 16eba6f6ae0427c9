"""Counting more ids than fit in memory, and gathering pairs into sparse matrices."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from scipy import sparse

from kgexpand.corpus.scratch import Scratch
from kgexpand.text.arrays import Hashes, Ints
from kgexpand.text.hashing import IdTable, mix

Pairs = tuple[Ints, Ints]
Counted = tuple[Hashes, Ints]  # distinct ids in order, and their counts

IDS_AT_ONCE = 4_000_000
_FENCES_PER_BLOCK = 1000
_UPPER_HALF = np.uint64(0xFFFF_FFFF_0000_0000)  # of a cell's id, its row


class IdCounter:
    """An external merge sort: ids are counted a run at a time, and the runs are merged a range of ids at a time."""

    def __init__(self, scratch: Scratch) -> None:
        self._scratch = scratch
        self._ids: list[Hashes] = []
        self._weights: list[Ints] = []
        self._runs: list[tuple[Path, Path]] = []
        self._fences: list[Hashes] = []  # evenly spaced ids of each run, which show how to cut ranges of one size

    def add(self, ids: Hashes, weights: Ints | None = None) -> None:
        """Give weights every time, or never."""
        self._ids.append(ids)
        if weights is not None:
            self._weights.append(weights)
        if sum(map(len, self._ids)) >= IDS_AT_ONCE:
            self._write_run()

    def _count_waiting(self) -> Counted:
        ids = np.concatenate([np.zeros(0, np.uint64), *self._ids])
        weights = np.concatenate(self._weights) if self._weights else None
        self._ids, self._weights = [], []
        if weights is None:
            return _count(ids)
        order = np.argsort(ids)
        return _sum(ids[order], weights[order])

    def _write_run(self) -> None:
        ids, counts = self._count_waiting()
        if len(ids):
            self._runs.append(files := (self._scratch.new_file(), self._scratch.new_file()))
            ids.tofile(files[0])
            counts.astype(np.uint32).tofile(files[1])
            self._fences.append(ids[:: max(IDS_AT_ONCE // _FENCES_PER_BLOCK, 1)].copy())

    def blocks(self) -> Iterator[Counted]:
        """Empty the counter, in order of id. Ids with the same upper half are in the same block."""
        if not self._runs:
            yield self._count_waiting()
            return
        self._write_run()
        fences = np.sort(np.concatenate(self._fences))[_FENCES_PER_BLOCK::_FENCES_PER_BLOCK]
        fences = np.unique(fences & _UPPER_HALF)
        cuts = [_cuts(ids, fences) for ids, _ in self._runs]
        for block in range(len(fences) + 1):
            ranges = [(run, cut[block], cut[block + 1]) for run, cut in zip(self._runs, cuts, strict=True)]
            ids = np.concatenate([_read(run[0], np.uint64, start, end) for run, start, end in ranges])
            counts = np.concatenate([_read(run[1], np.uint32, start, end) for run, start, end in ranges])
            order = np.argsort(ids, kind="stable")  # which merges runs that are in order already
            yield _sum(ids[order], counts[order])
        while self._runs:
            for file in self._runs.pop():
                file.unlink()

    def commonest(self, least: int, most: int) -> Counted:
        """Empty the counter, keeping the ids counted at least `least` times; of more than `most`, the commonest."""
        kept: list[Counted] = []
        for ids, counts in self.blocks():
            kept.append((ids[counts >= least], counts[counts >= least]))
            if sum(len(ids) for ids, _ in kept) > 2 * most:
                kept = [_commonest(kept, most)]
        return _commonest(kept, most)


def _cuts(file: Path, fences: Hashes) -> Ints:
    ids = np.memmap(file, np.uint64, "r")
    return np.concatenate([[0], np.searchsorted(ids, fences), [len(ids)]])


def _read(file: Path, kind: type[np.unsignedinteger], start: int, end: int) -> Ints:
    return np.fromfile(file, kind, end - start, offset=start * np.dtype(kind).itemsize)


def _first_of_each(ordered: Hashes) -> Ints:
    is_first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=is_first[1:])
    return np.flatnonzero(is_first)


def _count(ids: Hashes) -> Counted:
    ids.sort()
    starts = _first_of_each(ids)
    return ids[starts], np.diff(starts, append=len(ids))


def _sum(ordered: Hashes, weights: Ints) -> Counted:
    starts = _first_of_each(ordered)
    totals = np.zeros(len(weights) + 1, np.int64)
    np.cumsum(weights, out=totals[1:])
    return ordered[starts], np.diff(totals[starts], append=totals[-1])


def _commonest(blocks: list[Counted], most: int) -> Counted:
    """Ties go to the greater id, so that the result does not depend on how the ids fell into blocks."""
    ids, counts = map(np.concatenate, zip(*blocks, strict=True))
    if len(ids) <= most:
        return ids, counts
    least = np.partition(counts, -most)[-most]
    kept = counts >= least
    tied, surplus = np.flatnonzero(counts == least), kept.sum() - most
    kept[tied[:surplus]] = False
    return ids[kept], counts[kept]


class RepeatCounts:
    """How often each id was seen. Only repeats are stored: an id that is asked for was seen at least once."""

    def __init__(self, ids: Hashes, counts: Ints) -> None:
        self._table, self._counts = IdTable(ids), np.append(counts, [1]).astype(np.float32)

    def __call__(self, ids: Hashes) -> Ints:
        return self._counts[self._table.find(ids)]


def buckets(ids: Hashes, bits: int) -> Ints:
    """Feature hashing: a column for each id, out of 2**bits."""
    return (mix(ids) >> np.uint64(64 - bits)).astype(np.int32)


def cells(pairs: Pairs) -> Hashes:
    """An id for each (row, column), which sorts by row."""
    packed = pairs[0].astype(np.int64)
    packed <<= 32
    packed |= pairs[1]
    return packed.view(np.uint64)


def count_pairs(pairs: Sequence[Pairs], shape: tuple[int, int]) -> sparse.csr_array:
    """A matrix of how often each (row, column) occurs, for pairs that fit in memory."""
    return _matrix(*_count(np.concatenate([np.zeros(0, np.uint64), *map(cells, pairs)])), shape)


def _matrix(ids: Hashes, counts: Ints, shape: tuple[int, int]) -> sparse.csr_array:
    first_cells = np.arange(shape[0] + 1, dtype=np.uint64) << np.uint64(32)
    row_starts = np.searchsorted(ids, first_cells).astype(np.int32)
    columns = ids.astype(np.uint32).view(np.int32)  # the lower half
    return sparse.csr_array((counts.astype(np.float32), columns, row_starts), shape)


def as_matrix(counter: IdCounter, shape: tuple[int, int], most_cells: int, scratch: Scratch) -> sparse.csr_array:
    """Empty a counter of `cells` into a matrix. Past `most_cells`, the longest rows lose their rarest cells."""
    lengths, blocks = np.zeros(shape[0], np.int64), []
    for ids, counts in counter.blocks():
        block = _matrix(ids, counts, shape)
        lengths += np.diff(block.indptr)
        blocks.append(scratch.keep(block))
    longest = ceiling(lengths, most_cells)
    row_starts = np.concatenate([[0], np.cumsum(np.minimum(lengths, longest))]).astype(np.int32)
    data, columns = np.empty(row_starts[-1], np.float32), np.empty(row_starts[-1], np.int32)
    filled = 0
    for fetch in blocks:
        block = fetch()
        kept = _strongest(block, longest)
        end = filled + kept.sum()
        data[filled:end], columns[filled:end] = block.data[kept], block.indices[kept]
        filled = end
    return sparse.csr_array((data, columns, row_starts), shape)


def _strongest(block: sparse.csr_array, longest: int) -> Ints:
    """Which cells are among the `longest` greatest of their row. Columns are hashes, so ties fall at random."""
    kept = np.ones(block.nnz, bool)
    for row in np.flatnonzero(np.diff(block.indptr) > longest):
        start, end = block.indptr[row : row + 2]
        weakest = np.argsort(block.data[start:end], kind="stable")[: end - start - longest]
        kept[start + weakest] = False
    return kept


def ceiling(sizes: Ints, budget: int) -> int:
    """The greatest size to which `sizes` can be capped so that they add up to no more than `budget`."""
    ordered = np.sort(sizes).astype(np.int64)
    if ordered.sum() <= budget:
        return int(ordered.max(initial=0))
    below, rest = np.cumsum(ordered) - ordered, np.arange(len(ordered), 0, -1)
    first = np.argmax(below + ordered * rest > budget)
    return int((budget - below[first]) // rest[first])
