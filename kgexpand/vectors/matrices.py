"""Row operations on dense and sparse matrices.

scikit-learn has `normalize`, but importing it takes longer than all its uses here together.
"""

import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from scipy import sparse

from kgexpand.text.arrays import Floats

type Matrix = sparse.csr_array | Floats

_SHORTEST = 1e-9  # a row of zeros stays so
_PRODUCTS_PER_THREAD = 20_000_000


def unit_rows(matrix: Matrix) -> Matrix:
    """Each row scaled to length 1, so that dot products are cosines."""
    if isinstance(matrix, np.ndarray):
        lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
        return matrix / np.maximum(lengths, _SHORTEST)[:, None]
    lengths = np.sqrt(row_sums(matrix, matrix.data**2))
    return with_values(matrix, matrix.data / per_cell(matrix, np.maximum(lengths, _SHORTEST)))


def centred(points: Floats) -> Floats:
    """Unit rows of the points less their mean, so that what they all share does not count as likeness."""
    return unit_rows(points - points.mean(axis=0))


def with_values(matrix: sparse.csr_array, values: Floats) -> sparse.csr_array:
    """The same cells with other values. The two matrices share their indices."""
    return sparse.csr_array((values, matrix.indices, matrix.indptr), matrix.shape)


def row_sums(matrix: sparse.csr_array, values: Floats) -> Floats:
    """Per row, the sum of `values`, which has one for each stored cell."""
    return with_values(matrix, values) @ np.ones(matrix.shape[1], np.float32)


def per_cell(matrix: sparse.csr_array, row_values: Floats) -> Floats:
    """For each stored cell, the value of its row."""
    return np.repeat(row_values, np.diff(matrix.indptr))


def multiply(matrix: sparse.csr_array, dense: Floats) -> Floats:
    """`matrix @ dense` on every core."""
    threads = min(os.cpu_count() or 1, 1 + matrix.nnz * dense.shape[1] // _PRODUCTS_PER_THREAD)
    if threads == 1:
        return matrix @ dense
    even_cuts = np.linspace(0, matrix.nnz, threads + 1)[1:-1]
    bounds = [0, *np.searchsorted(matrix.indptr, even_cuts), matrix.shape[0]]
    with ThreadPoolExecutor(threads) as pool:
        blocks = pool.map(lambda start, end: matrix[start:end] @ dense, bounds[:-1], bounds[1:])
        return np.vstack(list(blocks))
