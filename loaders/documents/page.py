"""Building a document from its paragraphs, lists and tables."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby

from kgexpand.model import Document

from .wrapping import BULLET, width_of

_LONGEST_ITEM = 60  # columns; anything longer is a sentence
_LONGEST_LIST = 200  # items; a longer list is cut into several, so that pairing its items stays cheap
_GLOSS = re.compile(r":\s|：|\s[-–—]\s|\s\(|（")


class Page:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.lists: list[tuple[str, ...]] = []

    def add_line(self, text: str) -> str:
        line = " ".join(text.split())
        if line:
            self.lines.append(line)
        return line

    def add_plain_lines(self, lines: Iterable[str]) -> None:
        """Lines of text with no markup, in which only bullets show a list."""
        for bulleted, group in groupby(filter(None, lines), lambda line: bool(BULLET.match(line))):
            if bulleted:
                self.add_list([self.add_line(BULLET.split(line, 1)[1]) for line in group])
            else:
                self.lines += group

    def add_list(self, items: Iterable[str]) -> None:
        self.lists += lists_of(items)

    def add_table(self, rows: Sequence[Sequence[str]]) -> None:
        """A table's columns below its heading row, as lists. Rows that merged cells put out of step are left out."""
        for usual, _ in Counter(map(len, rows[1:])).most_common(1):
            for column in zip(*(row for row in rows[1:] if len(row) == usual), strict=True):
                self.add_list(column)

    def document(self, name: str) -> Document:
        return Document(name, "\n".join(self.lines), lists=tuple(self.lists))


def lists_of(items: Iterable[str]) -> list[tuple[str, ...]]:
    """The names that head the items ("Paris: the capital" gives Paris), if most of the items are names."""
    heads = [_GLOSS.split(item[: 4 * _LONGEST_ITEM], 1)[0].strip() for item in items if item]
    names = [head for head in heads if width_of(head) <= _LONGEST_ITEM and any(map(str.isalpha, head))]
    distinct = list(dict.fromkeys(names))
    if len(distinct) < 2 or 2 * len(names) <= len(heads):
        return []
    return [tuple(distinct[start : start + _LONGEST_LIST]) for start in range(0, len(distinct) - 1, _LONGEST_LIST)]
