"""The oldest Neo4j that kgexpand supports, set up as a user's own server: with Neo4j's defaults, and system Java."""

import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

import psutil

from kgexpand.model import Connection
from kgexpand.progress import Progress
from kgexpand.server import process
from kgexpand.server.distribution import Distribution
from kgexpand.server.home import HOST, USERNAME, Home

KEPT = ("server.default_", "server.bolt.listen", "server.bolt.advertised", "dbms.usage_report", "db.tx_log.prealloc")


@contextmanager
def oldest_neo4j(folder):
    distribution = Distribution(Path(__file__).parent / "server" / "oldest-jars.tsv")
    distribution.fetch(Progress())
    home = Home(folder)
    home.create()
    port = home.configure().bolt
    conf = home.conf / "neo4j.conf"
    settings = [line for line in conf.read_text().splitlines() if line.startswith(KEPT)]
    conf.write_text("\n".join([*settings, "server.http.enabled=false", "server.memory.pagecache.size=256m", ""]))
    java = Path(os.environ["JAVA_HOME"], "bin", "java") if os.environ.get("JAVA_HOME") else "java"
    opens = [f"--add-opens=java.base/{package}=ALL-UNNAMED" for package in ("java.nio", "java.io", "sun.nio.ch")]
    main = ["org.neo4j.server.CommunityEntryPoint", f"--home-dir={folder}", f"--config-dir={home.conf}"]
    with home.console_log.open("wb") as log:
        server = subprocess.Popen(
            [java, "-Xmx1g", *opens, "-cp", distribution.lib / "*", *main], stdout=log, stderr=log
        )
    try:
        while not process.listens(psutil.Process(server.pid), port):
            time.sleep(0.1)
            assert server.poll() is None, f"Neo4j 5.26 needs Java 17 or 21 in JAVA_HOME: {home.last_words()}"
        yield Connection(f"bolt://{HOST}:{port}", USERNAME, home.password())
    finally:
        server.kill()
        server.wait()
