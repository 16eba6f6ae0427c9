"""A polite HTTP client for JSON services: one request at a time, cached on disk, and bounded."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping
from email.utils import parsedate_to_datetime
from http.client import HTTPException
from importlib.metadata import version
from pathlib import Path
from typing import Any, NamedTuple
from urllib.error import HTTPError
from urllib.parse import quote, urlencode, urlsplit
from urllib.request import HTTPRedirectHandler, OpenerDirector, Request, build_opener

from kgexpand.errors import InputError, KgexpandError, LimitReachedError

TRIES = 5
BUSY_STATUSES = frozenset({429, 502, 503, 504})
LOOPBACK = frozenset({"localhost", "127.0.0.1", "::1"})
URL_PUNCTUATION = "%/:?&=@[]+,;()<>' "


class Limits(NamedTuple):
    """What one client may spend. Replies from the cache cost nothing."""

    requests: int = 2000
    reply_bytes: int = 32 * 2**20
    total_bytes: int = 2**40
    seconds: float = 3600  # in all, waiting included
    reply_seconds: float = 60
    interval: float = 0.35  # between requests to another machine; Wikimedia allows about 200 a minute
    backoff: float = 5  # the least wait after a server says that it is busy
    cache_seconds: float = 7 * 86400


class RefusedError(KgexpandError):
    """The server answered with an HTTP error."""

    def __init__(self, message: str, status: int) -> None:
        super().__init__(message)
        self.status = status


class _NoRedirects(HTTPRedirectHandler):
    """Requests go only to the address that the user gave."""

    def redirect_request(self, *args: Any, **kwargs: Any) -> None:
        return None


class WebClient:
    """`contact` is the e-mail address or web page of whoever runs kgexpand. It is sent in the User-Agent."""

    def __init__(self, contact: str, cache: Path, limits: Limits = Limits()) -> None:  # noqa: B008
        contact = quote(" ".join(contact.split()), safe=URL_PUNCTUATION)
        self.contact = contact
        self.user_agent = f"kgexpand/{version('kgexpand')}" + (f" ({contact})" if contact else "")
        self.cache = cache
        self.limits = limits
        self.requests = 0
        self.bytes = 0
        self._deadline = time.monotonic() + limits.seconds
        self._last_request = float("-inf")
        self._opener = build_opener(_NoRedirects)

    def get_json(
        self, url: str, parameters: Mapping[str, str | int], busy: Callable[[Any], bool] = lambda reply: False
    ) -> Any:
        """The decoded reply. `busy` sees a fresh one first: it returns True to ask again later, or raises."""
        address = f"{_checked(url)}{'&' if '?' in url else '?'}{urlencode(sorted(parameters.items()))}"
        if (stored := self.recall(address)) is not None:
            return json.loads(stored)
        for attempt in range(TRIES):
            body, retry_after = self.request(url, address, self._opener)
            if body is not None and not busy(reply := _decoded(url, body)):
                self.remember(address, body)
                return reply
            if attempt < TRIES - 1:
                self._wait(url, max(_seconds(retry_after), self.limits.backoff * 2**attempt))
        raise KgexpandError(f"{url} was still busy after {TRIES} tries. Try again later: what was fetched is kept.")

    def recall(self, address: str) -> bytes | None:
        """What was stored for an address, unless it is too old."""
        stored = self._stored(address)
        fresh = stored.exists() and time.time() - stored.stat().st_mtime < self.limits.cache_seconds
        return stored.read_bytes() if fresh else None

    def remember(self, address: str, body: bytes) -> None:
        self.cache.mkdir(parents=True, exist_ok=True)
        partial = self._stored(address).with_suffix(f".{time.time_ns()}.part")
        partial.write_bytes(body)
        partial.replace(self._stored(address))

    def _stored(self, address: str) -> Path:
        return self.cache / f"{hashlib.sha256(address.encode()).hexdigest()}.json"

    def request(
        self, url: str, address: str, opener: OpenerDirector, accept: str = "application/json"
    ) -> tuple[bytes | None, str | None]:
        """One uncached request within the limits: the body, or None if the server is busy, and its Retry-After."""
        limits = self.limits
        for spent, limit, unit in (
            (self.requests, limits.requests, "requests"),
            (self.bytes, limits.total_bytes, "bytes"),
        ):
            if spent >= limit:
                raise LimitReachedError(
                    f"{url}: stopped at the limit of {limit:,} {unit}. "
                    "What was fetched is kept, so running the command again goes on from here."
                )
        interval = 0 if is_local(url) else self.limits.interval
        self._wait(url, max(0.0, self._last_request + interval - time.monotonic()))
        self.requests += 1
        self._last_request = time.monotonic()
        request = Request(address, headers={"User-Agent": self.user_agent, "Accept": accept})
        try:
            with opener.open(request, timeout=self.limits.reply_seconds) as response:
                return self._body(url, response), response.headers.get("Retry-After")
        except HTTPError as error:
            with error:
                if error.code in BUSY_STATUSES:
                    return None, error.headers.get("Retry-After")
                moved = (error.headers.get("Location") or "").partition("?")[0]
                cure = f"It has moved to {moved!r}: give that address." if moved else "Check the address."
                cure += " What was fetched is kept." * (error.code >= 500)
                raise RefusedError(f"{url} answered with HTTP status {error.code}. {cure}", error.code) from None
        except (OSError, HTTPException, ValueError) as error:
            raise KgexpandError(
                f"Cannot reach {url}: {getattr(error, 'reason', error)}. "
                "Check the address and the network; what was fetched is kept."
            ) from None

    def _body(self, url: str, response: Any) -> bytes:
        body = bytearray()
        while piece := response.read1(2**16):
            body += piece
            self.bytes += len(piece)
            if len(body) > self.limits.reply_bytes:
                raise KgexpandError(f"{url} sent a reply of over {self.limits.reply_bytes:,} bytes. Check the address.")
            if time.monotonic() - self._last_request > self.limits.reply_seconds:
                raise TimeoutError("the reply took too long")
        if response.length:
            raise ConnectionError("the reply was cut short")
        return bytes(body)

    def _wait(self, url: str, seconds: float) -> None:
        if time.monotonic() + seconds > self._deadline:
            raise LimitReachedError(
                f"{url}: going on would pass the limit of {self.limits.seconds:,.0f} seconds. "
                "What was fetched is kept, so running the command later goes on from here."
            )
        time.sleep(seconds)


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in LOOPBACK


def _checked(url: str) -> str:
    try:
        parts = urlsplit(url)
        usable = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        usable = False
    if not usable:
        raise InputError(f"{url!r} is not a web address. Give one that starts with https://.")
    if parts.username is not None:
        raise InputError(f"The address of {parts.hostname} holds a user name or password. Give it without them.")
    return quote(url, safe=URL_PUNCTUATION.strip())


def _decoded(url: str, body: bytes) -> Any:
    try:
        return json.loads(body)
    except (ValueError, RecursionError):
        raise InputError(f"{url} did not answer in JSON. Check that it is the address of the service's API.") from None


def _seconds(retry_after: str | None) -> float:
    """Retry-After is a number of seconds or a date (RFC 9110, section 10.2.3)."""
    text = (retry_after or "").strip()
    try:
        return float(text) if text.isdecimal() else parsedate_to_datetime(text).timestamp() - time.time()
    except ValueError:
        return 0
