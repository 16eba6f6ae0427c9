import random
from itertools import combinations

import pytest

from kgexpand.errors import InputError
from kgexpand.model import Concept
from kgexpand.taxonomy.hierarchy import Hierarchy
from kgexpand.taxonomy.knowledge import Amendment, Amendments, Knowledge, Member


def build(parents, members=(), overlaps=(), terms=(), origin="load"):
    knowledge = Knowledge({key: Concept.named(key) for key in parents}, dict(parents), term_categories=set(terms))
    status = "seed" if origin == "load" else "accepted"
    for key, names in dict(members).items():
        knowledge.members[key] = [Member(Concept.named(name), status, origin) for name in names]
    knowledge.amendments.overlaps = set(map(frozenset, overlaps))
    return Hierarchy(knowledge)


TREE = {"top": (), "a": ("top",), "b": ("top",), "a1": ("a",), "a2": ("a",), "both": ("a", "b")}


def test_walks_a_hierarchy_with_several_parents():
    tree = build(TREE)
    assert (tree.roots(), tree.parents("both"), tree.children("a")) == (["top"], ["a", "b"], ["a1", "a2", "both"])
    assert (tree.ancestors("both"), tree.descendants("b"), tree.cycle()) == ({"a", "b", "top"}, {"both"}, [])


def test_a_cycle_is_spelled_out():
    with pytest.raises(InputError, match="a -> b -> c -> a"):
        build({"a": ("b",), "b": ("c",), "c": ("a",), "d": ("a",)}).refuse_cycle("It")
    assert build({"a": ("a",)}).cycle() == ["a"]


def test_what_makes_categories_compatible():
    assert build(TREE).exclusive("a1", "a2")
    assert not build(TREE).exclusive("a1", "top")
    assert build(TREE, {"a": "pq", "b": "qr"}).exclusive("a", "b"), "a lone shared seed is just ambiguous"
    assert not build(TREE, {"a": "pqrst", "b": "stuvw"}).exclusive("a", "b")
    assert build(TREE, {"a": "pqrst", "b": "stuvw"}, origin="expand").exclusive("a", "b")
    assert build(TREE, {"a": "abcdefghijklmno", "b": "nopqrstuvwxyz01"}).exclusive("a", "b")
    declared = build(TREE, overlaps=[("a", "b")])
    assert not declared.exclusive("a1", "b") and declared.exclusive("a1", "a2")
    terms = build(TREE, terms=["a"])
    assert not terms.exclusive("a1", "b") and terms.exclusive("a1", "a2")


@pytest.mark.parametrize("seed", range(30))
def test_the_bulk_answer_agrees_with_asking_pair_by_pair(seed):
    chance = random.Random(seed)
    keys = [f"c{number}" for number in range(12)]
    tree = build(
        {key: tuple(chance.sample(keys[:at], min(at, chance.randrange(3)))) for at, key in enumerate(keys)},
        {key: chance.sample("abcdefghijklmnopqrstuvwxyz", chance.randrange(6)) for key in keys},
        [chance.sample(keys, 2) for _ in range(chance.randrange(3))],
        chance.sample(keys, chance.randrange(2)),
    )
    asked = chance.sample(keys, 8)
    compatible = tree.compatible(asked)
    for one, other in combinations(asked, 2):
        assert (other in compatible[one]) == (one in compatible[other]) == (not tree.exclusive(one, other))


def test_names_are_found_without_case_or_width_and_keys_tell_namesakes_apart():
    concepts = [Concept("jr線", "JR線"), Concept("wd:1", "Mercury"), Concept("wd:2", "Mercury", ("Hermes",))]
    knowledge = Knowledge({concept.key: concept for concept in concepts})
    assert knowledge.named("ｊｒ線") == concepts[:1]
    assert knowledge.named("mercury") == concepts[1:]
    assert knowledge.named("wd:2") == knowledge.named("hermes") == concepts[2:]


def test_merges_never_chain_or_loop():
    amendments = Amendments()
    for main, alias in ["ab", "ca", "bc"]:
        amendments.apply(Amendment("merge", main, alias, alias))
    assert amendments.merges == {"a": "b", "c": "b"}
