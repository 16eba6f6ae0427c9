"""The Python API. Each command is one call to a `Workspace`."""


class Workspace:
    """One folder with a corpus index and the graph that belongs to it."""
