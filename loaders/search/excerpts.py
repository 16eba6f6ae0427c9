"""What is kept of a search result."""

from collections.abc import Iterable, Iterator

from kgexpand.model import Document, key_of

RESULTS = 10
MOST_PARAGRAPHS = 20


def phrase_query(term: str) -> str:
    """A search for the term as a phrase, in which none of its characters is an operator."""
    words = "".join(character if character.isalnum() or character in "-./'・" else " " for character in term).split()
    return f'"{" ".join(words)}"'


def excerpt(address: str, paragraphs: Iterable[str], term: str) -> Iterator[Document]:
    """The paragraphs that mention the term, if there are any."""
    wanted = key_of(term)
    if kept := [paragraph for paragraph in paragraphs if wanted in key_of(paragraph)]:
        yield Document(address, "\n".join(kept[:MOST_PARAGRAPHS]))
