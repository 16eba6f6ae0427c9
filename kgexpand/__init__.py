"""Grow a taxonomy in Neo4j from Japanese or English text and a few examples per category."""

from kgexpand.errors import InputError, KgexpandError
from kgexpand.expand.evaluation import Evaluation, IterationMeasures, Measures
from kgexpand.expand.settings import Settings
from kgexpand.model import Concept, Connection, Document, Label, Link, Rival
from kgexpand.progress import Progress
from kgexpand.taxonomy.changes import Difference
from kgexpand.taxonomy.entries import Entry, Evidence, PatternCount, Quotation, Signal, Taxonomy
from kgexpand.taxonomy.views import Branch, CategoryView, Claim, Explained, Explanation, Place, Proposal, Totals
from kgexpand.terms.settings import Searching, TermSettings
from kgexpand.workspace import Workspace

__all__ = [
    "Branch",
    "CategoryView",
    "Claim",
    "Concept",
    "Connection",
    "Difference",
    "Document",
    "Entry",
    "Evaluation",
    "Evidence",
    "Explained",
    "Explanation",
    "InputError",
    "IterationMeasures",
    "KgexpandError",
    "Label",
    "Link",
    "Measures",
    "PatternCount",
    "Place",
    "Progress",
    "Proposal",
    "Quotation",
    "Rival",
    "Searching",
    "Settings",
    "Signal",
    "Taxonomy",
    "TermSettings",
    "Totals",
    "Workspace",
]
