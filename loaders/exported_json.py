"""What `kgexpand export FILE.json` wrote."""

import json
import re
from pathlib import Path
from typing import get_args

from kgexpand.errors import InputError
from kgexpand.model import Concept, Link, Status

_MARK = re.compile(r'"format"\s*:\s*"kgexpand"')


def is_export(text: str) -> bool:
    return bool(_MARK.search(text))


def read_export(text: str, path: Path) -> list[Link]:
    try:
        whole = json.loads(text)
        if whole["version"] != 1:
            raise InputError(f"{path}: has version {whole['version']}, and this kgexpand reads 1. Upgrade kgexpand.")
        categories = {each["key"]: _concept(each["key"], each["name"], each["aliases"]) for each in whole["categories"]}
        links = [
            Link(categories[each["key"]], None if parent is None else categories[parent], "subcategory")
            for each in whole["categories"]
            for parent in each["parents"] or [None]
        ]
        for each in whole["entries"]:
            if each["status"] not in get_args(Status):
                raise ValueError(f"the status {each['status']!r}")
            instance = _concept(each["instance_key"], each["instance"], each["aliases"])
            links.append(
                Link(instance, categories[each["category_key"]], "instance", each["status"], float(each["score"]))
            )
    except (ValueError, KeyError, TypeError, RecursionError) as error:
        raise InputError(f"{path}: cut short, or not as kgexpand wrote it ({error}). Export it again.") from None
    return links


def _concept(key: str, name: str, aliases: list[str]) -> Concept:
    if not isinstance(aliases, list) or not all(isinstance(text, str) for text in (key, name, *aliases)):
        raise TypeError(f"the names of {key!r}")
    return Concept(key, name, tuple(aliases))
