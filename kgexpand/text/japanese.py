"""Japanese: sentences, and the spans that may be names."""

import re

import numpy as np

from kgexpand.text.arrays import Flags, Hashes, Ints, after, before, count_within, last_true, next_true, runs
from kgexpand.text.spans import Counter, Pieces, Spans, merged, quoted, weakened_inside
from kgexpand.text.sudachi import analyse
from kgexpand.text.tags import NAMES, NOUNS, Tag
from kgexpand.text.tokens import Tokens

__all__ = ["SENTENCE_END", "analyse", "coordinators", "cues", "definitions", "spans"]

SENTENCE_END = re.compile(r"([。｡！？]|．(?![0-9０-９A-Za-zＡ-Ｚａ-ｚ]))(?![。！？」』）)])")


def _pieces(tokens: Tokens) -> Pieces:
    nominal = tokens.tagged(*NOUNS, Tag.NUMBER, Tag.PREFIX, Tag.SUFFIX)
    # Dictionaries tag a rare kanji in a name as whatever it can be alone.
    stray = tokens.tagged(
        Tag.VERB, Tag.ADJECTIVE, Tag.ADVERB, Tag.SYMBOL, Tag.OTHER, Tag.ADPOSITION, Tag.ADJECTIVAL_NOUN
    )
    stray &= tokens.matching(r"^[\p{Han}\p{Katakana}ー]+$") & ~tokens.tagged(Tag.JOINER)
    nominal |= stray & (after(nominal | stray) | (before(nominal) & ~after(tokens.tagged(Tag.AUXILIARY))))
    nominal &= ~tokens.among(
        {"ら", "等", "など", "たち", "さん", "頃", "ごろ", "以降", "以来", "自身", "こと", "ため", "もの"}
    )
    starts, ends = runs(nominal, cut=tokens.spaced)
    return Pieces(tokens, starts, ends, tokens.tagged(Tag.JOINER) | tokens.among({"の"}), widest_gap=1)


def cues(tokens: Tokens) -> list[Hashes]:
    return _pieces(tokens).cues()


def spans(tokens: Tokens, count: Counter) -> Spans:
    """Noun runs, their chains over ・, の and spaces, and quoted titles."""
    pieces = _pieces(tokens)
    left, right = pieces.gap_starts - 1, pieces.gap_ends
    left_reliance, right_reliance = pieces.reliance(count)
    recurrence = np.maximum(left_reliance, right_reliance)
    foreign = tokens.matching(r"^[\p{Katakana}ーA-Za-z0-9]+$")
    genitive = tokens.among({"の"})[pieces.gap_starts]
    # ・ joins the parts of a foreign name, but separates the items of a list too.
    prior = np.where(foreign[left] & foreign[right], np.where(pieces.gap_starts == right, 0.85, 0.5), 0.0)
    joins = 1 - (1 - prior) * (1 - recurrence * np.where(prior > 0, 1, 0.4))
    named = count_within(tokens.tagged(*NAMES), pieces.starts[pieces.left], pieces.gap_starts) > 0
    phrasal = np.maximum(recurrence, pieces.right_habit(count) * named) * (pieces.pair_counts(count) > 1)
    # A particle may follow any name, so の binds only a piece that hardly occurs without the other: 壬申の乱.
    left_binds, right_binds = (np.where(genitive, reliance**2, joins) for reliance in (left_reliance, right_reliance))
    chains = pieces.chains(np.where(genitive, phrasal, joins), left_binds, right_binds)

    starts, ends = quoted(tokens, tokens.among({"『", "「"}), tokens.among({"』", "」"}))
    clause = count_within(tokens.tagged(Tag.VERB, Tag.AUXILIARY, Tag.COMMA), starts, ends) > 0
    title = tokens.among({"『"})[starts - 1]
    titles = Spans(starts, ends, np.where(title, np.where(clause, 0.5, 0.9), np.where(clause, 0.0, 0.6)))
    found = merged(weakened_inside(merged(chains, _inner_names(tokens, pieces)), titles, len(tokens)), titles)
    substantial = count_within(tokens.tagged(*NOUNS, Tag.SUFFIX), found.starts, found.ends) > 0
    return found.where(substantial)


def _inner_names(tokens: Tokens, pieces: Pieces) -> Spans:
    """Names that seldom stand alone: a full name before a title, and a place after the one that it lies in."""
    person = tokens.tagged(Tag.PERSON)
    starts, ends = runs(person)
    full = ends - starts == 2
    places = tokens.tagged(Tag.PLACE) & before(
        tokens.matching("[都道府県郡州国]$") & tokens.tagged(Tag.PLACE, Tag.NOUN)
    )
    places = np.flatnonzero(places)
    starts = np.concatenate([starts[full], places])
    ends = np.concatenate([ends[full], pieces.ends[np.searchsorted(pieces.starts, places, "right") - 1]])
    return Spans(starts, ends, np.where(ends > starts, 0.6, 0))


def coordinators(tokens: Tokens) -> Flags:
    return tokens.tagged(Tag.COMMA, Tag.CONJUNCTION) | tokens.among({"と", "や", "・", "/"})


def definitions(tokens: Tokens, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Mentions whose class the text names, and the token that names it: 「Xは…Yの一種」, 「XなどのY」, 「YであるX」."""
    noun = tokens.tagged(*NOUNS, Tag.SUFFIX)
    noun_ends = next_true(noun & ~after(noun))
    filler = tokens.among({"一種", "一", "つ", "一つ", "ひとつ", "1", "こと", "人", "一人", "総称", "種"})
    last_noun = last_true(noun & ~filler)
    stops = tokens.breaks[tokens.sentence[starts] + 1]
    verb = last_true(tokens.tagged(Tag.VERB) & ~tokens.among({"ある"}, "lemma"))
    topic = next_true(tokens.among({"は"}))[ends]
    bracketed = tokens.tagged(Tag.OPEN, Tag.CLOSE)
    subject = (topic == ends) | ((topic == ends + 1) & tokens.among({"と"})[ends]) | (bracketed[ends] & (topic < stops))
    first = tokens.tagged(Tag.BREAK, Tag.OPEN)[starts - 1] & (starts - tokens.breaks[tokens.sentence[starts]] <= 2)
    predicate = last_noun[stops]
    copular = np.flatnonzero(first & subject & (predicate > topic) & (verb[stops] < predicate))
    leads = tokens.among({"など", "等"}) & after(tokens.among({"の"})) | tokens.among({"と"}) & after(
        tokens.among({"いう"})
    )
    example = np.flatnonzero((leads & after(noun, 2))[ends])
    apposed = np.flatnonzero(
        (before(tokens.among({"ある"})) & before(tokens.among({"で"}), 2) & before(noun, 3))[starts]
    )
    classes = [predicate[copular], noun_ends[ends[example] + 2], starts[apposed] - 3]
    return np.concatenate([copular, example, apposed]), np.concatenate(classes)
