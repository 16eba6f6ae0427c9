"""The Python API. Each command is one call to a `Workspace`."""

from kgexpand.workspace.base import WorkspaceBase


class Workspace(
    WorkspaceBase,
):
    """One folder with a corpus index and the graph that belongs to it."""
