"""Which phrase each Japanese phrase depends on.

A phrase depends on a later one, and dependencies do not cross. So, reading a sentence from its end, a phrase can
only choose among the next phrase, that phrase's governor, and so on up to the root. Its ending says what it is
looking for, and it takes the nearest that suits it. All sentences take each step together.
"""

from enum import IntFlag, auto

import numpy as np

from kgexpand.text.arrays import Flags, Ints, after, before, count_within, last_true, next_true
from kgexpand.text.tags import NOUNS, PUNCTUATION, Tag
from kgexpand.text.tokens import Tokens

_PARTICLE_VERBS = {"つい", "おい", "よっ", "より", "よる", "おけ", "おける", "とっ", "し", "いう", "いっ", "通じ"}
_PARTICLE_VERBS |= {"対し", "対する", "関し", "関する"}
_ADVERBIAL_NOUNS = {"現在", "当時", "当初", "近年", "以降", "以後", "以来", "通常", "今後", "今回", "本来", "従来"}
_ADVERBIAL_NOUNS |= {"ため", "際", "場合", "結果", "限り", "うち", "ほか", "とき", "まま", "一方", "すべて", "全て"}
_ADVERBIAL_NOUNS |= {"後", "前", "時", "上", "中", "他", "頃", "間", "度", "回", "など", "戦後", "比較的"}


class Is(IntFlag):
    """What a phrase offers to those before it."""

    NOUN = auto()
    VERB = auto()
    PREDICATE = auto()  # a verb, an adjective, or a noun with the copula
    FULL_VERB = auto()  # a verb that is more than part of a particle, as in について
    FULL_PREDICATE = auto()
    CLAUSE = auto()  # a predicate that does not modify a noun
    PAUSE = auto()  # a clause before a comma
    TURN = auto()  # a clause that ends in "but" or "because"
    WHOLE_NOUN = auto()  # a noun that does not modify the next with の
    LIMIT = auto()  # まで, へ
    ROOT = auto()


class _Phrases:
    """Questions about every phrase at once."""

    def __init__(self, tokens: Tokens, opens: Flags) -> None:
        self._tokens = tokens
        self.starts = np.flatnonzero(opens)
        self.ends = np.append(self.starts[1:], [len(tokens)])
        self.last = self.last_of(~tokens.tagged(*PUNCTUATION))

    def last_of(self, flags: Flags) -> Ints:
        return np.maximum(last_true(flags)[self.ends - 1], self.starts)

    def have(self, flags: Flags) -> Flags:
        return count_within(flags, self.starts, self.ends) > 0

    def close_with(self, *words: str) -> Flags:
        rows = self._tokens.words["text"].is_in(words).to_numpy()
        return rows[self._tokens.word[self.last]]


