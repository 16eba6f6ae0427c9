from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kgexpand.cli.app import WorkspaceOption, command, group, open_workspace
from kgexpand.cli.printing import echo

if TYPE_CHECKING:
    from kgexpand.server import PrivateServer

db = group("db", "Choose and run the Neo4j server; back up and restore the graph.", "db browser", "db backup my.backup")


@command("db connect", "db connect neo4j+s://graph.example.org --username ada", "db connect --private", parent=db)
def connect(
    uri: Annotated[str | None, typer.Argument(help="The server's Bolt address. Default: NEO4J_URI.")] = None,
    username: Annotated[str | None, typer.Option(metavar="NAME", help="Default: NEO4J_USERNAME, or neo4j.")] = None,
    database: Annotated[
        str | None, typer.Option(metavar="NAME", help="Default: NEO4J_DATABASE, or the user's home database.")
    ] = None,
    private: Annotated[
        bool, typer.Option("--private", help="Use the workspace's own server, whatever NEO4J_URI says.")
    ] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Keep this workspace's taxonomy on a server of your own, or on its private one.

    The choice is remembered. The password is not: every command takes it from NEO4J_PASSWORD.
    """
    with open_workspace(workspace, quick=True) as opened:
        place = opened.db_connect(uri, username=username, database=database, private=private)
        echo(f"{opened.folder} uses {'its private server' if private else f'Neo4j at {place}'}.")


@command("db start", parent=db)
def start(workspace: WorkspaceOption = None) -> None:
    """Start the private server, and keep it running until `db stop`.

    Other commands start it by themselves. Use this to connect programs of your own.
    """
    with open_workspace(workspace) as opened:
        opened.db_start()
        _print_login(opened.server)


@command("db stop", parent=db)
def stop(workspace: WorkspaceOption = None) -> None:
    """Stop the private server. Its data stays."""
    with open_workspace(workspace) as opened:
        stopped = opened.db_stop()
        opened.progress.say("Stopped Neo4j." if stopped else f"No private server is running in {opened.folder}.")


@command("db browser", "db browser --no-open", parent=db)
def browser(
    launch: Annotated[bool, typer.Option("--open/--no-open", help="Open the web browser, or only print.")] = True,
    workspace: WorkspaceOption = None,
) -> None:
    """Open the taxonomy in Neo4j Browser."""
    import webbrowser

    with open_workspace(workspace) as opened:
        address = opened.db_browser()
        echo(f"Open:     {address}")
        if not opened.connection:
            _print_login(opened.server)
    if launch:
        webbrowser.open(address)


@command("db backup taxonomy.backup", parent=db)
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    replace: Annotated[bool, typer.Option("--replace", "--force", help="Overwrite the file if it exists.")] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Write the whole graph, with its history and evidence, to one file."""
    with open_workspace(workspace) as opened:
        nodes, relationships = opened.db_backup(file, replace=replace)
        opened.progress.say(f"Wrote {nodes:,} nodes and {relationships:,} relationships to {file}.")


@command("db restore taxonomy.backup --workspace copy", "db restore taxonomy.backup --replace", parent=db)
def restore(
    file: Annotated[Path, typer.Argument(help="A file that `db backup` wrote.")],
    replace: Annotated[
        bool, typer.Option("--replace", help="Replace the taxonomy that is there, after backing it up.")
    ] = False,
    workspace: WorkspaceOption = None,
) -> None:
    """Bring a backup back, on this server or another."""
    with open_workspace(workspace) as opened:
        nodes, relationships = opened.db_restore(file, replace=replace)
        opened.progress.say(f"Restored {nodes:,} nodes and {relationships:,} relationships from {file}.")


def _print_login(server: PrivateServer) -> None:
    from kgexpand.server.home import USERNAME

    state = server.state()
    echo(f"Browser:  {state.browser_url}")
    echo(f"Bolt:     {state.bolt_uri}")
    echo(f"User:     {USERNAME}")
    echo(f"Password: in {server.home.password_file}")
    server.progress.say("Neo4j runs until `kgexpand db stop`.")
