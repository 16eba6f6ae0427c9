"""The five sets of rules that a language fills in. A default turns a rule off; none is any language's own.

An expression here is over a table of names, with the columns that `corpus.candidates` describes.
"""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    import polars as pl

    from kgexpand.lang.universal import Word
    from kgexpand.text.arrays import Bounds, Flags, Hashes, Ints
    from kgexpand.text.spans import Counter, Spans
    from kgexpand.text.tags import Tag
    from kgexpand.text.tokens import Tokens
    from kgexpand.text.variants import Inflection

NOTHING = r"\b\B"  # a regular expression that never matches


class PatternWording(NamedTuple):
    """How the patterns whose wording depends on the language read. X is the name, and each {} a part of the pattern."""

    role: str  # the name's particle or preposition, and the main word of its head
    surface: str  # the tokens before the name, and those after it
    definition: str  # nothing, and the word for the name's class


@dataclass(frozen=True)
class ParseRules:
    """How a word-level parse from elsewhere, in Universal Dependencies, becomes phrases."""

    # The relations that keep a word in its governor's phrase, when it stands before the governor and after it.
    leading: Collection[str]
    trailing: Collection[str]
    own_tag: Callable[[Word], Tag | None] = lambda word: None  # from a tag set that only this language has
    reattach: Callable[[Sequence[Word]], Sequence[Word]] = lambda words: words  # where parsers depart from the standard
    is_own: Callable[[Word], bool] = lambda word: False  # whether its annotation gives the language away


@dataclass(frozen=True)
class SyntaxRules:
    """Sentences, tokens and phrases, and the constructions that patterns are made of."""

    sentence_end: re.Pattern[str]  # its one group is the whole end of a sentence
    analyse: Callable[[list[str]], Tokens]  # tidy sentences, as tokens with tags, phrases and heads
    parses: ParseRules
    coordinators: Callable[[Tokens], Flags]  # what stands between the items of a list
    # Of the mentions with these starts and ends, those whose class the text names, and the token that names it.
    definitions: Callable[[Tokens, Ints, Ints], tuple[Ints, Ints]]
    role_markers: Callable[[Tokens, Ints, Ints], Bounds]  # each mention's particle or preposition; it may be empty
    main_words: Callable[[Tokens], Flags]  # the last of these in a phrase stands for it
    wording: PatternWording
    articles: Collection[str] = ()  # they may stand between the items of a list too


@dataclass(frozen=True)
class SpanRules:
    """Which stretches of tokens may be names."""

    cues: Callable[[Tokens], list[Hashes]]  # the ids that `propose` will want counted over the whole corpus
    propose: Callable[[Tokens, Counter], Spans]
    look_proper: Callable[[Tokens, Ints, Ints], Flags]  # whether each span is written or tagged like a proper name


class SpellingWeights(NamedTuple):
    """How much each feature of a name's spelling says about its kind."""

    head: float
    last_word: float
    tags: float
    last_tag: float
    several_words: float
    edges: tuple[tuple[int, float], ...]  # so many characters at its start or, if negative, at its end; and the weight


@dataclass(frozen=True)
class AliasRules:
    """The ways in which one thing has several names, beyond those that every language has."""

    titles_lead: bool = False  # a word for the class before a name is a title: President Truman
    last_word_suffices: bool = False  # a proper name's last word may stand for it, even if not tagged as a person's
    enclosing_place: str = NOTHING  # matches what stands before a place to say where it lies
    contractible: str = NOTHING  # matches the names that may be, or have, a contraction: 自民党 and 自由民主党
    usual_wording: Callable[[pl.Expr], pl.Expr] | None = None  # gives one lower-case form to a name's rewordings


@dataclass(frozen=True)
class NameRules:
    """What a name's own words say about it."""

    inflection: Inflection
    head: pl.Expr  # the word, in lower case, that says what kind of thing a name is
    class_words: Callable[[str], list[str]]  # from a category's name, what the text may call a member, likeliest first
    spelling: SpellingWeights
    aliases: AliasRules = AliasRules()
    inner_head: str = f"({NOTHING})"  # its group is the head of a name that is one token
    pointing_prefix: str = NOTHING  # matches a name that refers back to another, as 同県警 does
    date: str = NOTHING  # matches a date that is longer than a number with a short unit
    empty_word: str = NOTHING  # matches a word that is too vague to name a category


@dataclass(frozen=True)
class TermRules:
    """Which stretches of tokens may be terms, and how far the evidence about them is to be trusted."""

    possible_terms: Callable[[Tokens], list[Bounds]]  # generous, since a term that is no candidate cannot be found
    compounding: Callable[[Tokens], Flags]  # the tokens that compounds are made of
    word_frequencies: Callable[[], Mapping[str, float]]  # log10 of each word's share of general text, in lower case
    unithood_weight: float  # up to 1: how sure its tags are, and so what a span seems to cut through
    encoder_depth: float  # the share of the encoder's layers that it takes to make words of its pieces
    gram_lengths: tuple[int, ...]  # of the runs of characters by which words are spelt alike
    loanwords: tuple[str, ...] = ()  # each matches the tokens of a script whose runs are seldom to be cut
    quotation_marks: tuple[Collection[str], Collection[str]] = ((), ())  # opening and closing, if they set off names
    title_marks: Collection[str] = ()  # those of the opening ones that are kept for titles
    light_verbs: Collection[str] = ()  # lemmas that, inside a phrase, are not its main word


class Phrase(NamedTuple):
    """What the name of a category says about it."""

    name: str  # without its qualifier, nor what a grouping is by
    heads: tuple[str, ...]  # the nouns that it is about, in the singular
    is_class: bool  # whether it names many things of one kind, rather than a topic or one thing
    sort: str = ""  # what its members are, such as "person", where that is known
    is_proper: bool = False
    is_compound: bool = False  # nothing but modifiers and a head: "industrial design", not "design in Italy"
    grouped_by: str = ""  # "country" in "Rivers by country"


@dataclass(frozen=True)
class IsARules:
    """Judging the links of a wiki's category graph, and mining its articles for more."""

    sign: re.Pattern[str]  # found in a good share of this language's category names, and in few of any other's
    parse: Callable[[str], Phrase]
    maintenance: re.Pattern[str]  # found in the name of a category that is for the wiki's upkeep
    dated: re.Pattern[str]  # found in the name of a category of things born or founded in one year
    # Each gives the reason why a link is not is-a, or nothing if it sees none.
    against_subclass: Callable[[Phrase, Phrase], str]
    against_member: Callable[[str, Phrase], str]
    defined_as: Callable[[str], list[str]]  # the classes that an article's opening gives, narrowest first
    class_key: Callable[[str], str]  # the same for a class's name in the singular and the plural
    listed: Callable[[str], str]  # what a list page or its heading lists
    nesting_heads: Collection[str] = ()  # one of these under another is a part of it, more often than a kind
