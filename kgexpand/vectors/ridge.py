"""Kernel ridge regression that scores its own training rows as if each had been left out.

scikit-learn's `KernelRidge` gives no such scores, and needs the kernel between all names and the training rows.
"""

from collections.abc import Mapping
from functools import reduce
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.linalg import lapack

from kgexpand.text.arrays import Floats, Ints
from kgexpand.vectors.matrices import Matrix, multiply, row_sums

_TARGETS_AT_ONCE = 64
# A sparse column that this share of the names have is quicker to treat as dense.
_DENSE_SHARE = 0.03


class Ridge:
    """The kernel is a weighted sum of the views' inner products.

    With K the kernel of the training rows, each with 1 / weight added to its diagonal, the coefficients are
    A = K⁻¹Y. Training row i, left out, would score Y[i] - A[i] / K⁻¹[i, i] (Rifkin and Lippert, 2007). So a name
    cannot vouch for itself as a member, and does not suffer for having been drawn as a negative.
    """

    def __init__(self, views: Mapping[str, Matrix], weights: Mapping[str, float]) -> None:
        used = [(np.float32(weight), views[name]) for name, weight in weights.items() if weight and name in views]
        joined = sparse.hstack([np.sqrt(weight) * view for weight, view in used if sparse.issparse(view)], format="csr")
        names = np.bincount(joined.indices, minlength=joined.shape[1])
        common = names >= max(_DENSE_SHARE * joined.shape[0], 50)
        self._own = row_sums(joined, joined.data**2 * (names < 2)[joined.indices])
        self._sparse = joined[:, np.flatnonzero((names >= 2) & ~common)]
        self._dense = [(weight, view) for weight, view in used if not sparse.issparse(view)]
        self._dense.append((np.float32(1), joined[:, np.flatnonzero(common)].toarray()))

    def kernel(self, rows: Ints) -> Floats:
        """The inner products of some distinct names."""
        thin = self._sparse[rows]
        full = np.hstack([np.sqrt(weight) * view[rows] for weight, view in self._dense])
        kernel = (thin @ thin.T).toarray()
        kernel += full @ full.T
        kernel[np.diag_indices_from(kernel)] += self._own[rows]
        return kernel

    def between(self, rows: Ints, others: Ints) -> Floats:
        """The inner products of some names with different ones."""
        dense = sum(weight * view[rows] @ view[others].T for weight, view in self._dense)
        return dense + (self._sparse[rows] @ self._sparse[others].T).toarray()

    def fit(self, rows: Ints, targets: Floats, weights: Floats) -> Model:
        """Train on distinct `rows`, in ascending order."""
        kernel = self.kernel(rows)
        kernel[np.diag_indices_from(kernel)] += 1 / weights
        factor, _ = lapack.spotrf(kernel.T, lower=True, overwrite_a=True)
        coefficients, _ = lapack.spotrs(factor, targets, lower=True)
        inverse_factor, _ = lapack.strtri(factor, lower=True, overwrite_c=True)
        left_out = targets - coefficients / np.einsum("ij,ij->j", inverse_factor, inverse_factor)[:, None]
        return Model(self, rows, coefficients, left_out)

    def spread(self, rows: Ints, coefficients: Floats) -> Floats:
        """For every name, its inner products with `rows`, summed by each column of `coefficients`."""
        scores = reduce(np.add, (view @ (view[rows].T @ (weight * coefficients)) for weight, view in self._dense))
        thin = self._sparse[rows].T.tocsr()
        for start in range(0, coefficients.shape[1], _TARGETS_AT_ONCE):
            some = slice(start, start + _TARGETS_AT_ONCE)
            scores[:, some] += multiply(self._sparse, thin @ np.ascontiguousarray(coefficients[:, some]))
        return scores


class Model(NamedTuple):
    ridge: Ridge
    rows: Ints
    coefficients: Floats
    left_out: Floats  # the scores of `rows`

    def scores(self, targets: slice = slice(None)) -> Floats:
        """The scores of every name."""
        scores = self.ridge.spread(self.rows, self.coefficients[:, targets])
        scores[self.rows] = self.left_out[:, targets]
        return scores

    def scores_of(self, rows: Ints) -> Floats:
        """The scores of some names, quickly if they are few."""
        place = np.minimum(np.searchsorted(self.rows, rows), len(self.rows) - 1)
        scores = self.left_out[place]
        if len(unseen := np.flatnonzero(self.rows[place] != rows)):
            scores[unseen] = self.ridge.between(rows[unseen], self.rows) @ self.coefficients
        return scores
