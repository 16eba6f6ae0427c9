"""The spans that may be terms. They are generous, since a term that is no candidate cannot be found."""

import numpy as np

from kgexpand.terms.text import Text
from kgexpand.text.arrays import Flags, Ints, after, before, count_within, runs
from kgexpand.text.spans import quoted
from kgexpand.text.tags import NOUNS, Tag
from kgexpand.text.tokens import Tokens

Bounds = tuple[Ints, Ints]


def possible_terms(text: Text) -> list[Bounds]:
    """Every stretch of a few words that could be a term, nested and overlapping ones included."""
    tokens = text.tokens
    return _japanese(tokens) if tokens.language == "ja" else _english(tokens)


def noun_runs(tokens: Tokens) -> Bounds:
    """The candidates of Kondo et al.: whole runs of nouns, symbols and unknown words."""
    noun = tokens.tagged(*NOUNS, Tag.NUMBER, Tag.PREFIX, Tag.SUFFIX)
    starts, ends = runs(noun | tokens.tagged(Tag.SYMBOL, Tag.JOINER))
    substantial = count_within(noun, starts, ends) > 0
    return starts[substantial], ends[substantial]


def compounding(tokens: Tokens) -> Flags:
    """The tokens that compounds are made of."""
    if tokens.language == "en":
        return tokens.tagged(*NOUNS, Tag.ADJECTIVE)
    nominal = tokens.tagged(*NOUNS, Tag.NUMBER, Tag.PREFIX, Tag.SUFFIX)
    # Dictionaries tag a kanji or katakana word in an unknown compound as whatever it can be alone.
    stray = ~nominal & tokens.matching(r"^[\p{Han}\p{Katakana}ー\p{Latin}\p{Greek}]+$") & ~tokens.tagged(Tag.JOINER)
    return nominal | stray & (after(nominal | stray) | before(nominal) & ~after(tokens.tagged(Tag.AUXILIARY)))


def _stretches(opens: Flags, inside: Flags, closes: Flags, longest: int) -> Bounds:
    starts, found = np.flatnonzero(opens), []
    for length in range(1, longest + 1):
        whole = starts[closes[starts + length - 1]]
        found.append((whole, whole + length))
        starts = starts[inside[starts + length]]
    starts, ends = map(np.concatenate, zip(*found, strict=True))
    return starts, ends


def _english(tokens: Tokens) -> list[Bounds]:
    is_ = tokens.tagged
    word = is_(*NOUNS, Tag.ADJECTIVE, Tag.VERB) | is_(Tag.ADVERB) & tokens.matching("ly$")
    number = is_(Tag.NUMBER) & tokens.matching(r"^\d{1,4}$")
    tight = tokens.among({"/", "-", "–", "+"}) & ~tokens.spaced & ~after(tokens.spaced)
    link = tokens.among({"of"})
    inside = word | number | tight | link | is_(Tag.POSSESSIVE)
    starts, ends = _stretches(word, inside, word | number & before(is_(*NOUNS)), 6)
    words, verbs = count_within(word, starts, ends), count_within(is_(Tag.VERB, Tag.ADVERB), starts, ends)
    links = count_within(link, starts, ends)
    # The longer a stretch, the more it has to look like one noun phrase.
    plausible = (words <= 2) & (links <= 1) | (words + verbs + 2 * links <= 5) & (verbs <= 1)
    return [(starts[plausible], ends[plausible])]


def _japanese(tokens: Tokens) -> list[Bounds]:
    is_ = tokens.tagged
    part = compounding(tokens)
    link = (is_(Tag.JOINER) | tokens.among({"/", ".", ":", "+", "!", "'", "~", "〜", "×"})) & before(part)
    sign = tokens.among({"+", "!", "#"})
    starts, ends = _stretches(part & ~is_(Tag.SUFFIX), part | link, part & ~is_(Tag.PREFIX) | sign, 10)
    opens_run = ~before(part) | tokens.spaced
    closes_run = ~after(part) | after(tokens.spaced)
    cuts = (~opens_run[starts]).astype(int) + ~closes_run[ends - 1]
    numeric = count_within(is_(Tag.NUMBER) | link, starts, ends) == ends - starts
    plausible = ~numeric & ((cuts < 2) | (ends - starts <= 3))
    titles = quoted(tokens, tokens.among({"『", "「", "“", "《"}), tokens.among({"』", "」", "”", "》"}))
    return [(starts[plausible], ends[plausible]), titles]
