"""How long expanding 1,000 categories takes, against 29.

    python benchmarks/wiki_expansion.py [CORPUS] [--method NAME] [--workspace FOLDER]

Each gold category of the corpus is cut into runs of names that end alike, which become its subcategories, and each of
those gets five seeds that are in the text. An untimed expansion first fills the caches and warms the server, so that
the ratio is not flattered by work that both runs share. CORPUS is a folder of ../shared/benchmarks/expansion.
"""

import argparse
import csv
import random
import tempfile
import time

from is_a_samples import SAMPLES

from kgexpand.model import Concept, Link
from kgexpand.workspace import Workspace

CORPORA = SAMPLES.parents[1] / "benchmarks" / "expansion"
SIZES, SEEDS = (29, 1000), 5


def taxonomy(corpus, size):
    """Links for `size` categories with seeds, shared out among the gold categories by how many names each has."""
    members = {}
    with (corpus / "gold.tsv").open(encoding="utf-8") as file:
        for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE):
            members.setdefault(row["category"], []).append(row["instance"])
    shares = dict.fromkeys(list(members)[:size], 1)
    while sum(shares.values()) < size:
        shares[max(shares, key=lambda category: len(members[category]) / (shares[category] + 1))] += 1
    chance = random.Random(0)
    for category, share in shares.items():
        names = sorted(members[category], key=lambda name: name[::-1])
        for number in range(share):
            part = names[number * len(names) // share : (number + 1) * len(names) // share]
            child = Concept.named(f"{category} {number + 1}")
            yield Link(child, Concept.named(category), "subcategory")
            yield from (Link(Concept.named(name), child) for name in chance.sample(part, min(SEEDS, len(part))))


def main(options, scratch):
    corpus = CORPORA / options.corpus
    with Workspace(options.workspace or scratch) as workspace:
        try:
            workspace.ingest(corpus / "corpus")
            times = []
            for size in (SIZES[0], *SIZES):
                workspace.load_links(taxonomy(corpus, size), "gold")
                wall, cpu = time.perf_counter(), time.process_time()
                run = workspace.expand(method=options.method)
                times.append(time.perf_counter() - wall)
                print(
                    f"{size:,} categories: {times[-1]:.1f} s "
                    f"({time.process_time() - cpu:.1f} s of Python's CPU), {run.accepted:,} accepted, "
                    f"{run.proposed:,} proposed{' (warming up)' * (len(times) == 1)}",
                    flush=True,
                )
            print(f"Ratio: {times[2] / times[1]:.1f}")
        finally:
            workspace.close()
            workspace.server.stop()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("corpus", nargs="?", default="kyoto-ja")
    parser.add_argument("--method", default="default")
    parser.add_argument("--workspace", help="keeps the index and its caches for another run")
    with tempfile.TemporaryDirectory() as folder:
        main(parser.parse_args(), folder)
