"""What the name of a category says about it, in any language that has rules."""

from collections.abc import Callable
from functools import cache
from importlib.resources import files
from typing import NamedTuple


class Phrase(NamedTuple):
    name: str  # without its qualifier, nor what a grouping is by
    heads: tuple[str, ...]  # the nouns that it is about, in the singular
    is_class: bool  # whether it names many things of one kind, rather than a topic or one thing
    sort: str = ""  # what its members are, such as "person", where that is known
    is_proper: bool = False
    is_compound: bool = False  # nothing but modifiers and a head: "industrial design", not "design in Italy"
    grouped_by: str = ""  # "country" in "Rivers by country"


class Rules(NamedTuple):
    """One language's knowledge."""

    parse: Callable[[str], Phrase]
    is_maintenance: Callable[[str], bool]
    # Each gives the reason why a link is not is-a, or nothing if it sees none.
    against_subclass: Callable[[Phrase, Phrase], str]
    against_member: Callable[[str, Phrase], str]
    defined_as: Callable[[str], list[str]]  # the classes that an article's opening gives, narrowest first
    class_key: Callable[[str], str]  # the same for a class's name in the singular and the plural
    listed: Callable[[str], str]  # what a list page or its heading lists


@cache
def word_lists(name: str) -> dict[str, frozenset[str]]:
    """A file of this package, in which each `[section]` is followed by its words."""
    lists: dict[str, list[str]] = {}
    for line in files(__package__).joinpath(name).read_text(encoding="utf-8").splitlines():
        if line.startswith("["):
            words = lists.setdefault(line.strip("[]"), [])
        elif line and not line.startswith("#"):
            words += line.split()
    return {section: frozenset(words) for section, words in lists.items()}
