"""What the readers cost: ten times the input against one time, and how soon they refuse input past a limit.

python benchmarks/reader_costs.py [CASE...]

Each reading runs in a process of its own, under a cap of 10 s of CPU and 2 GB of data. Linux only.
"""

import gzip
import io
import json
import resource
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

SENTENCE = "The old market hall of Lyon was sold in 1990. "
WORD = "<w:document xmlns:w='w'><w:body>{}</w:body></w:document>"
SHEET = (
    "<office:document-content xmlns:office='o' xmlns:table='t' xmlns:text='x'><office:body><office:spreadsheet>"
    "<table:table table:name='S'><table:table-row table:number-rows-repeated='1000000'>"
    "<table:table-cell table:number-columns-repeated='{}' office:value-type='string'>"
    "<text:p>a</text:p></table:table-cell>"
    "</table:table-row></table:table></office:spreadsheet></office:body></office:document-content>"
)


def zipped(members, method=zipfile.ZIP_STORED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def ods(columns):
    kind = "application/vnd.oasis.opendocument.spreadsheet"
    return zipped({"mimetype": kind, "META-INF/manifest.xml": "<manifest/>", "content.xml": SHEET.format(columns)})


GROWING = {
    "one line.txt": lambda n: SENTENCE * 20 * n,
    "one word.txt": lambda n: "a" * 1000 * n,
    "spaces.txt": lambda n: "a\n" + " " * 500 * n + "b",
    "wrapped.txt": lambda n: (
        "The old market hall of Lyon was sold. It is a well-\nknown sight of the town, and so is the\n" * n
    ),
    "one line.jsonl": lambda n: json.dumps({"text": SENTENCE * 20 * n}),
    "blank lines.jsonl": lambda n: json.dumps({"text": "a" + "\n " * 20 * n + "b"}),
    "lines.jsonl": lambda n: (json.dumps({"text": SENTENCE}) + "\n") * 3 * n,
    "one line.json": lambda n: json.dumps([{"text": SENTENCE}] * 3 * n),
    "fields.json": lambda n: json.dumps({f"f{at}": SENTENCE for at in range(n)}),
    "rows.csv": lambda n: "id,text\n" + f"1,{SENTENCE}\n" * 3 * n,
    "one cell.csv": lambda n: f'id,text\n1,"{SENTENCE * 10 * n}"',
    "columns.csv": lambda n: ",".join(f"c{at}" for at in range(n)) + "\n" + f"{SENTENCE}," * n,
    "open quotes.tsv": lambda n: "id\ttext\n" + f'1\t"{SENTENCE}\n' * n,
    "one line.html": lambda n: f"<p class=menu><b>{SENTENCE}</b><ul><li>a<li>b</ul>" * n,
    "spaces.html": lambda n: "<p>あ" + " " * 100 * n + "a" + "\n" * 100 * n + "<a" * 10 * n,
    "one line.md": lambda n: f"*[{SENTENCE}" * n,
    "paragraphs.md": lambda n: f"{SENTENCE}\n\n- a\n\n" * (n // 2),
    "paragraphs.docx": lambda n: zipped({"word/document.xml": WORD.format(f"<w:p><w:t>{SENTENCE}</w:t></w:p>" * n)}),
    "one line.rtf": lambda n: "{\\rtf1 " + SENTENCE * n + "}",
    "members.zip": lambda n: zipped({f"{at}.txt": SENTENCE for at in range(n // 10)}),
    "sentences.conllu": lambda n: "1\tHalls\thall\tNOUN\tNNS\t_\t0\troot\t_\t_\n\n" * n,
    "rows.seeds.csv": lambda n: "category,instance\n" + "".join(f"c{at // 5},i{at}\n" for at in range(n)),
    "columns.seeds.csv": lambda n: "".join(",".join(f"{row}{at}" for at in range(n // 2)) + "\n" for row in "ab"),
    "one entity.seeds.csv": lambda n: "category,instance,entity\n" + "".join(f"c,i{at},e\n" for at in range(n)),
    "one line.seeds.yaml": lambda n: "a: [" + ", ".join(f"i{at}" for at in range(n)) + "]",
}
REFUSED = {
    "5 GB of words.txt.gz": lambda: gzip.compress(b"word " * 10**7) * 100,
    "5 GB of blank lines.jsonl.gz": lambda: gzip.compress(b"\n" * 5 * 10**7) * 100,
    "5 GB of rows.csv.gz": lambda: gzip.compress(b"text\n" + b"a b\n" * 10**7) * 125,
    "200 MB.zip": lambda: zipped({"a.txt": b"word " * 4 * 10**7}, zipfile.ZIP_DEFLATED),
    "200 MB.docx": lambda: zipped({"word/document.xml": WORD.format("<w:p/>" * 33 * 10**6)}, zipfile.ZIP_DEFLATED),
    "100 MB line.jsonl": lambda: json.dumps({"text": "word " * 2 * 10**7}),
    "100 MB.html": lambda: "<p>word" * 15 * 10**6,
    "deep.html": lambda: "<div>" * 10**6,
    "unclosed formatting.html": lambda: "<p>" + "".join(f"<b id={at}>" for at in range(1900)) + "<p>a" * 10**5,
    "deep.json": lambda: "[" * 10**7,
    "deep.xml": lambda: "<a>" * 10**6,
    "entities.xml": lambda: (
        "<!DOCTYPE a [<!ENTITY e0 'word'>"
        + "".join(f"<!ENTITY e{n + 1} '{f'&e{n};' * 10}'>" for n in range(10))
        + "]><a>&e10;</a>"
    ),
    "16 billion cells.ods": lambda: ods(16000),
    "90 million cells.ods": lambda: ods(90),
    "deep.seeds.yaml": lambda: "a: " + "[" * 10**6,
}


def read_here(path):
    from kgexpand.errors import InputError
    from kgexpand.sources import loaders

    def read(file):
        if ".seeds." in file.name:
            return f"{len(loaders.read_seeds(file))} links"
        return f"{sum(1 for _ in loaders.read_documents(file, loaders.ReadOptions(), lambda *_: None))} documents"

    resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
    resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
    if (small := path.with_name(f"small {path.name}")).exists():
        read(small)  # so that imports are not timed
    started = time.process_time()
    try:
        outcome = read(path)
    except InputError as error:
        outcome = str(error).removeprefix(str(path))[:70]
    peak = next(line for line in Path("/proc/self/status").read_text().splitlines() if line.startswith("VmHWM"))
    print(json.dumps([time.process_time() - started, int(peak.split()[1]) // 1024, outcome]))


def measure(name, content, small=None):
    with tempfile.TemporaryDirectory() as folder:
        for file, data in (name, content), (f"small {name}", small):
            if data:
                Path(folder, file).write_bytes(data.encode() if isinstance(data, str) else data)
        done = subprocess.run([sys.executable, __file__, "--read", Path(folder, name)], capture_output=True, text=True)
    return json.loads(done.stdout) if done.returncode == 0 else [10, 0, f"FAILED {done.returncode} {done.stderr[-99:]}"]


def main(chosen):
    for name, make in GROWING.items():
        if name in chosen or not chosen:
            (once, _, _), (tenfold, peak, outcome) = (measure(name, make(size), make(20)) for size in (3_000, 30_000))
            print(f"{name:30} {tenfold / once:5.1f} times {tenfold:6.2f} s {peak:5} MB  {outcome}", flush=True)
    for name, make in REFUSED.items():
        if name in chosen or not chosen:
            print("{:42} {:6.2f} s {:5} MB  {}".format(name, *measure(name, make())), flush=True)


if __name__ == "__main__":
    read_here(Path(sys.argv[2])) if sys.argv[1:2] == ["--read"] else main(sys.argv[1:])
