"""How one state of the taxonomy differs from an earlier one."""

from typing import Literal, NamedTuple

from kgexpand.model import Concept
from kgexpand.taxonomy.entries import Entry, Taxonomy


class Difference(NamedTuple):
    change: Literal["added", "confirmed", "rejected", "removed", "renamed", "moved"]
    category: Concept
    parents: tuple[Concept, ...]
    entry: Entry | None = None  # None: the change is to the category. A removed entry is as it was.


def differences(before: Taxonomy, now: Taxonomy) -> list[Difference]:
    """Changes to categories, then to memberships. Proposals and scores, which every run stirs, do not count."""

    def difference(change: str, taxonomy: Taxonomy, key: str, entry: Entry | None = None) -> Difference:
        parents = tuple(taxonomy.categories[parent] for parent in taxonomy.parents[key])
        return Difference._make((change, taxonomy.categories[key], parents, entry))

    found = []
    for key, category in now.categories.items():
        if key not in before.categories:
            found.append(difference("added", now, key))
            continue
        if category.name != before.categories[key].name:
            found.append(difference("renamed", now, key))
        if now.parents[key] != before.parents[key]:
            found.append(difference("moved", now, key))
    found += [difference("removed", before, key) for key in before.categories if key not in now.categories]

    earlier = {(entry.category_key, entry.instance_key): entry for entry in before.entries}
    for entry in now.entries:
        if entry.status == "proposed":
            continue
        old = earlier.pop((entry.category_key, entry.instance_key), None)
        if entry.status == "rejected":
            change = "" if old and old.status == "rejected" else "rejected"
        elif not old or not old.is_member:
            change = "added"
        else:
            change = "confirmed" if old.learned and not entry.learned else ""
        if change:
            found.append(difference(change, now, entry.category_key, entry))
    return found + [difference("removed", before, old.category_key, old) for old in earlier.values() if old.is_member]
