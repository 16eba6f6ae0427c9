import json

import pytest
from taxonomy_kit import command, hierarchy, memberships

from kgexpand import InputError, Workspace


def test_text_alone_gives_named_categories_and_starts_no_server(indexed_text, names):
    with Workspace(indexed_text.parent) as workspace:
        proposals = {each.name: each for each in workspace.discover(encoder=False)}
        assert list(proposals.values()) == workspace.discover(encoder=False)
    for kind, own in names.items():
        assert proposals[kind].parent is None
        assert set(proposals[kind].members[:10]) <= set(own)
    assert not (workspace.folder / "neo4j").exists()


def test_only_what_is_lacking_is_proposed_and_one_command_adopts_it(seeded, names, capsys):
    seeded.rename_category("river", "waterway")
    proposals = {each["name"]: each for each in json.loads(command(capsys, "discover", "--no-encoder", "--json"))}
    assert {"composer", "planet"} <= proposals.keys()
    assert not {name for each in proposals.values() for name in each["members"][:10]} & {
        *names["river"],
        *names["city"],
    }

    before = memberships(seeded)
    command(capsys, "adopt", list(proposals).index("composer") + 1)
    command(capsys, "adopt", "Planet", "--name", "world", "--parent", "place", "--members", 2)
    assert memberships(seeded) - before == {
        *((name, "composer") for name in proposals["composer"]["members"][:10]),
        *((name, "world") for name in proposals["planet"]["members"][:2]),
    }
    assert ("world", "place") in hierarchy(seeded)
    assert "composer" not in command(capsys, "discover", "--no-encoder")

    runs = seeded.runs()
    assert "no proposal '999'" in command(capsys, "adopt", "999", exit_code=2)
    assert seeded.runs() == runs


@pytest.mark.parametrize("text", ["It rains.", "Ann met Bob. Bob met Ann and Cy.", "京都と奈良へ行った。"])
def test_a_scrap_of_text_gives_no_proposal(tmp_path, text):
    with Workspace(tmp_path / "workspace") as workspace:
        with pytest.raises(InputError, match="no text"):
            workspace.discover()
        with pytest.raises(InputError, match="Run `kgexpand discover` first"):
            workspace.adopt(1)
        workspace.ingest(texts=[text])
        assert workspace.discover(encoder=False) == []
