"""Reading the tree, one category, and the explanation of a name."""

from collections import Counter
from itertools import accumulate

from kgexpand.graph.database import Query
from kgexpand.graph.entries import read_evidence, read_signals, read_taxonomy
from kgexpand.graph.knowledge import read_categories
from kgexpand.graph.names import concept_of, find_categories, find_instances, similar_names, the_category
from kgexpand.model import Status
from kgexpand.taxonomy.entries import STATUSES, Evidence, tree_order
from kgexpand.taxonomy.views import Branch, CategoryView, Claim, Explained, Explanation, Place

EXAMPLES = 4
MOST_BRANCHES = 500  # unless a depth is asked for, the tree stops at the last level that fits


def read_tree(query: Query, depth: int | None) -> list[Branch]:
    hierarchy = read_categories(query)
    places = tree_order(hierarchy.categories, hierarchy.parents)
    if depth is None:
        widths = Counter(level for _, level in places)
        depth = max(1, sum(size <= MOST_BRANCHES for size in accumulate(widths[at] for at in sorted(widths))))
    shown = [(key, level) for key, level in places if level < depth]
    rows = query("read/summaries", keys=list({key for key, _ in shown}), examples=EXAMPLES)
    summaries = {row["key"]: (row["stated"], row["learned"], row["proposed"], tuple(row["examples"])) for row in rows}
    children = Counter(parent for above in hierarchy.parents.values() for parent in above)
    return [
        Branch(
            hierarchy.categories[key].name,
            key,
            level,
            hierarchy.parents[key],
            *summaries[key],
            children[key] if level == depth - 1 else 0,
        )
        for key, level in shown
    ]


def read_category(query: Query, name: str) -> CategoryView:
    key, name, aliases = the_category(query, name)
    taxonomy = read_taxonomy(query, [key])
    parents = [taxonomy.categories[parent] for parent in taxonomy.parents[key]]
    children = list(map(concept_of, query("read/children", key=key)))
    return CategoryView(name, key, aliases, parents, children, read_signals(query, [key])[key], taxonomy.entries)


def explain(query: Query, name: str) -> Explanation:
    found = []
    for row in find_instances(query, name):
        key, own_name, aliases = concept_of(row)
        places = _places(query, instance=key)
        *evidence, general = read_evidence(query, [*((key, place.category_key) for place in places), (key, None)])
        places = [place._replace(evidence=each) for place, each in zip(places, evidence, strict=True)]
        member = any(place.status in ("seed", "accepted") for place in places)
        if places or general != Evidence():
            general = Evidence() if places else general
            found.append(Explained("instance", own_name, key, aliases, member, row["frequency"], places, general, []))
    for key, own_name, aliases in find_categories(query, name, hidden=True):
        signals = read_signals(query, [key])  # has no row for a category that is not in force
        places = _places(query, category=key)
        if signals or places:
            patterns = signals.get(key, [])
            found.append(
                Explained("category", own_name, key, aliases, bool(signals), None, places, Evidence(), patterns)
            )
    found.sort(key=lambda each: not each.in_taxonomy)
    return Explanation(name, found, [] if found else similar_names(query, name, "categories", "instances"))


def _places(query: Query, instance: str | None = None, category: str | None = None) -> list[Place]:
    claims: dict[str, list[Claim]] = {}
    for row in query("read/claims", instance=instance, category=category):
        claims.setdefault(row["category_key"], []).append(Claim(**row))
    places = [Place(each[0].category, key, _status(each), each, Evidence()) for key, each in claims.items()]
    return sorted(places, key=lambda place: (*STATUSES, None).index(place.status))


def _status(claims: list[Claim]) -> Status | None:
    for claim in claims:
        if claim.standing in ("in force", "held back"):
            return "proposed" if claim.standing == "held back" else claim.status
    return None
