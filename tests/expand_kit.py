"""Corpora whose right answers are known because they were made to order."""

import itertools
import random

from kgexpand.model import Document, ParsedSentence, ParsedToken


def parsed_corpus(counts):
    """`counts` maps a name and a phrase, "adverb verb", to how often the name depends on that phrase."""
    serial, sentences = itertools.count(100), []
    for (name, phrase), count in counts.items():
        adverb, verb = phrase.split()
        for _ in range(count):
            words = [(str(next(serial)), "NUMBER", 0), (adverb, "ADVERB", 1), (verb, "VERB", 1), (name, "PROPER", 2)]
            tokens = [ParsedToken(word, word, tag, phrase, True) for word, tag, phrase in [*words, (".", "STOP", 2)]]
            sentences.append(ParsedSentence(tuple(tokens), (1, -1, 1)))
    text = "\n".join(" ".join(token.surface for token in sentence.tokens) for sentence in sentences)
    return [Document("made", text, "en", parse=tuple(sentences), parser="given")]


def write_seeds(path, seeds, parents=None):
    rows = [f"{(parents or {}).get(key, '')}\t{key}\t{name}\n" for key, names in seeds.items() for name in names]
    path.write_text("parent\tcategory\tinstance\n" + "".join(rows), encoding="utf-8")
    return path


def accepted(workspace):
    found = {}
    for entry in workspace.entries(statuses=["accepted"]):
        found.setdefault(entry.category, []).append(entry.instance)
    return found


def invented(count, random, taken):
    names = []
    while len(names) < count:
        name = "".join(random.choice("bdfgklmnprstvz") + random.choice("aeiou") for _ in range(3)).title() + "n"
        if name not in taken:
            taken.add(name)
            names.append(name)
    return names


FRAMES = {
    "river": [
        "The barge sailed down the {} at {hour}.",
        "After the rains the {} flooded {number} farms.",
        "They built {number} bridges across the {} last year.",
        "Salmon swim up the {} for {number} miles.",
        "We fished in rivers such as the {} for {number} days.",
    ],
    "town": [
        "The mayor of {} resigned at {hour}.",
        "She moved to {} with {number} boxes.",
        "The streets of {} have {number} shops.",
        "A train leaves for {} at {hour}.",
        "We slept in towns such as {} for {number} nights.",
    ],
    "painter": [
        "A portrait by {} sold for {number} pounds.",
        "In the studio {} painted {number} canvases.",
        "Critics praised {} for {number} years.",
        "The gallery showed {} until {hour}.",
        "We admired painters such as {} for {number} reasons.",
    ],
    "ship": [
        "The crew boarded the {} at {hour}.",
        "A storm sank the {} with {number} sailors.",
        "The captain steered the {} for {number} weeks.",
        "Dockers unloaded the {} until {hour}.",
    ],
}
SIZES = {"river": 25, "town": 60, "painter": 25, "ship": 25}


def world(seed=0):
    """Made-up names of four kinds, told apart only by how the text uses them; and that text."""
    lots, taken = random.Random(seed), set()
    members = {kind: invented(size, lots, taken) for kind, size in SIZES.items()}
    frames = [frame for each in FRAMES.values() for frame in each]
    uses = [(name, FRAMES[kind]) for kind, names in members.items() for name in names for _ in range(8)]
    # Other names, most of which are in no category, as in any text.
    verbs = ["met", "thanked", "called", "hired", "blamed", "paid", "visited", "warned", "quoted", "sued"]
    others = [f"Our {who} {verb} {{}} at {{hour}}." for who in ("lawyer", "uncle", "bank", "club") for verb in verbs]
    uses += [(name, lots.sample(others, 3)) for name in invented(400, lots, taken) for _ in range(3)]
    uses += [(lots.choice(sorted(taken)), frames) for _ in range(30)]
    sentences = [
        lots.choice(choices).format(
            name, hour=f"{lots.randrange(24)}:{lots.randrange(60):02}", number=lots.randrange(999)
        )
        for name, choices in uses
    ]
    lots.shuffle(sentences)
    return members, [" ".join(sentences[start : start + 10]) for start in range(0, len(sentences), 10)]