def governors(tokens: Tokens, opens: Flags) -> Ints:
    """Each phrase's governor; a root, and a break between sentences, is its own."""
    is_, spelt = tokens.tagged, tokens.among
    phrases = _Phrases(tokens, opens)
    starts, ends, last = phrases.starts, phrases.ends, phrases.last
    has, closes_with = phrases.have, phrases.close_with
    edge = is_(Tag.BREAK)[starts]
    root = after(edge) | edge
    comma = is_(Tag.COMMA)[ends - 1]

    # What each phrase is.
    nominal = is_(*NOUNS, Tag.NUMBER, Tag.PRONOUN, Tag.SUFFIX)
    verb = has(is_(Tag.VERB) & ~(spelt({"ある"}, "lemma") & ~opens))
    quality = has(
        is_(Tag.ADJECTIVE)
        | is_(Tag.ADJECTIVAL_NOUN) & after(is_(Tag.AUXILIARY))
        | nominal & after(spelt({"な"}))
        | spelt({"的"}) & after(spelt({"に"}))
        | spelt({"同じ"})
    )
    noun = has(nominal) & ~verb & ~quality
    copula = noun & (has(is_(Tag.AUXILIARY, Tag.VERB)) & ~closes_with("に") | closes_with("で") & comma)
    predicate = verb | quality | copula
    particle_like = spelt(_PARTICLE_VERBS)[starts] & before(closes_with("に", "と", "を") & ~comma) & ~root
    particle_like &= ~spelt({"し"})[starts] | closes_with("て", "は", "の", "も") & (ends - starts <= 4)

    # How it ends. A verb that modifies a noun ends in -u, and an adjective or auxiliary in -i, -ta or -na.
    attributive = (is_(Tag.VERB) & tokens.matching("[うくぐすつぬぶむる]$"))[last]
    attributive |= (is_(Tag.ADJECTIVE, Tag.AUXILIARY) & tokens.matching("[うすぬるきいただな]$"))[last]
    genitive = closes_with("の") | is_(Tag.DETERMINER)[last]
    bare = noun & nominal[last]
    dated = closes_with("年", "月", "日") & has(is_(Tag.NUMBER))
    listing = closes_with("や", "か", "とか") | noun & is_(Tag.CONJUNCTION)[last]
    listing |= bare & ~closes_with(*_ADVERBIAL_NOUNS) & ~dated
    listing |= closes_with("と") & noun & ~copula & after(noun | genitive | attributive & is_(Tag.ADJECTIVE)[last])
    topic = closes_with("は")
    clause = predicate & ~attributive & ~genitive & ~particle_like & ~(quality & ~comma)
    turn = clause & closes_with("が", "けれど", "けど", "ので", "から", "ものの", "のに") & comma

    offers = np.zeros(len(starts), np.int32)
    for flags, offer in (
        (noun, Is.NOUN),
        (verb, Is.VERB),
        (predicate, Is.PREDICATE),
        (verb & ~particle_like, Is.FULL_VERB),
        (predicate & ~particle_like & ~(quality & ~comma & ~attributive), Is.FULL_PREDICATE),
        (clause, Is.CLAUSE),
        (clause & comma, Is.PAUSE),
        (turn, Is.TURN),
        (noun & ~genitive, Is.WHOLE_NOUN),
        (has(spelt({"まで", "へ"})), Is.LIMIT),
        (root, Is.ROOT),
    ):
        offers |= flags * np.int32(offer)

    # The first rule that fits a phrase says what it looks for.
    rules = (
        (listing & before(genitive), Is.WHOLE_NOUN),  # AのB、CのD pairs B with D
        ((genitive | attributive) & comma, Is.WHOLE_NOUN),
        (genitive | attributive | listing, Is.NOUN),
        (topic & comma | turn | is_(Tag.CONJUNCTION)[last] & (comma | before(edge)), Is.TURN),
        (topic, Is.PAUSE),
        (clause & comma, Is.FULL_PREDICATE),
        (comma, Is.CLAUSE),
        (closes_with("を"), Is.VERB),
        (closes_with("から"), Is.VERB | Is.LIMIT),
        (closes_with("が"), Is.FULL_PREDICATE),
        (closes_with("で") | particle_like, Is.FULL_VERB),
    )
    wants = np.select([fits for fits, _ in rules], [int(wanted) for _, wanted in rules], int(Is.PREDICATE))
    return _nearest_suitable(wants | int(Is.ROOT), offers, root)


def _nearest_suitable(wants: Ints, offers: Ints, root: Flags) -> Ints:
    heads = np.arange(len(root))
    from_end = next_true(root) - heads
    order = np.argsort(from_end.astype(np.int16), kind="stable")
    for choosing in np.split(order, np.flatnonzero(np.diff(from_end[order])) + 1)[1:]:
        candidate = choosing + 1
        while len(choosing):
            heads[choosing] = candidate
            unsuited = offers[candidate] & wants[choosing] == 0
            choosing, candidate = choosing[unsuited], heads[candidate[unsuited]]
    return heads
