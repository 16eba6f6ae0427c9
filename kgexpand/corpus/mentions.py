"""Where names occur: the spans that rules and mark-up propose, and every occurrence of a name that is known."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np
import polars as pl

from kgexpand.corpus.corpus import Corpus, Part
from kgexpand.corpus.counting import IdCounter, RepeatCounts
from kgexpand.lang import pack_of
from kgexpand.text.arrays import Hashes, Ints
from kgexpand.text.hashing import IdTable, combine, hash_prefixes, hash_texts
from kgexpand.text.spans import Spans, merged, weakened_inside
from kgexpand.text.tags import Tag
from kgexpand.text.tokens import Tokens

MOST_CUES = 8_000_000
_MARKED_WEIGHT = 0.9  # the chance that the text of a link is a whole name


class Mentions(NamedTuple):
    """Spans of tokens, each with the name that it spells."""

    names: Ints  # positions in a list of names
    starts: Ints
    ends: Ints

    def where(self, chosen: Ints) -> Mentions:
        return Mentions(self.names[chosen], self.starts[chosen], self.ends[chosen])

    def renumbered(self, numbers: Ints) -> Mentions:
        """With `numbers[name]` for each name."""
        return self._replace(names=numbers[self.names])

    @classmethod
    def joined(cls, parts: Sequence[Mentions]) -> Mentions:
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class Matcher:
    """Finds names in tokens, whatever their case, spacing or segmentation. `names` are tidy, with distinct ids."""

    def __init__(self, names: Sequence[str]) -> None:
        self._names = IdTable(hash_texts(names)[0])
        prefixes = hash_prefixes(names)
        bits = min(27, (16 * len(prefixes) + 16).bit_length())
        # A flag for each hashed beginning of a name lets the search drop most spans after a token or two.
        self._shift = np.uint64(64 - bits)
        self._may_begin = np.zeros(2**bits, bool)
        self._may_begin[prefixes >> self._shift] = True

    def find(self, tokens: Tokens) -> Mentions:
        inside = ~tokens.tagged(Tag.BREAK)
        starts, ids, length = np.flatnonzero(inside), tokens.ids[inside], 1
        found = [Mentions(*np.zeros((3, 0), np.int64))]
        while len(starts):
            promising = self._may_begin[(ids >> self._shift).view(np.int64)]
            starts, rows = starts[promising], self._names.find(ids[promising])
            hits = starts[rows >= 0]
            found.append(Mentions(rows[rows >= 0], hits, hits + length))
            starts = starts[inside[starts + length]]
            length += 1
            ids = tokens.span_ids(starts, starts + length)
        return Mentions.joined(found)


def find_within_tokens(tokens: Tokens, names: Sequence[str]) -> Mentions:
    """Find names that begin or end inside a token, as the smallest spans that cover them."""
    spellings = tokens.words["text"].str.to_lowercase().gather(tokens.word)
    ends = np.cumsum(spellings.str.len_chars().to_numpy())
    text = spellings.str.join("")
    wanted = [name.lower().replace(" ", "") for name in names]
    places = text.str.find_many(wanted, overlapping=True)[0].to_numpy()
    matches = text.str.extract_many(wanted, overlapping=True)[0]
    rows = matches.replace_strict({name: row for row, name in enumerate(wanted)}, return_dtype=pl.Int32).to_numpy()
    lasts = places + matches.str.len_chars().to_numpy() - 1
    return Mentions(rows, np.searchsorted(ends, places, "right"), np.searchsorted(ends, lasts, "right") + 1)


def propose(corpus: Corpus) -> list[Spans]:
    """Per part, the spans that may be names."""
    spans_of = proposer(corpus)
    return corpus.map(lambda part: spans_of(part, part.tokens()))


def proposer(corpus: Corpus) -> Callable[[Part, Tokens], Spans]:
    """A function that gives a part's spans, weighed by the whole corpus's evidence on their boundaries."""

    def cues_of(part: Part) -> Hashes:
        return np.concatenate(pack_of(part.info.language).spans.cues(part.tokens()))

    with corpus.scratch() as scratch:
        counter = IdCounter(scratch)
        for cues in corpus.stream(cues_of):
            counter.add(cues)
        count = RepeatCounts(*counter.commonest(2, MOST_CUES))

    def spans_of(part: Part, tokens: Tokens) -> Spans:
        spans = pack_of(tokens.language).spans.propose(tokens, count)
        if len(marks := part.marks()):
            marked = _marked(part, tokens, marks)
            spans = merged(weakened_inside(spans, marked, len(tokens)), marked)
        return spans

    return spans_of


def _marked(part: Part, tokens: Tokens, marks: pl.DataFrame) -> Spans:
    """Where a document has the names that its own links mark. List items are often prose, and mark nothing."""
    marks = marks.filter(pl.col("group") == 0)
    marks = marks.with_columns(id=pl.Series(hash_texts(marks["text"].to_list())[0]))
    names = marks.unique("id")
    found = Matcher(names["text"].to_list()).find(tokens)
    documents = part.sentences("document")["document"].to_numpy()[tokens.sentence[found.starts]]
    in_document = combine(0, documents.astype(np.uint64), names["id"].to_numpy()[found.names])
    marked_there = combine(0, marks["document"].cast(pl.UInt64).to_numpy(), marks["id"].to_numpy())
    found = found.where(np.isin(in_document, marked_there))
    return Spans(found.starts, found.ends, np.full(len(found.starts), _MARKED_WEIGHT))
