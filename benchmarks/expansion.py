"""The quality of expansion on eight corpora, by ../shared/tools/score_expansion.py. It prints Markdown tables.

    python benchmarks/expansion.py [PART...] [--corpus NAME]... [--work FOLDER]

    methods      the published methods on the benchmarks' own 5 seeds, scored from the exported file
    draws        the default on further draws of 5 seeds; also writes docs/calibration.png
    robustness   each category alone, one wrong seed in five, and no seeds at all
    ablation     the default with each of its parts switched off in turn
    parents      the same draw, with more weight on the parent's patterns

With no PART it runs them all. A further draw takes 5 of the seeds that a benchmark lists for each category.
"""

import argparse
import csv
import random
import sys
import tempfile
from collections import defaultdict
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import mean

from costs import stopping, table

from kgexpand import Progress, Settings, Workspace
from kgexpand.expand.default.recipe import Recipe
from kgexpand.expand.run import open_expander
from kgexpand.expand.trials import trial
from kgexpand.model import Concept, Link

ROOT = Path(__file__).resolve().parents[1]
SHARED = ROOT.parent / "shared"
sys.path.append(str(SHARED / "tools"))
import score_expansion as scorer  # noqa: E402

TUNED_ON = ("kyoto-ja", "wikinews-ja", "wikispeedia", "fewnerd")
CORPORA = (*TUNED_ON, "stockmark-ja", "reuters", "craft", "software")
DRAWS = (11, 12, 13)  # the defaults were chosen on the benchmarks' own draw and on draws 1 and 2
FULL = Recipe()


def without(*names):
    return {
        field: {view: weight * (view not in names) for view, weight in getattr(FULL, field).items()}
        for field in ("views", "sibling_views")
    }


ABLATIONS = {
    "spelling": without("spelling"),
    "lists": without("listed") | {"lists": 0},
    "definitions": without("definitions"),
    "the encoder": None,
    "self-training": {"first_growth": 0},
    "the siblings' model": {"sibling_share": 0},
    "the parent's patterns": {"parent_patterns": 0},
    "boundary evidence": {"boundaries": False},
    "class words": {"class_words": False},
    "unusual forms": {"forms": False},
    "contexts alone": {"contexts_alone": 0},
    "rival classes": {"rivals": False},
    "aliases": {"aliases": False},
}


class Quiet(Progress):
    def warn(self, message):
        pass


class Benchmark:
    def __init__(self, name, workspace):
        self.name, self.workspace, self.folder = name, workspace, SHARED / "benchmarks" / "expansion" / name
        self.gold, self.floor = self.read("gold.tsv"), scorer.min_frequency(self.folder / "gold.tsv")
        self.workspace.ingest(self.folder / "corpus")

    def read(self, file):
        return scorer.read(self.folder / file, quoting=csv.QUOTE_NONE)

    def draw(self, number):
        listed, lots = defaultdict(dict), random.Random(number)
        for row in self.read("seeds-15.tsv") + self.read("seeds-5.tsv"):
            listed[row["category"]][row["instance"]] = row
        return [row for rows in listed.values() for row in lots.sample(list(rows.values()), min(5, len(rows)))]

    def undo_everything(self):
        """A kept workspace still has the seeds of the last trial."""
        graph = self.workspace.graph
        for earlier in reversed(graph.runs()):
            if earlier.state != "undone":
                graph.toggle(earlier)

    @contextmanager
    def trying(self):
        """A function from seed rows to result rows. These runs are not published, which saves writing them."""
        with open_expander(self.workspace.index, lambda: self.workspace.graph, "benchmark", Quiet()) as expander:

            def run(seeds, recipe=FULL, **settings):
                knowledge = put_in_force(expander.graph, seeds)
                return [
                    {"category": each.category, "instance": each.names[0], "frequency": each.frequency}
                    | {"status": "accepted" if each.accepted else "proposed", "score": each.score}
                    for each in trial(expander, knowledge, Settings(**settings), recipe)
                ]

            yield run

    def score(self, seeds, result):
        return scorer.score(self.gold, seeds, result, self.floor)


def put_in_force(graph, seeds):
    """Load seed rows in place of the last ones, since mutual exclusion reads them from the graph."""
    links = []
    for row in seeds:
        category = Concept(row["category"], row["category"])
        parent = Concept(row["parent"], row["parent"]) if row["parent"] else None
        links.append(Link(category, parent, "subcategory"))
        if row["instance"]:
            links.append(Link(Concept.named(row["instance"]), category))
    with graph.run("load", "benchmark seeds") as run:
        run.claim(dict.fromkeys(links))
    return graph.knowledge()


def cell(summaries):
    average = {name: mean(each[name] for each in summaries) for name in ("map@50", "right", "precision")}
    return f"{average['map@50']:.3f}; {average['right']:,.0f} at {average['precision']:.2f}"


def methods(benchmark, options):
    result = options.work / "result.tsv"
    benchmark.workspace.load(benchmark.folder / "seeds-5.tsv")
    for method in ("cpl", "cpl-parent"):
        benchmark.workspace.expand(method=method, out=result)
        yield method, cell([benchmark.score(benchmark.read("seeds-5.tsv"), scorer.read(result))[0]])


