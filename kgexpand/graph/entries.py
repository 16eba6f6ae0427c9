"""Reading entries and their evidence."""

from collections.abc import Collection, Sequence
from itertools import batched

from kgexpand.graph.database import Query, Row
from kgexpand.graph.knowledge import read_categories
from kgexpand.model import Rival, Status
from kgexpand.taxonomy.entries import STATUSES, Entry, Evidence, PatternCount, Quotation, Signal, Taxonomy, tree_order

PATTERNS = 8
SENTENCES = 5
_PAIRS_AT_ONCE = 5_000  # so that a large report does not fill the server's heap


def read_taxonomy(
    query: Query, keys: Collection[str] | None = None, statuses: Collection[Status] = STATUSES
) -> Taxonomy:
    """Everything, or the categories `keys` with their entries and the categories above them without."""
    hierarchy = read_categories(query, keys)
    categories = {key: hierarchy.categories[key] for key, _ in tree_order(hierarchy.categories, hierarchy.parents)}
    rows = query("read/entries", keys=list(categories if keys is None else keys), statuses=list(statuses))
    found = {row["category"]: row["entries"] for row in rows}
    entries = []
    for category_key, category, _ in categories.values():
        own = [
            Entry(category, name, status, score, frequency, tuple(aliases or ()), kind, step, run, category_key, key)
            for key, name, aliases, frequency, status, score, kind, step, run in found.get(category_key, ())
        ]
        entries += sorted(own, key=_rank)
    return Taxonomy(categories, hierarchy.parents, entries)


def _rank(entry: Entry) -> tuple[int, float, int, str]:
    return STATUSES.index(entry.status), -entry.score, -(entry.frequency or 0), entry.instance_key


def read_evidence(query: Query, pairs: Sequence[tuple[str, str | None]]) -> list[Evidence]:
    """The evidence for each (instance key, category key). With no category, that of the instance as such."""
    found = {}
    for batch in batched(map(list, pairs), _PAIRS_AT_ONCE, strict=False):
        for row in query("read/evidence", pairs=batch, patterns=PATTERNS, sentences=SENTENCES):
            found[tuple(row["pair"])] = _evidence(row)
    return [found.get(pair, Evidence()) for pair in pairs]


def _evidence(row: Row) -> Evidence:
    return Evidence(
        reason=row["reason"] or "",
        patterns=tuple(PatternCount(*pattern) for pattern in row["patterns"]),
        sentences=tuple(Quotation(*sentence) for sentence in row["sentences"]),
        rivals=tuple(map(Rival, row["rivals"] or (), row["rival_scores"] or (), strict=True)),
    )


def with_evidence(query: Query, entries: Sequence[Entry]) -> list[Entry]:
    evidence = read_evidence(query, [(entry.instance_key, entry.category_key) for entry in entries])
    return [entry._replace(evidence=each) for entry, each in zip(entries, evidence, strict=True)]


def read_signals(query: Query, keys: Collection[str], limit: int = 20) -> dict[str, list[Signal]]:
    """Each category's best patterns."""
    rows = query("read/signals", keys=list(keys), limit=limit)
    return {row["category"]: list(map(Signal._make, row["signals"])) for row in rows}
