"""Spellings that stand for the same name."""

import polars as pl

from kgexpand.text.english_words import plural, singular

_MARKS = r"[-‐–・=.'’ ]"


def variant_key(text: pl.Expr, inflects: pl.Expr | bool = True) -> pl.Expr:
    """One key for names that differ only in case, hyphens, dots, a final ー or, if they inflect, number."""
    lower = text.str.to_lowercase()
    last = lower.str.extract(r"([a-z]*)$")
    stem = pl.when(inflects).then(lower.str.strip_suffix(last) + singular(last)).otherwise(lower)
    # Marks between digits tell numbers apart: 1.0 is not 10.
    guarded = stem.str.replace_all(rf"(\d){_MARKS}+(\d)", "${1}_${2}")
    return guarded.str.replace_all(_MARKS, "").str.replace(r"(\p{Katakana}{3})ー$", "$1")


def respellings(names: pl.Series) -> pl.Series:
    """For each name, a list of other ways in which a text may have it: in the other number, or without its article."""
    name = pl.col("name")
    lower = name.str.to_lowercase()
    last = lower.str.extract(r"([a-z]*)$")
    front = lower.str.strip_suffix(last)
    forms = [
        front + singular(last),
        front + plural(last),
        lower.str.strip_prefix("the "),
        name.str.replace_all("[-・]", " "),
        name.str.replace_all(" ", "-"),
        name.str.replace_all("'", "’"),
    ]
    return names.to_frame("name").select(pl.concat_list(forms).list.unique(maintain_order=True)).to_series()
