from typing import TYPE_CHECKING, Annotated, Any

import typer

from kgexpand.cli.app import WorkspaceOption, command, open_workspace
from kgexpand.cli.option_sets import TextPaths, given, ingest_options, takes
from kgexpand.cli.printing import echo
from kgexpand.progress import Progress
from kgexpand.workspace import Workspace

if TYPE_CHECKING:
    from kgexpand.corpus.ingest import IngestSummary

_MOST_SKIPPED_SHOWN = 20

WholeGraphOption = Annotated[
    bool, typer.Option("--whole-graph", help="Also write every co-occurrence to Neo4j, for queries of your own.")
]


@command("ingest documents/", "ingest reviews.xlsx --text-column body")
@takes(ingest_options)
def ingest(
    paths: TextPaths = None, whole_graph: WholeGraphOption = False, workspace: WorkspaceOption = None, **options: Any
) -> None:
    """Index text: only what is new or changed."""
    with open_workspace(workspace) as opened:
        if paths or options["prune"] or not whole_graph:
            summary = opened.ingest(paths or (), **given(options))
            echo(summary.describe())
            report_skipped(summary, opened.progress)
        if whole_graph:
            write_whole_graph(opened)


def write_whole_graph(workspace: Workspace) -> None:
    whole = workspace.write_whole_graph()
    echo(
        f"The graph has all {whole.names:,} names, {whole.patterns:,} patterns and {whole.edges:,} edges of the index."
    )


def report_skipped(summary: IngestSummary, progress: Progress) -> None:
    for where, why in summary.skipped[:_MOST_SKIPPED_SHOWN]:
        progress.warn(f"Skipped {where}: {why.rstrip('.')}.")
    if more := len(summary.skipped[_MOST_SKIPPED_SHOWN:]):
        progress.warn(f"Skipped {more:,} more, all listed in {summary.log}.")
