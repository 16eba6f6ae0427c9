"""English tokens, tags, phrases and their attachment, by rule."""

from dataclasses import replace

import numpy as np
import polars as pl

from kgexpand.lang.en import words as lexicon
from kgexpand.lang.en.inflection import LEMMAS
from kgexpand.text.arrays import Flags, after, before, count_within, last_true, next_true
from kgexpand.text.tags import Tag
from kgexpand.text.tokens import BREAK, Tokens
from kgexpand.text.variants import inflected, singular

_LETTERS = r"[\pL\pN\pM]+"
_TOKEN_KINDS = (
    r"(?:[A-Za-z]{1,2}\.){2,}",  # U.S.
    r"['’]s(?-u:\b)",
    rf"(?:[A-Z]|{'|'.join(sorted(lexicon.ABBREVIATIONS))})\.(?-u:\B)",
    r"\d{1,3}(?:,\d{3})+",
    rf"{_LETTERS}(?:[-.&_‐]{_LETTERS}|['’](?:[\pL--s]\pL*|s\pL+))*(?:\+\+|#)?",  # well-known, O'Brien, C++
    r"[^ ]",
)
TOKEN = f" ?(?:{'|'.join(_TOKEN_KINDS)})"  # with the space before it


def analyse(sentences: list[str]) -> Tokens:
    """Tokens, tags, phrases and heads of tidy sentences."""
    lines = pl.Series([*sentences, ""])
    spellings = (BREAK + lines).str.extract_all(TOKEN).explode().to_frame("spelling")
    vocabulary = spellings.unique(maintain_order=True).with_row_index("word")
    word = spellings.join(vocabulary, on="spelling", maintain_order="left")["word"].to_numpy()
    words = _describe(vocabulary.select(text=pl.col("spelling").str.strip_prefix(" ")))
    spaced = vocabulary["spelling"].str.starts_with(" ").to_numpy()[word]
    tokens = Tokens("en", words, word, words["tag"].to_numpy()[word], spaced)
    return _attach(replace(_retag(tokens), words=words.select("text", "lemma")))


def _describe(words: pl.DataFrame) -> pl.DataFrame:
    """Each word's lemma, and its likeliest tag if it were written in lower case."""
    text, lower, lemma = pl.col("text"), pl.col("lower"), pl.col("lemma")
    closed = {word: int(tag) for tag, members in lexicon.CLOSED_CLASSES.items() for word in members}
    words = words.with_columns(lower=text.str.to_lowercase()).with_columns(
        lemma=pl.when(lower.is_in(list(closed)))
        .then(lower)
        .otherwise(inflected(lower, singular, LEMMAS).replace(lexicon.PAST_FORMS))
    )
    rules = [
        (text == BREAK, Tag.BREAK),
        (~text.str.contains(r"[\pL\pN]"), Tag.SYMBOL),
        (text.str.contains(r"^\d[\d.,-]*(st|nd|rd|th|s)?$"), Tag.NUMBER),
        (lower.is_in(list(lexicon.ADJECTIVES)) | lower.str.contains(r"-\w+ed$"), Tag.ADJECTIVE),
        (lemma.is_in(list(lexicon.VERBS)) | lower.is_in(list(lexicon.PAST_FORMS)), Tag.VERB),
        (lower.str.contains(r"[aeiouy].*[^e]ed$|^(agreed|freed|died)$|[aeiouy].*ing$"), Tag.VERB),
        (lower.str.contains(r"...ly$") & ~lower.is_in(list(lexicon.NOUNS_IN_LY)), Tag.ADVERB),
        (lower.str.contains(r"...(ous|ive|al|ic|ful|less|able|ible)$"), Tag.ADJECTIVE),
    ]
    guesses = [pl.when(applies).then(int(tag)) for applies, tag in rules]
    return words.with_columns(
        tag=pl.coalesce(lower.replace_strict(closed, default=None), *guesses, int(Tag.NOUN)).cast(pl.UInt8)
    )


