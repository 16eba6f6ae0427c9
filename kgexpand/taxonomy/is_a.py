"""Whether a link in a wiki's category graph is is-a, judged from the two names."""

import re
from collections.abc import Iterable
from importlib import import_module
from itertools import islice
from typing import NamedTuple

from kgexpand.stated import bare_name
from kgexpand.taxonomy.phrases import Phrase, Rules

LANGUAGES = {"en": "english", "ja": "japanese"}  # the modules that have `RULES`

_NESTING = ("theory", "system", "analysis")  # one of these under another is a part of it, more often than a kind
_DATED = re.compile(
    r"\d{3}年(?:生|没|設立|創設|創業|開業|開校|結成|竣工|の(?!発明|登場|導入))"
    r"|\d{3}[ _](?:births|deaths|establishments)|established[ _]in[ _]\d{3}"
)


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

    def is_one_thing(self, category: str, categories_of_article: Iterable[str]) -> bool:
        """Judge a category by the article of the same title. Later judgements take the answer into account."""
        return False

    def subcategory(self, child: str, parent: str) -> Verdict:
        return AS_GIVEN

    def member(self, title: str, category: str) -> Verdict:
        return AS_GIVEN


class Judge(AsGiven):
    rules: Rules

    def __init__(self, language: str) -> None:
        self.rules = import_module(f"{__package__}.{LANGUAGES[language]}").RULES
        self._individuals: set[str] = set()

    def _parse(self, category: str) -> Phrase:
        phrase = self.rules.parse(category)
        return phrase._replace(is_class=False, is_proper=True) if category in self._individuals else phrase

    def is_one_thing(self, category: str, categories_of_article: Iterable[str]) -> bool:
        """Only one thing is born or founded in a given year, however much its name looks like a class's."""
        if any(map(_DATED.search, categories_of_article)):
            self._individuals.add(category)
        return self._parse(category).is_proper

    def is_maintenance(self, category: str) -> bool:
        return self.rules.is_maintenance(category)

    def is_class(self, category: str) -> bool:
        return self._parse(category).is_class

    def is_grouping(self, category: str) -> bool:
        return bool(self._parse(category).grouped_by)

    def subcategory(self, child: str, parent: str) -> Verdict:
        """A grouping is read as what it groups: "Rivers by country" as "Rivers"."""
        below, above = self._parse(child), self._parse(parent)
        same_head = not set(below.heads).isdisjoint(above.heads)
        if not below.is_class:
            is_plain = all(each.is_compound and not (each.is_proper or each.grouped_by) for each in (below, above))
            if is_plain and same_head and (below.name.endswith(above.name.lower()) or below.heads[0] not in _NESTING):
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
        phrase = self._parse(category)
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
