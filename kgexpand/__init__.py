"""Grow a taxonomy in Neo4j from Japanese or English text and a few examples per category."""

from kgexpand.errors import InputError, KgexpandError
from kgexpand.expand.settings import Settings
from kgexpand.model import Document, Label, Link
from kgexpand.progress import Progress
from kgexpand.workspace import Workspace

__all__ = ["Document", "InputError", "KgexpandError", "Label", "Link", "Progress", "Settings", "Workspace"]
