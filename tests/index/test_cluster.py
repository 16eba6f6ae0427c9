"""Ingest on a real Dask scheduler, with worker processes on loopback."""

import os
import socket
import subprocess
import sys
from contextlib import contextmanager

import pytest
from distributed import Client, Scheduler
from distributed.deploy import SpecCluster
from index_kit import documents, indexed, shard_files, write

from kgexpand.corpus import cluster
from kgexpand.errors import InputError
from kgexpand.progress import Progress
from kgexpand.workspace import Workspace


@pytest.fixture
def dask(tmp_path):
    """A scheduler's address, and its two workers."""
    scheduler = {"cls": Scheduler, "options": {"host": "127.0.0.1", "port": 0, "dashboard_address": "127.0.0.1:0"}}
    with SpecCluster(scheduler=scheduler, silence_logs=50) as started:
        command = [sys.executable, "-m", "dask", "worker", started.scheduler_address, "--host", "127.0.0.1"]
        command += ["--nthreads", "1", "--no-nanny", "--no-dashboard", "--local-directory", tmp_path / "dask"]
        environment = os.environ | {"POLARS_MAX_THREADS": "1"}
        workers = [subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL) for _ in range(2)]
        try:
            with Client(started) as client:
                client.wait_for_workers(2, timeout=120)
            yield started.scheduler_address, workers
        finally:
            for worker in workers:
                worker.kill()
                worker.wait()


def test_a_cluster_that_loses_a_worker_writes_the_same_index(tmp_path, small_batches, dask, request):
    address, workers = dask
    file = write(tmp_path / "a.jsonl", documents(250) + documents(100, language="ja"))
    finished = []

    class Killing(Progress):
        @contextmanager
        def task(self, *_, **__):
            def advance(amount):
                finished.append(amount)
                if len(finished) == 2:
                    workers[0].kill()

            yield advance

    remote = Workspace(tmp_path / "remote", Killing())
    remote.ingest(file, scheduler=address)
    assert workers[0].wait(10) != 0
    assert len(finished) > 10
    request.getfixturevalue("analysed")
    local = indexed(tmp_path / "local", file)
    assert remote.index.manifest() == local.index.manifest()
    assert shard_files(remote) == shard_files(local)


def test_an_address_with_no_scheduler_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(InputError, match=f"No Dask scheduler answers at {address}"):
            Workspace(tmp_path).ingest(texts=["Otters swim."], scheduler=address)