def draws(benchmark, options):
    summaries = []
    with benchmark.trying() as run:
        for number in DRAWS:
            seeds = benchmark.draw(number)
            result = run(seeds)
            summaries.append(benchmark.score(seeds, result)[0])
            for tenth in range(10):
                band = [row | {"status": "accepted"} for row in result if min(int(10 * row["score"]), 9) == tenth]
                if band:
                    found = benchmark.score(seeds, band)[0]
                    point = (mean(row["score"] for row in band), found["right"], found["listed"])
                    options.bands[benchmark.name][tenth].append(point)
            yield f"draw {number}", cell(summaries[-1:])
    yield "mean", cell(summaries)


def robustness(benchmark, options):
    seeds, lots = benchmark.read("seeds-5.tsv"), random.Random(0)
    with benchmark.trying() as run:
        together, by_category = benchmark.score(seeds, run(seeds))
        yield "all together", cell([together])
        alone, chosen = [], list(by_category)[:: options.every]
        for category in chosen:
            own = [row | {"parent": ""} for row in seeds if row["category"] == category]
            alone.append(benchmark.score(own, run(own))[0]["map@50"])
        kept = sum(alone) / sum(by_category[category]["map@50"] for category in chosen)
        yield "each category alone: MAP@50 kept", f"{kept:.0%}"

        # A wrong seed is a common member of another category.
        right = {(row["category"], row["instance"]) for row in benchmark.gold}
        spare = sorted({row["instance"] for row in benchmark.read("seeds-15.tsv")} - {row["instance"] for row in seeds})
        lots.shuffle(spare)
        spoilt = {row["category"]: row for row in seeds}
        wrong = [row for row in seeds if row is not spoilt[row["category"]]]
        for category, row in spoilt.items():
            spare.remove(name := next(name for name in spare if (category, name) not in right))
            wrong.append(row | {"instance": name})
        kept = benchmark.score(wrong, run(wrong))[0]["map@50"] / together["map@50"]
        yield "one seed in five wrong: MAP@50 kept", f"{kept:.0%}"
        if not benchmark.name.endswith("-ja"):  # their categories have English names
            nameless = [row | {"instance": ""} for row in spoilt.values()]
            yield "from the categories' names alone", cell([benchmark.score(nameless, run(nameless))[0]])


def ablation(benchmark, options):
    seeds = benchmark.draw(DRAWS[0])
    with benchmark.trying() as run:
        yield "the default", cell([benchmark.score(seeds, run(seeds))[0]])
        for name, changes in ABLATIONS.items():
            result = run(seeds, replace(FULL, **changes)) if changes else run(seeds, encoder=False)
            yield f"without {name}", cell([benchmark.score(seeds, result)[0]])


def parents(benchmark, options):
    seeds = benchmark.draw(DRAWS[0])
    with benchmark.trying() as run:
        for weight in (0.2, 0.6):
            result = run(seeds, replace(FULL, parent_patterns=weight))
            yield f"the parent's patterns at {weight:.0%}", cell([benchmark.score(seeds, result)[0]])


def plot_calibration(bands):
    from matplotlib.figure import Figure

    figure = Figure(figsize=(5, 4.2), dpi=110, layout="constrained")
    axes = figure.subplots()
    axes.plot([0, 1], [0, 1], color="0.7", linewidth=1)
    for name, tenths in bands.items():
        sums = [list(zip(*tenths[tenth], strict=True)) for tenth in sorted(tenths)]
        points = [(mean(scores), sum(right) / sum(listed)) for scores, right, listed in sums if sum(listed) >= 30]
        axes.plot(*zip(*points, strict=True), marker="o", markersize=4, label=name)
    axes.set(xlabel="score", ylabel="share that the gold list has", xlim=(0, 1), ylim=(0, 1))
    axes.legend(frameon=False)
    figure.savefig(ROOT / "docs" / "calibration.png")


def main():
    parts = {part.__name__: part for part in (methods, draws, robustness, ablation, parents)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--corpus", action="append", choices=CORPORA)
    parser.add_argument("--work", type=Path, help="Keep the workspaces here, for the next run.")
    parser.add_argument("--every", type=int, default=1, help="Run only every Nth category alone.")
    options = parser.parse_args()
    options.bands = defaultdict(lambda: defaultdict(list))
    corpora, cells = options.corpus or CORPORA, defaultdict(lambda: defaultdict(dict))
    with tempfile.TemporaryDirectory() as scratch:
        options.work = options.work or Path(scratch)
        options.work.mkdir(exist_ok=True)
        for name in corpora:
            with stopping(options.work / name) as folder, Workspace(folder, Quiet()) as workspace:
                benchmark = Benchmark(name, workspace)
                for part in options.parts or parts:
                    benchmark.undo_everything()
                    for row, value in parts[part](benchmark, options):
                        cells[part][row][name] = value
                        print(name, row, value, sep=": ", file=sys.stderr, flush=True)
    print("A cell has MAP@50; then the right answers among those accepted, and their precision.\n")
    for part, rows in cells.items():
        print_row = table(part, *corpora)
        for row, values in rows.items():
            print_row(row, *(values.get(name, "") for name in corpora))
    if options.bands:
        plot_calibration(options.bands)


if __name__ == "__main__":
    main()
