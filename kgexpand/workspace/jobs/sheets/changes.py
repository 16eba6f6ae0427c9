"""What loading a sheet would change, and which of the edits in it would not be adopted."""

import re
from typing import TYPE_CHECKING

from kgexpand.errors import InputError
from kgexpand.model import Concept, Link, Status, key_of
from kgexpand.spreadsheet.fingerprint import checksum
from kgexpand.taxonomy.entries import Entry
from kgexpand.taxonomy.knowledge import Amendment
from kgexpand.workspace.jobs.curating import amendments_to_merge, amendments_to_split, links_for
from kgexpand.workspace.jobs.sheets.entries import SheetEntries, looks_converted
from kgexpand.workspace.jobs.sheets.history import DECISION, SheetAnswer, SheetHistory
from kgexpand.workspace.stores import Stores

if TYPE_CHECKING:
    from loaders.decisions import SheetRow

_CURES = {
    "parent": "`kgexpand category move` moves a category.",
    "category": "To move an entry, write its right category in `decision`.",
    "instance": "To replace a name, answer no to it, and add a row for the right one.",
    "status": "Write yes or no in `decision`.",
    "aliases": "Use `kgexpand alias merge` or `kgexpand alias split`.",
}
_ONLY_TO_READ = "Only `decision` and `aliases` take answers."


