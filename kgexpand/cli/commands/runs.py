"""runs and undo."""

from typing import TYPE_CHECKING, Annotated

import typer

from kgexpand.cli.app import JsonOption, WorkspaceOption, command, open_workspace
from kgexpand.cli.printing import echo, print_json, print_table
from kgexpand.taxonomy.entries import STATUSES

if TYPE_CHECKING:
    from kgexpand.graph import RunRecord


def state_of(run: RunRecord) -> str:
    return {"published": "partly in force" if run.superseded_in else "in force"}.get(run.state, run.state)


@command("runs")
def runs(json: JsonOption = False, workspace: WorkspaceOption = None) -> None:
    """List every load, expansion and decision."""
    with open_workspace(workspace, quick=True) as opened:
        found = opened.runs()
    if json:
        return print_json(found)
    rows = []
    for run in found:
        links = [f"{run.counts[status]:,} {status}" for status in STATUSES if run.counts.get(status)]
        rows.append((run.id, f"{run.started:%Y-%m-%d %H:%M}", run.kind, state_of(run), links, run.source))
    print_table(["run", "started", "kind", "state", "links", "what"], rows)


@command("undo", "undo 7", "undo --redo")
def undo(
    run: Annotated[int | None, typer.Argument(help="A number from `kgexpand runs`. Default: the last.")] = None,
    redo: Annotated[bool, typer.Option("--redo", help="Put a run that was undone back into force.")] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Retire a run, which brings back whatever it replaced."""
    with open_workspace(workspace, quick=True) as opened:
        toggled = opened.undo(run, redo)
    echo(f"{'Redid' if redo else 'Undid'} run {toggled.id} ({toggled.kind}: {toggled.source}).")
