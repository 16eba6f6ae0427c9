"""A made-up corpus in which machine parts are the terms, and helpers to read results."""

import csv
import random

from kgexpand import Progress
from kgexpand.cli import main

PARTS = [
    f"{place} {part}"
    for place in ["rotor", "yaw", "pitch", "nacelle", "turbine"]
    for part in ["bearing", "actuator", "flange", "gearbox", "sensor", "shaft"]
]
THINGS = [
    f"{quality} {thing}"
    for quality in ["cold", "long", "small", "good", "quiet"]
    for thing in ["morning", "holiday", "village", "dinner", "garden", "story"]
]
PART_FORMS = [
    "The engineer inspected the {} for cracks.",
    "We replaced the {} with a spare.",
    "The {} is made of steel.",
]
THING_FORMS = ["She remembered the {} with a smile.", "It was a {} for all of us.", "They talked about the {} at home."]
EXTRA = [
    "Both rotor bearings were worn.",
    "We replaced the yaw-actuator with a spare.",
    "The engineer inspected the blade pitch sensor (BPS) for cracks.",
    "We replaced the BPS with a spare.",
]
LABELS = dict.fromkeys(PARTS[::5], True) | dict.fromkeys([*THINGS[::3], "smile", "engineer", "spare", "home"], False)

DISEASES = [organ + kind for organ in ["胃", "肝", "肺", "腎", "大腸", "食道"] for kind in ["癌", "炎", "腫瘍", "潰瘍"]]
PLACES = [
    town + kind for town in ["京都", "奈良", "大阪", "神戸", "横浜", "仙台"] for kind in ["駅", "大学", "公園", "空港"]
]


def documents():
    lines = [form.format(name) for name in PARTS for form in PART_FORMS] + EXTRA
    lines += [form.format(name) for name in THINGS for form in THING_FORMS]
    random.Random(0).shuffle(lines)
    return ["\n".join(lines[at::6]) for at in range(6)]


def japanese_documents():
    lines = [form.format(name) for name in DISEASES for form in ["{}と診断された。", "検査で{}を認めた。"]]
    lines += [form.format(name) for name in PLACES for form in ["友人と{}へ出かけた。", "{}の近くに住んでいる。"]]
    return ["\n".join(lines[at::4]) for at in range(4)]


def run(*arguments):
    try:
        main([str(each) for each in arguments])
    except SystemExit as exit:
        return exit.code


def read_rows(path):
    with path.open(encoding="utf-8-sig") as file:
        return {row["term"]: row for row in csv.DictReader(file, delimiter="\t")}


def accepted(workspace, category="term"):
    return {entry.instance for entry in workspace.entries(category, ["accepted"])}


class Warnings(Progress):
    def __init__(self):
        self.said = []

    def warn(self, message):
        self.said.append(message)
