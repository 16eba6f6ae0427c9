"""What every command shares: the application, its common options, and the workspace to call."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Annotated

import typer

from kgexpand.cli import help as layout
from kgexpand.cli.progress import TerminalProgress
from kgexpand.workspace import Workspace

WorkspaceOption = Annotated[
    Path | None,
    typer.Option(
        "--workspace",
        "-w",
        metavar="FOLDER",
        help="The workspace's folder. Default: KGEXPAND_WORKSPACE, or else .kgexpand.",
    ),
]
JsonOption = Annotated[bool, typer.Option("--json", help="Print JSON.")]
ForceOption = Annotated[
    bool, typer.Option("--force", help="Replace the file even if it is not an earlier, unchanged output.")
]
OutOption = Annotated[
    Path | None, typer.Option("--out", "-o", metavar="FILE", help="Also write the result, in the extension's format.")
]


def _group(help: str, epilog: str | None = None) -> typer.Typer:
    # Plain help starts faster than Rich's, and leaves square brackets alone.
    return typer.Typer(
        cls=layout.Group,
        help=help,
        epilog=epilog,
        no_args_is_help=True,
        add_completion=False,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 110},
    )


def _examples(lines: tuple[str, ...]) -> str:
    # \b keeps the paragraph from being wrapped.
    return "\b\nExample:\n" + "\n".join(f"  kgexpand {line}" for line in lines)


app = _group(
    "Grow a taxonomy in Neo4j from Japanese or English text and a few examples per category.",
    _examples(("grow documents/ --seeds seeds.yaml --out result.tsv", "show", "explain Ohio")),
)
_before_command: dict[str, Path | None] = {"workspace": None}


def command[Command: Callable[..., None]](
    *examples: str, parent: typer.Typer = app, name: str | None = None
) -> Callable[[Command], Command]:
    """Register a function as a command. Each example is a command line, less the word `kgexpand`."""
    return parent.command(name, cls=layout.Command, epilog=_examples(examples))


def group(name: str, help: str, *examples: str) -> typer.Typer:
    """A command with subcommands, such as `db`. Pass it to `command` as `parent`."""
    subcommands = _group(help, _examples(examples) if examples else None)
    app.add_typer(subcommands, name=name)
    return subcommands


@contextmanager
def open_workspace(folder: Path | None, quick: bool = False) -> Iterator[Workspace]:
    """The workspace that --workspace names, after the command or before it. A `quick` command uses no arrays."""
    try:
        if quick:
            _import_driver_alone()
        with Workspace(folder or _before_command["workspace"], TerminalProgress()) as workspace:
            yield workspace
    except KeyboardInterrupt:
        typer.echo("Interrupted. Finished runs are safe.", err=True)
        raise typer.Exit(130) from None


def _import_driver_alone() -> None:
    """Neo4j's driver imports these libraries if they are installed, which takes longer than all of `show`."""
    hidden = {"numpy", "pandas", "pyarrow"} - sys.modules.keys()
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        import_module("kgexpand.graph")
    finally:
        for name in hidden:
            del sys.modules[name]


def _print_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        typer.echo(f"kgexpand {version('kgexpand')}")
        raise typer.Exit


@app.callback()
def _common(
    workspace: WorkspaceOption = None,
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Show the version and exit.")
    ] = False,
) -> None:
    _before_command["workspace"] = workspace
