"""The XML and SQL readers beside mwxml and mwsql, and their memory as the dump grows.

    python benchmarks/wiki_readers.py

Each reading runs in a process of its own, and is timed after its imports. The peers only hand over pages or rows.
"parse" does the same with kgexpand's reader. "load" also finds the tags, and stores and joins what it read.
The XML is the pages of real samples, repeated. The SQL is synthetic, in the 2026 schema. Linux only.
"""

import bz2
import gzip
import json
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from is_a_samples import SAMPLES

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))

ROWS = 400_000
ROUNDS = 3  # the quickest counts


def prepare(reader, path):
    """A function that reads the file, and returns how many pages or rows it had."""
    if reader == "mwxml":
        import mwxml

        def read():
            with (bz2.open if path.suffix == ".bz2" else open)(path, "rb") as file:
                return sum(any(revision.text for revision in page) or 1 for page in mwxml.Dump.from_file(file))

        return read
    if reader == "mwsql":
        import mwsql

        return lambda: sum(1 for _ in mwsql.Dump.from_file(path, encoding="latin-1").rows())

    from kgexpand.loaders.hierarchies import mediawiki_sql, store
    from kgexpand.progress import Progress
    from kgexpand.sources import hierarchies

    file = hierarchies.recognise(path)
    if file.format == "xml" and reader == "parse":
        return lambda: sum(bool(page.text) or 1 for page in file.pages().pages())
    if file.format == "xml":

        def read():
            with hierarchies.open_files([file], hierarchies.Options(), Progress()) as source:
                return source.read["pages"]

        return read
    dump = mediawiki_sql.read_header(path, file.head)
    if reader == "parse":
        wanted = [name for name in dump.columns if name in mediawiki_sql.READINGS[dump.table]]
        return lambda: sum(len(columns[0]) for columns in mediawiki_sql.read_rows(dump, wanted))

    def read():
        mediawiki_sql.store_table(dump, rows := store.Store(), lambda amount: None)
        return rows.read.total()

    return read


def measure(reader, path):
    read = prepare(reader, Path(path))
    wall, cpu = time.perf_counter(), time.process_time()
    count = read()
    memory = int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1]) / 1024
    print(json.dumps([time.perf_counter() - wall, time.process_time() - cpu, memory, count]))


def run(reader, path, rounds=ROUNDS):
    command = [sys.executable, __file__, reader, path]
    return min(json.loads(subprocess.run(command, capture_output=True, check=True).stdout) for _ in range(rounds))


def repeated(sample, times, path):
    data = (bz2 if sample.endswith("bz2") else gzip).decompress((SAMPLES / "xml" / sample).read_bytes())
    start, end = data.index(b"<page>"), data.rindex(b"</page>") + len(b"</page>\n")
    pack = bz2.compress if path.suffix == ".bz2" else bytes
    pages = pack(data[start:end])
    with path.open("wb") as file:
        file.writelines([pack(data[:start]), *[pages] * times, pack(b"</mediawiki>\n")])
    return path


def main(folder):
    from wiki_dumps import write_sql

    tables = write_sql(folder, [(f"Page {n // 2} of O'Neill", f"Things {n * 7 % 50_000}") for n in range(ROWS)])
    files = {
        "Japanese articles, bzip2": ("mwxml", repeated("jawiki-2022-head-unclosed.xml.bz2", 4, folder / "ja.xml.bz2")),
        "English articles, unpacked": ("mwxml", repeated("enwiki-2016-head.xml.bz2", 15, folder / "en.xml")),
        "Italian category pages, unpacked": (
            "mwxml",
            repeated("itwiki-2013-category-pages.xml.gz", 1, folder / "it.xml"),
        ),
        "categorylinks.sql.gz": ("mwsql", tables["categorylinks"]),
        "page.sql.gz": ("mwsql", tables["page"]),
    }
    print("| file | pages or rows | peer | parse, times as fast | load, times as fast |\n|---|--:|--:|--:|--:|")
    for name, (peer, path) in files.items():
        wall, cpu, _, count = run(peer, path)
        ours = [run(reader, path) for reader in ("parse", "load")]
        assert all(each[3] == count for each in ours), (count, ours)
        ratios = " | ".join(f"{wall / each[0]:.1f} (CPU {cpu / each[1]:.1f})" for each in ours)
        print(f"| {name} | {count:,} | {wall:.2f} s | {ratios} |", flush=True)
    for times in (20, 100, 300):
        path = repeated("ltgwiki-2017-pages-articles.xml.bz2", times, folder / "many.xml.bz2")
        _, _, memory, count = run("load", path, 1)
        print(f"Peak memory after {count:,} pages: {memory:.0f} MB")


if __name__ == "__main__":
    if sys.argv[1:]:
        measure(*sys.argv[1:])
    else:
        with tempfile.TemporaryDirectory() as scratch:
            main(Path(scratch))
