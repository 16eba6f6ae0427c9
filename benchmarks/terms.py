"""How well does `terms` do on corpora with a gold list?

python benchmarks/terms.py TABLE FOLDER SET...

A SET is a folder with documents/, gold.tsv, labels-200.tsv and perhaps background/. FOLDER keeps the indexes
between runs. No server is needed: the methods are called as the command calls them, less the writing. TABLE is

default   the default method: with the given labels and further draws, with a glossary, and with no labels
methods   every method by the five measures, and the accuracy of the growing dictionary by round
curve     F over the number of labels
review    chosen answers against random ones, and the time that a question takes
"""

import csv
import os
import sys
import time
from functools import cache
from pathlib import Path

import numpy as np

from kgexpand import Label, Progress, Workspace
from kgexpand.model import Concept, key_of
from kgexpand.review.questions import Answer
from kgexpand.sources import loaders
from kgexpand.terms import default
from kgexpand.terms.known import consistent, locate
from kgexpand.terms.learner import TermLearner
from kgexpand.terms.material import read_material
from kgexpand.terms.published import run as published
from kgexpand.terms.results import list_terms
from kgexpand.terms.run import Inputs, count_hits, find_candidates
from kgexpand.terms.scoring import score_ranking
from kgexpand.terms.settings import TermSettings

DRAWS = int(os.environ.get("DRAWS", 5))
FIRST_SEED = 1000  # the defaults were chosen on other draws
QUIET = Progress()
MEASURES = ["precision", "recall", "F", "max F", "average precision"]
METHODS = {
    "supervised, linear": TermSettings("supervised"),
    "supervised, polynomial": TermSettings("supervised", kernel="polynomial"),
    "transductive": TermSettings("transductive"),
    "self-training": TermSettings("self-training"),
    "co-training, no PLSI": TermSettings("co-training", plsi="none"),
    "co-training, domain PLSI": TermSettings("co-training", plsi="domain"),
    "co-training": TermSettings("co-training"),
    "default, no encoder": TermSettings(encoder=False),
    "default": TermSettings(),
}


