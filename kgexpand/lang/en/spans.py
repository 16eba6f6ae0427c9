"""The English spans that may be names.

A run of capitalised words is a piece, and a name is a chain of pieces with small words between them. Each gap gets a
prior chance of lying inside a name, which rises if the corpus seldom has one piece without the other.
"""

import numpy as np

from kgexpand.lang.en import words as lexicon
from kgexpand.lang.rules import SpanRules
from kgexpand.text.arrays import Flags, Floats, Hashes, Ints, after, before, count_within, runs
from kgexpand.text.hashing import combine
from kgexpand.text.spans import Counter, Pieces, Spans, merged, quoted, weakened_inside
from kgexpand.text.tags import NAMES, Tag
from kgexpand.text.tokens import Tokens

_LONGEST_COMMON_NAME = 4
_IN_TITLES = frozenset(
    ["of", "the", "and", "for", "in", "on", "at", "to", "a", "an", "from", "with", "upon", ":", "'s", "’s", "'"]
)
_LOWER, _CAPITAL = 7, 8  # salts for a word's id in each case; `Pieces` has taken the lower numbers


def _first_words(tokens: Tokens) -> Flags:
    """Words whose capital says nothing."""
    return before(tokens.tagged(Tag.BREAK)) & ~tokens.matching(r"^.+\p{Lu}")


def _listings(tokens: Tokens) -> Flags:
    """Lines that are not prose, such as a shop's titles. Capitals say nothing there, so every gap is open to doubt."""
    starts, ends = tokens.breaks[:-1] + 1, tokens.breaks[1:]
    lower = count_within(tokens.matching(r"^\p{Ll}+$") | tokens.tagged(Tag.STOP), starts, ends)
    is_listing = (ends - starts >= 5) & (6 * lower < ends - starts)
    return np.append(is_listing, [False])[tokens.sentence]


def _pieces(tokens: Tokens) -> Pieces:
    proper = tokens.tagged(*NAMES)
    number = tokens.tagged(Tag.NUMBER) & tokens.matching(r"^\d")
    numbered = number & (before(proper) | after(proper) | before(tokens.tagged(Tag.JOINER)) & before(proper, 2))
    doubtful_gap = numbered | before(numbered | _first_words(tokens)) | _listings(tokens)
    starts, ends = runs(proper | numbered, cut=doubtful_gap)
    connector = tokens.among(_IN_TITLES | lexicon.NAME_PARTICLES) | tokens.tagged(Tag.JOINER)
    return Pieces(tokens, starts, ends, connector, widest_gap=2)


def cues(tokens: Tokens) -> list[Hashes]:
    capital = tokens.matching(r"^\p{Lu}")
    lower = tokens.matching(r"^\p{Ll}")
    cased = [combine(_LOWER, tokens.ids[lower]), combine(_CAPITAL, tokens.ids[capital & ~_first_words(tokens)])]
    return _pieces(tokens).cues() + cased


def propose(tokens: Tokens, count: Counter) -> Spans:
    """Capitalised names with the small words and numbers inside them, quoted titles, and common noun groups."""
    names = _capitalised(tokens, count)
    quote = tokens.matching("^[\"“”'‘’]$")
    starts, ends = quoted(tokens, quote & tokens.tagged(Tag.OPEN), quote & tokens.tagged(Tag.CLOSE))
    capital = tokens.matching(r"^[\p{Lu}\d]")
    prose = count_within(tokens.tagged(Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.PRONOUN) & ~capital, starts, ends)
    chance = np.select([prose == 0, ends - starts <= 4], [0.95, 0.4], 0)
    titles = Spans(starts, ends, capital[starts] * chance)
    others = merged(names, _common(tokens))
    return merged(weakened_inside(others, titles, len(tokens)), titles)


