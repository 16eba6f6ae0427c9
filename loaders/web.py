"""A polite HTTP client for JSON services: one request at a time, cached on disk, and bounded."""

import hashlib
import json
import time
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import quote, urlencode, urlsplit

from requests import Response, Session

from kgexpand.errors import InputError, KgexpandError, LimitReachedError
from kgexpand.http_client import BUSY_STATUSES, CONNECTION_ERRORS, TRIES, Adapter, Retries, cause_of, open_session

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


class WebClient:
    """`contact` is the e-mail address or web page of whoever runs kgexpand. It is sent in the User-Agent."""

    def __init__(self, contact: str, cache: Path, limits: Limits = Limits()) -> None:  # noqa: B008
        self.contact = quote(" ".join(contact.split()), safe=URL_PUNCTUATION)
        self.cache = cache
        self.limits = limits
        self.requests = 0
        self.bytes = 0
        self._deadline = time.monotonic() + limits.seconds
        self._last_request = float("-inf")
        self._url = ""  # of the request under way
        self._retries = Retries.backing_off(limits.backoff, self._take_turn)
        self._session = open_session(Adapter(self._retries), self.contact)
        self._session.auth = lambda request: request  # or a login from the user's .netrc would be sent

    def get_json(
        self, url: str, parameters: Mapping[str, str | int], busy: Callable[[Any], bool] = lambda reply: False
    ) -> Any:
        """The decoded reply. `busy` sees a fresh one first: it returns True to ask again later, or raises."""
        address = f"{_checked(url)}{'&' if '?' in url else '?'}{urlencode(sorted(parameters.items()))}"
        if (stored := self.recall(address)) is not None:
            return json.loads(stored)
        retries: Retries | None = self._retries
        while retries:
            # Requests go only to the address that the user gave.
            body, response = self.request(url, address, self._session, "application/json", follow_redirects=False)
            if body is None:
                break
            if not busy(reply := _decoded(url, body)):
                self.remember(address, body)
                return reply
            retries = retries.wait_to_repeat(response)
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
        self, url: str, address: str, session: Session, accept: str, follow_redirects: bool
    ) -> tuple[bytes | None, Response]:
        """An uncached request within the limits: the body, or None if the server stayed busy, and the response."""
        self._url = url
        self._take_turn()
        try:
            with session.get(
                address,
                headers={"Accept": accept},
                allow_redirects=follow_redirects,
                stream=True,
                timeout=self.limits.reply_seconds,
            ) as response:
                if response.status_code in BUSY_STATUSES:
                    return None, response
                if response.status_code >= 300:
                    raise _refusal(url, response)
                return self._body(url, response), response
        except (*CONNECTION_ERRORS, ValueError) as error:
            raise _unreachable(url, cause_of(error)) from None

    def _take_turn(self, seconds: float = 0) -> None:
        """Wait at least `seconds`, and count a request. Every retry comes through here too."""
        limits = self.limits
        for spent, limit, unit in (
            (self.requests, limits.requests, "requests"),
            (self.bytes, limits.total_bytes, "bytes"),
        ):
            if spent >= limit:
                raise LimitReachedError(
                    f"{self._url}: stopped at the limit of {limit:,} {unit}. "
                    "What was fetched is kept, so running the command again goes on from here."
                )
        interval = 0 if is_local(self._url) else limits.interval
        seconds = max(seconds, self._last_request + interval - time.monotonic())
        if time.monotonic() + seconds > self._deadline:
            raise LimitReachedError(
                f"{self._url}: going on would pass the limit of {limits.seconds:,.0f} seconds. "
                "What was fetched is kept, so running the command later goes on from here."
            )
        time.sleep(seconds)
        self.requests += 1
        self._last_request = time.monotonic()

    def _body(self, url: str, response: Response) -> bytes:
        """The limits count the bytes after decompression."""
        body = bytearray()
        while piece := response.raw.read1(2**16, decode_content=True):
            body += piece
            self.bytes += len(piece)
            if len(body) > self.limits.reply_bytes:
                raise KgexpandError(f"{url} sent a reply of over {self.limits.reply_bytes:,} bytes. Check the address.")
            if time.monotonic() - self._last_request > self.limits.reply_seconds:
                raise _unreachable(url, "the reply took too long")
        return bytes(body)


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
    except ValueError, RecursionError:
        raise InputError(f"{url} did not answer in JSON. Check that it is the address of the service's API.") from None


def _refusal(url: str, response: Response) -> RefusedError:
    status = response.status_code
    moved = response.headers.get("Location", "").partition("?")[0]
    cure = f"It has moved to {moved!r}: give that address." if moved else "Check the address."
    if status >= 500:
        cure += " What was fetched is kept."
    return RefusedError(f"{url} answered with HTTP status {status}. {cure}", status)


def _unreachable(url: str, cause: str) -> KgexpandError:
    return KgexpandError(f"Cannot reach {url}: {cause}. Check the address and the network; what was fetched is kept.")
