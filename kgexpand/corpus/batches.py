"""Cutting a stream of documents into batches, each of which becomes a shard."""

import hashlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from kgexpand.corpus.manifest import FORMAT, Role
from kgexpand.model import Document, Language

# About a second of work for the built-in rules, and arrays that stay in the processor's cache.
BATCH_CHARACTERS: dict[Language, int] = {"ja": 800_000, "en": 3_000_000}


@dataclass
class Batch:
    language: Language
    analyser: str
    role: Role
    documents: list[Document] = field(default_factory=list)
    sources: list[str] = field(default_factory=list)  # per document, the version of its source
    characters: int = 0

    def digest(self) -> str:
        digest = hashlib.sha256(repr((FORMAT, self.language, self.analyser, self.role, self.sources)).encode())
        for document in self.documents:
            digest.update(repr((len(document.text), document._replace(text=""))).encode())
            digest.update(document.text.encode(errors="replace"))
        return digest.hexdigest()[:32]


def batches(documents: Iterable[tuple[str, Document, Language]], analyser: str, role: Role) -> Iterator[Batch]:
    """Batch (source version, document, language) rows. A batch has one language and one analyser."""
    filling: dict[tuple[Language, str], Batch] = {}
    for source, whole, language in documents:
        kind = (language, whole.parser if whole.parse else analyser)
        for document in _portions(whole, BATCH_CHARACTERS[language]):
            batch = filling.get(kind) or filling.setdefault(kind, Batch(*kind, role))
            batch.documents.append(document)
            batch.sources.append(source)
            batch.characters += len(document.text)
            if batch.characters >= BATCH_CHARACTERS[language]:
                yield filling.pop(kind)
    yield from filling.values()


def _portions(document: Document, size: int) -> Iterator[Document]:
    """A very long document in portions under the same id, cut at the best break in the second half of each."""
    text, start = document.text, 0
    while len(text) - start > size and not document.parse:
        breaks = (text.rfind(mark, start + size // 2, start + size) + 1 for mark in ("\n", "。", ". ", " "))
        end = next(filter(None, breaks), start + size)
        yield document._replace(text=text[start:end])
        document, start = document._replace(lists=()), end
    yield document._replace(text=text[start:]) if start else document
