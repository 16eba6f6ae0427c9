"""A real MediaWiki on loopback. Import `mediawiki` in a conftest.py, and each test module gets a fresh one."""

import os
import secrets
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from xml.sax.saxutils import escape

import pytest

HOME = Path(os.environ.get("MEDIAWIKI_HOME", "/usr/share/mediawiki"))
SETTINGS = """
wfLoadExtension('TextExtracts');
$wgPingback = false;
$wgJobRunRate = 0;
$wgCacheDirectory = __DIR__ . '/cache';
"""


def export_xml(pages, language="en"):
    """A dump of {title: wikitext}, in a form that MediaWiki imports."""
    body = "".join(
        f"  <page>\n    <title>{escape(title)}</title>\n    <id>{number}</id>\n    <revision>\n"
        f"      <timestamp>2026-01-01T00:00:00Z</timestamp>\n      <contributor><ip>127.0.0.1</ip></contributor>\n"
        f'      <text xml:space="preserve">{escape(text)}</text>\n    </revision>\n  </page>\n'
        for number, (title, text) in enumerate(pages.items(), 1)
    )
    root = f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.3/" version="0.3" xml:lang="{language}">'
    return f"{root}\n{body}</mediawiki>\n"


class RealWiki:
    def __init__(self, folder, language="en"):
        self.folder = folder
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        self.url = f"http://127.0.0.1:{port}"
        self.api = f"{self.url}/api.php"
        self._settings = folder / "LocalSettings.php"
        self._environment = os.environ | {"MW_CONFIG_FILE": str(self._settings)}
        self.maintain(
            *("install", "--dbtype=sqlite", f"--dbpath={folder}", f"--confpath={folder}", f"--lang={language}"),
            *(f"--server={self.url}", "--scriptpath=", f"--pass={secrets.token_hex(12)}", "Test wiki", "Admin"),
        )
        self._installed = self._settings.read_text(encoding="utf-8") + SETTINGS
        self.configure("")
        self._server = subprocess.Popen(
            ["php", "-d", "opcache.revalidate_freq=0", "-S", f"127.0.0.1:{port}", "-t", HOME],
            env=self._environment,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        while self._server.poll() is None:
            with socket.socket() as probe:
                if probe.connect_ex(("127.0.0.1", port)) == 0:
                    return
            time.sleep(0.05)
        raise RuntimeError("PHP's web server did not start")

    def maintain(self, script, *arguments, stdin=b""):
        """Run one of MediaWiki's maintenance scripts, and return what it printed."""
        command = ["php", HOME / "maintenance" / f"{script}.php", *arguments]
        done = subprocess.run(command, input=stdin, env=self._environment, capture_output=True, check=False)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def add_pages(self, pages):
        """Create pages from {title: wikitext}, with their categories, and make them searchable."""
        self.maintain("importDump", "--quiet", stdin=export_xml(pages).encode())
        self.maintain("runJobs", "--quiet")

    def configure(self, php):
        """Replace the extra settings."""
        self._settings.write_text(self._installed + php, encoding="utf-8")

    def stop(self):
        self._server.kill()
        self._server.wait()


@contextmanager
def running_wiki(folder, language="en"):
    if not shutil.which("php") or not (HOME / "api.php").exists():
        pytest.skip("MediaWiki is not installed: run tests/setup/mediawiki.sh")
    wiki = RealWiki(folder, language)
    try:
        yield wiki
    finally:
        wiki.stop()


@pytest.fixture(scope="module")
def mediawiki(tmp_path_factory):
    with running_wiki(tmp_path_factory.mktemp("mediawiki")) as wiki:
        yield wiki