def _capitalised(tokens: Tokens, count: Counter) -> Spans:
    pieces = _pieces(tokens)
    left, right = pieces.gap_starts - 1, pieces.gap_ends
    gap_width = pieces.gap_ends - pieces.gap_starts

    def ordinary(positions: Ints) -> np.ndarray:
        """The share of a word's uses in lower case."""
        lower = count(combine(_LOWER, tokens.ids[positions])) - 1
        return lower / (lower + count(combine(_CAPITAL, tokens.ids[positions])))

    def gap_is(flags: Flags) -> Flags:
        return (gap_width > 0) & flags[pieces.gap_starts]

    number = tokens.tagged(Tag.NUMBER)
    year = tokens.matching(r"^(1[5-9]|20)\d\d")
    month = tokens.matching(r"^(Jan|Febr)uary$|^(March|April|May|June|July|August)$|^(Septem|Octo|Novem|Decem)ber$")
    lone = pieces.ends - pieces.starts == 1
    # An everyday word with a capital in mid-sentence is seldom a whole name.
    needy = np.where(lone & ~_first_words(tokens)[pieces.starts], ordinary(pieces.starts), 0)
    need = np.maximum(needy[pieces.left], needy[pieces.left + 1])
    habit, recurrence = pieces.left_habit(count), np.maximum(*pieces.reliance(count))
    adjacent, hyphen = gap_width == 0, gap_is(tokens.tagged(Tag.JOINER))
    after_the = before(tokens.among({"the", "The"}))
    # The first rule that fits a gap gives the chance that a name crosses it.
    rules: list[tuple[Flags, Floats | float]] = [
        (month[left] | month[right], 0),
        (_listings(tokens)[left] & adjacent, 0.2 + 0.4 * number[right]),
        (number[left] & adjacent, np.where(after_the[left], 0.5, 0.05)),
        (number[left] | number[right] & ~adjacent & ~hyphen, 0),
        (number[right], np.where(year[right], 0.4, 0.8)),
        (adjacent, 1 - 0.85 * ordinary(left) ** 2),
        (gap_is(tokens.among(lexicon.NAME_PARTICLES)), 0.9),
        (hyphen, 0.6),
        (gap_is(tokens.among({"of"})), 1 - 0.75 * (1 - 0.8 * need) * (1 - np.minimum(1.5 * habit, 0.9))),
        (gap_is(tokens.among({"for", "'s", "’s", "'", "the"})), 1 - 0.8 * (1 - 0.7 * need) * (1 - habit)),
    ]
    prior = np.select([fits for fits, _ in rules], [chance for _, chance in rules], 0.04 + 0.6 * need)
    joins = 1 - (1 - prior) * (1 - recurrence)
    chains = pieces.chains(joins, joins, joins)
    has_word = count_within(~number, chains.starts, chains.ends) > 0
    return chains.where(has_word & ~tokens.among({"The", "A"})[chains.ends - 1])


def _common(tokens: Tokens) -> Spans:
    """The last few words of each noun group. An adjective to their left is easier to leave out than a noun."""
    is_ = tokens.tagged
    noun = is_(Tag.NOUN)
    eponym = is_(Tag.POSSESSIVE) & before(is_(*NAMES))
    inside = noun | is_(Tag.ADJECTIVE, *NAMES) | eponym
    starts, ends = runs(inside, cut=is_(*NAMES) & before(noun))
    starts, ends = starts[noun[ends - 1]], ends[noun[ends - 1]]
    cut_cost = np.select([is_(Tag.ADJECTIVE), eponym, inside], [0.7, 0.5, 0.3], 1).astype(np.float32)
    cut_cost[is_(*NAMES) & after(is_(*NAMES)) | after(eponym)] = 0
    found = []
    for length in range(1, _LONGEST_COMMON_NAME + 1):
        fits = ends - starts >= length
        first = ends[fits] - length
        weights = np.where(first == starts[fits], 1, cut_cost[first - 1]) * ~eponym[first]
        found.append(Spans(first, ends[fits], weights))
    return merged(*found)


def look_proper(tokens: Tokens, starts: Ints, ends: Ints) -> Flags:
    named, last = tokens.tagged(*NAMES), ends - 1
    is_quoted = tokens.tagged(Tag.OPEN)[starts - 1] & tokens.tagged(Tag.CLOSE)[ends]
    return named[last] | named[starts] & ~tokens.tagged(Tag.NOUN)[last] | is_quoted


RULES = SpanRules(cues, propose, look_proper)
