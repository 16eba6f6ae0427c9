"""Starting processes that outlive the command, and knowing them again.

A process id alone proves nothing, since ids are reused. Each process that kgexpand starts carries
a random mark on its command line, and only a process that shows the mark is ever signalled.
"""

import os
import subprocess
import sys
import threading
import time
from contextlib import suppress
from pathlib import Path

import psutil

_STOP_SECONDS = 60


def spawn(command: list[str], log: Path) -> int:
    """Start a process that neither Ctrl-C nor a closed terminal reaches."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with log.open("ab") as output:
        child = subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=log.anchor,  # a working directory cannot be deleted or unmounted
            env=environment(),
            start_new_session=True,
            creationflags=flags,
        )
    threading.Thread(target=child.wait, daemon=True).start()  # leaves no zombie in a long-lived program
    return child.pid


def spawn_module(module: str, *arguments: str, log: Path) -> int:
    return spawn([sys.executable, "-P", "-m", module, *arguments], log)


def environment() -> dict[str, str]:
    """The caller's, less another server's password and options that were meant for another Java."""
    foreign = ("NEO4J_", "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS")
    variables = {name: value for name, value in os.environ.items() if not name.startswith(foreign)}
    if sys.platform == "linux":
        variables["LC_ALL"] = "C.UTF-8"  # Java takes the encoding of file names from the locale
    return variables


def find(pid: int | None, mark: str) -> psutil.Process | None:
    """The live process with this id and mark. With no id, any process with the mark."""
    for candidate in psutil.pids() if pid is None else [pid]:
        with suppress(psutil.Error):
            process = psutil.Process(candidate)
            if mark in process.cmdline():
                return process
    return None


def listens(process: psutil.Process, port: int) -> bool:
    with suppress(psutil.Error):
        return any(c.status == psutil.CONN_LISTEN and c.laddr.port == port for c in process.net_connections("tcp"))
    return False


def end(process: psutil.Process, gently: bool = True) -> None:
    """Return once the process is gone, and its files and ports are free."""
    deadline = time.monotonic() + (_STOP_SECONDS if gently else 0)
    with suppress(psutil.NoSuchProcess):
        if gently:
            process.terminate()
        # The main thread turns zombie while the others still hold the files.
        while process.is_running() and (process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1):
            if time.monotonic() >= deadline:
                process.kill()
            time.sleep(0.02)
