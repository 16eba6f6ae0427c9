"""A tiny made-up corpus and its seeds: enough for every command to have real work."""

import random

COUNTRIES = ["France", "Japan", "Brazil", "Kenya", "Peru", "Norway", "Chile", "Egypt", "Nepal", "Ghana"]
STATES = ["Ohio", "Texas", "Maine", "Utah", "Iowa", "Idaho", "Oregon", "Nevada", "Kansas", "Vermont"]
PARTS = ["rotor blade", "gear box", "yaw drive", "pitch bearing", "brake disc", "main shaft", "tower flange"]
THINGS = ["cold morning", "long meeting", "small town", "good idea", "short walk", "old friend", "big house"]
SENTENCES = [
    (COUNTRIES, ["We signed a treaty with {} last year.", "The ambassador of {} arrived.", "They exported to {}."]),
    (STATES, ["The governor of {} spoke today.", "A senator from {} voted for it.", "The farmers in {} agreed."]),
    (COUNTRIES + STATES, ["They visited {} last summer.", "The people of {} cheered."]),
    (PARTS, ["The engineer inspected the {} for cracks.", "A worn {} was replaced in the turbine."]),
    (THINGS, ["She remembered the {} with a smile.", "It was a {} for all of us."]),
]


def english(seed):
    lines = [form.format(name) for names, forms in SENTENCES for name in names for form in forms] * 4
    return "\n".join(random.Random(seed).sample(lines, len(lines) * 3 // 4))


def write_sample(folder):
    files = {
        "text/first.txt": english(1),
        "more/second.txt": english(2),
        "more/third.txt": "".join(f"{city}で新しい寺を訪れた。" for city in ["京都", "奈良", "鎌倉"] * 3),
        "seeds.yaml": f"place:\n  country: [{', '.join(COUNTRIES[:4])}]\n  state: [{', '.join(STATES[:4])}]\n",
        "extra.yaml": "place:\n  country: [Ghana]\n  寺: [金閣寺, 清水寺]\nfruit: [pear, plum]\n",
        "labels.tsv": "term\tlabel\n"
        + "".join(f"{term}\t{label}\n" for names, label in [(PARTS, 1), (THINGS, 0)] for term in names[:4]),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
