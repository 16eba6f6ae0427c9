"""Writes a small backup and index in today's formats, which every later version must open whole.

    python tests/formats/freeze.py

They go in a folder named for the version. Run it for each release, and never change the folder of a released one.
"""

import json
import runpy
import shutil
from contextlib import chdir
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from kgexpand import Document, Workspace
from kgexpand.corpus.shard import read_table, read_tokens

HERE = Path(__file__).resolve().parent
SEEDS = "place:\n  country: [France, Japan, Brazil]\n  state: [Ohio, Texas, Maine]\n  寺: [金閣寺, 清水寺]\n"


def build(workspace):
    """A history with every kind of run and of decision. No path is stored, as it would be this machine's."""
    sample = runpy.run_path(HERE.parent / "sample.py")
    Path("seeds.yaml").write_text(SEEDS, encoding="utf-8")
    japanese = "".join(f"{temple}で古い庭を見た。" for temple in ("金閣寺", "清水寺", "東大寺"))
    texts = [Document("english", sample["english"](1)), Document("japanese", japanese)]
    workspace.grow(seeds="seeds.yaml", texts=texts, encoder=False, iterations=1)
    workspace.ingest(texts=[Document("other", "The yaw drive of the turbine was noisy.")], background=True)
    workspace.expand(encoder=False, iterations=2)
    labels = dict.fromkeys(sample["PARTS"][:4], True) | dict.fromkeys(sample["THINGS"][:4], False)
    workspace.terms(labels=labels, encoder=False)
    workspace.reject("country", "Nepal", reason="out of scope")
    workspace.accept("country", "Nippon")
    workspace.merge_aliases("Japan", "Nippon")
    workspace.rename_category("state", "US state")
    workspace.overlap("country", "US state")
    workspace.reject_pattern(workspace.show("country").patterns[0].text)
    workspace.add_category("river", ["place"], ["Nile"])
    workspace.undo()


def describe(workspace):
    """What a user would miss. A later version may add to its records, so the fields are named here."""
    shards = [(workspace.index.shards / shard.name, shard) for shard in workspace.index.manifest().shards]
    return {
        "runs": [row(run.id, run.kind, run.state, run.source, run.started.isoformat()) for run in workspace.runs()],
        "tree": [row(branch.name, branch.key, *branch.parents) for branch in workspace.show()],
        "entries": sorted(
            row(entry.category, entry.instance, entry.status, entry.score, entry.frequency, *entry.aliases)
            + row(entry.evidence.reason, *(each.text for each in entry.evidence.patterns + entry.evidence.sentences))
            for entry in workspace.entries(evidence=True)
        ),
        "shards": sorted(
            row(shard.language, shard.role, *read_table(folder, "documents")["id"])
            + row(*read_table(folder, "sentences")["text"].head(3), read_table(folder, "sentences").height)
            + row(len(tokens := read_tokens(folder, shard).word), int(tokens.sum()))
            for folder, shard in shards
        ),
    }


def row(*values):
    return "".join(f"{value}|" for value in values)


def freeze(target):
    with TemporaryDirectory() as folder, chdir(folder), Workspace(".kgexpand") as workspace:
        try:
            build(workspace)
            shutil.rmtree(target, ignore_errors=True)
            target.mkdir()
            workspace.db_backup(target / "taxonomy.backup")
            shutil.copytree(workspace.index.folder, target / "index", ignore=shutil.ignore_patterns("cache", "lock"))
            described = json.dumps(describe(workspace), ensure_ascii=False, indent=1)
            (target / "content.json").write_text(f"{described}\n", encoding="utf-8")
        finally:
            workspace.db_stop()


if __name__ == "__main__":
    freeze(HERE / version("kgexpand"))
