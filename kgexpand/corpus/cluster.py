"""Running a function over a stream of work on a Dask cluster, which does again what a lost worker was doing."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from importlib import import_module
from importlib.util import find_spec

from kgexpand.corpus.ordered import in_order
from kgexpand.errors import InputError, KgexpandError
from kgexpand.progress import Progress

CONNECT_SECONDS = 10


def check_dask() -> None:
    if not find_spec("distributed"):
        raise InputError('--scheduler needs Dask. In the kgexpand folder, run: pip install ".[dask]"')


def on_cluster[Item, Result](
    function: Callable[[Item], Result], work: Iterable[Item], address: str, progress: Progress
) -> Iterator[Result]:
    """Yield `function(item)` in order. Items and results travel over the network, so no folder need be shared."""
    dask = import_module("distributed")

    try:
        client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"No Dask scheduler answers at {address}. Give --scheduler the address that `dask scheduler` prints, "
            "such as tcp://10.0.0.1:8786."
        ) from error

    def threads() -> int:
        return sum(client.nthreads().values())

    with client:
        if not threads():
            progress.say(f"The scheduler has no workers yet. Waiting for one: run `dask worker {address}`.")
        try:
            yield from in_order(client.get_executor(pure=False), function, work, lambda: 2 * threads() + 2)
        except (CancelledError, ConnectionError, dask.KilledWorker, ImportError, RuntimeError, OSError) as error:
            raise KgexpandError(
                f"The cluster at {address} failed ({str(error).partition(chr(10))[0] or type(error).__name__}). "
                "Check that the scheduler and its workers are running, have enough memory, and have this version of "
                "kgexpand. Then run the command again: it resumes."
            ) from error
