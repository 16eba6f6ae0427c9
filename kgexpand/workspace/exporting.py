"""Taking the taxonomy out."""

from collections.abc import Sequence
from pathlib import Path

from kgexpand.errors import InputError
from kgexpand.export import ExportOptions, format_for, replacing
from kgexpand.taxonomy.changes import Difference, differences
from kgexpand.workspace.reading import Reading
from kgexpand.workspace.sheets import Sheets


class Exporting(Reading, Sheets):
    def check_export(self, path: str | Path, format: str | None = None) -> None:
        """Refuse a path that cannot be written, or that holds a person's work. Worth calling before long work."""
        path = Path(path)
        format_for(path, format)
        if not path.is_file() or not (self.folder / "id").exists():
            return
        if self._holds_unloaded_decisions(path):
            raise InputError(
                f"{path} holds decisions that have not been loaded. Run `kgexpand load` on it, or write another file."
            )
        source = self.source_name(path)
        if any((run.source, run.state) == (source, "published") for run in self.graph.runs(["load"])):
            raise InputError(f"{path} is a source of this taxonomy, and would be overwritten. Write another file.")

    def export(
        self,
        path: str | Path,
        *,
        format: str | None = None,
        categories: Sequence[str] | None = None,
        sheet: bool = False,
        since: int | None = None,
    ) -> int:
        """Write the taxonomy in the format of the path's ending, and return how many entries were written.

        `sheet` adds an empty `decision` column, for `load` to read back. With `since`, a table lists the changes
        after that run, and another format gets the entries that have been added.
        """
        path = Path(path)
        self.check_export(path, format)
        writer = format_for(path, format)
        if sheet and (since is not None or writer is not format_for(path, "table")):
            raise InputError("A sheet is a whole table. End the name with .xlsx, .csv or .tsv, and leave out --since.")
        taxonomy = self.taxonomy(categories, evidence=sheet)
        changes = None
        if since is not None:
            wanted = taxonomy.categories if categories else None
            changes = [each for each in self.changes(since) if wanted is None or each.category.key in wanted]
            added = {each.entry for each in changes if each.change == "added"}
            taxonomy.entries = [entry for entry in taxonomy.entries if entry._replace(evidence=None) in added]
        with replacing(path) as draft:
            writer.write(taxonomy, draft, ExportOptions(sheet, changes))
        return len(taxonomy.entries if changes is None else changes)

    def changes(self, since: int) -> list[Difference]:
        """How the taxonomy differs from what it was just after the run of that number."""
        from kgexpand.graph.entries import read_taxonomy

        with self.existing_graph.lease("comparing runs"):
            if all(run.id != since for run in self.graph.runs()):
                raise InputError(f"There is no run {since}. `kgexpand runs` lists the runs.")
            return differences(self.graph.as_of(since, read_taxonomy), read_taxonomy(self.graph.read))
