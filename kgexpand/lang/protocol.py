"""What a language's package provides.

Its `__init__.py` has a `LanguagePack` called `PACK`, and imports nothing slow. Each of its modules `syntax`, `spans`,
`names`, `terms` and `is_a` has `RULES`, of the matching class in `rules.py`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any, NamedTuple

from kgexpand.model import Language

if TYPE_CHECKING:
    from kgexpand.lang.rules import IsARules, NameRules, SpanRules, SyntaxRules, TermRules


class Recognition(Enum):
    """What a language makes of a text."""

    OWN = auto()
    FOREIGN = auto()  # it has the language's script, but is in a language that kgexpand does not read
    UNSURE = auto()  # it has the language's script, and too little else to go by


class Script(NamedTuple):
    letters: re.Pattern[str]  # matches a run of them
    weight: int = 1  # how many letters of an alphabet one of them is worth


class ListTitle(NamedTuple):
    """What a wiki calls a page that lists things."""

    sign: re.Pattern[str]  # found in such a title
    form: str  # with {} for what it lists


class HubModel(NamedTuple):
    """A BERT model on the Hugging Face Hub."""

    name: str
    revision: str
    megabytes: int


@dataclass(frozen=True)
class LanguagePack:
    code: Language  # the name of its package too
    name: str
    script: Script
    spaced: bool  # whether spaces stand between its words
    recognise: Callable[[str], Recognition | None]  # None leaves the text to the next language
    batch_characters: int  # about a second of work for its analyser, and arrays that stay in the processor's cache
    encoder: HubModel
    thorough_encoder: HubModel | None = None  # a slower and better one, for small texts
    list_title: ListTitle | None = None
    also_reads: tuple[Language, ...] = ()  # the languages for which its encoder and its name rules serve too

    @cached_property
    def syntax(self) -> SyntaxRules:
        return self._rules("syntax")

    @cached_property
    def spans(self) -> SpanRules:
        return self._rules("spans")

    @cached_property
    def names(self) -> NameRules:
        return self._rules("names")

    @cached_property
    def terms(self) -> TermRules:
        return self._rules("terms")

    @cached_property
    def is_a(self) -> IsARules | None:
        """The one module that a language may lack. The links of its wikis are then kept as given."""
        return self._rules("is_a") if find_spec(f"{__package__}.{self.code}.is_a") else None

    def _rules(self, module: str) -> Any:
        return import_module(f"{__package__}.{self.code}.{module}").RULES
