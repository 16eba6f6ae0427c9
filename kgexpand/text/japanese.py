"""Japanese: sentences, Sudachi's tokens, and the spans that may be names."""

import re
import threading
import warnings
from typing import Any

import numpy as np
import polars as pl

from kgexpand.text import bunsetsu
from kgexpand.text.arrays import Flags, Hashes, Ints, after, before, count_within, last_true, next_true, runs
from kgexpand.text.spans import Counter, Pieces, Spans, merged, quoted, weakened_inside
from kgexpand.text.tags import NAMES, NOUNS, Tag
from kgexpand.text.tokens import BREAK, Tokens

SENTENCE_END = re.compile(r"([。｡！？]|．(?![0-9０-９A-Za-zＡ-Ｚａ-ｚ]))(?![。！？」』）)])")

# The longest matching beginning of a part of speech decides.
_TAGS = {
    ("名詞",): Tag.NOUN,
    ("名詞", "固有名詞"): Tag.PROPER,
    ("名詞", "固有名詞", "人名"): Tag.PERSON,
    ("名詞", "固有名詞", "地名"): Tag.PLACE,
    ("名詞", "数詞"): Tag.NUMBER,
    ("名詞", "助動詞語幹"): Tag.AUXILIARY,
    ("代名詞",): Tag.PRONOUN,
    ("接頭辞",): Tag.PREFIX,
    ("接尾辞",): Tag.SUFFIX,
    ("接尾辞", "動詞的"): Tag.AUXILIARY,
    ("接尾辞", "形容詞的"): Tag.AUXILIARY,
    ("動詞",): Tag.VERB,
    ("助動詞",): Tag.AUXILIARY,
    ("形容詞",): Tag.ADJECTIVE,
    ("形状詞",): Tag.ADJECTIVAL_NOUN,
    ("形状詞", "助動詞語幹"): Tag.AUXILIARY,
    ("副詞",): Tag.ADVERB,
    ("連体詞",): Tag.DETERMINER,
    ("助詞",): Tag.ADPOSITION,
    ("助詞", "接続助詞"): Tag.SUBORDINATOR,
    ("接続詞",): Tag.CONJUNCTION,
    ("記号",): Tag.UNKNOWN,
    ("補助記号",): Tag.SYMBOL,
    ("補助記号", "読点"): Tag.COMMA,
    ("補助記号", "句点"): Tag.STOP,
    ("補助記号", "括弧開"): Tag.OPEN,
    ("補助記号", "括弧閉"): Tag.CLOSE,
}
_JOINERS = ("・", "=", "-", "‐", "&")
_per_thread = threading.local()


def tag_of(part_of_speech: tuple[str, ...]) -> Tag:
    """The tag for a UniDic part of speech."""
    return next((_TAGS[part_of_speech[:n]] for n in (3, 2, 1) if part_of_speech[:n] in _TAGS), Tag.OTHER)


def _sudachi() -> Any:
    if not hasattr(_per_thread, "tokenizer"):
        import sudachipy

        # Its other input plug-ins would fold a bracketed reading into the name before it.
        config = sudachipy.Config(inputTextPlugin=[{"class": "com.worksap.nlp.sudachi.DefaultInputTextPlugin"}])
        # `create` is the name that SudachiPy 0.6, which GiNZA requires, shares with 0.7.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            _per_thread.tokenizer = sudachipy.Dictionary(config).create(fields={"surface", "pos", "dictionary_form"})
    return _per_thread.tokenizer


def analyse(sentences: list[str]) -> Tokens:
    """Tokens, tags, phrases and heads of tidy sentences."""
    from sudachipy import Morpheme

    tokenize, surface_of, entry_of = _sudachi().tokenize, Morpheme.raw_surface, Morpheme.word_id
    surfaces, entries = [BREAK], [-1]
    described: dict[int, tuple[int, str | None]] = {-1: (Tag.BREAK, None)}
    known = set(described)
    for sentence in sentences:
        morphemes = list(tokenize(sentence))
        ids = list(map(entry_of, morphemes))
        if not known.issuperset(ids):
            for entry in set(ids) - known:
                described[entry] = _describe(morphemes[ids.index(entry)])
            known.update(ids)
        surfaces += map(surface_of, morphemes)
        surfaces.append(BREAK)
        entries += ids
        entries.append(-1)

    text = pl.col("text")
    table = pl.DataFrame({"text": surfaces, "entry": entries}, {"text": pl.String, "entry": pl.Int64})
    table = table.with_columns(spaced=text.shift(1, fill_value="") == " ").filter(text != " ", text != "")
    descriptions = pl.DataFrame(
        [(entry, int(tag), lemma) for entry, (tag, lemma) in described.items()],
        {"entry": pl.Int64, "tag": pl.UInt8, "lemma": pl.String},
        orient="row",
    )
    words = (
        table.select("text", "entry").unique(maintain_order=True).join(descriptions, on="entry", maintain_order="left")
    )
    words = words.with_row_index("word").with_columns(
        lemma=pl.coalesce("lemma", text).str.to_lowercase(),
        tag=pl.when(text.is_in(_JOINERS))
        .then(int(Tag.JOINER))
        .when(text == ",")
        .then(int(Tag.COMMA))
        .when(pl.col("tag").is_in([*map(int, NOUNS), int(Tag.NUMBER)]) & ~text.str.contains(r"[\pL\pN]"))
        .then(int(Tag.SYMBOL))
        .otherwise("tag")
        .cast(pl.UInt8),
    )
    word = table.join(words, on=["text", "entry"], maintain_order="left")["word"].to_numpy()
    tokens = Tokens(
        "ja", words.select("text", "lemma"), word, words["tag"].to_numpy()[word], table["spaced"].to_numpy()
    )
    return bunsetsu.attach(tokens)


def _describe(morpheme: Any) -> tuple[int, str | None]:
    tag = tag_of(morpheme.part_of_speech())
    if morpheme.is_oov():  # all such words with one part of speech share an entry
        return (Tag.UNKNOWN if tag in NOUNS else tag), None
    return tag, morpheme.dictionary_form() if tag in (Tag.VERB, Tag.ADJECTIVE, Tag.AUXILIARY) else None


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
