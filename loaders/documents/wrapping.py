"""Undoing hard wrapping, while leaving alone headings, lists and text that has one sentence or record a line."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from ..limits import MB

WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef"  # scripts that are written without spaces
BULLET = re.compile(r"\s*(?:[-*+–•◦▪‣\uf0b7]\s+|[・•●○■□◆◇](?![・•●○■□◆◇])\s*|\(?\d{1,2}[.)]\s+|[①-⑳]\s*)(?=\S)")

_NARROWEST, _WIDEST = 28, 200  # columns at which people wrap
_WIDE = re.compile(f"[{WIDE}]")
_FIRST_WORD = re.compile(rf"\s*([{WIDE}]|[^\s{WIDE}]*)")
_SENTENCE_END = re.compile(r"[.!?:。！？．][\"'”’)」』）]*$")
_ENDED_LINE = re.compile(r"\n(?<=[.。]\n)(?!\n)")
_FUNCTION_WORD = re.compile(r"\b(?:the|an?|of|and|or|to|in|that|for|with|by|is|was)$")
_FULL_STOP = re.compile(r"[\w)]{4}\.$")  # not an abbreviation's
_CARRIES_ON = re.compile(r"\s*[a-zぁ-ゖ、。]")
_DASH = re.compile(r"\S[–—\xad]")
_LETTERS = re.compile(r"[^\W\d_]{1,40}")
_COMPOUNDING = frozenset({"well", "self", "non", "half", "cross", "high", "low", "long", "short", "large", "small"})
_ENDING = re.compile(r".{0,2}(?:ing|ed|ers?|ly|ty|ties|al|ble|ive|ous|[ae]nce|[ae]nts?|ions?|ures?)|.{1,2}")
_BROKEN_WORD = re.compile(r"\b(\w{1,40})-\n\s{0,40}(\w+)")
_WORD = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)?")


def unwrap(text: str) -> str:
    """The text with a line break only where its writer meant one."""
    breaks = text.count("\n")
    inner = breaks and breaks - 2 * text.count("\n\n")
    # Most text is not wrapped, and this shows it quickly: its lines are long, or most of them end a sentence.
    if inner <= 0 or len(text) > _WIDEST * (breaks + 1) or 3 * len(_ENDED_LINE.findall(text)) > 2 * inner:
        return text
    lines = [line.rstrip() for line in text.split("\n")]
    return "\n".join(join_lines(lines, _wrapped_breaks(lines)))


def join_lines(lines: Sequence[str], soft: Sequence[bool]) -> list[str]:
    """Join each line to the next where `soft` says so."""
    spelling = _Spelling(lines)
    joined: list[str] = []
    pieces: list[str] = []
    for line, following, is_soft in zip(lines, [*lines[1:], ""], [*soft, False], strict=False):
        line = line.lstrip() if pieces else line
        following = following.lstrip()
        if not (is_soft and line and following) or (following[0].isdigit() and _FULL_STOP.search(line[-5:])):
            joined.append("".join([*pieces, line]))
            pieces = []
        elif line.endswith("-") and line[-2:-1].isalnum():
            pieces.append(line if spelling.keeps_hyphen(line, following) else line[:-1])
        else:
            unspaced = bool(_WIDE.match(line[-1]) or _WIDE.match(following) or _DASH.search(line[-2:]))
            # Japanese is wrapped anywhere, even inside a number.
            unspaced = unspaced or bool(line[-1].isdigit() and following[0].isdigit() and _WIDE.search(line))
            pieces.append(line if unspaced else line + " ")
    return joined


def width_of(line: str) -> int:
    """Columns on a terminal. A wide character is three bytes of UTF-8, and takes two."""
    return (len(line) + len(line.encode(errors="replace"))) // 2 if _WIDE.search(line) else len(line)


def first_word(line: str) -> str:
    """What would have had to fit at the end of the line above."""
    found = _FIRST_WORD.match(line)
    return found[1] if found else ""


def ends_sentence(line: str) -> bool:
    return bool(_SENTENCE_END.search(line[-6:]))


def runs_on(line: str, following: str) -> bool:
    """Whether the words alone show that a sentence goes on."""
    leads_on = line.endswith((",", "、", "，", "-")) or _FUNCTION_WORD.search(line[-6:])
    return bool(leads_on or _CARRIES_ON.match(following)) and not ends_sentence(line)


def _wrapped_breaks(lines: list[str]) -> list[bool]:
    """Wrapped prose has a margin: its lines stop mid-sentence just where the next word would not fit."""
    # Japanese is wrapped by columns or by characters, whichever makes more lines alike.
    widths = list(map(width_of, lines))
    if sum(widths) > 1.3 * sum(map(len, lines)):
        widths = max(widths, [2 * len(line) for line in lines], key=_lines_alike)
    filled = sorted(filter(None, widths)) or [0]
    margin = filled[len(filled) * 19 // 20]
    if not _NARROWEST <= margin <= _WIDEST:
        return [False] * len(lines)
    full, unfinished, going_on = [], [], []
    for (line, following), width in zip(pairwise(lines), widths, strict=False):
        possible = bool(line and following) and "\t" not in line.lstrip() and any(map(str.isalnum, line))
        reaches = width + 1 + width_of(first_word(following)) > 0.88 * margin and width <= 1.2 * margin
        starts_item = BULLET.match(following) and (ends_sentence(line) or BULLET.match(line) or not reaches)
        possible = possible and not starts_item
        full.append(possible and reaches)
        unfinished.append(possible and 2 * width > margin and not ends_sentence(line))
        going_on.append(unfinished[-1] and runs_on(line, following))
    cut = sum(map(bool.__and__, full, unfinished))
    # Records of about one length reach a margin too, but no sentence ever ends in them.
    is_prose = 12 * sum(line.count(". ") + line.count("。") + ends_sentence(line) for line in lines) >= max(cut, 1)
    if not is_prose:
        return [False] * len(lines)
    exact = sum(cut_off and abs(width - margin) <= 2 for cut_off, width in zip(unfinished, widths, strict=False))
    ragged = cut >= 0.6 * sum(unfinished) and cut >= 0.5 * sum(full) and (cut >= 3 or any(going_on))
    if ragged or exact >= max(3, len(filled) / 5):
        return list(map(bool.__or__, full, going_on))
    return [on and bool(_FUNCTION_WORD.search(line[-6:])) for on, line in zip(going_on, lines, strict=False)]


def _lines_alike(widths: list[int]) -> int:
    return max(Counter(width // 2 for width in widths if width >= _NARROWEST).values(), default=0)


class _Spelling:
    """How a document spells its words, which tells `well-/known` from `hyphen-/ation`."""

    def __init__(self, lines: Sequence[str]) -> None:
        self._lines = lines

    @cached_property
    def _sample(self) -> str:
        return "\n".join(self._lines)[:MB].lower()

    @cached_property
    def _words(self) -> set[str]:
        return set(_WORD.findall(_BROKEN_WORD.sub(" ", self._sample)))

    @cached_property
    def _splits_words(self) -> bool:
        """Text that is never hyphenated to fit still breaks at the hyphens of its compounds."""
        broken = _BROKEN_WORD.findall(self._sample)
        fused = sum(left + right in self._words for left, right in broken)
        return fused > sum(f"{left}-{right}" in self._words for left, right in broken)

    def keeps_hyphen(self, line: str, following: str) -> bool:
        before, after = _LETTERS.match(line[-2:-42:-1]), _LETTERS.match(following)
        if not before or not after or not after[0].islower():
            return True
        left, right = before[0][::-1].lower(), after[0]
        if f"{left}-{right}" in self._words or left + right in self._words:
            return f"{left}-{right}" in self._words
        if left in _COMPOUNDING and not _ENDING.fullmatch(right):
            return True
        known = (left in self._words) + (right in self._words)
        return known == 2 or (not self._splits_words and (known == 1 or not _ENDING.fullmatch(right)))
