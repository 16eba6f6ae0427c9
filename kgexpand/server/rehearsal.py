"""Builds Java's ahead-of-time cache for Neo4j, once per user. It about halves every later start.

Java records the classes that a throwaway server loads while it plans every query of kgexpand,
so no user's data gets into the cache. `python -m kgexpand.server.rehearsal` builds it now.
"""

import secrets
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import neo4j
import psutil
from filelock import FileLock

from kgexpand.errors import KgexpandError
from kgexpand.progress import Progress
from kgexpand.server import process
from kgexpand.server.distribution import Distribution
from kgexpand.server.home import HOST, USERNAME, Home
from kgexpand.server.java import server_command, startup_cache


def build_startup_cache() -> Path:
    """Fetch Neo4j and build the cache, unless they are there."""
    distribution = Distribution()
    distribution.fetch(Progress())
    cache = startup_cache(distribution)
    with FileLock(distribution.folder / "rehearsal.lock"):
        if not cache.exists():
            for leftover in distribution.folder.glob("rehearsal-*"):
                shutil.rmtree(leftover, ignore_errors=True)
            home = Home(distribution.folder / f"rehearsal-{secrets.token_hex(4)}")
            try:
                _record(distribution, home).replace(cache)
            finally:
                shutil.rmtree(home.folder, ignore_errors=True)
    return cache


def _record(distribution: Distribution, home: Home) -> Path:
    home.create()
    ports = home.configure()
    recording, draft = home.folder / "recording", home.folder / "cache"
    command = server_command(distribution, home, "-XX:AOTMode=record", f"-XX:AOTConfiguration={recording}")
    server = psutil.Process(process.spawn(command, home.console_log))
    try:
        while not process.listens(server, ports.http):
            if not server.is_running():
                raise KgexpandError(f"Neo4j did not start: {home.last_words()}")
            time.sleep(0.2)
        with neo4j.GraphDatabase.driver(
            f"bolt://{HOST}:{ports.bolt}", auth=(USERNAME, home.password()), notifications_min_severity="OFF"
        ) as driver:
            _rehearse(driver)
        # Ending a process on Windows skips what Java does at exit, so the recording is asked for.
        jcmd = str(Path(command[0]).with_name("jcmd"))
        subprocess.run([jcmd, str(server.pid), "AOT.end_recording"], capture_output=True, check=False)
    finally:
        process.end(server)
    options = ("-XX:AOTMode=create", f"-XX:AOTConfiguration={recording}", f"-XX:AOTCache={draft}")
    assembler = psutil.Process(process.spawn(server_command(distribution, home, *options), home.console_log))
    while assembler.is_running():
        time.sleep(0.2)
    if "AOTCache creation is complete" not in home.console_log.read_text("utf-8", "replace"):
        raise KgexpandError(f"Java did not write the start-up cache: {home.last_words()}")
    return draft


def _rehearse(driver: neo4j.Driver) -> None:
    queries = Path(str(files("kgexpand.cypher")))
    with driver.session(database="neo4j") as session:
        for file in [*sorted(queries.glob("schema/*.cypher")), queries / "server" / "rehearsal.cypher"]:
            with session.begin_transaction() as transaction:
                transaction.run("CYPHER 5\n" + file.read_text("utf-8"), rows=[{"key": "a", "score": 0.5}]).data()
        for file in sorted(queries.rglob("*.cypher")):
            with suppress(neo4j.exceptions.ClientError):  # a few cannot be planned without their parameters
                session.run("CYPHER 5 EXPLAIN\n" + file.read_text("utf-8")).consume()


if __name__ == "__main__":
    psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS if sys.platform == "win32" else 19)
    build_startup_cache()
