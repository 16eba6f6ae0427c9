"""The part of a taxonomy to add to one that somebody already has."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from kgexpand.taxonomy.changes import Difference
from kgexpand.taxonomy.entries import Taxonomy


class Addition(NamedTuple):
    """A link from `key` up to `category`; or a category itself, whose key is in both."""

    kind: Literal["instance", "subcategory", "category"]
    key: str
    category: str


def additions_among(changes: Iterable[Difference]) -> Iterator[Addition]:
    for change, category, parents, entry in changes:
        if entry and change == "added":
            yield Addition("instance", entry.instance_key, category.key)
        elif change in ("added", "moved"):
            yield Addition("category", category.key, category.key)
            yield from (Addition("subcategory", category.key, parent.key) for parent in parents)


def narrowed(taxonomy: Taxonomy, additions: set[Addition]) -> Taxonomy:
    """Only these links and categories, with the categories that the links touch."""
    entries = [each for each in taxonomy.entries if ("instance", each.instance_key, each.category_key) in additions]
    parents = {
        key: tuple(parent for parent in above if ("subcategory", key, parent) in additions)
        for key, above in taxonomy.parents.items()
    }
    touched = {entry.category_key for entry in entries}.union(*parents.values())
    kept = [key for key in taxonomy.categories if key in touched or parents[key] or ("category", key, key) in additions]
    return Taxonomy({key: taxonomy.categories[key] for key in kept}, {key: parents[key] for key in kept}, entries)
