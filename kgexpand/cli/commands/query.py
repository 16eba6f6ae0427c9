from typing import Annotated

import typer

from kgexpand.cli.app import JsonOption, WorkspaceOption, command, open_workspace
from kgexpand.cli.printing import print_json, print_table
from kgexpand.errors import InputError


@command('query "MATCH (c:Category) RETURN c.name"', "query members --param category=country")
def query(
    cypher: Annotated[
        str | None, typer.Argument(help="Cypher, or the name of a saved query. Without it, list the saved ones.")
    ] = None,
    param: Annotated[
        list[str] | None, typer.Option("--param", "-p", metavar="NAME=TEXT", help="The text for $NAME. May repeat.")
    ] = None,
    json: JsonOption = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Run a read-only Cypher query, or a saved one by name."""
    if bad := [each for each in param or () if "=" not in each]:
        raise InputError(f"--param {bad[0]} has no value. Write it as NAME=TEXT.")
    with open_workspace(workspace, quick=True) as opened:
        if cypher is None:
            rows = [{"name": name, "answers": about} for name, about in opened.saved_queries().items()]
        else:
            rows = opened.query(cypher, dict(each.split("=", 1) for each in param or ()))
        if json:
            print_json(rows)
        elif rows:
            print_table(list(rows[0]), [list(row.values()) for row in rows])
        else:
            opened.progress.say("No rows.")
