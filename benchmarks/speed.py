"""The time and memory of kgexpand, beside word2vec. Run it on an idle machine; it prints Markdown tables.

    python benchmarks/speed.py [PART...] [--corpus NAME]... [--size NAME]... [--work FOLDER] [--peer-python FILE]

    peer      a first `grow` against the peer, `expand` after the seeds change, and the quick commands
    more      `ingest` of 1% more documents, as a new file and at the end of a file
    stages    where a first `grow` spends its time, beside tokenising alone
    dask      `ingest` on a scheduler with two workers, one of which is killed
    whole     `ingest --whole-graph` on the first of the corpora
    pages     how fast one process reads web pages
    scale     `grow` on ten times wikispeedia (large_text.py); needs 12 GB of disk
    features  every feature through the CLI and the API, on small, large and ten-times-large text

With no PART it runs them all. Times are wall-clock. Memory is the peak over all the processes, the server included.
Neo4j, its start-up cache and the encoder are made ready before anything is timed. server_start.py compares the
server's start with a plain one. gensim does not build on Python 3.14, so the peer needs an earlier interpreter.
"""

import argparse
import csv
import gzip
import json
import multiprocessing
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path

from costs import kgexpand, measured, run, stopping, table
from features import costs_of
from large_text import write_large_text

from kgexpand import Workspace
from kgexpand.corpus.counts import count_corpus
from kgexpand.lang.analysers import split_sentences
from kgexpand.lang.en.analyser import TOKEN
from kgexpand.lang.ja.analyser import tokenizer
from kgexpand.model import tidy
from kgexpand.progress import Progress
from kgexpand.sources import loaders

SHARED = Path(__file__).resolve().parents[2] / "shared"
DATA = SHARED / "benchmarks" / "expansion"
LANGUAGES = {"wikinews-ja": "ja", "fewnerd": "en", "kyoto-ja": "ja", "wikispeedia": "en"}
LARGE = ("kyoto-ja", "wikispeedia")
SIZES = {"small": "fewnerd", "large": "wikispeedia", "tenfold": "wikispeedia"}


def lines_of(name):
    return [line for file in sorted((DATA / name / "corpus").iterdir()) for line in gzip.open(file)]


def quality(name, result):
    scorer = [
        sys.executable,
        SHARED / "tools/score_expansion.py",
        DATA / name / "gold.tsv",
        DATA / name / "seeds-5.tsv",
    ]
    return f"{json.loads(subprocess.check_output([*scorer, result]))['map@50']:.3f}"


def fetch_everything(options):
    run(sys.executable, "-m", "kgexpand.workspace.rehearsal")  # or it would run beside the first timings
    for name in {LANGUAGES[name]: name for name in reversed(options.corpus)}.values():
        (options.work / "few.jsonl").write_bytes(b"".join(lines_of(name)[:100]))
        with stopping(Path(tempfile.mkdtemp(dir=options.work))) as workspace:
            kgexpand(workspace, "grow", options.work / "few.jsonl", "--seeds", DATA / name / "seeds-15.tsv")


def write_other_seeds(name, file):
    """Five more for each category: the last of its fifteen."""
    with (DATA / name / "seeds-15.tsv").open(encoding="utf-8") as source:
        heading, *rows = csv.reader(source, delimiter="\t")
    groups = {row[1]: [each for each in rows if each[1] == row[1]][-5:] for row in rows}
    with file.open("w", encoding="utf-8", newline="") as out:
        csv.writer(out, delimiter="\t").writerows([heading, *(row for group in groups.values() for row in group)])
    return rows[-1][2]


def peer(options):
    row = table(
        *("corpus", "peer", "first `grow`", "ratio", "CPU, peer / `grow`", "MAP@50, peer / `grow`"),
        *("`expand`, new seeds", "ratio", "`--help` / `show` / `explain` / `status`", "`db start`"),
    )
    for name in options.corpus:
        corpus, seeds, out = DATA / name / "corpus", options.work / f"{name}.tsv", options.work / "out.tsv"
        seeds.write_bytes((DATA / name / "seeds-5.tsv").read_bytes())
        theirs = run(options.peer_python, SHARED / "tools/peer_word2vec.py", LANGUAGES[name], corpus, seeds, out)
        their_quality = quality(name, out)
        out.unlink()
        with stopping(options.work / f"peer {name}") as workspace:
            ours = kgexpand(workspace, "grow", corpus, "--seeds", seeds, "--out", out)
            seed = write_other_seeds(name, seeds)
            kgexpand(workspace, "load", seeds)
            again = kgexpand(workspace, "expand")
            quick = [
                statistics.median(kgexpand(workspace, *command).seconds for _ in range(3))
                for command in (["--help"], ["show"], ["explain", seed], ["status"])
            ]
            kgexpand(workspace, "db", "stop")
            start = kgexpand(workspace, "db", "start")
        row(
            *(name, theirs, ours, f"{ours.seconds / theirs.seconds:.2f}", f"{theirs.cpu:.0f} / {ours.cpu:.0f} s"),
            *(f"{their_quality} / {quality(name, out)}", again, f"{again.seconds / theirs.seconds:.2f}"),
            *(" / ".join(f"{seconds:.2f}" for seconds in quick) + " s", start),
        )


