"""Solr's synonyms.txt, which Elasticsearch and OpenSearch read too."""

import re
from collections.abc import Iterable
from pathlib import Path

from kgexpand.export import ExportOptions
from kgexpand.export.names import ancestors, by_instance
from kgexpand.taxonomy.entries import MEMBERS, Taxonomy

EXTENSIONS = ("synonyms.txt",)  # a plain .txt does not say that synonyms are wanted
OPTIONS = ("broader",)
STATUSES = MEMBERS


def write(taxonomy: Taxonomy, path: Path, options: ExportOptions) -> int:
    above = ancestors(taxonomy) if options.broader else {}
    rules: list[str] = []

    def add(names: Iterable[str], categories: Iterable[str]) -> bool:
        same = _terms(names)
        wider = _terms(taxonomy.categories[key].name for key in categories)
        if same and set(wider) - set(same):
            rules.append(f"{', '.join(same)} => {', '.join(dict.fromkeys(same + wider))}")
        elif len(same) > 1:
            rules.append(", ".join(same))
        else:
            return False
        return True

    for key, name, aliases in taxonomy.categories.values():
        add((name, *aliases), above.get(key, ()))
    count = 0
    for (_, name, aliases), entries in by_instance(taxonomy).items():
        homes = [entry.category_key for entry in entries if options.broader]
        if add((name, *aliases), (key for home in homes for key in (home, *above[home]))):
            count += len(entries)
    use = (
        "Names lead to their categories: apply these when indexing." if options.broader else "Names and their aliases."
    )
    path.write_text("\n".join([f"# {use}", *dict.fromkeys(rules), ""]), encoding="utf-8", newline="\n")
    return count


def _terms(names: Iterable[str]) -> list[str]:
    """Escaped names. One without a letter or digit is left out: Lucene refuses a file in which a term has no token."""
    tidy = (" ".join(name.split()) for name in names if re.search(r"[^\W_]", name))
    return list(dict.fromkeys(re.sub(r"[\\,]|=(?=>)|^#", r"\\\g<0>", name) for name in tidy))
