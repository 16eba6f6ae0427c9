"""`kgexpand load` on the SQL dumps of a synthetic English wiki, in a new workspace, server start included.

    python benchmarks/wiki_load.py [CATEGORIES]

There are 100,000 categories by default, and ten memberships to each, a tenth of them in one hub. Every link is judged.
Memory is the peak of the command and the server together.
"""

import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from kgexpand.workspace import Workspace

sys.path.append(str(Path(__file__).resolve().parents[1] / "tests"))
from wiki_dumps import write_sql


def write_wiki(folder, categories):
    chance = random.Random(0)
    names = ["Living people", *(f"People from Town {number}" for number in range(1, categories))]
    tags = [(f"Category:{names[number]}", names[chance.randrange(number)]) for number in range(1, categories)]
    for number in range(categories * 5):
        first, second = chance.sample(range(1, categories), 2)
        tags += [(f"Person {number}", names[first]), (f"Person {number}", names[second if number % 5 else 0])]
    write_sql(folder, tags)


def main(folder, categories):
    (folder / "dump").mkdir()
    write_wiki(folder / "dump", categories)
    with Workspace(folder / "workspace") as workspace:
        program = Path(sys.executable).with_name("kgexpand")
        start, peak, cpu = time.perf_counter(), 0, {}
        command = psutil.Popen([program, "load", folder / "dump", "-w", workspace.folder], stderr=subprocess.DEVNULL)
        try:
            while command.poll() is None:
                with suppress(psutil.Error):
                    state = workspace.server.state()
                    running = {"Python": command} | ({"server": psutil.Process(state.pid)} if state else {})
                    peak = max(peak, sum(process.memory_info().rss for process in running.values()))
                    cpu |= {name: round(sum(process.cpu_times()[:2])) for name, process in running.items()}
                time.sleep(0.25)
            print(f"\n{time.perf_counter() - start:.0f} s, {peak / 1e9:.2f} GB; seconds of CPU: {cpu}")
            print(workspace.query("MATCH ()-[link:INSTANCE_OF]->() RETURN count(link) AS memberships"))
        finally:
            workspace.close()
            workspace.server.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if sys.argv[1:] else 100_000)
