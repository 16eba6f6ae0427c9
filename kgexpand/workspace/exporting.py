"""Taking the taxonomy out."""

from collections.abc import Sequence
from pathlib import Path

from kgexpand.export import ExportOptions, format_for, replacing
from kgexpand.workspace.reading import Reading


class Exporting(Reading):
    def check_export(self, path: str | Path) -> None:
        """Refuse now what `export` would refuse after long work."""
        format_for(Path(path))

    def export(
        self,
        path: str | Path,
        *,
        format: str | None = None,
        categories: Sequence[str] | None = None,
        sheet: bool = False,
    ) -> int:
        """Write the taxonomy in the format of the path's ending, and return how many entries were written."""
        path = Path(path)
        writer = format_for(path, format)
        taxonomy = self.taxonomy(categories, evidence=sheet)
        with replacing(path) as draft:
            writer.write(taxonomy, draft, ExportOptions(sheet))
        return len(taxonomy.entries)
