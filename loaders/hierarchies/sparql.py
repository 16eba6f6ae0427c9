"""The results of a SPARQL query, such as Wikidata's query service gives, as JSON, XML, TSV or CSV."""

import csv
import io
import re
from pathlib import Path

import orjson
from pyoxigraph import BlankNode, QueryResultsFormat, QuerySolutions, parse_query_results

from kgexpand.errors import InputError
from kgexpand.model import key_of

from ..streams import library_errors, read_text
from .labels import ALIAS
from .store import Store

ITEMS = ("item", "entity", "instance")
CLASSES = ("class", "type", "instanceof", "category")
SUBCLASSES = ("subclass", "child", "hyponym")
SUPERCLASSES = ("superclass", "subclassof", "parent", "hypernym")
_URI = re.compile(r"https?://\S+")


def store_results(path: Path, store: Store, category: str | None) -> None:
    """Link the columns by their variables' names. A lone column of items fills `category`."""
    with library_errors(str(path), "cut short, or not SPARQL results", "Download them again."):
        rows = [{name.lower(): value for name, value in row.items() if value} for row in _rows(read_text(path))]
    store.read["result rows"] += len(rows)
    names = dict.fromkeys(name for row in rows for name in row)
    item, kind, sub, top = (
        next((name for name in group if name in names), None) for group in (ITEMS, CLASSES, SUBCLASSES, SUPERCLASSES)
    )
    if not item and not sub and not top:
        # People call the item after what it is: ?film ?filmLabel.
        item = next(
            (name for name in names if name != kind and name.removesuffix("label") not in names.keys() - {name}), None
        )
        store.notes += [f"{path.name} has no ?item, so ?{item} was read as the instances."] if item else []
    pairs = [("member", item, sub or kind), ("subcategory", sub, kind), ("subcategory", kind or sub or item, top)]
    links = [(table, child, parent) for table, child, parent in pairs if child and parent]
    if not links and item and category:
        links = [("member", item, "--root")]
        rows = [row | {"--root": category} for row in rows]
    if not links:
        raise InputError(
            f"{path}: its variables ({', '.join(names) or 'none'}) do not say what is under what. Select ?item with "
            "?class, or ?class with ?superclass; or select only ?item, and name their category with --root."
        )
    for row in rows:
        for table, child, parent in links:
            if child in row and parent in row:
                store.add(table, _store_names(row, child, store), _store_names(row, parent, store), 1)


def _store_names(row: dict[str, str], variable: str, store: Store) -> str:
    value = row[variable]
    key = value if _URI.fullmatch(value) else key_of(value)
    label = row.get(f"{variable}label", "" if _URI.fullmatch(value) else value)
    # The label service gives an item's id where it has no label.
    store.add_label(key, 0, "" if value.endswith(f"/{label}") else label)
    for alias in row.get(f"{variable}altlabel", "").split(", "):
        store.add_label(key, ALIAS, alias)
    return key


def _rows(text: str) -> list[dict[str, str]]:
    text = text.lstrip()
    if text.startswith("["):  # the query service's "JSON file"
        return [{name: str(value) for name, value in row.items()} for row in orjson.loads(text)]
    forms = {"{": QueryResultsFormat.JSON, "<": QueryResultsFormat.XML, "?": QueryResultsFormat.TSV}
    if form := forms.get(text[:1]):
        solutions = parse_query_results(text, form)
        if not isinstance(solutions, QuerySolutions):
            return []
        names = [variable.value for variable in solutions.variables]
        return [
            {
                name: term.value
                for name, term in zip(names, row, strict=True)
                if term and not isinstance(term, BlankNode)
            }
            for row in solutions
        ]
    tabbed = "\t" in text.partition("\n")[0]
    reader = csv.DictReader(io.StringIO(text), dialect="excel-tab" if tabbed else "excel", restkey="", strict=True)
    return [{name: value for name, value in row.items() if name} for row in reader]
