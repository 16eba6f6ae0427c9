"""The Python API. Each command is one call to a `Workspace`."""

from kgexpand.workspace.arranging import Arranging
from kgexpand.workspace.database import Database
from kgexpand.workspace.growing import Growing


class Workspace(
    Arranging,
    Database,
    Growing,
):
    """One folder with a corpus index and the graph that belongs to it."""
