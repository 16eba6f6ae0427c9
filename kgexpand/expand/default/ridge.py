"""Kernel ridge regression that scores its own training rows as if each had been left out."""

from collections.abc import Mapping

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from kgexpand.expand.default.weighting import multiply, row_sums
from kgexpand.text.arrays import Floats, Ints

View = sparse.csr_array | Floats

_TARGETS_AT_ONCE = 64
# A sparse column that this share of the names have is quicker to treat as dense.
_DENSE_SHARE = 0.03


class Ridge:
    """The kernel is a weighted sum of the views' inner products.

    With K the kernel of the training rows, each with 1 / weight added to its diagonal, the coefficients are
    A = K⁻¹Y. Training row i, left out, would score Y[i] - A[i] / K⁻¹[i, i] (Rifkin and Lippert, 2007). So a name
    cannot vouch for itself as a member, and does not suffer for having been drawn as a negative.
    """

    def __init__(self, views: Mapping[str, View], weights: Mapping[str, float]) -> None:
        scaled = [np.float32(weight**0.5) * views[name] for name, weight in weights.items() if weight and name in views]
        joined = sparse.hstack([view for view in scaled if sparse.issparse(view)], format="csr")
        names = np.bincount(joined.indices, minlength=joined.shape[1])
        common = names >= max(_DENSE_SHARE * joined.shape[0], 50)
        self._own = row_sums(joined, joined.data**2 * (names < 2)[joined.indices])
        self._sparse = joined[:, np.flatnonzero((names >= 2) & ~common)]
        self._dense = np.hstack(
            [joined[:, np.flatnonzero(common)].toarray(), *(view for view in scaled if not sparse.issparse(view))]
        )

    def fit_predict(self, rows: Ints, targets: Floats, weights: Floats) -> Floats:
        """Scores of every name, after training on distinct `rows`."""
        thin, full = self._sparse[rows], self._dense[rows]
        kernel = (thin @ thin.T).toarray()
        kernel += full @ full.T
        kernel[np.diag_indices_from(kernel)] += 1 / weights + self._own[rows]
        factor, _ = lapack.spotrf(kernel.T, lower=True, overwrite_a=True)
        coefficients, _ = lapack.spotrs(factor, targets, lower=True)
        scores = self._dense @ (full.T @ coefficients)
        for start in range(0, targets.shape[1], _TARGETS_AT_ONCE):
            some = slice(start, start + _TARGETS_AT_ONCE)
            scores[:, some] += multiply(self._sparse, thin.T @ np.ascontiguousarray(coefficients[:, some]))
        inverse_factor, _ = lapack.strtri(factor, lower=True, overwrite_c=True)
        scores[rows] = targets - coefficients / np.einsum("ij,ij->j", inverse_factor, inverse_factor)[:, None]
        return scores
