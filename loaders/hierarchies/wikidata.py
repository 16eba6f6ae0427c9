"""Wikidata's JSON dump: instance of (P31), subclass of (P279), labels and aliases."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import orjson

from kgexpand.errors import InputError

from .dumps import Advance, cut_short, filled_lines
from .labels import ALIAS, label_ranks
from .store import Store

ENTITY = "http://www.wikidata.org/entity/"
# Their instances are pages of Wikimedia's projects: categories, disambiguation pages, lists and templates.
WIKIMEDIA_PAGES = tuple(ENTITY + item for item in ("Q4167836", "Q4167410", "Q13406463", "Q11266439"))


def store_entities(path: Path, store: Store, advance: Advance, language: str | None) -> None:
    ranks = label_ranks(language)
    is_array, last = False, b""
    for number, line in filled_lines(path, advance):
        last = line
        is_array = is_array or line == b"["
        if line in (b"[", b"]"):
            continue
        try:
            record = orjson.loads(line.removesuffix(b","))
            # Special:EntityData wraps its entities in an object.
            entities = record["entities"].values() if "entities" in record else [record]
            for entity in entities:
                _store_entity(entity, store, ranks)
        except ValueError, KeyError, TypeError, AttributeError:
            raise InputError(
                f"{path}, line {number}: not a whole Wikidata entity, so the file is cut short or damaged. "
                "Give a dump with one entity on each line."
            ) from None
    if is_array and last != b"]":
        raise cut_short(path, "it has no closing ]")


def _store_entity(entity: dict[str, Any], store: Store, ranks: dict[str, int]) -> None:
    store.read["entities"] += 1
    if entity.get("type", "item") != "item":
        return
    key = ENTITY + entity["id"].upper()
    # An empty map is sometimes written as a list.
    claims, labels, aliases = (entity.get(field) or {} for field in ("claims", "labels", "aliases"))
    for table, relation in (("member", "P31"), ("subcategory", "P279")):
        for parent in _targets(claims.get(relation, ())):
            store.add(table, key, parent, 1)
    for code, rank in ranks.items():
        if code in labels:
            store.add_label(key, rank, labels[code]["value"])
        for alias in aliases.get(code, ()):
            store.add_label(key, ALIAS + rank, alias["value"])


def _targets(statements: list[dict[str, Any]]) -> Iterator[str]:
    """The values of the statements of best rank."""
    best = "preferred" if any(statement.get("rank") == "preferred" for statement in statements) else "normal"
    for statement in statements:
        if statement.get("rank", "normal") == best and (value := statement["mainsnak"].get("datavalue")):
            yield ENTITY + (value["value"].get("id") or f"Q{value['value']['numeric-id']}")
