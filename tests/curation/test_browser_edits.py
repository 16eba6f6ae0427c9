"""Edits made straight in the graph, as a person makes them in Neo4j Browser."""

import pytest
from taxonomy_kit import PLACES, category_names, hierarchy, learn, member, memberships, standings

from kgexpand import Workspace

COUNTRY = "MATCH (c:Category {name: 'country'}) "


@pytest.fixture
def by_hand(neo4j_driver):
    return neo4j_driver.execute_query


def test_a_membership_moved_by_hand_outlasts_the_next_run(grown, by_hand):
    by_hand(
        "MATCH (i {name: 'Utah'})-[m:INSTANCE_OF]->(), (c:Category {name: 'state'}) "
        "DELETE m CREATE (i)-[:INSTANCE_OF]->(c)"
    )
    learn(grown, member("Utah", "country", "accepted"))
    assert {home: status for (name, home), status in standings(grown).items() if name == "Utah"} == {
        "country": "rejected",
        "state": "accepted",
    }
    assert [run.kind for run in grown.runs()] == ["load", "expand", "decision", "expand"]


def test_an_edit_made_while_a_run_is_at_work_is_not_overwritten(grown, by_hand):
    with grown.graph.run("expand") as run:
        run.claim([member("Utah", "country", "accepted")])
        by_hand("MATCH ({name: 'Utah'})-[m:INSTANCE_OF]->() DELETE m")
    assert standings(grown)["Utah", "country"] == "rejected"


def test_new_nodes_are_adopted_and_repeats_are_joined_to_what_is_there(grown, by_hand):
    by_hand(
        "MATCH (p:Category {name: 'place'}) "
        "CREATE (:Instance {name: 'Nile', note: 'long'})-[:INSTANCE_OF]->(:Category {name: 'River'})"
        "-[:SUBCATEGORY_OF]->(p) "
        "CREATE (:Instance {name: 'chad'})-[:INSTANCE_OF]->(:Category {name: 'Country'})"
    )
    assert [(entry.instance, entry.source) for entry in grown.entries("river")] == [("Nile", "decision")]
    assert ("River", "place") in hierarchy(grown) and ("Chad", "country") in memberships(grown)
    assert grown.query("MATCH (i:Instance) WHERE i.key IS NULL OR i.note = 'long' RETURN i.key AS key") == [
        {"key": "nile"}
    ]
    assert category_names(grown) == {"place", "country", "state", "River"}
    grown.undo()
    assert "River" not in category_names(grown) and len(grown.runs()) == 3


@pytest.mark.parametrize(
    ("edit", "lost"),
    [
        (COUNTRY + "DETACH DELETE c", "country"),
        (COUNTRY + "REMOVE c:Category", "country"),
        (COUNTRY + "SET c.name = 'nation'", "country"),
        ("MATCH (i:Instance {name: 'France'}) DETACH DELETE i", "France"),
        ("MATCH (n) WHERE n:Category OR n:Instance DETACH DELETE n", "Ohio"),
    ],
)
def test_a_deletion_or_a_new_name_outlasts_a_load_and_can_be_undone(grown, by_hand, edit, lost):
    before = standings(grown), hierarchy(grown)
    by_hand(edit)
    grown.load_links(PLACES[::-1], "places")
    assert not [pair for pair in memberships(grown) if lost in pair]
    grown.undo(3)
    assert (standings(grown), hierarchy(grown)) == before


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (COUNTRY + "MATCH (p:Category {name: 'place'}) CREATE (p)-[:SUBCATEGORY_OF {mine: 1}]->(c)", "cycle"),
        (COUNTRY + "CREATE (:Person {name: 'Ann'})-[:INSTANCE_OF {mine: 1}]->(c)", "labelled Instance"),
        (COUNTRY + "CREATE (:Instance)-[:INSTANCE_OF {mine: 1}]->(c)", "needs a `name`"),
        ("CREATE (:Category {title: 'x'})-[:NEAR {mine: 1}]->()", "needs a `name`"),
        ("CREATE (:Category:Shelf {name: 'Teas'})-[:NEAR {mine: 1}]->()", "other data"),
    ],
)
def test_what_cannot_be_adopted_stays_and_is_listed(grown, by_hand, edit, reason):
    by_hand(edit)
    with Workspace() as later:
        later.load_links(PLACES[::-1], "places")
        (problem,) = later.status().unadopted
        assert reason in problem and later.show("country") and len(later.show()) == 3
        assert len(later.query("MATCH ()-[edge {mine: 1}]->() RETURN edge")) == 1
        assert [run.kind for run in later.runs()] == ["load", "expand", "load"]
