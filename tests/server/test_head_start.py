"""What is done for a new server while the text is analysed."""

from kgexpand.graph.database import Database
from kgexpand.graph.head_start import QUERIES, HeadStart


def test_the_database_is_claimed_and_every_query_is_planned_but_not_run(empty_database, neo4j_driver, monkeypatch):
    plan, planned = Database.plan, []
    monkeypatch.setattr(Database, "plan", lambda database, name: planned.append(plan(database, name)))
    HeadStart(lambda: empty_database, "mine").thread.join()
    assert len(planned) == sum(map(len, QUERIES.values()))
    nodes = neo4j_driver.execute_query("MATCH (n) RETURN n.workspace, n.token").records
    assert list(map(tuple, nodes)) == [("mine", None)]


def test_nobody_is_left_waiting_when_it_fails(empty_database):
    for connection in (None, empty_database._replace(database="absent")):
        assert HeadStart(lambda connection=connection: connection, "mine").claimed.wait(120)
