"""A MediaWiki's full-text search."""

from urllib.parse import urlsplit

from kgexpand.model import Document

from ..hierarchies.wikitext import blocks, plain, simplify
from ..mediawiki import MediaWiki
from ..web import WebClient
from .excerpts import RESULTS, excerpt, phrase_query


class WikiSearch:
    def __init__(self, url: str, web: WebClient) -> None:
        self._wiki = MediaWiki(url, web)
        self.name = self._wiki.url

    def search(self, term: str) -> tuple[int, list[Document]]:
        """One request gives the number of hits and the wikitext of the best articles."""
        search = {"gsrsearch": phrase_query(term), "gsrwhat": "text", "gsrinfo": "totalhits"}
        content = {"prop": "revisions", "rvprop": "content", "rvslots": "main"}
        reply = next(self._wiki.query(generator="search", gsrlimit=RESULTS, **search, **content))
        pages = sorted(reply.get("pages", []), key=lambda page: page["title"])
        documents: list[Document] = []
        for page in pages:
            for revision in page.get("revisions", []):
                wikitext = simplify(revision["slots"]["main"].get("content", ""))
                paragraphs = (plain(block.markup) for block in blocks(wikitext) if block.kind in ("paragraph", "item"))
                documents += excerpt(f"{urlsplit(self.name).hostname}: {page['title']}", paragraphs, term)
        return reply.get("searchinfo", {}).get("totalhits", len(pages)), documents
