from typing import Annotated

import typer

from kgexpand.cli.app import WorkspaceOption, command, group, open_workspace
from kgexpand.cli.printing import print_decision
from kgexpand.errors import InputError

Category = Annotated[str, typer.Argument(help="A category's name, key, or PARENT/NAME.")]

categories = group("category", "Add, rename, move and remove categories.", "category rename country nation")


@command("category add river Nile Danube --parent place", parent=categories)
def add(
    name: Annotated[str, typer.Argument(help="The new category.")],
    members: Annotated[list[str] | None, typer.Argument(metavar="[MEMBER]...", help="Its first members.")] = None,
    parent: Annotated[list[str] | None, typer.Option(metavar="CATEGORY", help="What it is under. May repeat.")] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Add a category, or bring back one that was removed."""
    with open_workspace(workspace, quick=True) as opened:
        print_decision(opened.add_category(name, parent or (), members or ()))


@command("category rename country nation", parent=categories)
def rename(
    category: Category, name: Annotated[str, typer.Argument(help="Its new name.")], workspace: WorkspaceOption = None
) -> None:
    """Rename a category. Seed files may go on using the old name."""
    with open_workspace(workspace, quick=True) as opened:
        print_decision(opened.rename_category(category, name))


@command("category move river water", "category move river --top", parent=categories)
def move(
    category: Category,
    parents: Annotated[list[str] | None, typer.Argument(metavar="[PARENT]...", help="Its new parents.")] = None,
    top: Annotated[bool, typer.Option("--top", help="Give it no parent.")] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Put a category under other parents."""
    if top == bool(parents):
        raise InputError("Give either the new parents or --top.")
    with open_workspace(workspace, quick=True) as opened:
        print_decision(opened.move_category(category, *parents or ()))


@command("category remove stream --into river", parent=categories)
def remove(
    category: Category,
    into: Annotated[str | None, typer.Option(metavar="CATEGORY", help="Gets its seeds and its subcategories.")] = None,
    workspace: WorkspaceOption = None,
) -> None:
    """Take a category and its entries out. Its subcategories move up."""
    with open_workspace(workspace, quick=True) as opened:
        print_decision(opened.remove_category(category, into))


@command("category overlap president general", parent=categories)
def overlap(one: Category, other: Category, workspace: WorkspaceOption = None) -> None:
    """Let runs put an instance into both of two categories."""
    with open_workspace(workspace, quick=True) as opened:
        print_decision(opened.overlap(one, other))
