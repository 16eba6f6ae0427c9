"""Progress on standard error: bars on a terminal, and a line now and then in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from kgexpand.cli.printing import printable
from kgexpand.progress import Progress

if TYPE_CHECKING:
    import rich.progress

SECONDS_BETWEEN_LINES = 10


class TerminalProgress(Progress):
    def __init__(self) -> None:
        self._bars: rich.progress.Progress | None = None

    def say(self, message: str) -> None:
        # While bars are shown, Rich stands in for sys.stderr and prints above them.
        print(printable(message), file=sys.stderr, flush=True)

    def warn(self, message: str) -> None:
        self.say(f"Warning: {message}")

    @contextmanager
    def task(self, title: str, total: int | None = None, unit: str = "") -> Iterator[Callable[[int], None]]:
        done = 0
        with (self._bar if sys.stderr.isatty() else self._lines)(printable(title), total) as show:

            def advance(amount: int) -> None:
                nonlocal done
                done += amount
                show(done, _extent(done, total, unit))

            yield advance

    @contextmanager
    def _lines(self, title: str, total: int | None) -> Iterator[Callable[[int, str], None]]:
        last = time.monotonic()

        def show(done: int, extent: str) -> None:
            nonlocal last
            if time.monotonic() - last > SECONDS_BETWEEN_LINES:
                last = time.monotonic()
                self.say(f"{title}: {extent}")

        yield show

    @contextmanager
    def _bar(self, title: str, total: int | None) -> Iterator[Callable[[int, str], None]]:
        import rich.console
        import rich.progress as columns

        bars = self._bars = self._bars or columns.Progress(
            columns.SpinnerColumn(),
            columns.TextColumn("{task.description}", markup=False),
            columns.BarColumn(),
            columns.TextColumn("{task.fields[extent]}", markup=False),
            columns.TimeElapsedColumn(),
            console=rich.console.Console(stderr=True),
            transient=True,
            redirect_stdout=False,
        )
        task = bars.add_task(title, total=total, extent="")
        bars.start()
        try:
            yield lambda done, extent: bars.update(task, completed=done, extent=extent)
        finally:
            bars.remove_task(task)
            if not bars.tasks:
                bars.stop()
                self._bars = None


def _extent(done: int, total: int | None, unit: str) -> str:
    if unit in ("B", "bytes"):
        return f"{done / 1e6:,.1f} of {total / 1e6:,.1f} MB" if total else f"{done / 1e6:,.1f} MB"
    return (f"{done:,} of {total:,} {unit}" if total else f"{done:,} {unit}").rstrip()
