"""Running a function over a stream of work, with the results in order."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ThreadPoolExecutor

_MOST_THREADS = 6  # each holds a part's arrays, and more would wait for the interpreter


def in_order[Item, Result](
    executor: Executor, function: Callable[[Item], Result], work: Iterable[Item], ahead: Callable[[], int]
) -> Iterator[Result]:
    """Unlike `executor.map`, this reads only `ahead()` items beyond the results that have been used."""
    pending: deque[Future[Result]] = deque()
    for item in work:
        pending.append(executor.submit(function, item))
        if len(pending) > ahead():
            yield pending.popleft().result()
    while pending:
        yield pending.popleft().result()


def in_threads[Item, Result](function: Callable[[Item], Result], work: Iterable[Item]) -> Iterator[Result]:
    """For array work, which lets other threads run."""
    threads = min(os.cpu_count() or 1, _MOST_THREADS)
    pool = ThreadPoolExecutor(threads)
    try:
        yield from in_order(pool, function, work, lambda: 2 * threads)
    finally:
        pool.shutdown(cancel_futures=True)
