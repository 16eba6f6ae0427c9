"""Keeping the server busy: one transaction commits while the next is worked out, and Python prepares a third."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any, Self

LANES = 2


class Lanes:
    """Each lane runs one call at a time. A call's error comes out of the next `submit` to its lane, or of the exit."""

    def __init__(self) -> None:
        self._running: dict[int, Future[None]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        if kind is KeyboardInterrupt:
            return  # the lease is about to be given back, which keeps a call that is under way from committing
        errors = [call.exception() for call in self._running.values()]
        if kind is None and (error := next(filter(None, errors), None)):
            raise error

    def submit(self, number: int, function: Callable[..., object], *arguments: Any) -> None:
        lane = number % LANES
        if lane in self._running:
            self._running[lane].result()
        call = self._running[lane] = Future()

        def run() -> None:
            try:
                function(*arguments)
                call.set_result(None)
            except BaseException as error:
                call.set_exception(error)

        # Not a pool's thread, which would hold up the exit after Ctrl-C.
        threading.Thread(target=run, daemon=True).start()
