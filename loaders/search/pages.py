"""Fetching pages whose addresses come from strangers: only from the public internet, and as robots.txt allows."""

import socket
import threading
from collections.abc import Callable
from contextlib import ExitStack, suppress
from io import BufferedReader, BytesIO
from ipaddress import IPv6Address, IPv6Network, ip_address
from typing import Any
from urllib.parse import quote, urljoin, urlsplit
from urllib.robotparser import RobotFileParser

from kgexpand.errors import InputError, KgexpandError, LimitReachedError
from kgexpand.http_client import Adapter, open_session

from .. import ReadOptions
from ..documents.source import DocumentSource
from ..documents.web_pages import from_html
from ..streams import Meter
from ..web import URL_PUNCTUATION, RefusedError, WebClient

_GLOBAL_UNICAST = IPv6Network("2000::/3")  # outside it lie the prefixes that wrap an IPv4 address, but for 6to4
_MOST_REDIRECTS = 3


def is_public(address: str, port: int) -> bool:
    """Whether a socket address is a web server on the public internet."""
    ip = ip_address(address)
    if isinstance(ip, IPv6Address) and (ip not in _GLOBAL_UNICAST or ip.sixtofour or ip.teredo):
        return False
    return ip.is_global and not ip.is_multicast and port in (80, 443)


class PageFetcher:
    def __init__(self, web: WebClient, allowed: Callable[[str, int], bool] = is_public) -> None:
        self._web, self._allowed = web, allowed
        self._open = ExitStack()

    def text_of(self, url: str) -> str:
        """The page's text; empty if it cannot or may not be had."""
        try:
            address = quote(url.partition("#")[0], safe=URL_PUNCTUATION.strip())
            if urlsplit(address).scheme not in ("http", "https") or urlsplit(address).username is not None:
                return ""
            if (stored := self._web.recall(f"text of {address}")) is None:
                stored = _text(self._get(address), address).encode() if self._is_welcome(address) else b""
                self._web.remember(f"text of {address}", stored)
            return stored.decode()
        except LimitReachedError:
            raise
        except KgexpandError, ValueError:
            return ""

    def _is_welcome(self, address: str) -> bool:
        robots = urljoin(address, "/robots.txt")
        if (rules := self._web.recall(robots)) is None:
            self._web.remember(robots, rules := self._get(robots))
        parser = RobotFileParser()
        parser.parse(rules.decode(errors="replace").splitlines())
        return parser.can_fetch("kgexpand", address)

    def _get(self, address: str) -> bytes:
        """The body; empty if the server says that there is none to be had (RFC 9309 reads 4xx so for robots.txt)."""
        try:
            with self._open, open_session(_Guarded(self._connect), self._web.contact) as session:
                # No proxy, behind which nothing here would know where a name leads, and no login from .netrc.
                session.trust_env = False
                session.max_redirects = _MOST_REDIRECTS
                body, _ = self._web.request(address, address, session, "text/html, text/plain", follow_redirects=True)
        except RefusedError as error:
            if error.status >= 500:
                raise
            return b""
        if body is None:
            raise KgexpandError(f"{address} is busy.")
        return body

    def _connect(self, target: tuple[str, int], timeout: float) -> socket.socket:
        """Resolve the name once, and connect to the very address that was checked. Redirects come through here too."""
        addresses = [str(found[4][0]) for found in socket.getaddrinfo(*target, type=socket.SOCK_STREAM)]
        if not all(self._allowed(address, target[1]) for address in addresses):
            raise PermissionError("not a public address")
        connected = socket.create_connection((addresses[0], target[1]), timeout)
        # A timeout bounds each read, but not a server that trickles its headers.
        watched = self._open.enter_context(connected.dup())
        deadline = threading.Timer(timeout, _hang_up, [watched])
        deadline.start()
        self._open.callback(deadline.cancel)
        return connected


class _Guarded(Adapter):
    """Gets every socket from `connect`. It makes no retries, since a result's snippet can stand in for its page."""

    def __init__(self, connect: Callable[[tuple[str, int], float], socket.socket]) -> None:
        super().__init__()
        self._connect = connect

    def get_connection_with_tls_context(self, *arguments: Any, **options: Any) -> Any:
        pool: Any = super().get_connection_with_tls_context(*arguments, **options)
        connect = self._connect

        class Connection(type(pool).ConnectionCls):  # type: ignore[misc]
            def _new_conn(self) -> socket.socket:
                return connect((self.host, self.port), self.timeout)

        pool.ConnectionCls = Connection
        return pool


def _hang_up(connected: socket.socket) -> None:
    with suppress(OSError):
        connected.shutdown(socket.SHUT_RDWR)


def _text(body: bytes, address: str) -> str:
    if not body or body.startswith(b"%PDF") or b"\0" in body[:1024]:
        return ""
    source = DocumentSource(
        BufferedReader(BytesIO(body)), address, address, ReadOptions(), lambda where, why: None, Meter()
    )
    try:
        return from_html(source.text(), source).text
    except InputError:
        return ""
