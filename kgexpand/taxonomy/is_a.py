"""Whether a link in a wiki's category graph is is-a, judged from the two names."""

import re
from collections.abc import Iterable
from importlib import import_module
from itertools import islice
from typing import NamedTuple

from kgexpand.stated import bare_name
from kgexpand.taxonomy.phrases import Rules

LANGUAGES = {"en": "english", "ja": "japanese"}  # the modules that have `RULES`


class Verdict(NamedTuple):
    is_a: bool
    reason: str  # names nothing, so that a summary can count by it
    score: float = 0.0  # ranks the links that are kept; it is not a measured probability


MAINTENANCE = Verdict(False, "a maintenance category")
AS_GIVEN = Verdict(True, "kept as given", 1.0)
_NOT_A_CLASS = Verdict(False, "the category is a topic or one thing, not a class")
_IN_A_CLASS = Verdict(True, "an article in a category that names a class", 0.9)


class AsGiven:
    """For sources that are taxonomies already, and languages that have no rules."""

    rules: Rules | None = None

    def is_maintenance(self, category: str) -> bool:
        return False

    def is_class(self, category: str) -> bool:
        return True

    def is_grouping(self, category: str) -> bool:
        return False

    def subcategory(self, child: str, parent: str) -> Verdict:
        return AS_GIVEN

    def member(self, title: str, category: str) -> Verdict:
        return AS_GIVEN


class Judge(AsGiven):
    rules: Rules

    def __init__(self, language: str) -> None:
        self.rules = import_module(f"{__package__}.{LANGUAGES[language]}").RULES

    def is_maintenance(self, category: str) -> bool:
        return self.rules.is_maintenance(category)

    def is_class(self, category: str) -> bool:
        return self.rules.parse(category).is_class

    def is_grouping(self, category: str) -> bool:
        return self.rules.parse(category).is_grouping

    def subcategory(self, child: str, parent: str) -> Verdict:
        """A grouping is read as what it groups: "Rivers by country" as "Rivers"."""
        below, above = self.rules.parse(child), self.rules.parse(parent)
        same_head = not set(below.heads).isdisjoint(above.heads)
        if not below.is_class:
            if same_head and below.is_compound and above.is_compound and not (below.is_proper or above.is_proper):
                return Verdict(True, "a compound with the parent's head noun", 0.8)
            return Verdict(False, "the subcategory is a topic or one thing, not a class")
        if not above.is_class:
            return Verdict(False, "the parent is a topic or one thing, not a class")
        if same_head:
            return Verdict(True, "classes with the same head noun", 0.95)
        if reason := self.rules.against_subclass(below, above):
            return Verdict(False, reason)
        return Verdict(True, "classes of one sort", 0.75)

    def member(self, title: str, category: str) -> Verdict:
        phrase = self.rules.parse(category)
        if not phrase.is_class:
            return _NOT_A_CLASS
        reason = self.rules.against_member(title, phrase)
        return Verdict(False, reason) if reason else _IN_A_CLASS


def language_of(names: Iterable[str]) -> str:
    """ "ja" or "en" if the little words in the names show it; otherwise empty."""
    sample = [bare_name(name) for name in islice(names, 20_000)]
    for language, sign in (
        ("ja", r"[ぁ-んァ-ヶ]"),
        ("en", r" (?:of|by|from|and|the|with|for) |^[A-Z][a-z]+ [a-z]+[^aeiou]s$"),
    ):
        if sum(bool(re.search(sign, name)) for name in sample) > len(sample) / 20:
            return language
    return ""
