"""A SearXNG instance's search, and the pages that it finds."""

from typing import Any

from kgexpand.errors import InputError
from kgexpand.model import Document

from ..web import RefusedError, WebClient
from .excerpts import RESULTS, excerpt, phrase_query
from .pages import PageFetcher


class Searxng:
    def __init__(self, url: str, web: WebClient) -> None:
        self.name = url.partition("?")[0].rstrip("/").removesuffix("/search") + "/search"
        self._web = web
        self.pages = PageFetcher(web)

    def search(self, term: str) -> tuple[int, list[Document]]:
        """A page that cannot be fetched, or may not be, is represented by the result's snippet."""
        try:
            reply = self._web.get_json(self.name, {"q": phrase_query(term), "format": "json"}, self._is_busy)
        except RefusedError as error:
            if error.status != 403:
                raise
            raise InputError(
                f"{self.name} refuses to answer in JSON. Add json to search.formats in its settings.yml."
            ) from None
        results = [
            result for result in reply["results"] if isinstance(result, dict) and isinstance(result.get("url"), str)
        ]
        documents: list[Document] = []
        for result in results[:RESULTS]:
            text = self.pages.text_of(result["url"]) or str(result.get("content") or "")
            documents += excerpt(result["url"], text.splitlines(), term)
        # Most engines give no total, and SearXNG then reports 0 or nothing.
        total = reply.get("number_of_results")
        return max(total if isinstance(total, int) and total < 2**53 else 0, len(results)), documents

    def _is_busy(self, reply: Any) -> bool:
        """An empty answer from engines that did not respond must not be cached as "no hits"."""
        if not isinstance(reply, dict) or not isinstance(reply.get("results"), list):
            raise InputError(f"{self.name} is not the search of a SearXNG instance. Check the address.")
        return not reply["results"] and bool(reply.get("unresponsive_engines"))
