"""English: sentences, and the spans that may be names."""

import re

import numpy as np

from kgexpand.text import english_words as lexicon
from kgexpand.text.arrays import Flags, Hashes, Ints, after, before, count_within, next_true, runs
from kgexpand.text.english_syntax import analyse
from kgexpand.text.hashing import combine
from kgexpand.text.spans import Counter, Pieces, Spans, merged, quoted, weakened_inside
from kgexpand.text.tags import NAMES, Tag
from kgexpand.text.tokens import Tokens

__all__ = ["SENTENCE_END", "analyse", "coordinators", "cues", "definitions", "spans"]

_NO_ABBREVIATION = "".join(rf"(?<!\b{word}\.)" for word in ["[A-Z]", r"[a-z]\.[a-z]", *sorted(lexicon.ABBREVIATIONS)])
SENTENCE_END = re.compile(rf"""([.!?](?=["'”’)\]]*\s+["'“‘(\[]?[^\W\d_a-z]){_NO_ABBREVIATION}["'”’)\]]*)""")

_LONGEST_COMMON_NAME = 4
_IN_TITLES = frozenset(
    ["of", "the", "and", "for", "in", "on", "at", "to", "a", "an", "from", "with", "upon", ":", "'s", "’s", "'"]
)
_LOWER, _CAPITAL = 7, 8


def _first_words(tokens: Tokens) -> Flags:
    """Words whose capital says nothing."""
    return before(tokens.tagged(Tag.BREAK)) & ~tokens.matching(r"^.+\p{Lu}")


def _listings(tokens: Tokens) -> Flags:
    """Lines that are not prose, such as a shop's titles. Capitals say nothing there, so every gap is open to doubt."""
    starts, ends = tokens.breaks[:-1] + 1, tokens.breaks[1:]
    lower = count_within(tokens.matching(r"^\p{Ll}+$") | tokens.tagged(Tag.STOP), starts, ends)
    return np.append((ends - starts >= 5) & (6 * lower < ends - starts), False)[tokens.sentence]


def _pieces(tokens: Tokens) -> Pieces:
    proper = tokens.tagged(*NAMES)
    number = tokens.tagged(Tag.NUMBER) & tokens.matching(r"^\d")
    numbered = number & (before(proper) | after(proper) | before(tokens.tagged(Tag.JOINER)) & before(proper, 2))
    starts, ends = runs(proper | numbered, cut=numbered | before(numbered | _first_words(tokens)) | _listings(tokens))
    connector = tokens.among(_IN_TITLES | lexicon.NAME_PARTICLES) | tokens.tagged(Tag.JOINER)
    return Pieces(tokens, starts, ends, connector, widest_gap=2)


def cues(tokens: Tokens) -> list[Hashes]:
    capital = tokens.matching(r"^\p{Lu}")
    lower = tokens.matching(r"^\p{Ll}")
    cased = [combine(_LOWER, tokens.ids[lower]), combine(_CAPITAL, tokens.ids[capital & ~_first_words(tokens)])]
    return _pieces(tokens).cues() + cased


def spans(tokens: Tokens, count: Counter) -> Spans:
    """Capitalised names with the small words and numbers inside them, quoted titles, and common noun groups."""
    names = _capitalised(tokens, count)
    quote = tokens.matching("^[\"“”'‘’]$")
    starts, ends = quoted(tokens, quote & tokens.tagged(Tag.OPEN), quote & tokens.tagged(Tag.CLOSE))
    capital = tokens.matching(r"^[\p{Lu}\d]")
    prose = count_within(tokens.tagged(Tag.NOUN, Tag.VERB, Tag.ADJECTIVE, Tag.PRONOUN) & ~capital, starts, ends)
    titles = Spans(starts, ends, capital[starts] * np.where(prose == 0, 0.95, np.where(ends - starts <= 4, 0.4, 0)))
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
    of = gap_is(tokens.among({"of"}))
    prior = np.select(
        [
            month[left] | month[right],
            _listings(tokens)[left] & (gap_width == 0),
            number[left] & (gap_width == 0),
            number[left] | number[right] & (gap_width > 0) & ~gap_is(tokens.tagged(Tag.JOINER)),
            number[right],
            gap_width == 0,
            gap_is(tokens.among(lexicon.NAME_PARTICLES)),
            gap_is(tokens.tagged(Tag.JOINER)),
            of,
            gap_is(tokens.among({"for", "'s", "’s", "'", "the"})),
        ],
        [
            0,
            0.2 + 0.4 * number[right],
            np.where(before(tokens.among({"the", "The"}))[left], 0.5, 0.05),
            0,
            np.where(year[right], 0.4, 0.8),
            1 - 0.85 * ordinary(left) ** 2,
            0.9,
            0.6,
            1 - 0.75 * (1 - 0.8 * need) * (1 - np.minimum(1.5 * habit, 0.9)),
            1 - 0.8 * (1 - 0.7 * need) * (1 - habit),
        ],
        0.04 + 0.6 * need,
    )
    joins = 1 - (1 - prior) * (1 - recurrence)
    chains = pieces.chains(joins, joins, joins)
    chains = chains.where(
        (count_within(~number, chains.starts, chains.ends) > 0) & ~tokens.among({"The", "A"})[chains.ends - 1]
    )
    return chains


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


def coordinators(tokens: Tokens) -> Flags:
    return tokens.among({",", "and", "or", "/", ";"})


def definitions(tokens: Tokens, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Mentions whose class the text names, and the token that names it: "X, a river", "rivers such as X"."""
    is_ = tokens.tagged
    noun = is_(Tag.NOUN)
    group_end = next_true(~is_(Tag.NOUN, Tag.ADJECTIVE, Tag.NUMBER, Tag.JOINER, *NAMES)) - 1
    article = tokens.among({"a", "an"})
    links = tokens.among(lexicon.COPULAS) & after(article | tokens.among({"the"})) | is_(Tag.COMMA, Tag.OPEN) & after(
        article
    )
    links |= is_(Tag.CONJUNCTION) & after(tokens.among({"other"}))
    ends = ends + is_(Tag.CLOSE)[ends]
    described = np.flatnonzero(links[ends])
    starts = starts - (is_(Tag.OPEN) | tokens.among({"the"}))[starts - 1]
    comma = is_(Tag.COMMA)
    such_as = np.flatnonzero((before(tokens.among({"as"})) & before(tokens.among({"such"}), 2))[starts])
    led = np.flatnonzero(before(tokens.among({"including", "like", "called", "named", "especially"}))[starts])
    titled = np.flatnonzero(before(noun)[starts] & is_(Tag.OPEN, *NAMES)[starts] & ~tokens.among({"("})[starts])
    which = np.concatenate([described, such_as, led, titled])
    leading = np.concatenate([starts[such_as] - 3, starts[led] - 2])
    classes = np.concatenate([group_end[ends[described] + 2], leading - comma[leading], starts[titled] - 1])
    return which[noun[classes]], classes[noun[classes]]
