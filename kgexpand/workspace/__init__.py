"""The Python API. Each command is one call to a `Workspace`."""

from kgexpand.workspace.database import Database
from kgexpand.workspace.discovering import Discovering
from kgexpand.workspace.evaluating import Evaluating
from kgexpand.workspace.growing import Growing
from kgexpand.workspace.reviewing import Reviewing


class Workspace(
    Database,
    Discovering,
    Growing,
    Evaluating,
    Reviewing,
):
    """One folder with a corpus index and the graph that belongs to it."""
