"""Where to cut a ranking of candidates."""

import numpy as np
from scipy.special import ndtr, softmax

from kgexpand.text.arrays import Floats

USUAL_SHARE = 0.07  # of the candidates that are accepted: all there is to go by when no term is given
SHARE_SPREAD = 0.7  # the deviation of its logarithm from one text to another
TOP_PRECISION = 0.8  # assumed for the part of the ranking that holds half of the terms
RANK_BLUR = 0.6  # the deviation of a held-out term's log rank
LABEL_WEIGHT = 0.5


def cut_off(scores: Floats, held_out: Floats) -> float:
    """The score above which unlabelled candidates are accepted. `held_out` are those of the given terms.

    The labels do not tell what share of the candidates are terms, but the ranks of the held-out terms tell the recall
    r of the best n candidates. That gives the number of terms G, and F is proportional to r / (n + G). The more
    terms were given, the more the best F counts against the usual share.
    """
    if not len(scores):
        return 0.0
    ranked = np.sort(scores)[::-1]
    log_sizes = np.linspace(0, np.log(len(ranked)), 200)
    merit = -(((log_sizes - np.log(USUAL_SHARE * len(ranked))) / SHARE_SPREAD) ** 2) / 2
    if len(held_out):
        log_ranks = np.log1p(np.searchsorted(-ranked, -held_out))
        recall = ndtr((log_sizes[:, None] - log_ranks) / RANK_BLUR).mean(axis=1)
        terms = 2 * TOP_PRECISION * np.exp(np.interp(0.5, recall, log_sizes))
        merit += LABEL_WEIGHT * len(held_out) * np.log(recall / (np.exp(log_sizes) + terms) + 1e-30)
    size = round(np.exp(softmax(merit) @ log_sizes))
    return float(ranked[size - 1 : size + 1].mean())