def same_counts(one, other):
    first, second = (count_corpus(Workspace(folder).index.corpus()) for folder in (one, other))
    matrices = [name for name, value in vars(first).items() if hasattr(value, "nnz")]
    return (
        first.names.equals(second.names)
        and first.patterns.drop("example").equals(second.patterns.drop("example"))
        and not any((getattr(first, name) != getattr(second, name)).nnz for name in matrices)
    )


def more(options):
    row = table(
        "corpus", "full `ingest`", "1% more, in a new file", "ratio", "at the end of a file", "ratio", "same counts"
    )
    for name in filter(LARGE.__contains__, options.corpus):
        lines, text = lines_of(name), options.work / f"more {name}"
        step, grown, fresh = len(lines) // 100, text.with_suffix(".grown"), text.with_suffix(".fresh")
        text.mkdir()
        (text / "most.jsonl").write_bytes(b"".join(lines[: -2 * step]))
        full = kgexpand(grown, "ingest", text)
        (text / "new.jsonl").write_bytes(b"".join(lines[-2 * step : -step]))
        added = kgexpand(grown, "ingest", text)
        (text / "most.jsonl").write_bytes(b"".join(lines[: -2 * step] + lines[-step:]))
        appended = kgexpand(grown, "ingest", text)
        kgexpand(fresh, "ingest", DATA / name / "corpus")
        ratios = [f"{cost.seconds / full.seconds:.1%}" for cost in (added, appended)]
        row(name, full, added, ratios[0], appended, ratios[1], same_counts(grown, fresh))


class Stopwatch(Progress):
    """Adds up the time of each task, less that of the tasks inside it."""

    def __init__(self):
        self.seconds = Counter()

    @contextmanager
    def task(self, title, total=None, unit=""):
        started, counted = time.perf_counter(), self.seconds.total()
        yield lambda amount: None
        title = "Iterations" if title.startswith("Iteration") else title
        self.seconds[title] += time.perf_counter() - started - (self.seconds.total() - counted)


def tokenising(name):
    """CPU seconds for the tokeniser alone, on sentences that are ready for it."""
    import polars as pl

    language = LANGUAGES[name]
    sentences = [tidy(each) for line in lines_of(name) for each in split_sentences(json.loads(line)["text"], language)]
    started = time.process_time()
    if language == "ja":
        sum(map(len, map(tokenizer().tokenize, sentences)))
    else:
        pl.Series(sentences).str.extract_all(TOKEN)
    return time.process_time() - started


def stages(options):
    for name in filter(LARGE.__contains__, options.corpus):
        row, watch = table(f"first `grow` on {name}", "seconds", "share"), Stopwatch()
        folder = options.work / f"stages {name}"
        with stopping(folder), Workspace(folder, watch) as workspace, measured() as cost:
            workspace.grow(DATA / name / "corpus", DATA / name / "seeds-5.tsv")
        for title, seconds in [*watch.seconds.items(), ("The rest", cost.seconds - watch.seconds.total())]:
            row(title, f"{seconds:.1f}", f"{seconds / cost.seconds:.0%}")
        alone = tokenising(name) / os.cpu_count()
        row("Tokenising alone, if it were spread evenly over the cores", f"{alone:.1f}", f"{alone / cost.seconds:.0%}")


