"""CPL and its parent filter, against an example worked out by hand and against a naive oracle."""

import math
import random
from collections import Counter, defaultdict

import pytest
from expand_kit import accepted, parsed_corpus, write_seeds

SEEDS = {"city": ["Arles", "Bergen"], "island": ["Crete", "Delos"], "illness": ["Ebola", "Favus"]}
PARENTS = {"city": "place", "island": "place"}
COUNTS = {
    # "often govern": 6 with cities and 2 with islands, which is just 3 times. Precision 6 / 14.
    ("Arles", "often govern"): 3, ("Bergen", "often govern"): 3, ("Crete", "often govern"): 2,
    ("Ghent", "often govern"): 2, ("Haifa", "often govern"): 1, ("Ibiza", "often govern"): 3,
    # "newly pave": cities alone. Precision 2 / 6.
    ("Arles", "newly pave"): 1, ("Bergen", "newly pave"): 1,
    ("Ghent", "newly pave"): 1, ("Haifa", "newly pave"): 2, ("Ibiza", "newly pave"): 1,
    # "gladly visit": 2 with cities and 2 with islands, so neither gets it. It is the parent's best pattern.
    ("Arles", "gladly visit"): 1, ("Bergen", "gladly visit"): 1, ("Crete", "gladly visit"): 1,
    ("Delos", "gladly visit"): 1, ("Ghent", "gladly visit"): 1, ("Jura", "gladly visit"): 1,
    # Two patterns of islands. Ibiza has 4 with cities and 2 with islands, so neither gets it.
    ("Crete", "slowly circle"): 1, ("Delos", "slowly circle"): 1,
    ("Ibiza", "slowly circle"): 1, ("Jura", "slowly circle"): 1, ("Kos", "slowly circle"): 3,
    ("Crete", "safely reach"): 1, ("Delos", "safely reach"): 1,
    ("Ibiza", "safely reach"): 1, ("Jura", "safely reach"): 1,
    # "never catch" meets one illness only, so Lupus has one pattern where it needs two.
    ("Ebola", "fully cure"): 3, ("Favus", "fully cure"): 3, ("Lupus", "fully cure"): 2,
    ("Ebola", "never catch"): 3, ("Lupus", "never catch"): 2,
}  # fmt: skip


def signals(workspace, category):
    rows = workspace.query(
        "MATCH (p:Pattern)-[s:SIGNALS]->(:Category {name: $name}) RETURN p.text AS text, s.score AS score",
        {"name": category},
    )
    return {row["text"]: row["score"] for row in rows}


def test_the_worked_example(workspace, tmp_path):
    seeds = write_seeds(tmp_path / "seeds.tsv", SEEDS, PARENTS)
    workspace.grow(texts=parsed_corpus(COUNTS), seeds=seeds, method="cpl", iterations=1)
    assert accepted(workspace) == {"city": ["Ghent", "Haifa"], "island": ["Jura"]}
    assert signals(workspace, "city") == pytest.approx({"X → often govern": 6 / 14, "X → newly pave": 2 / 6})
    assert signals(workspace, "illness") == pytest.approx({"X → fully cure": 6 / 8})

    # "visit" meets all four seeds: entropy 1 and recall 1. That covers them, so Haifa, never visited, is dropped.
    workspace.expand(method="cpl-parent", iterations=1)
    assert accepted(workspace) == {"city": ["Ghent"], "island": ["Jura"]}
    assert signals(workspace, "place") == pytest.approx({"X … visit": 1.0})


def winners(strengths, margin):
    return {
        (thing, category)
        for thing, own in strengths.items()
        for category in own
        if all(own[category] >= margin * own[other] for other in own if other != category)
    }


