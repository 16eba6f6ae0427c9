from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgexpand.cli.app import ForceOption, OutOption, WorkspaceOption, command, open_workspace
from kgexpand.cli.commands.show import print_tree
from kgexpand.cli.option_sets import continue_option, expand_options, given, method_option, published_options, takes
from kgexpand.cli.printing import echo
from kgexpand.workspace import Workspace

if TYPE_CHECKING:
    from kgexpand.expand.run import Expansion

_MOST_SHOWN = 60


@command("expand --precision 0.8", "expand --method cpl-parent --out result.tsv")
@takes(method_option, continue_option, expand_options, published_options)
def expand(
    out: OutOption = None, force: ForceOption = False, workspace: WorkspaceOption = None, **options: Any
) -> None:
    """Grow the categories from their seeds."""
    with open_workspace(workspace) as opened:
        print_outcome(opened, opened.expand(out=out, force=force, **given(options)), out)


def print_outcome(workspace: Workspace, expansion: Expansion, out: Path | None) -> None:
    branches = workspace.show()
    if len(branches) > _MOST_SHOWN:
        grown = {each.key: each._replace(depth=0, hidden_children=0) for each in branches if each.learned}
        branches = sorted(grown.values(), key=lambda each: -each.learned)[:_MOST_SHOWN]
        echo(f"{len(grown):,} categories have grown; `kgexpand show` lists them all.")
    if branches:
        print_tree(branches)
    written = f" They are in {out}." if out else ""
    outcome = f"accepted {expansion.accepted:,} entries and proposes {expansion.proposed:,} more"
    echo(f"\nRun {expansion.run} {outcome}.{written}")
    echo("Next: `kgexpand show CATEGORY`, `kgexpand explain NAME` or `kgexpand db browser`.", dim=True)
