"""Page titles, and the keys that are made of them."""

import html
import re
import unicodedata
from urllib.parse import unquote

CATEGORY_PREFIX = "Category:"
CATEGORY_WORDS = ("category", "カテゴリ")  # these work whatever a wiki's header calls the namespace

_UNUSUAL = re.compile(r"[_&%#\u200e\u200f\u202a-\u202e]|[^\S ]|  ")
_DIRECTION_MARKS = re.compile(r"[\u200e\u200f\u202a-\u202e]")
_URI_HEAD = re.compile(r"^https?://[^/]*/(?:resource|wiki)/|^[a-z]+://.*[/#](?=.)")


def normal_title(written: str, capitalises: bool = True) -> str:
    """The title that a link leads to, as MediaWiki spells it."""
    if _UNUSUAL.search(written):
        written = _DIRECTION_MARKS.sub("", html.unescape(unquote(written))).partition("#")[0]
        written = " ".join(written.replace("_", " ").split())
    title = unicodedata.normalize("NFC", written.strip())
    if capitalises and title[:1].islower() and len(first := title[0].upper()) == 1:
        return first + title[1:]
    return title


def title_of(key: str) -> str:
    """What to call something that has no label: its title, or the end of its URI."""
    if "://" in key:
        key = unquote(_URI_HEAD.sub("", key, count=1)).replace("_", " ").strip() or key
    return key.removeprefix(CATEGORY_PREFIX) or key
