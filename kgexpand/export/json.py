"""Everything, as one JSON object: `categories` in the order of the tree, and `entries`."""

from pathlib import Path

from kgexpand.export import ExportOptions
from kgexpand.taxonomy import entries
from kgexpand.taxonomy.entries import Taxonomy

EXTENSIONS = (".json",)
OPTIONS = ("evidence",)
STATUSES = entries.STATUSES


def write(taxonomy: Taxonomy, path: Path, options: ExportOptions) -> int:
    import orjson

    categories = [each._asdict() | {"parents": taxonomy.parents[key]} for key, each in taxonomy.categories.items()]
    whole = {"format": "kgexpand", "version": 1, "categories": categories, "entries": taxonomy.entries}
    style = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
    path.write_bytes(orjson.dumps(whole, lambda record: record._asdict(), style))
    return len(taxonomy.entries)
