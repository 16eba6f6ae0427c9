"""The Python API. Each command is one call to a `Workspace`."""

from kgexpand.workspace.arranging import Arranging
from kgexpand.workspace.database import Database
from kgexpand.workspace.evaluating import Evaluating
from kgexpand.workspace.growing import Growing
from kgexpand.workspace.terminology import Terminology


class Workspace(
    Arranging,
    Database,
    Growing,
    Evaluating,
    Terminology,
):
    """One folder with a corpus index and the graph that belongs to it."""
