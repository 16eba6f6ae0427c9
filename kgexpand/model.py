"""Plain records that everything shares."""

import unicodedata
from typing import Literal, NamedTuple

Language = str  # one of `kgexpand.lang.CODES`
Status = Literal["seed", "accepted", "proposed", "rejected"]
Relation = Literal["instance", "subcategory"]

BUILT_IN = "rules"  # the analyser that needs no parser


def tidy(name: str) -> str:
    """A name as the index spells it: NFKC, with single spaces."""
    return " ".join(unicodedata.normalize("NFKC", name).split())


def key_of(name: str) -> str:
    """The identity of something that has only a name."""
    return tidy(name).casefold()


class ParsedToken(NamedTuple):
    """A token of a dependency parse made elsewhere."""

    surface: str
    lemma: str
    tag: str  # the name of a member of `kgexpand.text.tags.Tag`
    phrase: int  # which phrase of the sentence it is in; a phrase's tokens are adjacent
    space_after: bool = False


class ParsedSentence(NamedTuple):
    tokens: tuple[ParsedToken, ...]
    heads: tuple[int, ...]  # per phrase, the phrase that it depends on; -1 for the root


class Document(NamedTuple):
    """A unit of text. A line break always ends a sentence, so loaders join hard-wrapped lines."""

    id: str
    text: str
    language: Language | None = None  # None: told from the text
    lists: tuple[tuple[str, ...], ...] = ()  # the items of each list or table column
    names: tuple[str, ...] = ()  # strings marked up as whole names, such as the text of wiki links
    parse: tuple[ParsedSentence, ...] = ()  # stands in for an analyser
    parser: str = ""  # what made `parse`


class Concept(NamedTuple):
    """A category or an instance."""

    key: str
    name: str
    aliases: tuple[str, ...] = ()

    @classmethod
    def named(cls, name: str) -> Concept:
        return cls(key_of(name), " ".join(name.split()))


class Rival(NamedTuple):
    """Another category that an instance could have gone to."""

    name: str
    score: float


class Link(NamedTuple):
    """A claim that `hyponym` is an instance or a subcategory of `hypernym`.

    A subcategory link with no hypernym only declares that its category exists.
    """

    hyponym: Concept
    hypernym: Concept | None
    relation: Relation = "instance"
    status: Status = "seed"
    score: float = 1.0
    reason: str = ""
    iteration: int = 0
    patterns: tuple[str, ...] = ()  # keys of the patterns that speak most for it
    rivals: tuple[Rival, ...] = ()


class Label(NamedTuple):
    """A person's word on whether a string is a term."""

    term: str
    is_term: bool


class Connection(NamedTuple):
    """Where a Neo4j server is, and how to log in."""

    uri: str
    username: str
    password: str
    database: str | None = None  # None: the user's home database

    def __repr__(self) -> str:
        return f"Connection({self.uri!r}, {self.username!r}, database={self.database!r})"
