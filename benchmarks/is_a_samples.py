"""The edges on which the is-a rules are scored, drawn from public samples that the project does not hold.

Edges are ordered by a hash of their two names, and each pool is cut into stretches of equal length. The held-out ones,
3 for English and 4 for Japanese, were labelled from the names alone, and no rule was written or changed with them or
their errors in view. Once that is no longer so, label a later stretch.
"""

import bz2
import csv
import gzip
import hashlib
import html
import json
import re
from pathlib import Path

SAMPLES = Path(__file__).resolve().parents[2] / "shared" / "formats" / "wikipedia"
TAG = re.compile(r"\[\[(?:Category|カテゴリ):([^|\]]+)", re.IGNORECASE)


def edge_id(child, parent):
    return hashlib.sha256(f"{child}\t{parent}".encode()).hexdigest()[:12]


def table(name, child, parent):
    with (SAMPLES / "categories" / name).open(encoding="utf-8", newline="") as file:
        dialect = {"delimiter": "\t", "quoting": csv.QUOTE_NONE} if name.endswith(".tsv") else {}
        return {
            (row[child].replace("_", " "), row[parent].replace("_", " ")) for row in csv.DictReader(file, **dialect)
        }


def tags(pages):
    return {(title, name.strip()) for title, text in pages if ":" not in title for name in TAG.findall(text)}


def dump(name):
    text = bz2.decompress((SAMPLES / "xml" / name).read_bytes()).decode()
    return tags((html.unescape(m[1]), m[2]) for m in re.finditer(r"<title>(.*?)</title>(.*?)</page>", text, re.DOTALL))


def countries():
    with gzip.open(SAMPLES / "wikitext" / "jawiki-country.json.gz") as file:
        return tags((page["title"], page["text"]) for page in map(json.loads, file))


# language, relation, edges per stretch, pool
POOLS = [
    ("en", "subcategory", 100, lambda: table("enwiki-chess-ebola-subcat.tsv", "child", "parent")),
    ("en", "subcategory", 100, lambda: table("WikiCSSH_category_links.csv", "child_cat", "parent_cat")),
    ("en", "instance", 50, lambda: table("enwiki-chess-ebola-members.tsv", "page", "category")),
    ("en", "instance", 50, lambda: dump("enwiki-2016-head.xml.bz2")),
    ("ja", "subcategory", 200, lambda: table("jwo-subclass.tsv", "child", "parent")),
    ("ja", "instance", 150, lambda: dump("jawiki-2022-head-unclosed.xml.bz2")),
    ("ja", "instance", 50, countries),
]


def edges(stretch):
    """(language, relation, child, parent) of stretch 0, 1, 2 and so on."""
    for language, relation, size, pool in POOLS:
        for child, parent in sorted(pool(), key=lambda edge: edge_id(*edge))[stretch * size : (stretch + 1) * size]:
            yield language, relation, child, parent
