"""Wikitext outside a dump: JSON lines with a `title` and a `text` each, or one page in a file of its own."""

import html
from collections.abc import Iterator
from pathlib import Path

import orjson

from kgexpand.errors import InputError

from ..streams import read_text
from .dumps import Advance, filled_lines, silent
from .mediawiki_xml import ARTICLE, SiteInfo, WikiExport, WikiPage

_SITE = SiteInfo("", "", True, {})


class PageLines(WikiExport):
    """JSON lines with a page on each."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, _SITE)

    def pages(self, advance: Advance = silent) -> Iterator[WikiPage]:
        for number, line in filled_lines(self.path, advance):
            try:
                record = orjson.loads(line)
                title, text = record["title"].strip(), _escaped(record["text"])
            except ValueError, KeyError, TypeError, AttributeError:
                raise InputError(
                    f"{self.path}, line {number}: not a page with a `title` and a `text`. Is the file cut short?"
                ) from None
            self.count += 1
            namespace, title = self.split_title(title)
            yield WikiPage(0, namespace, title, None, text)


class LonePage(WikiExport):
    """One page of wikitext, whose title is the file's name."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, _SITE)
        self.title = path.stem.replace("_", " ")

    def pages(self, advance: Advance = silent) -> Iterator[WikiPage]:
        self.count = 1
        yield WikiPage(0, ARTICLE, self.title, None, _escaped(read_text(self.path)))


def _escaped(text: str) -> bytes:
    return html.escape(text, quote=False).encode(errors="replace")
