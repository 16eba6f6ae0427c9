"""The views of every name that do not depend on the seeds, and so are cached with the census."""

from dataclasses import dataclass

import numpy as np
import polars as pl
from scipy import sparse

from kgexpand.corpus.census import Census
from kgexpand.expand.default.weighting import (
    context_shares,
    multiply,
    per_cell,
    positive_pmi,
    principal_axes,
    row_sums,
    unit,
    unit_rows,
)
from kgexpand.text.arrays import Floats, Ints
from kgexpand.text.patterns import Kind
from kgexpand.text.variants import variant_key

DIMENSIONS = 160
_FITTED_NAMES = 25_000
_FITTED_COLUMNS = 80_000
_PROJECTED_AT_ONCE = 50_000
_COUNTED_PER_NAME = 600  # of a frequent name's contexts, those with less than one part in this many are noise

# The sparse views that each dense one is reduced from, with their weights.
_REDUCED = {
    "usage": {"patterns": 1.0, "listed": 0.5, "affixes": 0.4, "definitions": 0.4},
    "topic": {"words": 1.0, "documents": 0.7},
}


@dataclass
class Space:
    main: Ints  # per name, the row that stands for it and its variants: its plural, and so on
    shares: Floats  # of the contexts of every sparse view, end to end
    usage_columns: Ints
    usage_axes: Floats
    usage: Floats  # per name, how it is used; the last row is the centre
    topic_columns: Ints
    topic_axes: Floats
    topic: Floats


class Views:
    """Vectors of any names, those that were added to the census after the space was fitted included."""

    def __init__(self, census: Census, main: Ints, shares: Floats | None = None) -> None:
        self._census, self._fitted = census, len(main)
        self.main = np.concatenate([main, np.arange(len(main), len(census.names))])
        size = len(self.main)
        self.variants = sparse.csr_array(
            (np.ones(size, np.float32), (self.main.astype(np.int32), np.arange(size, dtype=np.int32))), (size, size)
        )
        listed = (census.listed + sparse.eye_array(size, dtype=np.float32, format="csr")) @ self.variants.T[
            :, : self._fitted
        ]
        self._counts = {
            "patterns": census.cooccurrence,
            "listed": listed.tocsr(),
            "affixes": census.affixes,
            "words": census.words,
            "documents": census.documents,
        }
        self.shares = (
            np.concatenate([context_shares(counts) for counts in self._counts.values()]) if shares is None else shares
        )
        widths = np.cumsum([counts.shape[1] for counts in self._counts.values()])
        self._shares = dict(zip(self._counts, np.split(self.shares.copy(), widths[:-1]), strict=True))
        defining = census.patterns["kind"].to_numpy() == Kind.DEFINITION
        self._shares["definitions"] = self._shares["patterns"] * defining
        self._shares["patterns"] *= ~defining

    def ignore_patterns(self, ignored: Ints) -> None:
        self._shares["patterns"][ignored] = self._shares["definitions"][ignored] = 0

    def weighted(self, rows: Ints) -> dict[str, sparse.csr_array]:
        """Each sparse view of some names, their variants' counts included."""
        merge = self.variants[rows]
        counts = {name: merge @ matrix for name, matrix in self._counts.items()}
        views = {"definitions": positive_pmi(counts["patterns"], self._shares["definitions"])}
        for name, matrix in counts.items():
            matrix.data *= matrix.data * _COUNTED_PER_NAME >= per_cell(
                matrix, np.minimum(row_sums(matrix, matrix.data) / 4, 3 * _COUNTED_PER_NAME)
            )
            matrix.eliminate_zeros()
            views[name] = positive_pmi(matrix, self._shares[name])
        return views

    def reduced(self, space: Space, rows: Ints) -> dict[str, Floats]:
        """Each dense view of some names."""
        added = np.flatnonzero(rows >= self._fitted)
        projected = _project(space, self.weighted(rows[added]))
        views = {}
        for name in _REDUCED:
            stored = getattr(space, name)
            vectors = stored[np.minimum(rows, self._fitted)].astype(np.float32)
            vectors[added] = projected[name]
            views[name] = unit(vectors - stored[-1] * vectors.any(axis=1, keepdims=True))
        return views


def fit_space(census: Census) -> Space:
    views = Views(census, _main_rows(census.names))
    mains = np.flatnonzero(views.main == np.arange(len(views.main)))
    fitted = np.sort(mains[np.argsort(-census.names["alone"].to_numpy()[mains], kind="stable")[:_FITTED_NAMES]])
    sample = views.weighted(fitted)
    fields = {}
    for name in _REDUCED:
        columns, axes = principal_axes(_joined(sample, name), DIMENSIONS, _FITTED_COLUMNS)
        vectors = np.zeros((len(views.main) + 1, axes.shape[1]), np.float16)
        fields |= {f"{name}_columns": columns, f"{name}_axes": axes, name: vectors}
    space = Space(views.main, views.shares, **fields)

    def store(rows: Ints, sparse_views: dict[str, sparse.csr_array]) -> None:
        for name, vectors in _project(space, sparse_views).items():
            getattr(space, name)[rows] = vectors

    store(fitted, sample)
    rest = np.setdiff1d(mains, fitted)
    for start in range(0, len(rest), _PROJECTED_AT_ONCE):
        store(rows := rest[start : start + _PROJECTED_AT_ONCE], views.weighted(rows))
    for vectors in (space.usage, space.topic):
        vectors[-1] = vectors[fitted].sum(axis=0, dtype=np.float32) / max(len(fitted), 1)
    return space


def _joined(views: dict[str, sparse.csr_array], name: str) -> sparse.csr_array:
    return unit_rows(
        sparse.hstack([np.float32(weight) * views[view] for view, weight in _REDUCED[name].items()], format="csr")
    )


def _project(space: Space, views: dict[str, sparse.csr_array]) -> dict[str, Floats]:
    return {
        name: unit(multiply(_joined(views, name)[:, getattr(space, f"{name}_columns")], getattr(space, f"{name}_axes")))
        for name in _REDUCED
    }


def _main_rows(names: pl.DataFrame) -> Ints:
    """Of each set of variants, the commonest; but a singular, unless it is far rarer than its plural."""
    # A lone proper name keeps its ending: Windows is not a window.
    inflects = (pl.col("proper") < 0.5) | (pl.col("length") > 1)
    key = variant_key(pl.col("text"), inflects)
    table = names.with_row_index("row").select(
        "row", "alone", key=key, proper=pl.col("proper") >= 0.5, plural=key != variant_key(pl.col("text"), False)
    )
    standing = pl.col("alone") / (1 + 3 * pl.col("plural"))
    return (
        table.select(pl.col("row").get(standing.arg_max()).over("key", "proper"))
        .to_series()
        .to_numpy()
        .astype(np.int64)
    )