class SheetChanges:
    """Works through a sheet's rows, and writes nothing."""

    def __init__(self, stores: Stores, history: SheetHistory, rows: list[SheetRow]) -> None:
        self.amendments: list[Amendment] = []
        self.not_adopted: list[str] = []  # a message each
        self.has_cleared_cells = False
        self._stores = stores
        self._history = history
        self._entries = SheetEntries(stores.graph.read)
        self._standing = stores.graph.knowledge(categories=[], members=False).amendments
        self._links: dict[tuple[str, Concept | None], tuple[Link, str]] = {}  # each with the place of its row
        self._merges: list[tuple[Amendment, str]] = []  # likewise
        self._answered_no = {row.instance for row in rows if row.answer is False}
        for row in rows:
            try:
                self._add(self._entries.with_names_restored(row))
            except InputError as error:
                raise InputError(f"{row.place}: {error}") from error

    @property
    def links(self) -> list[Link]:
        return [link for link, _ in self._links.values()]

    def __bool__(self) -> bool:
        """Whether there is anything to record. A cleared cell counts, so that an answer typed there later is new."""
        return bool(self._links or self.amendments or self.has_cleared_cells)

    def _add(self, row: SheetRow) -> None:
        decided = self._add_decision(row)
        if "aliases" in row.cells:
            self._add_aliases(row, decided)
        if row.fingerprint:
            self._name_edits(row)
        elif row.exported and row.instance:
            self._name_differences(row)
        elif row.instance and row.answer is None and not self._entries.entry(row):
            self._warn(row, f"{row.instance!r} has no decision, so it was not added. Write yes beside it.")

    def _warn(self, row: SheetRow, message: str) -> None:
        self.not_adopted.append(f"{row.place}: {message}")

    # Decisions

    def _add_decision(self, row: SheetRow) -> Concept | None:
        """Returns the instance, if the row holds a new decision about it."""
        text = _yes_or_no(row.answer) if isinstance(row.answer, bool) else key_of(row.answer or "")
        answer = SheetAnswer(row, DECISION, text, as_exported="")
        is_new = self._history.is_new(answer) and not self._overtaken(answer)
        self._history.record(answer, applied=is_new and bool(text))
        if is_new and not text:
            self.has_cleared_cells = True
            self._warn(
                row,
                f"the decision about {row.instance!r} was cleared, which does not take it back. "
                "Write the other answer, or `kgexpand undo` the run that loaded it.",
            )
        elif is_new:
            links = self._links_of(row)
            for link in links:
                first, place = self._links.setdefault((link.hyponym.key, link.hypernym), (link, row.place))
                if first.status != link.status:
                    raise InputError(f"it contradicts {place} about {row.instance!r}. Clear one of the two.")
            return links[0].hyponym if links[0].relation == "instance" else None
        elif text and not self._holds(row):
            self._warn(
                row,
                f"{row.cells[DECISION]!r} for {row.instance!r} was loaded before and has been overruled since, so it "
                "was passed over. To decide so again, use `kgexpand accept` or `kgexpand reject`.",
            )
        return None

    def _overtaken(self, answer: SheetAnswer) -> bool:
        """Whether the answer's load was undone, and a person has decided the same entry since."""
        undone = self._history.undone_in(answer)
        if undone is None or self._history.is_changed(answer):
            return False
        entry = self._entries.entry(answer.row)
        return entry is not None and entry.source == "decision" and entry.run > undone

    def _holds(self, row: SheetRow) -> bool:
        """Whether the taxonomy agrees with a row's answer."""
        entry = self._entries.entry(row, row.answer if isinstance(row.answer, str) else None)
        return entry is None or entry.is_member == bool(row.answer)

    def _links_of(self, row: SheetRow) -> list[Link]:
        category = self._entries.category(row.category)
        if isinstance(row.answer, bool):
            self._refuse_doubtful(row, category)
            return self._judged(row, category, "accepted" if row.answer else "rejected")
        try:
            home = self._entries.category(row.cells[DECISION])
        except InputError as error:
            raise InputError(f"the decision must be yes, no or the right category. {error}") from error
        accepted = [link._replace(hypernym=home) for link in self._judged(row, category, "accepted")]
        if category.key in self._stores.graph.knowledge(categories=[home.key], members=False).categories:
            return accepted  # the same category or one under it, so the row's own is not wrong
        return [link._replace(hypernym=category, status="rejected") for link in accepted] + accepted

    def _refuse_doubtful(self, row: SheetRow, category: Concept) -> None:
        """Refuse a yes or no that may be meant for something else."""
        word = row.cells[DECISION]
        if key_of(word) not in ("yes", "no") and set(self._entries.categories_named(word)) - {category}:
            raise InputError(
                f"{word!r} may mean {_yes_or_no(bool(row.answer))}, or the category of that name. "
                "Write yes or no, and to move the entry, add a row for it in that category."
            )
        if row.answer:
            return
        if edited := [column for column in row.edited_columns() if column in ("category", "instance")]:
            raise InputError(
                f"the {edited[0]} was edited, so the no may be for the old one or the new. "
                "Type it back, or clear the `fingerprint` cell if this is a row of its own."
            )
        if (term := row.cells.get("variant_of")) and term not in self._answered_no:
            raise InputError(
                f"{row.instance!r} is a form of {term!r}, so a no would reject that. "
                "Answer in that term's row, or use `kgexpand alias split`."
            )

    def _judged(self, row: SheetRow, category: Concept, status: Status) -> list[Link]:
        if entry := self._entries.entry(row):
            aliases = self._standing.unmerged(entry.aliases) if status == "accepted" else ()
            return [Link(Concept(entry.instance_key, entry.instance, aliases), category, "instance", status)]
        self._entries.refuse_converted(row)
        return links_for(self._stores, category, row.instance, status)

    # Aliases

    def _add_aliases(self, row: SheetRow, decided: Concept | None) -> None:
        if row.exported and not row.fingerprint:
            return  # an edit cannot be told from a change to the taxonomy since
        exported = set(row.fingerprint.aliases if row.fingerprint else ())
        typed = {checksum(alias): alias for alias in row.aliases}
        in_question = exported.symmetric_difference(typed) | self._history.aliases_answered(row)
        if not in_question:
            return
        entry = self._entries.entry(row)
        main = _instance_of(entry) if entry else decided
        if main is None or {"category", "instance"} & set(row.edited_columns()):
            return self._warn(row, f"the edited aliases were not adopted: the row is no entry's. {_CURES['aliases']}")
        added = [alias for each, alias in typed.items() if each not in exported]
        if exported - typed.keys() and any(map(looks_converted, added)):
            return self._warn(row, f"a spreadsheet seems to have changed the aliases of {main.name!r}. They stay.")

        present = {checksum(alias): alias for alias in main.aliases}
        for question in sorted(in_question - {checksum(main.name)}):
            answer = SheetAnswer(row, question, _yes_or_no(question in typed), _yes_or_no(question in exported))
            is_new = self._history.is_new(answer)
            self._history.record(answer, applied=is_new)
            if (question in typed) == (question in present):
                continue
            if not is_new:
                alias = (present | typed)[question]
                self._warn(row, f"the alias {alias!r} was decided otherwise since, and stays so. {_CURES['aliases']}")
            elif question in typed:
                self._merge(main, typed[question], row.place)
            else:
                self.amendments += amendments_to_split(self._stores, main, present[question])

    def _merge(self, main: Concept, alias: str, place: str) -> None:
        if re.search(r", |[、，]", alias):
            raise InputError(
                f"{alias!r} could be one alias or several. Put | between aliases, or use `kgexpand alias merge`."
            )
        *splits, merge = amendments_to_merge(self._stores, main, alias)
        for earlier, its_place in self._merges:
            has_two_owners = earlier.other == merge.other and earlier.subject != merge.subject
            if has_two_owners or earlier.other == merge.subject or earlier.subject == merge.other:
                raise InputError(f"it contradicts {its_place} about aliases. List all of one thing's in one row.")
        self._merges.append((merge, place))
        self.amendments += [*splits, merge]

    # The other cells

    def _name_edits(self, row: SheetRow) -> None:
        for column in row.edited_columns():
            if column in ("category", "instance") and row.answer is not None:
                outcome = "the decision is about the new one, and the exported entry stays as it was"
            else:
                outcome = "that was not adopted"
            cure = _CURES.get(column, _ONLY_TO_READ)
            self._warn(row, f"`{column}` was changed to {row.cells[column]!r}: {outcome}. {cure}")

    def _name_differences(self, row: SheetRow) -> None:
        """Without a fingerprint, a cell that differs from the taxonomy may be edited or merely old."""
        entry = self._entries.entry(row)
        if entry is None:
            if row.answer is None:
                self._warn(row, f"{row.cells['category']} has no entry {row.instance!r}. Write yes to add it.")
            return
        hierarchy = self._entries.hierarchy
        parents = [key_of(hierarchy.categories[key].name) for key in hierarchy.parents[entry.category_key]]
        is_decided_since = entry.source != row.cells.get("source", entry.source)
        differs = {
            "parent": key_of(row.cells.get("parent", "")) not in (parents or [""]),
            "status": key_of(row.cells["status"]) != entry.status and not is_decided_since,
            "aliases": set(map(checksum, row.aliases)) != set(map(checksum, entry.aliases)),
        }
        for column in (column for column in row.cells if differs.get(column)):
            self._warn(row, f"`{column}` differs from the taxonomy, and was not adopted. {_CURES[column]}")


def _yes_or_no(answer: bool) -> str:
    return "yes" if answer else "no"


def _instance_of(entry: Entry) -> Concept:
    return Concept(entry.instance_key, entry.instance, entry.aliases)
