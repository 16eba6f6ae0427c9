import json
import logging

import pytest
from expand_kit import accepted, world, write_seeds
from taxonomy_kit import command

from kgexpand import InputError

MEMBERS, TEXTS = world()
SEEDS = {kind: MEMBERS[kind][:4] for kind in ("river", "town", "painter")}
PARENTS = {"river": "place", "town": "place"}


@pytest.fixture
def grow(workspace, tmp_path):
    def run(seeds=SEEDS, parents=PARENTS, more=(), **options):
        path = write_seeds(tmp_path / "seeds.tsv", seeds, parents)
        return workspace.grow(texts=[*TEXTS, *more], seeds=path, **{"encoder": False, **options})

    return run


def assert_finds(workspace, kind, seeds=SEEDS):
    found, wanted = set(accepted(workspace)[kind]), set(MEMBERS[kind]) - set(seeds.get(kind, ()))
    assert len(found & wanted) >= 0.75 * len(wanted)
    assert len(found & wanted) >= 0.9 * len(found)


def test_each_category_ends_where_its_members_do_and_every_entry_has_evidence(workspace, grow):
    expansion = grow(encoder=True).expansion
    for kind in SEEDS:
        assert_finds(workspace, kind)
    entries = workspace.entries(statuses=["accepted"], evidence=True)
    assert len(entries) == expansion.accepted == len({entry.instance for entry in entries})
    for entry in entries:
        assert entry.evidence.patterns
        assert all(entry.instance in sentence.text for sentence in entry.evidence.sentences)
        assert entry.evidence.sentences


def test_the_same_input_gives_the_same_output_whatever_ran_between(workspace, grow):
    def result():
        return [(each.category, each.instance, each.status, each.score, each.aliases) for each in workspace.entries()]

    grow()
    first = result()
    workspace.expand(method="cpl-parent", iterations=1)
    workspace.expand(encoder=False)
    assert result() == first


def test_a_lone_category_grows_from_two_seeds(workspace, grow):
    seeds = {"river": MEMBERS["river"][:2]}
    grow(seeds, None)
    assert_finds(workspace, "river", seeds)


def test_a_wrong_seed_is_pointed_out_and_does_no_harm(workspace, grow, caplog):
    with caplog.at_level(logging.WARNING, "kgexpand"):
        grow(SEEDS | {"river": [*SEEDS["river"], MEMBERS["ship"][0]]})
    assert f"{MEMBERS['ship'][0]!r} like the other seeds of river" in caplog.text
    assert_finds(workspace, "river")


def test_rejections_are_negative_examples(workspace, grow):
    grow({"waterborne": [*MEMBERS["river"][:3], *MEMBERS["ship"][:3]]}, None)
    assert len(set(accepted(workspace)["waterborne"]) & set(MEMBERS["ship"])) > 10
    workspace.reject("waterborne", *MEMBERS["ship"][:6])
    workspace.expand(encoder=False)
    assert not set(accepted(workspace)["waterborne"]) & set(MEMBERS["ship"])


def test_precision_sets_how_much_is_accepted(workspace, grow):
    counts = [grow(precision=0.99).expansion.accepted]
    counts += [workspace.expand(precision=precision, encoder=False).accepted for precision in (0.9, 0.5)]
    assert counts[0] < counts[1] <= counts[2]


def test_a_category_grows_from_its_name_alone(workspace, grow):
    grow({"painter": [""], "town": SEEDS["town"]}, None)
    assert_finds(workspace, "painter", {})


def test_an_instance_goes_to_the_most_specific_category(workspace, grow):
    seeds = {"place": MEMBERS["town"][:4], "river": SEEDS["river"]}
    grow(seeds, {"river": "place"})
    assert_finds(workspace, "river")
    assert not set(accepted(workspace)["place"]) & set(accepted(workspace)["river"])
    assert len(set(accepted(workspace)["place"]) & set(MEMBERS["town"])) > 40


def test_a_narrowed_run_leaves_the_other_categories_alone(workspace, grow):
    grow(categories=("painter",))
    assert set(accepted(workspace)) == {"painter"}
    workspace.expand(categories=("place",), encoder=False)
    assert set(accepted(workspace)) == set(SEEDS)


