"""Support vector machines over mentions."""

import warnings

import numpy as np
from scipy import sparse
from sklearn.exceptions import ConvergenceWarning
from sklearn.svm import LinearSVC

from kgexpand.corpus.counting import buckets, cells
from kgexpand.text.arrays import Flags, Floats, spread

PAIR_BITS = 22
_ROWS_AT_ONCE = 2000


def decision_values(
    features: sparse.csr_array, known: Flags, is_term: Flags, cost: float, weights: Floats | None = None
) -> Floats:
    """Train a linear SVM on the known rows, and give every row's signed distance."""
    rows = features[known]
    # The solver's time goes with the number of columns, and most are empty in these rows.
    used = np.zeros(features.shape[1], bool)
    used[rows.indices] = True
    columns = np.cumsum(used, dtype=np.int32)[rows.indices] - 1
    training = sparse.csr_array((rows.data, columns, rows.indptr.astype(np.int32)))
    svm = LinearSVC(loss="hinge", C=cost, tol=0.1, random_state=0)  # LIBLINEAR's own tolerance for this solver
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
        svm.fit(training, is_term[known], sample_weight=weights)
    coefficients = np.zeros(len(used), np.float32)
    coefficients[used] = svm.coef_[0]
    return features @ coefficients + svm.intercept_[0]


def quadratic(features: sparse.csr_array) -> sparse.csr_array:
    """Rows whose dot products are the polynomial kernel (x·y + 1)², but for the rare collisions of hashed columns.

    Writing the pairs out lets the linear solver train in a fraction of the time that a kernel machine takes.
    """
    features = sparse.hstack([features, np.ones((features.shape[0], 1), np.float32)], format="csr")
    blocks = []
    for start in range(0, features.shape[0], _ROWS_AT_ONCE):
        block = features[start : start + _ROWS_AT_ONCE]
        block.sort_indices()
        sizes = np.diff(block.indptr).astype(np.int64)
        left, right = spread(np.arange(block.nnz), np.repeat(block.indptr[1:], sizes))
        values = block.data[left] * block.data[right] * np.where(left == right, 1, 2**0.5).astype(np.float32)
        columns = buckets(cells((block.indices[left], block.indices[right])), PAIR_BITS)
        bounds = np.append([0], np.cumsum(sizes * (sizes + 1) // 2)).astype(np.int32)
        blocks.append(sparse.csr_array((values, columns, bounds), (len(sizes), 2**PAIR_BITS)))
    return sparse.vstack(blocks, format="csr")
