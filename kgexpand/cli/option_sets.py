"""Options that several commands take, each set declared once as the parameters of a function."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import typer

from kgexpand.expand.settings import MethodName, Settings
from kgexpand.lang import CODES

TextPaths = Annotated[
    list[Path] | None, typer.Argument(metavar="PATH...", help="Files and folders of text; - for standard input.")
]


def takes[Command: Callable[..., None]](*option_sets: Callable[..., None]) -> Callable[[Command], Command]:
    """Give a command further options, which arrive in its `**options` under the names of the Python API.

    A set's docstring, if it has one, is its heading in the help.
    """
    for options in option_sets:
        for parameter in inspect.signature(options).parameters.values():
            parameter.annotation.__metadata__[0].rich_help_panel = options.__doc__

    def extend(command: Command) -> Command:
        own = [each for each in inspect.signature(command).parameters.values() if each.kind != each.VAR_KEYWORD]
        more = [each for options in option_sets for each in inspect.signature(options).parameters.values()]
        command.__signature__ = inspect.Signature(own + more)  # type: ignore[attr-defined]
        command.__annotations__ = {each.name: each.annotation for each in own + more}
        return command

    return extend


def ingest_options(
    language: Annotated[
        str | None, typer.Option(metavar=f"<{'|'.join(CODES)}>", help="Default: told from each document.")
    ] = None,
    analyser: Annotated[
        str | None, typer.Option(metavar="NAME", help="rules, ginza or spacy:MODEL. Default: the index's, or rules.")
    ] = None,
    text_columns: Annotated[
        list[str] | None, typer.Option("--text-column", metavar="NAME", help="A table's column of text. May repeat.")
    ] = None,
    id_column: Annotated[str | None, typer.Option(metavar="NAME", help="A table's column of document ids.")] = None,
    root: Annotated[
        str | None, typer.Option(metavar="CATEGORY", help="Of a Wikipedia dump, read only the articles under it.")
    ] = None,
    depth: Annotated[int | None, typer.Option(min=0, metavar="N", help="How many levels to go below --root.")] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help="Of a Wikipedia dump, read at most N articles.")
    ] = None,
    prune: Annotated[
        bool, typer.Option("--prune", help="Forget files that have vanished from under the paths.")
    ] = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Analyse the text on this Dask scheduler's workers.")
    ] = None,
) -> None:
    """Reading the text"""


def method_option(
    method: Annotated[MethodName, typer.Option(help="cpl and cpl-parent are the published methods.")] = Settings.method,
) -> None: ...


def continue_option(
    continues: Annotated[
        bool, typer.Option("--continue", help="Build on the last run instead of replacing it.")
    ] = False,
) -> None: ...


def expand_options(
    iterations: Annotated[int, typer.Option(metavar="N", help="Rounds of learning.")] = Settings.iterations,
    categories: Annotated[
        list[str] | None,
        typer.Option("--category", metavar="NAME", help="Grow only this and what is under it. May repeat."),
    ] = None,
    seeds_per_category: Annotated[
        int | None, typer.Option(metavar="N", help="Learn from at most N of a category's seeds.")
    ] = None,
    precision: Annotated[
        float, typer.Option(metavar="SHARE", help="How much of the accepted list should be right. Lower accepts more.")
    ] = Settings.precision,
    encoder: Annotated[bool, typer.Option(help="Use the pretrained encoder.")] = Settings.encoder,
    proposals: Annotated[
        int, typer.Option(min=0, metavar="N", help="Proposals to keep per category.")
    ] = Settings.proposals,
    random_state: Annotated[int, typer.Option(min=0, metavar="N", help="Seeds the sampling.")] = Settings.random_state,
) -> None: ...


def published_options(
    margin: Annotated[
        float, typer.Option(metavar="RATIO", help="How many times as frequent with one category as with others.")
    ] = Settings.margin,
    min_support: Annotated[
        int, typer.Option(metavar="N", help="Instances that a pattern needs, and patterns that an instance needs.")
    ] = Settings.min_support,
    top_instances: Annotated[
        int, typer.Option(metavar="N", help="Instances promoted per iteration.")
    ] = Settings.top_instances,
    top_patterns: Annotated[
        int, typer.Option(metavar="N", help="Patterns promoted per iteration.")
    ] = Settings.top_patterns,
    min_frequency: Annotated[int, typer.Option(metavar="N", help="Drop what is rarer.")] = Settings.min_frequency,
    min_siblings: Annotated[
        int, typer.Option(metavar="N", help="Children that a parent's pattern must meet.")
    ] = Settings.min_siblings,
    parent_cover: Annotated[
        float, typer.Option(metavar="SHARE", help="Share of the seeds that a parent's patterns must exceed.")
    ] = Settings.parent_cover,
) -> None:
    """The published methods"""


def given(options: dict[str, Any]) -> dict[str, Any]:
    """The options less those that were left out, for which the API has its own defaults."""
    return {name: value for name, value in options.items() if value is not None}
