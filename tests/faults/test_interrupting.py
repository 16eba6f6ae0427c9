"""Ctrl-C while Neo4j is at work on a query that would take days."""

import signal
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from kgexpand.graph import database

ENDLESS = "UNWIND range(1, 9999999) AS a UNWIND range(1, 9999999) AS b RETURN sum(a % b) AS endless"


def running(driver):
    query = "SHOW TRANSACTIONS YIELD currentQuery, status WHERE currentQuery = $text AND status = 'Running'"
    return bool(driver.execute_query(query, text=ENDLESS).records)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


@pytest.mark.parametrize("way", ["query", "read", "write"])
def test_ctrl_c_does_not_wait_for_neo4j_and_ends_the_query(workspace, neo4j_driver, monkeypatch, way):
    graph, stored = workspace.graph, database.cypher
    monkeypatch.setattr(database, "cypher", lambda name: ENDLESS if name == ENDLESS else stored(name))

    def interrupt():
        try:
            wait_for(lambda: running(neo4j_driver))
        finally:
            signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    # A job in the background of a shell starts with SIGINT ignored.
    handler = signal.signal(signal.SIGINT, signal.default_int_handler)
    with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt):
        interrupting = pool.submit(interrupt)
        {"query": workspace.query, "read": graph.read, "write": graph.write}[way](ENDLESS)
    signal.signal(signal.SIGINT, handler)
    interrupting.result()
    wait_for(lambda: not running(neo4j_driver))
    wait_for(lambda: not graph.writer())
    assert workspace.query("RETURN 1 AS one") == [{"one": 1}]
