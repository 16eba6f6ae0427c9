"""The text that terms are looked for in: one language's part of a corpus, as one row of tokens."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import polars as pl

from kgexpand.corpus.corpus import Corpus, Part
from kgexpand.corpus.mentions import propose
from kgexpand.model import Language
from kgexpand.text.arrays import Hashes, Ints
from kgexpand.text.spans import Spans, merged
from kgexpand.text.tokens import Tokens


@dataclass
class Text:
    tokens: Tokens
    sentences: pl.DataFrame  # text (as written), digest, document (its id)
    proposed: Spans  # the spans that the index takes for whole names, with its confidence

    @cached_property
    def documents(self) -> Ints:
        """Per token, the number of its document."""
        numbers = self.sentences["document"].rank("dense").to_numpy().astype(np.int32) - 1
        return np.append(numbers, [0])[self.tokens.sentence]


class Background(NamedTuple):
    """A piece of background text."""

    tokens: Tokens
    documents: Hashes  # per sentence, an id of its document


def read_text(corpus: Corpus, language: Language) -> Text:
    parts = [part for part in corpus.parts if part.info.language == language]
    pieces, proposals = [part.tokens() for part in parts], propose(corpus)
    origins = np.cumsum([0] + [len(tokens) - 1 for tokens in pieces])
    spans = []
    for part, origin in zip(parts, origins, strict=False):
        starts, ends, weights = proposals[part.number]
        spans.append(Spans(starts + origin, ends + origin, weights))
    return Text(joined(pieces), pl.concat([_sentences(part) for part in parts]), merged(*spans))


def read_background(corpus: Corpus, language: Language, most_tokens: int) -> list[Background]:
    pieces: list[Background] = []
    for part in corpus.parts:
        if part.info.language == language and sum(len(piece.tokens) for piece in pieces) < most_tokens:
            pieces.append(Background(part.tokens(), part.document_digests()))
    return pieces


def joined(pieces: list[Tokens]) -> Tokens:
    """Several rows of tokens as one. The break that closes each is the one that opens the next."""
    first_words = np.cumsum([0] + [len(tokens.words) for tokens in pieces])

    def chained(arrays: list[Ints]) -> Ints:
        return np.concatenate([arrays[0][:1], *(array[1:] for array in arrays)])

    return Tokens(
        pieces[0].language,
        words=pl.concat([tokens.words for tokens in pieces]),
        word=chained([tokens.word + first for tokens, first in zip(pieces, first_words, strict=False)]),
        tag=chained([tokens.tag for tokens in pieces]),
        spaced=chained([tokens.spaced for tokens in pieces]),
        opens_phrase=chained([tokens.opens_phrase for tokens in pieces]),
        head_offset=chained([tokens.head_offset for tokens in pieces]),
    )


def _sentences(part: Part) -> pl.DataFrame:
    sentences = part.sentences()
    return sentences.with_columns(document=part.documents()["id"].gather(sentences["document"]))
