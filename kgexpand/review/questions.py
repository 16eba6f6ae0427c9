"""What a review asks, what it is told, and who chooses the questions."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from kgexpand.model import Concept
from kgexpand.taxonomy.entries import Evidence


class Question(NamedTuple):
    """Is `instance` in `category`?"""

    instance: Concept
    category: Concept
    score: float
    frequency: int
    evidence: Evidence


class Answer(NamedTuple):
    question: Question
    home: Concept | None  # where the instance belongs: the category asked about, another one, or None for a no
    skipped: bool = False


class Learner(Protocol):
    categories: Sequence[Concept]  # those that an answer may name

    def ask(self, answers: Sequence[Answer]) -> Question | None:
        """The next question after all of this review's answers, or None if there is none left.

        Going back shortens `answers`, and should bring the same question again. A person is waiting: 0.1 s is long.
        """