def _retag(tokens: Tokens) -> Tokens:
    """Correct the guesses by each word's neighbours."""
    tag, is_ = tokens.tag, tokens.tagged

    def set_tag(where: Flags, new: Tag) -> None:
        tag[where] = new

    quote = tokens.among({'"', "'", "’", "`"})
    opening = quote & (tokens.spaced | before(is_(Tag.BREAK, Tag.OPEN))) & ~after(tokens.spaced | is_(Tag.BREAK))
    set_tag(quote, Tag.CLOSE)
    set_tag(opening, Tag.OPEN)

    capital = tokens.matching(r"\p{Lu}")
    first = before(is_(Tag.BREAK)) | before(is_(Tag.OPEN)) & before(is_(Tag.BREAK), 2)
    open_class = is_(Tag.NOUN) | is_(Tag.ADJECTIVE, Tag.VERB) & after(capital) | tokens.matching(r"^.+\p{Lu}")
    pronoun = tokens.matching(r"^I(['’]|$)") & ~before(capital & ~first)
    set_tag(capital & (~first | open_class) & ~pronoun, Tag.PROPER)

    determined = before(is_(Tag.DETERMINER, Tag.ADJECTIVE, Tag.POSSESSIVE))
    infinitive = before(tokens.among({"to"}))
    takes_object = after(is_(Tag.DETERMINER) | tokens.among({"him", "them", "us", "me"}))
    either = tokens.among(lexicon.NOUN_VERBS, "lemma")
    after_adverb = before(is_(Tag.ADVERB))
    before_preposition = after(is_(Tag.ADPOSITION) & ~tokens.among({"of"}))
    verbal = before(tokens.among(lexicon.MODALS | lexicon.SUBJECTS, "lower"))
    verbal |= infinitive & (either | takes_object)
    verbal |= either & after_adverb & before(is_(Tag.AUXILIARY), 2)
    verbal |= either & ~determined & (takes_object | after_adverb)
    verbal |= either & tokens.matching("s$") & before(is_(Tag.PROPER)) & before_preposition
    set_tag(is_(Tag.NOUN) & verbal, Tag.VERB)

    gerund = is_(Tag.VERB) & tokens.matching("ing$")
    governed = determined | before(is_(Tag.ADPOSITION) & ~tokens.among({"to"}))
    nominal_next = after(is_(Tag.NOUN, Tag.ADJECTIVE, Tag.PROPER))
    set_tag(is_(Tag.VERB) & nominal_next & (determined | governed & ~gerund), Tag.ADJECTIVE)
    listed = before(is_(Tag.COMMA, Tag.CONJUNCTION, Tag.NOUN))
    listed &= after(is_(Tag.COMMA, Tag.CONJUNCTION, Tag.STOP, Tag.AUXILIARY))
    set_tag(is_(Tag.VERB) & gerund & (determined | governed & ~takes_object & ~nominal_next | listed), Tag.NOUN)
    # An adjective's ending on the last word of a noun phrase: animal, music, olive.
    last = ~after(is_(Tag.NOUN, Tag.ADJECTIVE, Tag.PROPER))
    set_tag(is_(Tag.ADJECTIVE) & last & (governed | listed) & ~tokens.among(lexicon.ADJECTIVES, "lower"), Tag.NOUN)
    return tokens


def _attach(tokens: Tokens) -> Tokens:
    """A phrase is a noun group with its preposition, or a verb group."""
    is_ = tokens.tagged
    noun = is_(Tag.NOUN, Tag.PROPER, Tag.PRONOUN)
    verb = is_(Tag.VERB, Tag.AUXILIARY)
    nominal = noun | is_(Tag.ADJECTIVE, Tag.NUMBER, Tag.POSSESSIVE, Tag.JOINER)
    leading = is_(Tag.ADPOSITION, Tag.CONJUNCTION, Tag.SUBORDINATOR, Tag.OPEN, Tag.ADVERB)
    breaks = is_(Tag.BREAK)
    continues = before(leading) | nominal & before(nominal | is_(Tag.DETERMINER)) & ~is_(Tag.PRONOUN)
    continues |= is_(Tag.DETERMINER, Tag.OPEN) & before(is_(Tag.DETERMINER))
    continues |= (verb | is_(Tag.ADVERB)) & before(is_(Tag.AUXILIARY))
    opens = ~(continues | is_(Tag.COMMA, Tag.CLOSE, Tag.STOP, Tag.SYMBOL)) | breaks | before(breaks)

    starts = np.flatnonzero(opens)
    ends = np.append(starts[1:], [len(tokens)])
    own = np.arange(len(starts))
    edge = breaks[starts]
    verbal = count_within(verb, starts, ends) > 0
    prepositional = count_within(is_(Tag.ADPOSITION), starts, ends) > 0
    finite = verbal & ~prepositional
    previous_verb, next_verb = before(last_true(verbal | edge)), after(next_true(finite | edge))
    bare = ~verbal & ~prepositional
    # A noun group is the next verb's subject if it follows no verb, or opens a clause; else it hangs on its left.
    opens_clause = is_(Tag.SUBORDINATOR)[starts] | after(finite) & ~before(verbal)
    subject = bare & (edge[previous_verb] | opens_clause) & ~edge[next_verb]
    heads = np.where(subject, next_verb, own - 1)
    adverbial = prepositional & ~tokens.among({"of"})[starts] & (own - previous_verb <= 2) & ~edge[previous_verb]
    heads = np.where(adverbial | verbal, previous_verb, heads)
    heads = np.where(edge[heads] & ~verbal, next_verb, heads)
    return tokens.with_phrases(opens, np.where(edge | edge[heads], own, heads))