def dask(options):
    from distributed import LocalCluster

    row = table("corpus", "local `ingest`", "on Dask, 1 of 2 workers killed", "shards", "same files")
    for name in options.corpus[-1:]:
        local, remote = (Workspace(options.work / f"{place} {name}") for place in ("local", "dask"))
        here = kgexpand(local.folder, "ingest", DATA / name / "corpus")
        shards = len(local.index.manifest().shards)
        settings = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "env": {"POLARS_MAX_THREADS": "1"}}
        with LocalCluster(n_workers=2, threads_per_worker=1, silence_logs=50, **settings) as cluster:
            command = [Path(sys.executable).with_name("kgexpand"), "ingest", DATA / name / "corpus"]
            command += ["--workspace", remote.folder, "--scheduler", cluster.scheduler_address]
            with measured(this_process=True) as there, subprocess.Popen(command, stdout=sys.stderr) as ingest:
                while ingest.poll() is None and len(list(remote.index.shards.glob("*"))) < shards // 2:
                    time.sleep(0.05)
                cluster.workers[0].process.process.kill()  # its nanny starts another
        files = [
            {file.relative_to(each.folder): file.read_bytes() for file in each.index.shards.glob("*/*")}
            for each in (local, remote)
        ]
        row(name, here, there, shards, files[0] == files[1] and local.index.manifest() == remote.index.manifest())


def whole(options):
    row = table("corpus", "edges", "`--whole-graph`", "edges a second")
    with stopping(options.work / "whole") as folder, Workspace(folder) as workspace:
        workspace.ingest(DATA / options.corpus[0] / "corpus")
        workspace.db_start()
        with measured(folder, this_process=True) as cost:
            edges = workspace.write_whole_graph().edges
    row(options.corpus[0], f"{edges:,}", cost, f"{edges / cost.seconds:,.0f}")


def pages(options):
    """Copies of one Wikipedia page from Common Crawl, as HTML and as its extracted text."""
    row = table("format", "bytes a page, unpacked", "words a page", "pages a CPU second")
    for name, copies in (("whirlwind.warc.gz", 100), ("whirlwind.warc.wet.gz", 2000)):
        packed, file = (SHARED / "formats" / "warc" / name).read_bytes(), options.work / name
        file.write_bytes(packed * copies)
        started = time.process_time()
        words = [len(each.text.split()) for each in loaders.read_documents(file, loaders.ReadOptions(), print)]
        rate = len(words) / (time.process_time() - started)
        row(name.partition(".")[2], f"{len(gzip.decompress(packed)):,}", words[0], f"{rate:,.0f}")


def tenfold(options):
    if not (folder := options.work / "tenfold").exists():
        in_new_process(write_large_text, DATA / "wikispeedia" / "corpus", folder)
    return folder


def in_new_process(function, *arguments):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def scale(options):
    row, first = table("text", "tokens", "first `grow`", "ratio", "CPU", "index and caches on disk"), None
    for title, corpus in (("wikispeedia", DATA / "wikispeedia" / "corpus"), ("ten times that", tenfold(options))):
        with stopping(options.work / f"scale {title}") as folder:
            cost = kgexpand(folder, "grow", corpus, "--seeds", DATA / "wikispeedia" / "seeds-5.tsv")
        first, index = first or cost, Workspace(folder).index
        disk = [sum(file.stat().st_size for file in each.rglob("*")) / 1e9 for each in (index.shards, index.caches)]
        row(
            *(title, f"{index.manifest().sizes()[2]:,}", cost, f"{cost.seconds / first.seconds:.1f}"),
            *(f"{cost.cpu:.0f} s", "{:.2f} + {:.2f} GB".format(*disk)),
        )


def features(options):
    columns = {}
    for size in options.size:
        corpus = tenfold(options) if size == "tenfold" else DATA / SIZES[size] / "corpus"
        for way in ("CLI", "API"):
            seeds, folder = DATA / SIZES[size] / "seeds-5.tsv", options.work / f"{size} {way}"
            columns[f"{size}, {way}"] = in_new_process(costs_of, way, corpus, seeds, folder)
    row = table("feature", *columns)
    for title in next(iter(columns.values())):
        row(f"`{title}`", *(column[title] for column in columns.values()))


def main():
    parts = {part.__name__: part for part in (peer, more, stages, dask, whole, pages, scale, features)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--corpus", action="append", choices=LANGUAGES, help="default: all four")
    parser.add_argument("--size", action="append", choices=SIZES, help="of `features`; default: all three")
    parser.add_argument("--peer-python", default=sys.executable, help="has gensim, sudachipy and sudachidict-core")
    parser.add_argument("--work", type=Path, help="where to make the temporary folder")
    options = parser.parse_args()
    if unknown := set(options.parts) - set(parts):
        parser.error(f"no part {unknown.pop()}")
    options.corpus, options.size = options.corpus or list(LANGUAGES), options.size or list(SIZES)
    with tempfile.TemporaryDirectory(dir=options.work) as work:
        options.work = Path(work).resolve()
        if set(options.parts or parts) - {"more", "dask", "pages"}:
            fetch_everything(options)
        for name in options.parts or parts:
            parts[name](options)


if __name__ == "__main__":
    main()
