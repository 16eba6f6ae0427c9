"""More hypernym links from articles: their defining sentences, and the layout of list pages.

After Sumida, Yoshinaga and Torisawa (2008), with the is-a rules in place of their classifier.
"""

from collections.abc import Iterator
from functools import cache

from kgexpand.model import Concept, Link
from kgexpand.stated import ListPage
from kgexpand.taxonomy.building import Builder
from kgexpand.taxonomy.is_a import Verdict
from kgexpand.taxonomy.phrases import Rules

QUOTED = 200  # characters of a definition that its link keeps as evidence

_DEFINED = Verdict(True, "mined from its definition", 0.8)
_LISTED = Verdict(True, "mined from a list page", 0.8)
_HEADING = Verdict(True, "mined from a list page's heading", 0.7)


def with_mined_links(builder: Builder) -> Iterator[Link]:
    """The builder's links, and then those that they do not imply already."""
    if builder.judge.rules is None:
        yield from builder.links()
        return
    miner = _Miner(builder, builder.judge.rules)
    yield from builder.links()
    for page in builder.source.list_pages():
        yield from miner.from_list(page)
    for concept, opening in builder.source.definitions():
        yield from miner.from_definition(concept, opening)
    builder.summary.categories = len(builder.kept)


class _Miner:
    """Below a root, it fills the categories that are there. With no root, it also adds the ones that it finds named."""

    def __init__(self, builder: Builder, rules: Rules) -> None:
        self._builder = builder
        self._rules = rules
        self._mined: dict[str, list[str]] = {}
        self._classes = {
            rules.class_key(name): key
            for key in sorted(builder.kept, reverse=True)
            if builder.judge.is_class(name := builder.concepts[key].name)
        }
        self._lineage = cache(self._find_lineage)

    def from_definition(self, concept: Concept, opening: str) -> Iterator[Link]:
        if names := self._rules.defined_as(opening):
            known = (self._classes.get(self._rules.class_key(name)) for name in names)
            # Of a new class's name, only the last words are likely to be shared: "architect", not "famous architect".
            category = next(filter(None, known), None) or (None if self._builder.roots else self._add(names[-1]))
            if category:
                yield from self._member(concept, category, _DEFINED, opening[:QUOTED])

    def from_list(self, page: ListPage) -> Iterator[Link]:
        name = self._rules.listed(page.title)
        phrase = self._rules.parse(name)
        top = self._classes.get(self._rules.class_key(phrase.name))
        if not phrase.is_class or (not top and self._builder.roots):
            return
        for concept, headings in page.entries:
            category = top = top or self._add(phrase.name)
            for heading in map(self._rules.listed, headings):
                # A heading such as "A" or "Europe" only sorts the entries; "Private railways" is a class of them.
                below = self._rules.parse(heading)
                if below.is_class and below.heads == phrase.heads and below.name not in (*phrase.heads, phrase.name):
                    parent, category = category, f"{page.title}#{heading}"
                    if category not in self._builder.kept:
                        self._keep(Concept(category, heading), [parent])
                        yield self._builder.link(
                            Concept(category, heading), parent, "subcategory", _HEADING, page.title
                        )
            yield from self._member(concept, category, _LISTED, page.title)

    def _member(self, concept: Concept, category: str, verdict: Verdict, evidence: str) -> Iterator[Link]:
        builder = self._builder
        if self._rules.against_member(concept.name, self._rules.parse(builder.concepts[category].name)):
            return
        homes = (*builder.source.categories_of(concept.key), *self._mined.get(concept.key, ()))
        if not any(category in self._lineage(home) for home in homes):
            builder.summary.instances += not any(self._lineage(home) & builder.kept for home in homes)
            self._mined.setdefault(concept.key, []).append(category)
            builder.kept.add(category)
            yield builder.link(builder.as_member(concept), category, "instance", verdict, evidence)

    def _add(self, name: str) -> str:
        category = Concept.named(name)
        self._classes[self._rules.class_key(name)] = category.key
        self._builder.concepts[category.key] = category
        return category.key

    def _keep(self, category: Concept, parents: list[str]) -> None:
        self._builder.concepts[category.key] = category
        self._builder.parents[category.key] = parents
        self._builder.kept.update([category.key, *parents])

    def _find_lineage(self, key: str) -> set[str]:
        found, level = {key}, {key}
        while level := {above for below in level for above in self._builder.homes_above(below)} - found:
            found |= level
        return found
