"""Turning counts into vectors."""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from kgexpand.text.arrays import Floats, Ints

_SMOOTHING = 0.75  # of context frequencies, as in Levy, Goldberg and Dagan (TACL 2015)
_OVERSAMPLING = 16
_CELLS_AT_ONCE = 5_000_000


def unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors)), 1e-9)[:, None]


def row_sums(matrix: sparse.csr_array, values: Floats) -> Floats:
    """Per row, the sum of `values`, which has one for each stored cell."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape) @ np.ones(
        matrix.shape[1], np.float32
    )


def per_cell(matrix: sparse.csr_array, row_values: Floats) -> Floats:
    return np.repeat(row_values, np.diff(matrix.indptr))


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    matrix.data /= per_cell(matrix, np.maximum(np.sqrt(row_sums(matrix, matrix.data**2)), 1e-9))
    return matrix


def context_shares(counts: sparse.csr_array) -> Floats:
    """Each column's smoothed share of all contexts; 0 for one that a single name has, as it links no names."""
    mass, names = np.zeros((2, counts.shape[1]))
    for start in range(0, counts.nnz, _CELLS_AT_ONCE):
        cells = slice(start, start + _CELLS_AT_ONCE)
        columns = counts.indices[cells].astype(np.intp)
        mass += np.bincount(columns, np.log1p(counts.data[cells]), counts.shape[1])
        names += np.bincount(columns, minlength=counts.shape[1])
    mass = mass**_SMOOTHING * (names >= 2)
    return (mass / max(mass.sum(), 1e-9)).astype(np.float32)


def positive_pmi(counts: sparse.csr_array, shares: Floats) -> sparse.csr_array:
    """Unit rows of max(0, log(P(context | name) / P(context))) * sqrt(n), where n is log(1 + count)."""
    share = shares[counts.indices]
    damped = np.log1p(counts.data) * (share > 0)
    lift = damped / np.maximum(per_cell(counts, row_sums(counts, damped)) * share, 1e-20)
    values = np.log(np.maximum(lift, 1)) * np.sqrt(damped)
    weighted = sparse.csr_array((values, counts.indices.copy(), counts.indptr.copy()), counts.shape)
    weighted.eliminate_zeros()
    return unit_rows(weighted)


def multiply(matrix: sparse.csr_array, dense: Floats) -> Floats:
    """`matrix @ dense` on every core."""
    threads = min(os.cpu_count() or 1, 1 + matrix.nnz * dense.shape[1] // 20_000_000)
    if threads == 1:
        return matrix @ dense
    bounds = [0, *np.searchsorted(matrix.indptr, np.linspace(0, matrix.nnz, threads + 1)[1:-1]), matrix.shape[0]]
    with ThreadPoolExecutor(threads) as pool:
        return np.vstack(list(pool.map(lambda start, end: matrix[start:end] @ dense, bounds[:-1], bounds[1:])))


def principal_axes(sample: sparse.csr_array, dimensions: int, most_columns: int) -> tuple[Ints, Floats]:
    """The commonest columns, and a map from them onto the main singular directions, each scaled by 1 / sqrt(its value).

    This is the randomised SVD of Halko, Martinsson and Tropp. Small Gram matrices stand in for the QR and LU steps
    of scikit-learn's, which take most of its time.
    """
    names = np.bincount(sample.indices, minlength=sample.shape[1])
    columns = np.sort(np.argsort(-names, kind="stable")[: min(most_columns, int((names >= 2).sum()))])
    sample = sample[:, columns]
    transposed = sample.T.tocsr()
    basis = np.random.default_rng(0).standard_normal((sample.shape[0], dimensions + _OVERSAMPLING), np.float32)
    for _ in range(2):
        basis = _whitened(multiply(sample, multiply(transposed, basis)), 0.5, basis.shape[1])
    return columns, _whitened(multiply(transposed, basis), 0.75, dimensions)


def _whitened(vectors: Floats, power: float, most: int) -> Floats:
    values, axes = np.linalg.eigh((vectors.T @ vectors).astype(np.float64))
    kept = np.flatnonzero(values > 1e-6 * values.max(initial=0))[::-1][:most]
    return vectors @ (axes[:, kept] * values[kept] ** -power).astype(np.float32)
