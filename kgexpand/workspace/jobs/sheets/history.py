"""Telling a sheet's new answers from those that were loaded before.

A row asks several questions: its decision, and for each alias whether it is one. An answer is new if it differs from
what the same file said when it was last loaded, or if no load has applied it yet. So a cell may go from no to yes and
back, while an untouched sheet, or a copy of one, cannot overrule what was decided since.
"""

import hashlib
from collections import defaultdict
from collections.abc import Iterable
from typing import TYPE_CHECKING, Any, NamedTuple

if TYPE_CHECKING:
    from kgexpand.graph.runs import RunRecord
    from loaders.decisions import SheetRow

DECISION = "decision"


class SheetAnswer(NamedTuple):
    row: SheetRow
    question: str  # DECISION, or the checksum of an alias
    text: str
    as_exported: str

    @property
    def digest(self) -> str:
        return _digest(_identity(self.row), self.question, self.text)


class SheetHistory:
    """What earlier loads recorded in their runs' parameters, and what this one is to record."""

    def __init__(self, decisions: Iterable[RunRecord], source: str) -> None:
        self._source = source
        self._applied: set[str] = set()  # digests
        self._undone: dict[str, int] = {}  # digest -> the run that had applied it
        self._last: dict[tuple[str, str], list[str]] = {}  # (row, question) -> what this file last answered
        self._answered: dict[str, set[str]] = defaultdict(set)  # row -> the questions that any file has answered
        self._now: dict[tuple[str, str], list[SheetAnswer]] = defaultdict(list)  # a row may stand in a file twice
        self._now_applied: list[str] = []
        for run in decisions:
            self._read(run)

    def _read(self, run: RunRecord) -> None:
        digests = run.parameters.get("sheet_rows", "").split()
        if run.state == "undone":
            self._undone.update(dict.fromkeys(digests, run.id))
            return
        self._applied.update(digests)
        for row, question, texts in run.parameters.get("sheet_answers", ()):
            self._answered[row].add(question)
            if run.parameters["sheet"] == self._source:
                self._last[row, question] = texts

    def aliases_answered(self, row: SheetRow) -> set[str]:
        """The checksums of the aliases that were added to this row or taken from it, in any copy of the sheet."""
        return self._answered.get(_identity(row), set()) - {DECISION}

    def is_changed(self, answer: SheetAnswer) -> bool:
        """Whether this file gave another answer when it was last loaded."""
        last = self._last.get((_identity(answer.row), answer.question))
        return last is not None and answer.text not in last

    def is_new(self, answer: SheetAnswer) -> bool:
        if self.is_changed(answer):
            return True
        return answer.text != answer.as_exported and self._applied.isdisjoint(_digests_to_find(answer))

    def undone_in(self, answer: SheetAnswer) -> int | None:
        """The last run that applied this answer and has been undone."""
        return max((self._undone[each] for each in _digests_to_find(answer) if each in self._undone), default=None)

    def record(self, answer: SheetAnswer, applied: bool) -> None:
        self._now[_identity(answer.row), answer.question].append(answer)
        if applied:
            self._now_applied.append(answer.digest)
        if applied and answer.question == DECISION:  # it is still known if the fingerprints are deleted
            self._now_applied.append(answer.row.digest(answer.row.cells[DECISION]))

    def parameters(self) -> dict[str, Any]:
        """For the run of this load: what it applied, and the answers that differ from this file's last."""
        changes = []
        for (row, question), answers in self._now.items():
            texts = sorted({answer.text for answer in answers})
            if texts != self._last.get((row, question), [answers[0].as_exported]):
                changes.append([row, question, texts])
        return {"sheet": self._source, "sheet_answers": changes, "sheet_rows": " ".join(self._now_applied)}


def _identity(row: SheetRow) -> str:
    """The same for a row whatever is answered in it, wherever it stands and whatever its file is called."""
    if not row.fingerprint:
        return row.digest(decision="")
    names = (row.cells.get(column, "") for column in ("category", "instance", "category_key", "instance_key"))
    return _digest(str(row.fingerprint), *names)


def _digests_to_find(answer: SheetAnswer) -> list[str]:
    if answer.question == DECISION and not answer.row.fingerprint:
        return [answer.digest, answer.row.digest(answer.row.cells[DECISION])]
    return [answer.digest]


def _digest(*parts: str) -> str:
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:12]
