from pathlib import Path
from typing import Annotated

import typer

from kgexpand.cli.app import WorkspaceOption, command, open_workspace
from kgexpand.cli.printing import echo
from kgexpand.taxonomy.entries import STATUSES
from kgexpand.workspace.loading import Loaded


@command("load seeds.yaml")
def load(
    sources: Annotated[list[Path], typer.Argument(metavar="SOURCE...", help="Seed files, or filled-in sheets.")],
    workspace: WorkspaceOption = None,
) -> None:
    """Load seeds. Loading a source again replaces what it said."""
    with open_workspace(workspace) as opened:
        for loaded in opened.load(sources):
            echo(describe(loaded))


def describe(loaded: Loaded) -> str:
    if loaded.unchanged:
        return f"{loaded.source} is as it was in run {loaded.run}."
    counts = ", ".join(f"{loaded.counts[status]:,} {status}" for status in STATUSES if loaded.counts.get(status))
    return f"Loaded {loaded.source} as run {loaded.run}; links: {counts or 'none'}."
