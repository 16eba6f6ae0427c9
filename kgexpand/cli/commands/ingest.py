from typing import TYPE_CHECKING, Any

from kgexpand.cli.app import WorkspaceOption, command, open_workspace
from kgexpand.cli.option_sets import TextPaths, given, ingest_options, takes
from kgexpand.cli.printing import echo
from kgexpand.progress import Progress

if TYPE_CHECKING:
    from kgexpand.corpus.ingest import IngestSummary

_MOST_SKIPPED_SHOWN = 20


@command("ingest documents/", "ingest reviews.xlsx --text-column body")
@takes(ingest_options)
def ingest(paths: TextPaths = None, workspace: WorkspaceOption = None, **options: Any) -> None:
    """Index text: only what is new or changed."""
    with open_workspace(workspace) as opened:
        summary = opened.ingest(paths or (), **given(options))
        echo(summary.describe())
        report_skipped(summary, opened.progress)


def report_skipped(summary: "IngestSummary", progress: Progress) -> None:
    for where, why in summary.skipped[:_MOST_SKIPPED_SHOWN]:
        progress.warn(f"Skipped {where}: {why.rstrip('.')}.")
    if more := len(summary.skipped[_MOST_SKIPPED_SHOWN:]):
        progress.warn(f"Skipped {more:,} more, all listed in {summary.log}.")
