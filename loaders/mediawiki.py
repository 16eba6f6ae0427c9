"""A MediaWiki's action API: paging, replication lag and errors."""

from collections.abc import Iterator
from typing import Any
from urllib.parse import urlsplit

from kgexpand.errors import InputError, KgexpandError

from .web import WebClient, is_local

BUSY_CODES = ("maxlag", "ratelimited")


def api_address(url: str) -> str:
    """The API of a wiki that is given by its API, its home or one of its pages, as Wikimedia lays them out."""
    try:
        parts = urlsplit(url)
    except ValueError:
        return url
    path = parts.path
    if path.endswith("/index.php"):
        path = path.removesuffix("index.php") + "api.php"
    elif not path.endswith("/api.php"):
        path = "/w/api.php" if path in ("", "/") or path.startswith("/wiki/") else f"{path.rstrip('/')}/api.php"
    return parts._replace(path=path, query="", fragment="").geturl()


class MediaWiki:
    def __init__(self, url: str, web: WebClient) -> None:
        self.url = api_address(url)
        self.web = web
        if not web.contact and not is_local(self.url):
            raise InputError(
                "A wiki's operators ask who is calling. Give your e-mail address or web page with --contact, "
                "or in KGEXPAND_CONTACT."
            )

    def query(self, **parameters: str | int) -> Iterator[dict[str, Any]]:
        """The `query` object of each page of results, in `formatversion` 2. Pages are fetched as they are asked for."""
        common: dict[str, str | int] = {"action": "query", "format": "json", "formatversion": 2, "maxlag": 5}
        going_on: dict[str, str | int] = {}
        seen = []
        while going_on not in seen:
            seen.append(going_on)
            reply = self.web.get_json(self.url, common | parameters | going_on, self._is_busy)
            yield reply.get("query", {})
            if "continue" not in reply:
                return
            going_on = reply["continue"]
        raise KgexpandError(f"{self.url} sends the same page of results again and again. Tell the wiki's operator.")

    def _is_busy(self, reply: Any) -> bool:
        """Errors come with HTTP status 200, and must not be cached."""
        if not isinstance(reply, dict) or not reply.keys() & {"query", "batchcomplete", "continue", "error"}:
            raise InputError(f"{self.url} is not the API of a MediaWiki. Give the address that ends in api.php.")
        if (error := reply.get("error")) is None:
            return False
        code, info = (error.get("code"), error.get("info")) if isinstance(error, dict) else ("error", error)
        if code in BUSY_CODES:
            return True
        raise KgexpandError(f"{self.url} refused the request ({code!r}): {info!r}")
