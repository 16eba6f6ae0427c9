"""Numbers that describe each candidate: its frequencies, its words, its boundaries and its make-up."""

import numpy as np

from kgexpand.lang import pack_of
from kgexpand.terms.candidates import Candidates, packed
from kgexpand.terms.text import Text
from kgexpand.text.abbreviations import Definitions
from kgexpand.text.arrays import Flags, Floats, after, count_within, spread
from kgexpand.text.hashing import IdTable, combine
from kgexpand.text.scripts import KATAKANA_WORD, LATIN_WORD
from kgexpand.text.tags import NAMES, NOUNS, PUNCTUATION, Tag
from kgexpand.text.tokens import Tokens

Measures = dict[str, Floats]

RAREST = -8.0  # log10 of the share of running words, for a word that the frequency lists lack
_FUNCTION_WORDS = (Tag.ADPOSITION, Tag.DETERMINER, Tag.AUXILIARY, Tag.CONJUNCTION, Tag.SUBORDINATOR, Tag.PRONOUN)


def measure(text: Text, candidates: Candidates, definitions: Definitions, hits: Floats | None) -> Measures:
    """Shares of mentions run from 0 to 1, and counts are logarithms."""
    measures = (
        _use(text, candidates)
        | _words(text.tokens, candidates)
        | _boundaries(text, candidates)
        | _make_up(text.tokens, candidates)
    )
    for name, bounds in (("defined", (definitions.acronyms, definitions.acronyms + 1)), ("long_form", definitions[1:])):
        measures[name] = np.isin(np.arange(len(candidates)), candidates.at(*bounds))
    if hits is not None:
        measures["hits"] = np.log1p(hits)
    return {name: values.astype(np.float32) for name, values in measures.items()}


def general_frequency(tokens: Tokens) -> Floats:
    """Per token, log10 of its share of the words of general language. A hyphenated word is rarer than its parts."""
    listed = pack_of(tokens.language).terms.word_frequencies()
    by_word = [
        listed.get(word) or max(RAREST, min(listed.get(part, RAREST) for part in word.split("-")) - 1)
        for word in tokens.words["text"].str.to_lowercase()
    ]
    return np.array(by_word, np.float32)[tokens.word]


def _use(text: Text, candidates: Candidates) -> Measures:
    """How often, and how independently of longer compounds, a candidate is used."""
    tokens, starts, ends = text.tokens, candidates.starts, candidates.ends
    part = pack_of(tokens.language).terms.compounding(tokens)
    unique = starts.astype(np.uint64)
    # A mention that is not inside a compound counts as a setting of its own.
    left = candidates.distinct(np.where(part[starts - 1], tokens.ids[starts - 1], unique))
    right = candidates.distinct(np.where(part[ends], tokens.ids[ends], unique))
    nested = part[starts - 1] | part[ends]
    widened = tokens.span_ids(starts - part[starts - 1], ends + part[ends])
    hosts = candidates.distinct(np.where(nested, widened, 0))
    nestings = candidates.mean(nested) * candidates.frequency
    hosts = np.maximum(hosts - (candidates.most(~nested) > 0), 1)
    # C-value = log2(length) * (frequency - mean frequency inside a longer term), as in Frantzi, Ananiadou and Mima
    # (2000), with one added to the length so that single words count.
    c_value = np.log2(1 + candidates.mean(ends - starts)) * (candidates.frequency - nestings / hosts)
    function = count_within(tokens.tagged(*_FUNCTION_WORDS), tokens.breaks[:-1], tokens.breaks[1:])
    return {
        "frequency": np.log(candidates.frequency),
        "documents": np.log(candidates.distinct(text.documents[starts])),
        "left_variety": np.log(left),
        "right_variety": np.log(right),
        "variety": np.log(np.minimum(left, right)),
        "c_value": np.log1p(np.maximum(c_value, 0)),
        "forms": np.bincount(candidates.forms["candidate"].to_numpy()) > 1,
        # Formulas, tables and text in other languages have few function words.
        "prose": candidates.most(np.minimum(5 * function / np.diff(tokens.breaks), 1)[tokens.sentence[starts]]),
    }


def _words(tokens: Tokens, candidates: Candidates) -> Measures:
    """How rare a candidate's words are in general, how much commoner here, and how firmly they hold together."""
    starts, ends = candidates.starts[candidates.first_mention], candidates.ends[candidates.first_mention]
    which, places = spread(starts, ends)
    opening = np.cumsum(ends - starts) - (ends - starts)
    general, counts = general_frequency(tokens), _occurrences(tokens.lemma_ids)
    measures = {}
    # Weirdness is a word's share of this text over its share of general text (Ahmad, Gillam and Tostevin, 1999).
    for name, values in (("rare", -general), ("weird", np.log10(counts / len(tokens)) - general)):
        measures[f"{name}_first"], measures[f"{name}_last"] = values[starts], values[ends - 1]
        measures[f"{name}_mean"] = np.bincount(which, values[places]) / (ends - starts)
        measures[f"{name}_most"] = np.maximum.reduceat(values[places], opening)
        measures[f"{name}_least"] = np.minimum.reduceat(values[places], opening)
    pairs = _occurrences(combine(0, tokens.lemma_ids, after(tokens.lemma_ids)))
    bond = np.sqrt((pairs - 1) / np.sqrt(counts * after(counts)))  # of each token to the next
    inner = np.where(places == ends[which] - 1, 1, bond[places])
    part = pack_of(tokens.language).terms.compounding(tokens)
    left, right = candidates.starts - 1, candidates.ends
    return measures | {
        "inner_bond": np.minimum.reduceat(inner, opening) * (ends - starts > 1),
        "outer_bond": candidates.mean(np.maximum(bond[left] * part[left], bond[right - 1] * part[right])),
    }


