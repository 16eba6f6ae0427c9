"""The only code that talks to Neo4j."""

from kgexpand.graph.runs import RunRecord
from kgexpand.graph.staging import Run
from kgexpand.graph.store import Graph
from kgexpand.taxonomy.knowledge import Knowledge, Member

__all__ = ["Graph", "Knowledge", "Member", "Run", "RunRecord"]
