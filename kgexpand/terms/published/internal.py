"""The internal view of a mention: what the term itself is made of, and how often it is used."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import groupby

import numpy as np
import polars as pl
from scipy import sparse
from sklearn.feature_extraction import DictVectorizer
from sklearn.preprocessing import minmax_scale

from kgexpand.terms.candidates import Candidates
from kgexpand.terms.text import Text
from kgexpand.text.arrays import Floats
from kgexpand.text.tags import Tag

# The analyser's kinds of proper noun stand in for a named-entity tagger.
_TAG_NAMES = [tag.name for tag in Tag]
_ENTITIES: dict[int, str] = {Tag.PERSON: "person", Tag.PLACE: "place", Tag.PROPER: "other"}
_SYMBOL = re.compile(r"[^\w\s]")
_SCRIPTS = {"CJK": "漢", "IDEOGRAPHIC": "漢", "HIRAGANA": "あ", "KATAKANA": "ア", "KATAKANA-HIRAGANA": "ア"}


def internal_view(text: Text, candidates: Candidates, hits: Floats | None) -> sparse.csr_array:
    """A row per mention. `hits` is each candidate's number of documents in the evidence sources, if there are any."""
    tokens = text.tokens
    words, tags = tokens.words["text"].gather(tokens.word).to_list(), tokens.tag.tolist()
    kinds: dict[tuple[tuple[str, ...], tuple[int, ...]], int] = {}
    rows = [
        kinds.setdefault((tuple(words[start:end]), tuple(tags[start:end])), len(kinds))
        for start, end in zip(candidates.starts.tolist(), candidates.ends.tolist(), strict=True)
    ]
    symbolic = DictVectorizer(dtype=np.float32).fit_transform(dict.fromkeys(make_up(*kind), 1) for kind in kinds)
    numbers = minmax_scale(statistics(text, candidates, hits))[candidates.candidate]
    return sparse.hstack([sparse.csr_array(symbolic)[rows], numbers], format="csr", dtype=np.float32)


def make_up(words: Sequence[str], tags: Sequence[int]) -> Iterator[str]:
    """The features of a term with these morphemes. A position is counted from the start, and from the end."""
    names = [_TAG_NAMES[tag] for tag in tags]
    for at, (word, tag) in enumerate(zip(words, tags, strict=True)):
        script = _collapsed(_shape(word))
        for position in (at, at - len(words)):
            yield f"word[{position}]={word}"
            yield f"tag[{position}]={names[at]}"
            yield f"script[{position}]={script}"
        if entity := _ENTITIES.get(tag):
            yield f"entity={entity}"
    whole = "".join(words)
    yield f"shape={' '.join(_shape(whole))}"
    yield f"short shape={_collapsed(_shape(whole))}"
    if symbols := _SYMBOL.findall(whole):
        yield from (f"symbol={symbol}" for symbol in symbols)
        yield f"symbols={''.join(symbols)}"
    yield f"tags={' '.join(names)}"
    yield f"short tags={_collapsed(names)}"


def statistics(text: Text, candidates: Candidates, hits: Floats | None) -> Floats:
    """Per candidate: characters, morphemes, tf, df, idf, tf-idf, df2 and df2/df; then df and idf by search hits."""
    documents = text.documents[candidates.starts]
    within = pl.DataFrame({"candidate": candidates.candidate, "document": documents}).group_by(pl.all()).len()
    tf, df = candidates.frequency, candidates.distinct(documents)
    df2 = np.bincount(within["candidate"].to_numpy(), within["len"].to_numpy() >= 2)
    idf = np.log((text.documents.max() + 1) / df)
    lengths = [candidates.names.str.len_chars().to_numpy(), candidates.mean(candidates.ends - candidates.starts)]
    searched = [] if hits is None else [hits, np.log((hits.max() + 1) / (hits + 1))]
    return np.column_stack([*lengths, tf, df, idf, tf * idf, df2, df2 / df, *searched])


def _shape(text: str) -> list[str]:
    return [_character_type(character) for character in text]


@cache
def _character_type(character: str) -> str:
    if script := _SCRIPTS.get(unicodedata.name(character, "?").split()[0]):
        return script if character.isalpha() else "-"
    return "0" if character.isdigit() else "A" if character.isupper() else "a" if character.isalpha() else "-"


def _collapsed(items: Sequence[str]) -> str:
    return " ".join(item for item, _ in groupby(items))
