"""accept, reject and alias."""

from typing import Annotated

import typer

from kgexpand.cli.app import WorkspaceOption, command, group, open_workspace
from kgexpand.cli.printing import print_decision
from kgexpand.errors import InputError

Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why, for `explain` to show.")]
Instance = Annotated[str, typer.Argument(help="The instance.")]
Aliases = Annotated[list[str], typer.Argument(metavar="ALIAS...", help="Its other names.")]

alias = group("alias", "Merge and split the names of an instance.", 'alias merge "United States" USA')


@command('accept country Peru "Costa Rica"')
def accept(
    category: Annotated[str, typer.Argument(help="A category's name, key, or PARENT/NAME.")],
    names: Annotated[list[str], typer.Argument(metavar="NAME...", help="Instances, or subcategories a load dropped.")],
    reason: Reason = "",
    workspace: WorkspaceOption = None,
) -> None:
    """Say that names belong to a category. No later run overrides this."""
    with open_workspace(workspace, quick=True) as opened:
        print_decision(opened.accept(category, *names, reason=reason))


@command("reject country Europe", 'reject --pattern "visit to X"')
def reject(
    category: Annotated[str | None, typer.Argument(help="A category's name, key, or PARENT/NAME.")] = None,
    names: Annotated[list[str] | None, typer.Argument(metavar="NAME...", help="Instances, or subcategories.")] = None,
    pattern: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Instead, keep later runs from using this pattern.")
    ] = None,
    reason: Reason = "",
    workspace: WorkspaceOption = None,
) -> None:
    """Say that names do not belong to a category. No later run overrides this."""
    with open_workspace(workspace, quick=True) as opened:
        if pattern is not None and category is None:
            print_decision(opened.reject_pattern(pattern))
        elif pattern is None and category is not None:
            print_decision(opened.reject(category, *names or (), reason=reason))
        else:
            raise InputError("Give either a category and names, or --pattern alone: it holds for every category.")


@command('alias merge "United States" USA America', parent=alias)
def merge(name: Instance, aliases: Aliases, workspace: WorkspaceOption = None) -> None:
    """Make names aliases of an instance."""
    with open_workspace(workspace, quick=True) as opened:
        print_decision(opened.merge_aliases(name, *aliases))


@command('alias split "West Virginia" Virginia', parent=alias)
def split(name: Instance, aliases: Aliases, workspace: WorkspaceOption = None) -> None:
    """Say that names are not aliases of an instance."""
    with open_workspace(workspace, quick=True) as opened:
        print_decision(opened.split_aliases(name, *aliases))
