"""How good a list of terms is, by the five measures of Kondo et al."""

from collections.abc import Iterable
from typing import NamedTuple

from kgexpand.errors import InputError
from kgexpand.model import key_of
from kgexpand.taxonomy.entries import Entry


class TermScores(NamedTuple):
    precision: float  # this, recall and F are of the accepted terms
    recall: float
    f: float
    max_f: float  # this and average precision take in the proposals too
    average_precision: float


def score_entries(entries: Iterable[Entry], gold: Iterable[str]) -> TermScores:
    """Score a category's entries, given best first. Each form counts, and what people stated is left out."""
    entries = list(entries)
    stated = [entry.instance for entry in entries if not entry.learned or entry.status == "rejected"]
    forms = [(form, entry) for entry in entries for form in (entry.instance, *entry.aliases)]
    return score_ranking([(form, each.is_member) for form, each in forms if each.status != "rejected"], gold, stated)


def score_ranking(ranking: Iterable[tuple[str, bool]], gold: Iterable[str], left_out: Iterable[str]) -> TermScores:
    """`ranking` has each form and whether it is accepted, best first. Recall is over the whole of `gold`."""
    seen = set(map(key_of, left_out))
    wanted = set(map(key_of, gold)) - seen
    if not wanted:
        raise InputError("The gold list has no term besides the labelled ones. Give a fuller list.")
    rank = right = accepted = accepted_right = 0
    max_f = precisions = 0.0
    for form, is_accepted in ranking:
        if (key := key_of(form)) in seen:
            continue
        seen.add(key)
        rank += 1
        accepted += is_accepted
        if key in wanted:
            right += 1
            accepted_right += is_accepted
            precisions += right / rank
            max_f = max(max_f, 2 * right / (rank + len(wanted)))
    f = 2 * accepted_right / (accepted + len(wanted))
    return TermScores(
        accepted_right / max(accepted, 1), accepted_right / len(wanted), f, max_f, precisions / len(wanted)
    )
