"""Which forms are one term: plurals, hyphens, spacing, width and case; and acronyms that the text defines."""

from typing import NamedTuple

import numpy as np
import polars as pl

from kgexpand.text.arrays import Ints, after, before
from kgexpand.text.english_words import singular
from kgexpand.text.tags import Tag
from kgexpand.text.tokens import Tokens


class Definitions(NamedTuple):
    """Places like "heart failure (HF)": the acronym is one token, and its long form ends at the bracket."""

    acronyms: Ints
    starts: Ints
    ends: Ints


def variant_key(text: pl.Expr) -> pl.Expr:
    """What the variants of a tidy name have in common."""
    last = text.str.extract(r"([A-Za-z]*)$")
    stem = (
        pl.when(last.str.contains(r"[A-Z]{2}s$"))
        .then(last.str.head(-1))
        .when(last.str.contains(r"^[A-Z]{1,4}$"))  # AIDS is no plural
        .then(last)
        .otherwise(singular(last.str.to_lowercase()))
    )
    whole = (text.str.replace(r"[A-Za-z]*$", "") + stem).str.to_lowercase()
    # A hyphen between digits, or at an end, carries meaning. A long vowel mark ends a long katakana word at will.
    unjoined = whole.str.replace_all(r"(\D)[-‐–・ ]+(.)", "${1}${2}").str.replace_all(r"(.)[-‐–・ ]+(\D)", "${1}${2}")
    return unjoined.str.replace(r"([\p{Katakana}ー]{3})ー$", "${1}")


def find_definitions(tokens: Tokens) -> Definitions:
    """Acronyms in brackets after their long forms (Schwartz and Hearst, 2003)."""
    bracketed = before(tokens.among({"("})) & after(tokens.among({")", ",", ";", ":"}))
    short = tokens.matching(r"^[\p{Latin}\p{Greek}\d&-]{2,10}$") & tokens.matching(r"^.+\p{Lu}|^\p{Lu}\p{Ll}{1,2}$")
    words, edge = tokens.words["text"].str.to_lowercase().to_list(), tokens.tagged(Tag.BREAK, Tag.OPEN, Tag.CLOSE)
    minor = tokens.tagged(Tag.DETERMINER, Tag.ADPOSITION, Tag.CONJUNCTION, Tag.AUXILIARY)
    found = []
    for place in np.flatnonzero(bracketed & short).tolist():
        written = tokens.words["text"][int(tokens.word[place])]
        letters = [letter for letter in written.removesuffix("s").lower() if letter.isalnum()]
        for start in range(place - 2, max(0, place - 2 - min(len(letters) + 5, 2 * len(letters))), -1):
            if edge[start]:
                break
            long_form = " ".join(words[word] for word in tokens.word[start : place - 1])
            if not minor[start] and len(long_form) > len(written) + 1 and _abbreviates(letters, long_form):
                found.append((place, start, place - 1))
                break
    return Definitions(*np.array(found, np.int64).reshape(-1, 3).T)


def _abbreviates(letters: list[str], long_form: str) -> bool:
    rest = iter(long_form)
    return letters[0] == long_form[0] and all(letter in rest for letter in letters)
