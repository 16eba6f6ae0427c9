"""Opening Neo4j Browser already logged in, with the password in no command line and no request.

Browser keeps its login in the local storage of its own address. So the server gets a copy of Browser with one
more page, which stores a login that it finds in its URL's fragment. A private file sends the user to that page.
"""

import hashlib
import json
import secrets
import shutil
import zipfile
from html import escape
from pathlib import Path
from urllib.parse import quote, urlencode

from kgexpand.model import Connection
from kgexpand.server.distribution import Distribution
from kgexpand.server.home import Home, write_private

_PAGE = '<!doctype html><meta charset="utf-8"><title>Neo4j Browser</title><script src="login.js"></script>'


def web_folder(distribution: Distribution) -> Path:
    """The folder from which the server takes Browser."""
    script = Path(__file__).with_name("login.js").read_bytes()
    jar = next(jar for jar in distribution.jars if jar.name.startswith("neo4j-browser-"))
    folder = distribution.folder / f"web-{hashlib.sha256(script).hexdigest()[:8]}"
    archive = folder / "neo4j-browser-2024.01.01+0.zip"  # the server takes only a name with a date in it
    if not archive.exists():
        folder.mkdir(exist_ok=True)
        draft = shutil.copyfile(distribution.lib / jar.name, folder / secrets.token_hex(4))
        with zipfile.ZipFile(draft, "a") as contents:
            contents.writestr("browser/login.html", _PAGE)
            contents.writestr("browser/login.js", script)
        draft.replace(archive)
    return folder


def with_query(query: str) -> str:
    """The URL parameters that put a query in Browser's editor."""
    return urlencode({"cmd": "edit", "arg": query}, quote_via=quote)


def write_login_file(home: Home, browser_url: str, connection: Connection, query: str) -> Path:
    login = {"host": connection.uri, "username": connection.username, "password": connection.password}
    url = f"{browser_url}login.html?{with_query(query)}#{quote(json.dumps(login))}"
    file = home.folder / "browser.html"
    write_private(file, f'<!doctype html><meta http-equiv="refresh" content="0;url={escape(url)}">\n')
    return file
