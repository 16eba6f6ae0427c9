"""The parts of articles from which hypernym links are mined: their openings, and the entries of list pages."""

import re
from collections.abc import Callable, Iterator

from kgexpand.model import Concept
from kgexpand.stated import ListEntry

from .titles import normal_title
from .wikitext import LINK, Block, blocks, plain, simplify

LIST_TITLE = re.compile(r"^List of |一覧(?: \(.*\))?$")
_NAME_COLUMN = re.compile(r"names?|titles?|名称|名前|氏名|人名|タイトル|題名|.{1,4}名", re.IGNORECASE)
# A link that a sentence goes on from ("[[Paris]] has...", "[[東京]]の...") is not the entry's name.
_GOES_ON = re.compile(r"\w|'s| +(?!and\b|by\b)[^\W\d]")


def opening(wikitext: str) -> str:
    return plain(simplify(wikitext))


def leading_link(markup: str) -> re.Match[str] | None:
    """The link that a list item or a table cell is about."""
    markup = markup.lstrip('『「"“ ')
    link = LINK.match(markup)
    if not link or ":" in link[1].replace(": ", "") or "#" in link[1] or _GOES_ON.match(markup, link.end()):
        return None
    return link


def entries(wikitext: str, title: str, article: Callable[[str], Concept]) -> Iterator[ListEntry]:
    """The linked entries of a list. What is indented under an entry is about that entry, and is left out."""
    headings: list[Block] = []
    for block in blocks(simplify(wikitext)):
        if block.kind == "heading":
            headings = [*(above for above in headings if above.level < block.level), block]
        cells = (block.markup,) if block.kind == "item" and block.level == 1 else _name_column(block, title)
        for link in filter(None, map(leading_link, cells)):
            if target := normal_title(link[1]):
                yield ListEntry(article(target), tuple(plain(heading.markup) for heading in headings))


def _name_column(table: Block, title: str) -> tuple[str, ...]:
    """The first column whose heading says that it names the entries, such as "Name", or "Station" in a list of them."""
    subject = title.casefold().removeprefix("list of ")
    for heading, *cells in table.columns:
        words = plain(heading).casefold()
        if _NAME_COLUMN.fullmatch(words) or (words and re.search(rf"{re.escape(words)}(?:e?s\b|の?一覧)", subject)):
            return tuple(cells)
    return ()
