"""What a search for terms reads: the domain's text in one language, and background text beside it."""

from collections import Counter
from dataclasses import dataclass, replace
from functools import cached_property

from kgexpand.corpus.cache import Cache
from kgexpand.corpus.index import Index
from kgexpand.errors import InputError
from kgexpand.lang import pack_of
from kgexpand.model import Language
from kgexpand.progress import Progress
from kgexpand.terms.text import Background, Text, read_background, read_text
from kgexpand.text.tokens import Tokens

MOST_TOKENS = 3_000_000  # of the domain's text
MOST_BACKGROUND_TOKENS = 5_000_000  # the rest is not read


@dataclass
class Material:
    """Use it while the index is held."""

    index: Index
    text: Text
    cache: Cache

    @cached_property
    def background(self) -> list[Background]:
        return read_background(self.index.corpus("background"), self.text.tokens.language, MOST_BACKGROUND_TOKENS)

    def without_background(self) -> Material:
        bare = replace(self)
        bare.background = []
        return bare

    def forget_background(self) -> None:
        vars(self).pop("background", None)

    @property
    def background_tokens(self) -> list[Tokens]:
        return [each.tokens for each in self.background]


def read_material(index: Index, language: Language | None, progress: Progress) -> Material:
    """Without a `language`, the one that most of the text is in."""
    sizes: Counter[Language] = Counter()
    for shard in index.manifest().shards:
        if shard.role == "domain":
            sizes[shard.language] += shard.total("tokens")
    if not sizes or (language and language not in sizes):
        kind = f"{pack_of(language).name} text" if language else "text"
        raise InputError(f"There is no {kind} to look for terms in. Give `kgexpand terms` the domain's documents.")
    if not language:
        (language, _), *others = sorted(sizes.items(), key=lambda size: (-size[1], size[0]))
        for other, _ in others:
            progress.warn(
                f"Only the {pack_of(language).name} text is searched. For the {pack_of(other).name} text, "
                f"run `kgexpand terms --language {other} --category NAME` with no path."
            )
    if sizes[language] > MOST_TOKENS:
        raise InputError(
            f"The text has {sizes[language]:,} tokens, and terms are looked for in at most {MOST_TOKENS:,}. "
            "In another workspace, give a typical part of it as the text and the rest as --background."
        )
    corpus = index.corpus()
    with progress.task("Reading the text"):
        return Material(index, read_text(corpus, language), Cache(index.caches, corpus.fingerprint))
