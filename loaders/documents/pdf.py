"""The text of a PDF, with its lines joined by their layout, and without running heads and page numbers."""

import re
import threading
from collections import Counter
from collections.abc import Iterator
from operator import sub
from typing import NamedTuple

import pypdfium2
import pypdfium2.raw

from kgexpand.errors import InputError
from kgexpand.model import Document

from ..streams import library_errors
from .builder import as_document
from .source import DocumentSource
from .wrapping import BULLET, WIDE, first_word, join_lines, runs_on, width_of

_NEIGHBOURS = 40  # lines on each side that show where a column's margin is
# PDFium joins the lines round a hyphen itself, and leaves this mark for it.
_LINE = re.compile("[^\r\n\ufffe\x02]+[\ufffe\x02]?")
_HYPHENS = str.maketrans("\ufffe\x02", "--")
_SPACE_IN_JAPANESE = re.compile(rf"(?<=[{WIDE}]) (?=\S)|(?<=\S) (?=[{WIDE}])")
_PDFIUM = threading.Lock()  # the library is not thread-safe


class _Line(NamedTuple):
    text: str
    left: float
    right: float
    top: float
    size: float


def read(source: DocumentSource) -> Iterator[Document]:
    cure = "Save it again, without a password."
    with source.seekable() as file, library_errors(source.where, "not a readable PDF", cure), _PDFIUM:
        pdf = pypdfium2.PdfDocument(file)
        try:
            pages = [_lines(page, source) for page in pdf]
        finally:
            pdf.close()
    lines = _without_running_heads(pages)
    if not lines:
        raise InputError(f"{source.where}: has no text, only pictures of it. Run OCR on it first, as with ocrmypdf.")
    soft = [_is_wrapped(lines, at) for at in range(len(lines) - 1)]
    yield as_document(source.name, "\n".join(join_lines([line.text for line in lines], soft)))


def _lines(page: pypdfium2.PdfPage, source: DocumentSource) -> list[_Line]:
    characters = page.get_textpage()
    text = characters.get_text_range(errors="replace")
    source.meter.add(len(text), source.where)
    lines = []
    extra_units = 0  # PDFium counts 16-bit units, of which a rare character takes two
    for found in _LINE.finditer(text):
        line = found[0]
        start = found.start() + extra_units
        extra_units += len(line.encode("utf-16-le")) // 2 - len(line)
        if line.strip():
            trailing_spaces = len(line) - len(line.rstrip())
            end = found.end() + extra_units - trailing_spaces - 1
            lines.append(_measured(line, characters, start, end))
    page.close()
    return lines


def _measured(line: str, characters: pypdfium2.PdfTextPage, start: int, end: int) -> _Line:
    """A line with its place on the page. `start` and `end` are the numbers of its first and last characters."""
    # One character would not show the size of the type, as digits, dots and 一 are low in some fonts.
    last = characters.count_chars() - 1
    samples = [min(start + (end - start) * step // 4, last) for step in range(5)]
    boxes = [characters.get_charbox(at, loose=True) for at in samples]
    lefts, bottoms, rights, tops = zip(*boxes, strict=True)
    text = _without_made_up_spaces(line, characters, start).strip().translate(_HYPHENS)
    return _Line(text, lefts[0], rights[-1], top=max(tops), size=max(map(sub, tops, bottoms, strict=True)))


def _without_made_up_spaces(line: str, characters: pypdfium2.PdfTextPage, start: int) -> str:
    """PDFium takes for spaces the gaps of justified Japanese text, and those set round its digits and letters."""

    def checked(space: re.Match[str]) -> str:
        at = start + space.start()
        if pypdfium2.raw.FPDFText_IsGenerated(characters, at) != 1:
            return " "
        _, bottom, gap_start, top = characters.get_charbox(at - 1, loose=True)
        gap_end = characters.get_charbox(at + 1, loose=True)[0]
        beside_latin = re.search("[0-9A-Za-z]", line[space.start() - 1 : space.end() + 1])
        narrowest_space = (0.4 if beside_latin else 0.15) * (top - bottom)
        return " " if gap_end - gap_start > narrowest_space else ""

    return _SPACE_IN_JAPANESE.sub(checked, line)


def _without_running_heads(pages: list[list[_Line]]) -> list[_Line]:
    """Leave out page numbers, and what comes back at the same height at the edge of many pages."""

    def pattern(line: _Line) -> tuple[str, float]:
        """What a running head keeps from page to page: its words and its height."""
        return re.sub(r"\d+", "0", line.text), line.top // 5  # round() would fail on an infinite height

    edges = []
    for lines in pages:
        by_height = sorted(lines, key=lambda line: line.top)
        edges.append({*by_height[:2], *by_height[-2:]})
    pages_with = Counter(found for edge in edges for found in set(map(pattern, edge)))
    often = max(2, min(len(pages) // 3, 5))

    def is_running_head(line: _Line) -> bool:
        return pages_with[pattern(line)] >= often or line.text.strip("-– ").isdigit()

    kept = []
    for lines, edge in zip(pages, edges, strict=True):
        kept += [line for line in lines if not (line in edge and is_running_head(line))]
    return kept


def _is_wrapped(lines: list[_Line], at: int) -> bool:
    """Whether a line ends because the next word would not fit, and the next is of the same paragraph."""
    line, following = lines[at], lines[at + 1]
    if BULLET.match(following.text):
        return False
    length = line.right - line.left
    margin = _right_margin(lines, at)
    character_width = length / max(width_of(line.text), 1)
    # Japanese typesetting carries a character or two over, rather than begin a line with punctuation.
    room_for_next_word = character_width * (width_of(first_word(following.text)) * 1.3 + 5)
    is_full = line.right + room_for_next_word > margin and length > 8 * line.size
    if runs_on(line.text, following.text):
        is_nearly_full = line.right > margin - 0.25 * length > line.left + 8 * line.size
        return is_full or is_nearly_full
    same_size = abs(line.size - following.size) < 0.3 * line.size
    is_close_below = line.top - following.top < 2.2 * line.size
    return is_full and same_size and is_close_below


def _right_margin(lines: list[_Line], at: int) -> float:
    """Where the longer lines of this line's column end: the 90th percentile of those near it."""
    line = lines[at]
    near = lines[max(0, at - _NEIGHBOURS) : at + _NEIGHBOURS]
    rights = sorted(other.right for other in near if abs(other.left - line.left) < 4 * line.size)
    return rights[len(rights) * 9 // 10] if rights else line.right
