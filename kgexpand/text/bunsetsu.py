"""Japanese phrases (bunsetsu) and their attachment, by rule."""

import numpy as np

from kgexpand.text.arrays import after, before, count_within, last_true, next_true
from kgexpand.text.tags import NOUNS, PUNCTUATION, Tag
from kgexpand.text.tokens import Tokens


def attach(tokens: Tokens) -> Tokens:
    """Cut sentences into phrases, and give each its governor."""
    nominal = tokens.tagged(*NOUNS, Tag.NUMBER, Tag.PREFIX, Tag.PRONOUN, Tag.ADJECTIVAL_NOUN)
    inflected = tokens.tagged(Tag.VERB, Tag.ADJECTIVE)
    content = nominal | inflected | tokens.tagged(Tag.ADVERB, Tag.DETERMINER, Tag.CONJUNCTION, Tag.OPEN)
    compound = nominal & before(nominal | tokens.tagged(Tag.SUFFIX, Tag.JOINER))
    light = tokens.among({"する", "できる"}, "lemma") & before(nominal | tokens.tagged(Tag.SUFFIX))
    helping = tokens.among({"いる", "ある", "おる", "くる", "いく", "しまう", "ない"}, "lemma") & before(
        tokens.among({"て", "で"})
    )
    breaks = tokens.tagged(Tag.BREAK)
    opens = (
        content & ~(compound | light | helping | before(tokens.tagged(Tag.OPEN, Tag.PREFIX))) | breaks | before(breaks)
    )

    starts = np.flatnonzero(opens)
    ends = np.append(starts[1:], len(tokens))
    last = last_true(~tokens.tagged(*PUNCTUATION))[ends - 1]
    final = after(breaks[starts])
    predicate = (count_within(inflected | tokens.tagged(Tag.AUXILIARY), starts, ends) > 0) | final
    noun = (count_within(nominal, starts, ends) > 0) & (count_within(light, starts, ends) == 0)
    comma = tokens.tagged(Tag.COMMA)[ends - 1]
    adnominal = tokens.among({"の", "や"})[last] | tokens.tagged(Tag.DETERMINER, *NOUNS, Tag.SUFFIX)[last]
    adnominal |= tokens.tagged(Tag.VERB, Tag.ADJECTIVE, Tag.AUXILIARY)[last] & ~comma
    heads = np.where(adnominal, after(next_true(noun | final)), after(next_true(predicate)))
    heads = np.where(tokens.among({"は"})[last], next_true(final), heads)
    return tokens.with_phrases(opens, np.where(final | breaks[starts], np.arange(len(starts)), heads))
