"""Runs a command in a process of its own, and does it harm at a chosen step.

A step is a use of a file below the test's folder, a message to Neo4j, or a report of progress.
"""

import io
import os
import resource
import signal
import socket
import sys
import threading
import time
from contextlib import contextmanager

from kgexpand.cli import main
from kgexpand.cli.progress import TerminalProgress
from kgexpand.graph import database
from kgexpand.server import PrivateServer

HARMS = {
    "kill": lambda: os.kill(os.getpid(), signal.SIGKILL),
    "ctrl-c": lambda: os.killpg(0, signal.SIGINT),  # a terminal signals the whole group
    "full disk": lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (64, 64)),
}


def run(report, folder, arguments, uri, harm=None, at=None, delay=0.0):
    """`harm` comes at step `at`, or `delay` seconds later unless the next step is sooner."""
    os.setpgid(0, 0)
    os.chdir(folder)
    signal.signal(signal.SIGINT, signal.default_int_handler)
    sys.dont_write_bytecode = True  # a full disk must not cut Python's own files short
    os.environ["PYTHONDONTWRITEBYTECODE"] = "1"
    sys.stdout, sys.stderr = io.StringIO(), io.StringIO()
    database.RETRY_SECONDS = 0.3
    steps, once = [], threading.Lock()

    def strike():
        if once.acquire(blocking=False):
            report.send(("struck", time.monotonic()))
            HARMS[harm]()

    def step(kind):
        if threading.current_thread() is not threading.main_thread():
            return
        steps.append(kind)
        if harm and len(steps) - 1 == at and delay:
            timer = threading.Timer(delay, strike)
            timer.daemon = True
            timer.start()
        elif harm and len(steps) > at:
            strike()

    def audit(event, details):
        if event in ("open", "os.mkdir", "os.rename", "os.remove") and isinstance(details[0], str | os.PathLike):
            path = os.path.abspath(details[0])  # noqa: PTH100 (resolving would follow links)
            if path.startswith(folder) and "neo4j" not in path.removeprefix(folder):
                writes = event == "open" and details[2] & os.O_WRONLY and not path.endswith("lock")
                step("write" if writes else "file")

    connect, sendall, task = PrivateServer.connect, socket.socket.sendall, TerminalProgress.task

    @contextmanager
    def stepping_task(*arguments, **options):
        with task(*arguments, **options) as advance:
            yield lambda amount: (step("progress"), advance(amount))

    PrivateServer.connect = lambda server: connect(server)._replace(uri=uri)
    socket.socket.sendall = lambda *arguments: (step("message"), sendall(*arguments))[1]
    TerminalProgress.task = stepping_task
    sys.addaudithook(audit)
    try:
        main(arguments)
    finally:
        report.send(("steps", steps))
        report.send(("said", sys.stderr.getvalue()))
