from pathlib import Path
from typing import Annotated, Any

import typer

from kgexpand.cli.app import JsonOption, WorkspaceOption, command, open_workspace
from kgexpand.cli.option_sets import expand_options, given, published_options, takes
from kgexpand.cli.printing import echo, print_json, print_table
from kgexpand.expand.evaluation import Evaluation
from kgexpand.workspace import Workspace

_COLUMNS = {
    "accepted": "accepted",
    "right": "right",
    "findable": "findable",
    "precision": "precision",
    "recall": "recall",
    "map_at_50": "MAP@50",
    "listed": "listed",
}
_HIDDEN = {
    "accepted": "accepted",
    "findable": "hidden",
    "right": "accepted again",
    "recall": "recall",
    "listed": "listed",
}


@command("evaluate --gold gold.tsv", "evaluate --gold gold.tsv --method default --method cpl", "evaluate")
@takes(expand_options, published_options)
def evaluate(
    gold: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The right answers. Default: hide seeds and look for them."),
    ] = None,
    methods: Annotated[
        list[str] | None,
        typer.Option("--method", metavar="NAME", help="Run default, cpl or cpl-parent afresh. May repeat."),
    ] = None,
    as_json: JsonOption = False,
    workspace: WorkspaceOption = None,
    **options: Any,
) -> None:
    """Measure the taxonomy or its terms, or compare methods. Nothing changes."""
    from kgexpand.sources import loaders

    with open_workspace(workspace) as opened:
        if gold and not methods and loaders.read_glossary(gold) is not None:
            return _print_terms(opened, gold, next(iter(options["categories"] or ()), None), as_json)
        evaluations = opened.evaluate(gold, methods or (), **given(options))  # type: ignore[arg-type]
    if as_json:
        return print_json(evaluations)
    columns = _COLUMNS if gold else _HIDDEN
    _print_side_by_side("category", evaluations, [[*each.categories, each.total] for each in evaluations], columns)
    echo()
    by_iteration = {name: title for name, title in columns.items() if name in ("accepted", "right", "precision")}
    _print_side_by_side("iteration", evaluations, [list(each.iterations) for each in evaluations], by_iteration)
    if gold:
        echo("\nA name that the gold file lacks counts as wrong, so precision is a lower bound.", dim=True)
    echo(
        "\n" * (not gold) + "recall: the share of the answers that is accepted; listed: that is accepted or proposed.",
        dim=True,
    )
    return None


def _print_side_by_side(
    subject: str, evaluations: list[Evaluation], tables: list[list[Any]], columns: dict[str, str]
) -> None:
    several = len(evaluations) > 1
    rows = [
        [table[at][0], *[each.method] * several, *(getattr(table[at], name) for name in columns)]
        for at in range(max(map(len, tables)))
        for each, table in zip(evaluations, tables, strict=True)
        if at < len(table)
    ]
    print_table([subject, *["method"] * several, *columns.values()], rows)


def _print_terms(workspace: Workspace, gold: Path, category: str | None, as_json: bool) -> None:
    scores = workspace.evaluate_terms(gold, category)
    if as_json:
        print_json(scores)
    else:
        print_table(["precision", "recall", "F", "max F", "average precision"], [scores])
