"""Make a corpus several times the size of an English one, with a vocabulary that grows as the original's does.

python benchmarks/large_text.py CORPUS FOLDER [TIMES]

The first copy is the original. In each further one, three words in ten change places with others that follow the
same word, which makes new sentences, names and patterns. The rarest words are also respelt, as many as Heaps' law
asks for, with the exponent of the original. The text serves to measure cost, not quality.
"""

import sys
from pathlib import Path

import numpy as np
import polars as pl

from kgexpand.sources import loaders

SWAPPED = 0.3
LETTERS = np.array(list("bcdfgklmnprstvaeiou"))


class Original:
    def __init__(self, corpus):
        files = loaders.find_files([corpus])
        texts = [each.text for file in files for each in loaders.read_documents(file, loaders.ReadOptions(), print)]
        # In a random order, so that half the text has the vocabulary of a sample.
        pieces = pl.Series("piece", texts).shuffle(0).str.extract_all(r"\pL+|\PL+")
        self.ends = pieces.list.len().cum_sum().to_numpy()
        pieces = pieces.explode().to_frame()
        vocabulary = pieces.unique(maintain_order=True).with_row_index()
        self.rows = pieces.join(vocabulary, on="piece", maintain_order="left")["index"].to_numpy()
        self.spellings = vocabulary["piece"]
        self.is_word = self.spellings.str.contains(r"\pL").to_numpy()
        self.capital = self.spellings.str.contains(r"^\p{Lu}").to_numpy()
        self.counts = np.bincount(self.rows)
        self.words = np.flatnonzero(self.is_word[self.rows])
        in_half = self.is_word[: self.rows[: len(self.rows) // 2].max() + 1].sum()
        self.exponent = np.log2(self.is_word.sum() / in_half)

    def copy(self, number):
        """Its documents, and its distinct words."""
        chance, rows, spellings = np.random.default_rng(number), self.rows.copy(), self.spellings.clone()
        if number > 1:
            moved = self.words[chance.random(len(self.words)) < SWAPPED]
            peers = (rows[moved - 2].astype(np.int64) << 1 | self.capital[rows[moved]]) << 32
            rows[moved[np.argsort(peers | moved)]] = rows[moved[np.argsort(peers | chance.permutation(len(moved)))]]

            words = np.flatnonzero(self.is_word)
            new = round(len(words) * (number**self.exponent - (number - 1) ** self.exponent))
            rare = np.sort(words[np.argsort(self.counts[words] * chance.lognormal(0, 1.5, len(words)))[:new]])
            inserted = pl.Series(map("".join, chance.choice(LETTERS, (new, 3))))
            spellings.scatter(rare, spellings[rare].str.head(1) + inserted + spellings[rare].str.slice(1))
        bounds = zip([0, *self.ends[:-1]], self.ends, strict=True)
        return [spellings.gather(rows[start:end]).str.join("")[0] for start, end in bounds], spellings.filter(
            self.is_word
        )


def write_large_text(corpus: Path, folder: Path, times: int = 10) -> None:
    original, vocabulary = Original(corpus), pl.Series(dtype=pl.String)
    folder.mkdir(parents=True, exist_ok=True)
    for number in range(1, times + 1):
        texts, words = original.copy(number)
        ids = [f"{number}-{row}" for row in range(len(texts))]
        pl.DataFrame({"id": ids, "text": texts}).write_ndjson(folder / f"copy-{number:03}.jsonl")
        vocabulary = pl.concat([vocabulary, words]).unique()
        print(f"{number * len(original.words):,} words, {len(vocabulary):,} distinct", file=sys.stderr)
    print(f"Heaps' exponent: {original.exponent:.2f}", file=sys.stderr)


if __name__ == "__main__":
    write_large_text(Path(sys.argv[1]), Path(sys.argv[2]), *map(int, sys.argv[3:]))
