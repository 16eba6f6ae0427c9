"""From scores to chances of being right, and from those to where each category stops.

Each function takes the rows of one category, best first.
"""

import polars as pl

LEAST_STRENGTH = 0.15  # no weaker name is accepted
_BAND = 61  # neighbours in the ranking


def chance(strength: pl.Expr, proper: pl.Expr, guessed: pl.Expr | None = None) -> pl.Expr:
    """A logistic curve in the log of the strength.

    At equal strength a name is likelier to be right where even the best score low, as in a varied class; where many
    score well, as in an open one; and among proper names, whose classes have sharper edges than common nouns'.
    """
    typical = strength.head(10).mean().clip(0.1)
    size = (strength > typical / 2).sum().log1p()
    named = proper.rolling_mean(_BAND, center=True, min_samples=1)
    odds = (2.4 * strength.log() - 0.7 * typical.log() + 0.4 * size + 1.2 * named + 0.1).exp()
    if guessed is not None:  # from the category's name, which may have misled
        odds = odds / (1 + guessed)
    return (odds / (1 + odds)).cum_min()


def accepted(score: pl.Expr, precision: float) -> pl.Expr:
    """The longest start whose mean chance reaches `precision`. Sure entries cannot carry very doubtful ones in."""
    return (score.cum_sum() >= precision * score.cum_count()) & (score >= 1 - 3 * (1 - precision))
