"""An export loads back as the same taxonomy."""

import json

import pytest
from export_kit import AWKWARD, entry, taxonomy_of, written
from hypothesis import given, settings
from hypothesis import strategies as st

from kgexpand.errors import InputError
from kgexpand.model import Concept, key_of
from kgexpand.sources import loaders

NAMES = st.sampled_from([*AWKWARD, "a", "b", "c", "category", "寺", "NA", "true", "a, b"])


@st.composite
def taxonomies(draw):
    def concepts(kind, most):
        names = draw(st.lists(NAMES, min_size=1, max_size=most, unique=True))
        return [
            Concept(
                f"http://example.org/{kind}/{number}" if draw(st.booleans()) else key_of(name),
                name,
                tuple(draw(st.lists(NAMES.filter(lambda alias, name=name: alias != name), max_size=2, unique=True))),
            )
            for number, name in enumerate(names)
        ]

    categories = concepts("category", 5)
    tree = {
        each: draw(st.lists(st.sampled_from(categories[:at]), max_size=2, unique=True)) if at else []
        for at, each in enumerate(categories)
    }
    statuses = st.sampled_from(["seed", "accepted", "proposed", "rejected"])
    homes = st.lists(st.sampled_from(categories), max_size=2, unique=True)
    return taxonomy_of(
        tree, [entry(each, home, draw(statuses), 0.5) for each in concepts("instance", 6) for home in draw(homes)]
    )


@pytest.mark.parametrize("ending", [".tsv", ".csv", ".xlsx", ".json"])
@settings(max_examples=40, report_multiple_bugs=False, deadline=None, derandomize=True, database=None)
@given(taxonomy=taxonomies())
def test_random_taxonomies_are_read_as_written(tmp_path_factory, ending, taxonomy):
    links = loaders.read_seeds(written(taxonomy, tmp_path_factory.getbasetemp() / f"round{ending}"))
    categories = {}
    for link in links:  # as in a run, the first mention declares a category
        for each in [link.hyponym] * (link.relation == "subcategory") + [link.hypernym] * (link.status != "rejected"):
            if each:
                categories.setdefault(each.key, each)
    assert categories == taxonomy.categories
    assert {
        (link.hyponym.key, link.hypernym.key) for link in links if link.hypernym and link.relation != "instance"
    } == {(key, parent) for key, parents in taxonomy.parents.items() for parent in parents}
    assert {(*link.hyponym, link.hypernym.key, link.status) for link in links if link.relation == "instance"} == {
        (each.instance_key, each.instance, each.aliases, each.category_key, each.status) for each in taxonomy.entries
    }


@pytest.mark.parametrize(
    "damage",
    [
        lambda text: text[:-20],
        lambda text: text.replace('"seed"', '"maybe"'),
        lambda text: text.replace('"France"', "7"),
        lambda text: json.dumps(json.loads(text) | {"categories": []}),
        lambda text: json.dumps(json.loads(text) | {"version": 2}),
    ],
)
def test_a_damaged_json_export_is_refused(tmp_path, damage):
    file = written(taxonomy_of({"country": []}, [entry("France", "country")]), tmp_path / "out.json")
    file.write_text(damage(file.read_text()))
    with pytest.raises(InputError, match=r"out\.json"):
        loaders.read_seeds(file)
