from pathlib import Path
from typing import Annotated

import typer

from kgexpand.cli.app import WorkspaceOption, command, open_workspace


@command("export result.tsv", "export to-check.xlsx --sheet --category country", "export new.tsv --since 4")
def export(
    file: Annotated[Path, typer.Argument(help="The file to write. Its ending chooses the format.")],
    format: Annotated[str | None, typer.Option(metavar="NAME", help="The format, if the ending does not tell.")] = None,
    category: Annotated[list[str] | None, typer.Option(metavar="NAME", help="Only this category. May repeat.")] = None,
    sheet: Annotated[
        bool, typer.Option("--sheet", help="Add an empty `decision` column, to fill in and give to `load`.")
    ] = False,
    since: Annotated[int | None, typer.Option(metavar="RUN", help="Only what has changed after this run.")] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Write the taxonomy to a file."""
    with open_workspace(workspace) as opened:
        count = opened.export(file, format=format, categories=category or None, sheet=sheet, since=since)
        opened.progress.say(f"Wrote {count:,} {'entries' if since is None else 'changes'} to {file}.")
