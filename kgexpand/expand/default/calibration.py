"""From scores to chances of being right, and from those to where each category stops."""

import polars as pl

_TYPICAL_OF = 15  # a class's best names, whose scores show what a sure member gets there


def chance(strength: pl.Expr) -> pl.Expr:
    """Over the rows of one category: a logistic curve whose middle moves with the scores of its best names."""
    typical = strength.top_k(_TYPICAL_OF).mean()
    middle = 0.15 + 0.3 * typical
    return 1 / (1 + (-12 * (strength - middle)).exp())


def accepted(score: pl.Expr, precision: float) -> pl.Expr:
    """Over the rows of one category, best first: the longest start whose mean chance reaches `precision`."""
    return (score.cum_sum() >= precision * score.cum_count()) & (score >= 2 * precision - 1.3)