def _boundaries(text: Text, candidates: Candidates) -> Measures:
    tokens, starts, ends = text.tokens, candidates.starts, candidates.ends
    is_, mean, rules = tokens.tagged, candidates.mean, pack_of(tokens.language).terms
    part = rules.compounding(tokens)

    def cuts(run: Flags) -> Flags:
        return run[starts - 1] & run[starts] | run[ends - 1] & run[ends]

    found = IdTable(packed(text.proposed.starts, text.proposed.ends)).find(packed(starts, ends))
    proposed = np.append(text.proposed.weights, [0])[found]
    whole = ~part[starts - 1] & ~part[ends]
    bracketed = is_(Tag.OPEN)[starts - 1] & is_(Tag.CLOSE)[ends]
    opening, closing = map(tokens.among, rules.quotation_marks)
    depth = np.cumsum(opening.astype(int) - closing)
    in_quotation = (depth - depth[tokens.breaks][tokens.sentence])[starts] > 0
    joiner = is_(Tag.JOINER) | tokens.among({"/", "."}) & ~after(is_(Tag.BREAK))
    foreign = np.zeros(len(starts), bool)
    for script in rules.loanwords:
        foreign |= cuts(tokens.matching(script))
    separator = is_(Tag.COMMA, Tag.CONJUNCTION)
    return {
        "left_free": mean(~part[starts - 1]),
        "right_free": mean(~part[ends]),
        "whole": mean(whole),
        "wholes": np.log1p(mean(whole) * candidates.frequency),
        "ever_left_free": candidates.most(~part[starts - 1]),
        "ever_right_free": candidates.most(~part[ends]),
        "ever_whole": candidates.most(whole),
        "proposed": mean(proposed),
        "ever_proposed": candidates.most(proposed),
        "bracketed": mean(bracketed),
        "title": mean(bracketed & tokens.among(rules.title_marks)[starts - 1]),
        "cuts_quotation": mean(in_quotation & ~bracketed),
        "cuts_at_joiner": mean(joiner[starts - 1] | joiner[ends]),
        "cuts_loanword": mean(foreign),
        "cuts_name": mean(cuts(is_(*NAMES))),
        "cuts_affix": mean(is_(Tag.PREFIX)[starts - 1] | is_(Tag.SUFFIX)[ends]),
        "after_function_word": mean(is_(Tag.DETERMINER, Tag.ADPOSITION)[starts - 1]),
        "before_determiner": mean(is_(Tag.DETERMINER)[ends]),
        "before_bracket": mean(is_(Tag.OPEN)[ends]),
        "listed": mean(separator[starts - 1] & separator[ends]),
    }


def _make_up(tokens: Tokens, candidates: Candidates) -> Measures:
    starts, ends, names = candidates.starts, candidates.ends, candidates.names
    is_, mean, capital = tokens.tagged, candidates.mean, tokens.matching(r"^\p{Lu}")

    def has(flags: Flags) -> Floats:
        return mean(count_within(flags, starts, ends) > 0)

    measures = {
        "length": np.log(mean(ends - starts)),
        "single": mean(ends - starts == 1),
        "characters": np.log(names.str.len_chars().to_numpy()),
        "last_noun": mean(is_(*NOUNS)[ends - 1]),
        "has_function_word": has(is_(*_FUNCTION_WORDS, Tag.POSSESSIVE)),
        "has_punctuation": has(is_(*PUNCTUATION)),
        "has_letter": has(tokens.matching(r"^[\p{Latin}\p{Greek}]\.?$")),
        "capitalised": mean(capital[starts] & capital[ends - 1] & ~is_(Tag.BREAK)[starts - 1]),
        "acronym": names.str.contains(r"^\w*[A-Z]\w*[A-Z]\w*$").to_numpy(),
        "hyphen": names.str.contains("-").to_numpy(),
        "digit": names.str.contains(r"\d").to_numpy(),
        "katakana": mean(count_within(tokens.matching(KATAKANA_WORD), starts, ends) / (ends - starts)),
        "latin": mean(count_within(tokens.matching(LATIN_WORD), starts, ends) / (ends - starts)),
    }
    kinds = {"verb": [Tag.VERB], "adjective": [Tag.ADJECTIVE], "adverb": [Tag.ADVERB], "number": [Tag.NUMBER]}
    for name, tags in (kinds | {"name": list(NAMES)}).items():
        flags = is_(*tags)
        measures |= {
            f"first_{name}": mean(flags[starts]),
            f"last_{name}": mean(flags[ends - 1]),
            f"has_{name}": has(flags),
        }
    return measures


def _occurrences(ids: Floats) -> Floats:
    _, inverse, counts = np.unique(ids, return_inverse=True, return_counts=True)
    return counts[inverse]