def parent_words(counts, seeds, parents):
    words = Counter()
    for (name, phrase), count in counts.items():
        words[name, phrase.split()[1]] += count
    totals = Counter()
    for (_, word), count in words.items():
        totals[word] += count
    families = {parent: [seeds[key] for key in seeds if parents[key] == parent] for parent in parents.values()}
    strengths = {
        word: {
            parent: sum(words[seed, word] for each in family for seed in each) for parent, family in families.items()
        }
        for word in totals
        if totals[word] >= 3
    }
    chosen = {}
    for parent, family in families.items():
        everyone, scored = [seed for each in family for seed in each], []
        for word, own in strengths.items():
            met = [count for each in family if (count := sum(words[seed, word] > 0 for seed in each))]
            if len(met) >= 2 and all(own[parent] > own[other] for other in own if other != parent):
                entropy = -sum(count / sum(met) * math.log(count / sum(met), len(family)) for count in met)
                scored.append((-round(entropy * sum(met) / len(everyone), 9), -own[parent], word))
        chosen[parent] = []
        for *_, word in sorted(scored):
            chosen[parent].append(word)
            if sum(any(words[seed, each] for each in chosen[parent]) for seed in everyone) > 0.9 * len(everyone):
                break
    return lambda name, category: any(words[name, word] for word in chosen[parents[category]])


def oracle(counts, seeds, parents, iterations, top_patterns, top_instances):
    names, phrases = Counter(), Counter()
    for (name, phrase), count in counts.items():
        names[name] += count
        phrases[phrase] += count
    members = {key: [name for name in given if names[name] >= 3] for key, given in seeds.items()}
    passes = parent_words(counts, members, parents) if parents else lambda name, category: True
    edges = {pair: count for pair, count in counts.items() if names[pair[0]] >= 3 and phrases[pair[1]] >= 3}
    patterns, learned = {key: [] for key in seeds}, defaultdict(list)

    def candidates(side, known, taken):
        strength, support = defaultdict(Counter), Counter()
        for pair, count in edges.items():
            for category in seeds:
                if pair[1 - side] in known[category] and not any(pair[side] in each for each in taken.values()):
                    strength[pair[side]][category] += count
                    support[pair[side], category] += 1
        return [
            (*pair, strength[pair[0]][pair[1]], support[pair]) for pair in winners(strength, 3) if support[pair] >= 2
        ]

    for _ in range(iterations):
        found = candidates(1, members, patterns)
        for category in seeds:
            ranked = sorted((-count / phrases[text], -count, text) for text, key, count, _ in found if key == category)
            patterns[category] += [text for *_, text in ranked[:top_patterns]]
        found = candidates(0, patterns, members)
        for category in seeds:
            ranked = sorted((-support, -count, name) for name, key, count, support in found if key == category)
            for name in [name for *_, name in ranked if passes(name, category)][:top_instances]:
                members[category].append(name)
                learned[category].append(name)
    return dict(learned)


@pytest.mark.parametrize("seed", range(4))
def test_random_graphs_give_what_the_oracle_gives(workspace, tmp_path, seed):
    lots, categories = random.Random(seed), ["ka", "kb", "kc", "kd"]
    names = [f"Na{first}{second}" for first in "bcdf" for second in "aeiouyklmn"]
    verbs = [f"v{first}{second}" for first in "bcdf" for second in "aeio"]
    counts = {}
    for place, name in enumerate(names):
        for at, verb in enumerate(verbs):
            distance = (place // 10 != at // 4) + (place // 20 != at // 8)
            for adverb in ("often", "never"):
                if lots.random() < (0.45, 0.08, 0.02)[distance]:
                    counts[name, f"{adverb} {verb}"] = lots.randint(1, 3)
    seeds = {key: names[10 * at : 10 * at + 3] for at, key in enumerate(categories)}
    parents = dict(zip(categories, ["pa", "pa", "pb", "pb"], strict=True))
    workspace.ingest(texts=parsed_corpus(counts))
    workspace.load(write_seeds(tmp_path / "seeds.tsv", seeds, parents))
    for method, filtering in (("cpl", None), ("cpl-parent", parents)):
        workspace.expand(method=method, iterations=3, top_patterns=2, top_instances=2)
        expected = oracle(counts, seeds, filtering, iterations=3, top_patterns=2, top_instances=2)
        assert expected
        assert accepted(workspace) == expected
