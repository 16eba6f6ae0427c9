"""Patterns for spaCy's EntityRuler. They are phrases, so the pipeline that loads them splits them its own way."""

import json
from pathlib import Path

from kgexpand.export import ExportOptions
from kgexpand.export.names import spellings
from kgexpand.taxonomy.entries import MEMBERS, Entry, Taxonomy

EXTENSIONS = (".jsonl",)
OPTIONS = ()
STATUSES = MEMBERS


def write(taxonomy: Taxonomy, path: Path, options: ExportOptions) -> int:
    # An entity has one label, and of two patterns for the same words spaCy would pick either.
    owners: dict[str, Entry] = {}
    for text, entry in spellings(taxonomy):
        owners.setdefault(text, entry)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        for text, entry in sorted(owners.items(), key=lambda each: (each[1].category, each[0])):
            pattern = {"label": entry.category, "pattern": text, "id": entry.instance_key}
            # The ruler keeps the label and the id in one string, with || between them.
            if "||" in f"|{entry.instance_key}":
                pattern["id"] = entry.instance_key.replace("|", "%7C")
            file.write(json.dumps(pattern, ensure_ascii=False) + "\n")
    return len({(entry.category_key, entry.instance_key) for entry in owners.values()})