def test_too_many_categories_are_refused_until_the_run_is_narrowed(workspace, grow, monkeypatch):
    monkeypatch.setattr("kgexpand.expand.default.classes.MOST_GROWN", 2)
    with pytest.raises(InputError, match=r"3 categories have members in the text.*--category"):
        grow()
    workspace.expand(categories=("place",), encoder=False)
    assert set(accepted(workspace)) == {"river", "town"}


def test_short_forms_and_acronyms_become_aliases_but_namesakes_do_not(workspace, grow):
    def about(full, short):
        return " ".join(
            f"A portrait by {full} sold for {number} pounds. Critics praised {short} for {number} years. "
            f"In the studio {short} painted {number} canvases. The gallery showed {full} until 9:{number}."
            for number in range(len(full), len(full) + 30, 10)
        )

    more = [about("Orla Quennell", "Quennell"), about("Ivo Tarrant", "Tarrant"), about("Oona Tarrant", "Tarrant")]
    more += [
        about("Wexford Painting Collective (WPC)", "WPC"),
        about(f"Piet {SEEDS['painter'][0]}", SEEDS["painter"][0]),
    ]
    grow(more=more, precision=0.7)
    aliases = {entry.instance: entry.aliases for entry in workspace.entries("painter")}
    assert aliases["Orla Quennell"] == ("Quennell",)
    assert aliases["Wexford Painting Collective"] == ("WPC",)
    assert aliases["Ivo Tarrant"] == aliases["Oona Tarrant"] == ()
    assert not {"Quennell", "WPC"} & set(aliases)


def test_a_seed_is_found_in_any_case_width_or_number_and_an_absent_one_gets_suggestions(workspace, grow, caplog):
    first, second, third, fourth = SEEDS["river"]
    wide = "".join(chr(ord(letter) + 0xFEE0) for letter in second)
    with caplog.at_level(logging.WARNING, "kgexpand"):
        grown = grow({"river": [first.upper(), wide, f"{third}s", f"{fourth}xx"]}, None)
    assert grown.expansion.absent_seeds == {"river": [f"{fourth}xx"]}
    assert f"nearest: {fourth}" in caplog.text
    assert not {first, second, third} & {entry.instance for entry in workspace.entries() if entry.learned}


def test_no_seed_in_the_text_is_one_clear_error_and_the_workspace_stays_usable(workspace, grow):
    with pytest.raises(InputError, match="No seed occurs in the text"):
        grow({"river": ["Qqq", "Xxx"]}, None)
    grow()
    assert_finds(workspace, "river")


@pytest.mark.parametrize("text", ["Ohio.", "We saw Ohio and Texas. Ohio is big. Texas is big.", "東京と大阪へ行った。"])
def test_a_tiny_text_gives_a_run_with_nothing_accepted(workspace, tmp_path, text):
    seeds = write_seeds(tmp_path / "seeds.tsv", {"a": ["Ohio", "東京"], "b": ["Texas", "大阪"]}, {"a": "c", "b": "c"})
    for method in ("default", "cpl-parent"):
        assert workspace.grow(texts=[text], seeds=seeds, method=method, encoder=False).expansion.accepted == 0


def test_evaluate_against_gold_and_by_hiding_members(workspace, grow, tmp_path, capsys):
    grow()
    gold = write_seeds(tmp_path / "gold.tsv", {"river": MEMBERS["river"], "town": MEMBERS["town"][:30]})
    before, found = workspace.entries(), accepted(workspace)
    (current,) = workspace.evaluate(gold)
    river, town = current.categories
    right = len(set(found["town"]) & set(MEMBERS["town"][:30]))
    assert (town.accepted, town.right, town.findable) == (len(found["town"]), right, 26)
    assert town.precision == pytest.approx(right / len(found["town"]))
    assert river.map_at_50 > 0.95 > town.map_at_50
    assert current.iterations[-1][1:3] == (current.total.accepted, current.total.right)

    both = ["--method", "default", "--method", "cpl", "--no-encoder", "--json"]
    default, cpl = json.loads(command(capsys, "evaluate", "--gold", gold, *both))
    assert (default["total"], cpl["method"]) == (current.total._asdict(), "cpl")
    (hidden,) = workspace.evaluate(encoder=False, iterations=3)
    assert (hidden.total.findable, hidden.total.precision, hidden.total.listed) == (12, None, 1.0)
    assert "MAP@50" in command(capsys, "evaluate", "--gold", gold)
    assert workspace.entries() == before
    assert len(workspace.runs()) == 2
