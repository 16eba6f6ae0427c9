"""Analysed sentences as arrays: the one shape that every analyser gives and every rule reads."""

from collections.abc import Collection
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import polars as pl

from kgexpand.model import Language
from kgexpand.text.arrays import Bounds, Flags, Hashes, Ints, last_true, next_true, spread
from kgexpand.text.hashing import HashedSequence, hash_texts
from kgexpand.text.tags import PUNCTUATION, Tag

BREAK = "\n"


@dataclass(frozen=True)
class Tokens:
    """Sentences in a row, with a break token before each and after the last. A break is a phrase of its own."""

    language: Language
    words: pl.DataFrame  # the vocabulary: text, lemma, and in a shard the `id` and `length` of the text
    word: Ints  # per token, its row in `words`
    tag: Ints
    spaced: Flags  # a space stands before the token
    opens_phrase: Flags = field(default_factory=lambda: np.zeros(0, bool))
    head_offset: Ints = field(default_factory=lambda: np.zeros(0, np.int16))  # per phrase; 0 for a root

    def __len__(self) -> int:
        return len(self.word)

    def with_phrases(self, opens_phrase: Flags, heads: Ints) -> Tokens:
        """`heads` gives each phrase's governor, and the phrase itself for a root."""
        return replace(self, opens_phrase=opens_phrase, head_offset=(heads - np.arange(len(heads))).astype(np.int16))

    def select(self, sentences: Flags) -> Tokens:
        """Only the chosen sentences."""
        kept = np.append(sentences, [True])[self.sentence]
        return replace(
            self,
            word=self.word[kept],
            tag=self.tag[kept],
            spaced=self.spaced[kept],
            opens_phrase=self.opens_phrase[kept],
            head_offset=self.head_offset[kept[self.opens_phrase]],
        )

    @cached_property
    def _rows(self) -> Ints:
        """`word` in the type that NumPy would otherwise convert it to at every look-up."""
        return self.word.astype(np.intp)

    def tagged(self, *tags: Tag) -> Flags:
        if len(tags) == 1:
            return self.tag == int(tags[0])
        wanted = np.uint32(sum(1 << tag for tag in set(tags)))  # a bit for each tag, which is quicker than `isin`
        return (wanted >> self.tag & 1).astype(bool)

    def among(self, texts: Collection[str], column: str = "text") -> Flags:
        """Which tokens are spelt exactly like one of `texts` (or, with `column="lemma"`, have such a lemma)."""
        return self.words[column].is_in(list(texts)).to_numpy().take(self._rows)

    def matching(self, pattern: str) -> Flags:
        return self.words["text"].str.contains(pattern).to_numpy().take(self._rows)

    @cached_property
    def breaks(self) -> Ints:
        """Sentence s lies between `breaks[s]` and `breaks[s + 1]`."""
        return np.flatnonzero(self.tagged(Tag.BREAK))

    @cached_property
    def sentence(self) -> Ints:
        return np.cumsum(self.tagged(Tag.BREAK), dtype=np.int32) - 1

    @cached_property
    def phrase(self) -> Ints:
        return np.cumsum(self.opens_phrase, dtype=np.int32) - 1

    @cached_property
    def heads(self) -> Ints:
        return np.arange(len(self.head_offset)) + self.head_offset

    def dependents(self, first: Ints, last: Ints) -> tuple[Ints, Ints]:
        """For ranges of phrases, from `first` to `last`: every (which range, phrase outside it that depends on it)."""
        by_head = np.argsort(self.heads, kind="stable")
        bounds = np.concatenate([[0], np.cumsum(np.bincount(self.heads, minlength=len(by_head)))])
        which, position = spread(bounds[first], bounds[last + 1])
        phrases = by_head[position]
        outside = (phrases < first[which]) | (phrases > last[which])
        return which[outside], phrases[outside]

    @cached_property
    def phrase_spans(self) -> tuple[Ints, Ints]:
        """Each phrase's tokens, less the punctuation at its ends; empty if it has nothing else."""
        starts = np.flatnonzero(self.opens_phrase)
        ends = np.append(starts[1:], [len(self)])
        wordlike = ~self.tagged(*PUNCTUATION)
        first = np.minimum(next_true(wordlike)[starts], ends - 1)
        return first, np.where(wordlike[first], last_true(wordlike)[ends - 1] + 1, first)

    @cached_property
    def word_hashes(self) -> tuple[Hashes, Ints]:
        if "id" in self.words:
            return self.words["id"].to_numpy(), self.words["length"].to_numpy()
        return hash_texts(self.words["text"].to_list())

    @cached_property
    def ids(self) -> Hashes:
        """Per token, the id of its text."""
        return self.word_hashes[0].take(self._rows)

    @cached_property
    def lemma_ids(self) -> Hashes:
        return hash_texts(self.words["lemma"].to_list())[0].take(self._rows)

    @cached_property
    def _sequence(self) -> HashedSequence:
        return HashedSequence(self.ids, self.word_hashes[1].take(self._rows))

    def span_ids(self, starts: Ints, ends: Ints) -> Hashes:
        return self._sequence.ids(starts, ends)

    @cached_property
    def offsets(self) -> Ints:
        """Per token, where it starts in `text`."""
        lengths = self.words["text"].str.len_chars().to_numpy().take(self._rows).astype(np.int64)
        return np.cumsum(lengths + self.spaced) - lengths

    def characters(self, starts: Ints, ends: Ints) -> Bounds:
        """Where spans of tokens lie in their tidy sentences."""
        origin = self.offsets[self.breaks[self.sentence[starts]] + 1]
        return self.offsets[starts] - origin, self.offsets[ends] - self.spaced[ends] - origin

    @cached_property
    def _spellings(self) -> pl.Series:
        """Every word, and then every word after a space."""
        return pl.concat([self.words["text"], " " + self.words["text"]])

    @cached_property
    def text(self) -> str:
        return self._spellings.gather(self.word + len(self.words) * self.spaced).str.join()[0]

    def tidy_sentences(self, numbers: Ints) -> list[str]:
        """Sentences as their tokens spell them."""
        starts, ends = self.offsets[self.breaks[numbers] + 1], self.offsets[self.breaks[numbers + 1]]
        return [self.text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]

    def texts(self, starts: Ints, ends: Ints) -> pl.Series:
        """The text of each span; an empty span gives an empty string."""
        lengths = ends - starts
        result = pl.repeat("", len(starts), eager=True).alias("text")
        for length in np.unique(lengths[lengths > 0]):
            which = np.flatnonzero(lengths == length)
            positions = starts[which] + np.arange(length)[:, None]
            spaced_inside = self.spaced[positions] & (positions > starts[which])
            rows = self.word[positions] + len(self.words) * spaced_inside
            result.scatter(which, pl.select(pl.concat_str([self._spellings.gather(row) for row in rows])).to_series())
        return result
