"""How many of the categories that are left out of the seeds `discover` recovers within its first 50 proposals.

    python benchmarks/discover.py ../shared/benchmarks/expansion/kyoto-ja [--workspace FOLDER]

The categories are dealt into thirds, and each third is left out in turn. A category is recovered if 7 of a proposal's
first 10 members are in its gold list. With --workspace, the index is kept for next time.
"""

import argparse
import csv
import tempfile
import time
from collections import Counter, defaultdict
from pathlib import Path

from kgexpand import Concept, Link, Proposal, Workspace
from kgexpand.model import key_of


def read(path: Path) -> list[dict[str, str]]:
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def recovered(proposals: list[Proposal], gold: dict[str, set[str]]) -> dict[str, Proposal]:
    """The first proposal that recovers each category."""
    found: dict[str, Proposal] = {}
    for proposal in proposals:
        right = Counter(category for name in proposal.members[:10] for category in gold[key_of(name)])
        found |= {category: proposal for category, count in right.items() if count >= 7 and category not in found}
    return found


def measure(workspace: Workspace, benchmark: Path) -> None:
    seeds, gold = read(benchmark / "seeds-5.tsv"), defaultdict(set)
    for row in read(benchmark / "gold.tsv"):
        gold[key_of(row["instance"])].add(row["category"])
    parents = {row["category"]: row["parent"] for row in seeds}
    workspace.ingest(benchmark / "corpus")
    for third in range(3):
        missing = list(parents)[third::3]
        kept = [row for row in seeds if row["category"] not in missing]
        links = {Link(Concept.named(row["instance"]), Concept.named(row["category"])) for row in kept}
        links |= {Link(Concept.named(row["category"]), Concept.named(row["parent"]), "subcategory") for row in kept}
        workspace.load_links(sorted(links), "seeds")
        start = time.perf_counter()
        found = recovered(workspace.discover(), gold)
        new = [category for category in missing if category in found]
        placeable = [category for category in new if any(row["parent"] == parents[category] for row in kept)]
        print(
            f"third {third + 1}: recovered {len(new)} of {len(missing)}; "
            f"right parent for {sum(found[each].parent == parents[each] for each in placeable)} of {len(placeable)}; "
            f"{len(found) - len(new)} known categories proposed again; {time.perf_counter() - start:.0f} s\n"
            f"  as: {', '.join(f'{each} = {found[each].name}' for each in new)}\n"
            f"  missed: {', '.join(each for each in missing if each not in found)}",
            flush=True,
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("benchmark", type=Path)
    parser.add_argument("--workspace", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, Workspace(options.workspace or folder) as workspace:
        try:
            measure(workspace, options.benchmark)
        finally:
            workspace.close()
            workspace.server.stop()


if __name__ == "__main__":
    main()
