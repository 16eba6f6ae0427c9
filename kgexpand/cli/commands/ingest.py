from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from kgexpand.cli.app import WorkspaceOption, command, open_workspace
from kgexpand.cli.printing import echo
from kgexpand.progress import Progress

if TYPE_CHECKING:
    from kgexpand.corpus.ingest import IngestSummary

_MOST_SKIPPED_SHOWN = 20

TextPaths = Annotated[
    list[Path] | None, typer.Argument(metavar="PATH...", help="Files and folders of text; - for standard input.")
]
LanguageOption = Annotated[
    Literal["ja", "en"] | None, typer.Option("--language", help="Default: told from each document.")
]
AnalyserOption = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="rules, ginza or spacy:MODEL. Default: the one that the index has, or rules."),
]
TextColumnOption = Annotated[
    list[str] | None, typer.Option("--text-column", metavar="NAME", help="A table's column of text. May repeat.")
]
IdColumnOption = Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of document ids.")]
ArticleRootOption = Annotated[
    str | None, typer.Option("--root", metavar="CATEGORY", help="Of a Wikipedia dump, read only the articles under it.")
]
ArticleLimitOption = Annotated[
    int | None, typer.Option("--limit", min=1, metavar="N", help="Of a Wikipedia dump, read at most N articles.")
]
PruneOption = Annotated[bool, typer.Option("--prune", help="Take files that no longer exist out of the index.")]


@command("ingest documents/", "ingest reviews.xlsx --text-column body")
def ingest(
    paths: TextPaths = None,
    language: LanguageOption = None,
    analyser: AnalyserOption = None,
    text_column: TextColumnOption = None,
    id_column: IdColumnOption = None,
    root: ArticleRootOption = None,
    limit: ArticleLimitOption = None,
    prune: PruneOption = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Index text: only what is new or changed."""
    with open_workspace(workspace) as opened:
        summary = opened.ingest(
            paths or (),
            language=language,
            analyser=analyser,
            text_columns=text_column or (),
            id_column=id_column,
            root=root,
            limit=limit,
            prune=prune,
        )
        echo(summary.describe())
        report_skipped(summary, opened.progress)


def report_skipped(summary: "IngestSummary", progress: Progress) -> None:
    for where, why in summary.skipped[:_MOST_SKIPPED_SHOWN]:
        progress.warn(f"Skipped {where}: {why.rstrip('.')}.")
    if more := len(summary.skipped[_MOST_SKIPPED_SHOWN:]):
        progress.warn(f"Skipped {more:,} more, all listed in {summary.log}.")
