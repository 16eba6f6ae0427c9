"""From scores to chances of being right, and from those to where each category stops.

Each function takes the rows of one category, best first.
"""

import polars as pl

LEAST_STRENGTH = 0.15  # no weaker name is accepted
_BAND = 61  # neighbours in the ranking


def chance(strength: pl.Expr, proper: pl.Expr, guessed: pl.Expr | None = None) -> pl.Expr:
    """A logistic curve in the log of the strength.

    At equal strength a name is likelier to be right where many score well, as in an open class; where the scores fall
    steeply below it, as at the end of a closed one; and among proper names, whose classes have the sharper edges.
    """
    typical = strength.head(10).mean().clip(0.1)
    size = (strength > typical / 2).sum().log1p()
    further_down = strength.gather((2 * pl.int_range(pl.len()) + 20).clip(0, pl.len() - 1)).clip(0.07)
    fall = (strength / further_down).clip(1).log()
    named = proper.rolling_mean(_BAND, center=True, min_samples=1)
    odds = (3 * strength.log() - 0.5 * typical.log() + 0.4 * size + 1.2 * fall + 0.4 * named + 0.8).exp()
    if guessed is not None:  # from the category's name, which may have misled
        odds = odds / (1 + guessed)
    # Entries are stored and listed by score, so it must fall at every step.
    return (odds / (1 + odds)).cum_min() * (1 - 1e-7 * pl.int_range(pl.len()))


def accepted(score: pl.Expr, precision: float) -> pl.Expr:
    """Chances from the cut-off up to 1 average about `precision`."""
    return score >= 2 * precision - 1
