"""Search services that give more examples of a term. They are asked only on request, since they learn the terms."""

from pathlib import Path

from ..web import Limits, WebClient
from .searxng import Searxng
from .wiki import WikiSearch

__all__ = ["Searxng", "WikiSearch", "services"]

REPLY_BYTES = 8 * 2**20
REPLY_SECONDS = 20
CACHE_SECONDS = 90 * 86400


def services(
    cache: Path,
    wiki: str | None,
    searxng: str | None,
    contact: str,
    max_requests: int,
    max_megabytes: float,
    max_minutes: float,
) -> list[WikiSearch | Searxng]:
    """The services at these addresses, which share one budget."""
    budget = max_requests, REPLY_BYTES, int(max_megabytes * 2**20), 60 * max_minutes
    web = WebClient(contact, cache, Limits(*budget, reply_seconds=REPLY_SECONDS, cache_seconds=CACHE_SECONDS))
    return [*([WikiSearch(wiki, web)] if wiki else []), *([Searxng(searxng, web)] if searxng else [])]
