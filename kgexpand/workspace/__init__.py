"""The Python API. Each command is one call to a `Workspace`."""

from kgexpand.workspace.database import Database
from kgexpand.workspace.exporting import Exporting
from kgexpand.workspace.ingesting import Ingesting
from kgexpand.workspace.loading import Loading


class Workspace(
    Database,
    Exporting,
    Ingesting,
    Loading,
):
    """One folder with a corpus index and the graph that belongs to it."""
