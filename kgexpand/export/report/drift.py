"""How far what was learned has strayed from the seeds, whichever method learned it."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from kgexpand.corpus.census import Census
from kgexpand.model import tidy
from kgexpand.taxonomy.entries import Entry


def likeness_to_seeds(census: Census, entries: Sequence[Entry]) -> dict[tuple[str, str], float]:
    """For entries that the text has, by the keys of category and instance: 1 is as like the seeds as they are.

    The raw figure is the mean, over a name's patterns p, of log(1 + P(p | the category's other stated members) / P(p)).
    Being a mean over uses, it does not favour frequent names. It is divided by its mean among the stated members,
    so a category needs two of those that share a pattern.
    """
    grown = {entry.category_key for entry in entries if entry.learned}
    numbers = {key: number for number, key in enumerate(sorted(grown))}
    entries = [entry for entry in entries if entry.category_key in grown]
    if not entries:
        return {}
    rows = census.rows_of([tidy(entry.instance) for entry in entries])
    totals = census.cooccurrence.sum(axis=1)
    found = np.flatnonzero((rows >= 0) & (totals[rows] > 0))
    entries, rows = [entries[at] for at in found], rows[found]
    category = np.array([numbers[entry.category_key] for entry in entries], np.int64)
    stated = np.array([entry.is_member and not entry.learned for entry in entries], np.float64)
    if not stated.any():
        return {}

    shares = (sparse.diags_array(1 / totals[rows]) @ census.cooccurrence[rows]).tocsr()
    seeds = sparse.csr_array((stated, (category, np.arange(len(rows)))), shape=(len(numbers), len(rows)))
    profiles = seeds @ shares
    profiles.sort_indices()
    uses = shares.tocoo()
    sizes = seeds.sum(axis=1)
    others = np.maximum(profiles[category[uses.row], uses.col] - stated[uses.row] * uses.data, 0)
    among_seeds = others / np.maximum(sizes[category] - stated, 1)[uses.row]
    overall = census.cooccurrence.sum(axis=0) / totals.sum()
    raw = np.bincount(uses.row, uses.data * np.log1p(among_seeds / overall[uses.col]), len(rows))
    usual = (seeds @ raw / np.maximum(sizes, 1))[category]
    return {
        (entry.category_key, entry.instance_key): float(own / baseline)
        for entry, own, baseline in zip(entries, raw, usual, strict=True)
        if baseline > 1e-6
    }