class Benchmark:
    def __init__(self, folder, workspace):
        self.name = folder.name
        workspace.ingest(folder / "documents")
        if (folder / "background").exists():
            workspace.ingest(folder / "background", background=True)
        with (folder / "gold.tsv").open(encoding="utf-8") as file:
            self.gold = {key_of(row["term"]) for row in csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)}
        self.given = loaders.read_labels(folder / "labels-200.tsv")
        self.material = read_material(workspace.index, None, QUIET)
        self.prepared = cache(self._prepare)

    def _prepare(self, labels, settings):
        """The candidates, and the classifier or the views."""
        candidates, known = find_candidates(self.material, consistent(labels)[0], settings)
        hits = count_hits(self.material, candidates, known, Inputs(), QUIET)
        if settings.method == "default":
            return candidates, default.make_classifier(self.material, candidates, hits, settings.encoder, QUIET)
        return candidates, published.make_views(self.material, candidates, hits, None, settings)

    def search(self, labels, settings, decided=0):
        """The candidates, what is known of them, and their ranking. The last few labels may be `decided` ones."""
        is_default = settings.method == "default"
        shared = settings if is_default else TermSettings("supervised", plsi=settings.plsi)
        plain = self.prepared((), shared)[0] if labels is not self.given else None
        extra = tuple(label for label in labels if plain is None or plain.number_of(label.term) is None)
        candidates, model = self.prepared(extra, shared)
        verdicts = consistent(labels)[0]
        given = len(verdicts) - decided
        known = locate(verdicts[:given] + [each._replace(origin="decision") for each in verdicts[given:]], candidates)
        if is_default:
            return candidates, known, default.rank(model, candidates, known)
        return candidates, known, published.rank(model, candidates, known, settings, QUIET)

    def score(self, labels, searched):
        """The five measures, over the whole ranking."""
        candidates, known, ranking = searched
        terms = [term for term in list_terms(candidates, ranking, known, len(candidates)) if term.status != "rejected"]
        forms = [(form, status != "proposed") for (_, name, others), status, *_ in terms for form in (name, *others)]
        return np.array(score_ranking(forms, self.gold, [label.term for label in labels]))

    def mean(self, draws, settings, decided=0):
        return np.mean([self.score(labels, self.search(labels, settings, decided)) for labels in draws], axis=0)

    def draws(self, count, settings):
        """One term to four non-terms, at random from the method's candidates. Without enough terms, none."""
        shared = settings if settings.method == "default" else TermSettings("supervised")
        forms = sorted(self.prepared((), shared)[0].forms["key"])
        yes, no = [form for form in forms if form in self.gold], [form for form in forms if form not in self.gold]
        for seed in range(FIRST_SEED, FIRST_SEED + DRAWS if 2 * (count // 5) < len(yes) else 0):
            chance = np.random.default_rng(seed)
            picked = [
                chance.choice(pool, size, replace=False) for pool, size in ((yes, count // 5), (no, count * 4 // 5))
            ]
            yield [Label(str(form), form in self.gold) for form in np.concatenate(picked)]


def row(*cells):
    print("|", " | ".join(f"{cell:.3f}" if isinstance(cell, float) else str(cell) for cell in cells), "|", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def default_table(benchmark):
    header(benchmark.name, *MEASURES)
    for settings, note in ((TermSettings(), ""), (TermSettings(encoder=False), ", no encoder")):
        draws = list(benchmark.draws(200, settings))
        row(f"the given labels{note}", *benchmark.mean([benchmark.given], settings))
        row(f"{DRAWS} further draws{note}", *benchmark.mean(draws, settings))
        row(f"their 40 terms alone{note}", *benchmark.mean([labels[:40] for labels in draws], settings))
        row(f"no labels{note}", *benchmark.mean([[]], settings))


def methods_table(benchmark):
    header(benchmark.name, *MEASURES, "CPU seconds")
    grown = {}
    for name, settings in METHODS.items():
        if settings.plsi == "domain" and not benchmark.material.background:
            continue  # the same as co-training
        started = time.process_time()
        candidates, _, ranking = searched = benchmark.search(benchmark.given, settings)
        row(name, *benchmark.score(benchmark.given, searched), round(time.process_time() - started))
        if ranking.rounds is not None and ranking.rounds.any():
            grown[name] = ranking.rounds, np.array([key_of(each) in benchmark.gold for each in candidates.names])
    rounds = (1, 5, 10, 20, 30, 40, 50)
    header("added terms that are right, by round", *rounds)
    for name, (added, right) in grown.items():
        row(name, *(right[(added > 0) & (added <= last)].mean() for last in rounds))


def curve_table(benchmark):
    counts = (50, 100, 200, 500, 1000, 3000)
    header(f"{benchmark.name}: F", *counts)
    for name in ("supervised, linear", "default"):
        draws = [list(benchmark.draws(count, METHODS[name])) for count in counts]
        row(name, *(benchmark.mean(each, METHODS[name])[2] if each else "" for each in draws))


def review_table(benchmark):
    """Every review starts from the same few labels. What was answered is left out of the score, as labels are."""
    settings, waits = TermSettings(), []
    candidates, classifier = benchmark.prepared((), settings)
    names, results = candidates.names.to_list(), {}
    for seed, drawn in enumerate(benchmark.draws(200, settings), FIRST_SEED):
        start = drawn[:5]
        known = locate(consistent(start)[0], candidates)
        learner, answers = (
            TermLearner(Concept.named("term"), benchmark.material.text, candidates, known, classifier),
            [],
        )
        for _ in range(100):
            started = time.process_time()
            question = learner.ask(answers)
            waits.append(time.process_time() - started)
            answers.append(Answer(question, question.category if question.instance.key in benchmark.gold else None))
        lots = np.random.default_rng(seed).permutation(len(names))[:200]
        for name, more in {
            "5 terms": [],
            "and 100 chosen answers": [Label(each.question.instance.name, bool(each.home)) for each in answers],
            "and 200 random answers": [Label(names[at], key_of(names[at]) in benchmark.gold) for at in lots],
            "and 195 labels, a fifth of them terms": drawn[5:],
        }.items():
            results.setdefault(name, []).append(
                benchmark.mean([start + more], settings, len(more) * ("chosen" in name))
            )
    header(benchmark.name, *MEASURES)
    for name, figures in results.items():
        row(name, *np.mean(figures, axis=0))
    print(f"\nCPU seconds a question: median {np.median(waits):.3f}, longest {max(waits):.3f}")


if __name__ == "__main__":
    tables = {"default": default_table, "methods": methods_table, "curve": curve_table, "review": review_table}
    if len(sys.argv) < 4 or sys.argv[1] not in tables:
        sys.exit(__doc__)
    for path in map(Path, sys.argv[3:]):
        tables[sys.argv[1]](Benchmark(path, Workspace(Path(sys.argv[2], path.name))))
