"""What `load` does to the graph with a hierarchy."""

import json

import pytest
from company_wiki import PAGES
from taxonomy_kit import command, hierarchy, memberships, pairs
from wiki_dumps import write_sql, write_xml

from kgexpand.errors import InputError

FILMS = {
    "Category:Horror films": "[[Category:Films]]",
    "Category:Film directors": "[[Category:Films]]",
    "Alien (film)": "[[Category:Horror films]]",
    "Alien (band)": "[[Category:Bands]]",
    "List of horror films": "[[Category:Horror films]]",
}


@pytest.fixture
def dump(tmp_path):
    return write_xml(tmp_path / "films.xml.bz2", FILMS)


def test_the_summary_and_the_reasons(workspace, dump, capsys):
    printed = command(capsys, "load", dump, "--root", "Films", "--root", "Bands")
    assert "Read: 2 category pages, 3 articles, 5 pages.\nKept: 3 categories, 2 instances." in printed
    assert " ".join(printed.split()).count("1 instance links a list") == 1
    assert pairs(workspace, "MATCH (i:Instance)-[:INSTANCE_OF]->(c) RETURN i.key, i.name, c.name") == {
        ("Alien (film)", "Alien", "Horror films"),
        ("Alien (band)", "Alien", "Bands"),
    }
    assert "about the parent's members" in command(capsys, "explain", "Film directors")
    assert "is as it was" in command(capsys, "load", dump, "--root", "Films", "--root", "Bands")
    (loaded,) = json.loads(command(capsys, "load", dump, "--root", "Bands", "--json"))
    assert (loaded["summary"]["instances"], memberships(workspace)) == (1, {("Alien", "Bands")})
    assert "To keep Films too" in loaded["summary"]["notes"][-1]


def test_one_bad_source_changes_nothing(workspace, dump, tmp_path, capsys):
    workspace.load(dump)
    before = memberships(workspace)
    (tmp_path / "seeds.yaml").write_text("Horror films: [Ring]")
    dump.write_bytes(dump.read_bytes()[:-30])
    assert "films.xml.bz2: cut short" in command(capsys, "load", tmp_path / "seeds.yaml", dump, exit_code=2)
    with pytest.raises(InputError, match="--root and --depth are for hierarchies"):
        workspace.load(tmp_path / "seeds.yaml", root="Films")
    assert (len(workspace.runs()), memberships(workspace)) == (1, before)


def test_seeds_join_the_category_of_their_name(workspace, dump, tmp_path):
    (tmp_path / "seeds.yaml").write_text("horror films: [Ring]")
    workspace.load([tmp_path / "seeds.yaml", dump], root="Films")
    assert memberships(workspace) == {("Alien", "Horror films"), ("Ring", "Horror films")}


def test_more_files_of_a_dump_replace_the_fewer(workspace, dump, tmp_path):
    workspace.load(dump, root="Films")
    tables = write_sql(tmp_path, [("Category:War films", "Films"), ("Ran", "War films")])
    workspace.load([dump, *tables.values()], root="Films")
    assert memberships(workspace) == {("Ran", "War films")}
    workspace.undo()
    assert memberships(workspace) == {("Alien", "Horror films")}


@pytest.mark.parametrize("suffix", [".ttl", ".rdf"])
def test_an_exported_taxonomy_loads_back(workspace, tmp_path, suffix):
    def everything():
        instances = pairs(
            workspace, "MATCH (i)-[:INSTANCE_OF]->(c) RETURN i.key, i.name, toString(i.aliases[0]), c.key"
        )
        return instances, hierarchy(workspace), pairs(workspace, "MATCH (c:Category) RETURN c.key, c.name")

    workspace.load(write_xml(tmp_path / "wiki.xml", PAGES | {"Category:日本の商社": "[[Category:日本の企業]]"}, "ja"))
    before = everything()
    workspace.export(tmp_path / f"out{suffix}")
    workspace.undo()
    workspace.load(tmp_path / f"out{suffix}")
    assert everything() == before
