"""Running a function over a stream of work on every core."""

import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator

import psutil

# Unlike multiprocessing, loky needs no `if __name__ == "__main__"` in the user's script.
from loky import BrokenProcessPool, ProcessPoolExecutor, cpu_count

from kgexpand.corpus.ordered import in_order
from kgexpand.errors import KgexpandError

_ONE_THREAD = dict.fromkeys(("POLARS_MAX_THREADS", "OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS"), "1")


def in_processes[Item, Result](function: Callable[[Item], Result], work: Iterable[Item]) -> Iterator[Result]:
    """Yield `function(item)` in order, reading only a little ahead of the workers."""
    workers = cpu_count()
    pool = ProcessPoolExecutor(workers, initializer=_follow, initargs=(os.getpid(),), env=_ONE_THREAD)
    try:
        yield from in_order(pool, function, work, lambda: 2 * workers)
    except BrokenProcessPool as error:
        raise KgexpandError(
            "A worker process died, perhaps for lack of memory. Run the command again: it resumes."
        ) from error
    finally:
        pool.shutdown(kill_workers=True)


def _follow(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end when it does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)

    def watch() -> None:
        try:
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                threading.Event().wait(0.3)
        finally:
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
