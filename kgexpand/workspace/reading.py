"""Reading the taxonomy."""

from collections.abc import Collection, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, overload

from kgexpand.errors import InputError
from kgexpand.model import Status
from kgexpand.taxonomy.entries import STATUSES, Entry, Taxonomy
from kgexpand.taxonomy.views import Branch, CategoryView, Explanation, Totals
from kgexpand.workspace.base import WorkspaceBase

if TYPE_CHECKING:
    import networkx
    import polars

    from kgexpand.graph import RunRecord


class WorkspaceStatus(NamedTuple):
    folder: Path
    server: str | None  # None: the workspace has no graph yet
    private: bool
    documents: int
    tokens: int
    totals: Totals
    last_run: "RunRecord | None"
    writer: str | None  # the command that is changing it now
    unadopted: list[str]  # edits made by hand that could not be adopted, each with its reason


class Reading(WorkspaceBase):
    @overload
    def show(self, category: None = None, depth: int | None = None) -> list[Branch]: ...
    @overload
    def show(self, category: str) -> CategoryView: ...
    def show(self, category: str | None = None, depth: int | None = None) -> list[Branch] | CategoryView:
        """The tree, to `depth` levels or as many as are readable; or one category with its entries."""
        from kgexpand.graph.views import read_category, read_tree

        graph = self.existing_graph
        if category is None:
            return graph.consistently(lambda: read_tree(graph.read, depth))
        return graph.consistently(lambda: read_category(graph.read, category))

    def explain(self, name: str) -> Explanation:
        """Why an instance or a category stands where it does: every claim about it, with patterns and sentences."""
        from kgexpand.graph.views import explain

        graph = self.existing_graph
        return graph.consistently(lambda: explain(graph.read, name))

    def status(self) -> WorkspaceStatus:
        """What the workspace holds, and where."""
        from kgexpand.corpus.manifest import Manifest

        documents, _, tokens = Manifest.read(self.folder / "index").sizes()
        private = not self.connection
        if not (self.folder / "id").exists():
            return WorkspaceStatus(self.folder, None, private, documents, tokens, Totals(), None, None, [])
        graph = self.graph
        totals, runs = graph.consistently(lambda: (Totals(**graph.read("read/totals")[0]), graph.runs()))
        last_run = runs[-1] if runs else None
        where = (self.folder, graph.database.address, private)
        return WorkspaceStatus(*where, documents, tokens, totals, last_run, graph.writer(), graph.unadopted())

    def runs(self) -> "list[RunRecord]":
        """Every load, expansion and decision, oldest first."""
        return self.existing_graph.consistently(self.existing_graph.runs)

    def query(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """The rows of a read-only Cypher query, or of the saved query of that name."""
        from kgexpand.graph.sandbox import run_read_only, saved_queries

        saved = saved_queries()
        if cypher not in saved and len(cypher.split()) < 2 and "(" not in cypher:
            raise InputError(f"{cypher!r} is neither Cypher nor a saved query. The saved ones: {', '.join(saved)}.")
        graph = self.existing_graph
        text = saved.get(cypher, cypher)
        return graph.consistently(lambda: run_read_only(graph.database, text, parameters or {}), adopt_edits=False)

    def saved_queries(self) -> dict[str, str]:
        """What each saved query answers, by name."""
        from kgexpand.graph.sandbox import saved_queries

        return {name: text.partition("\n")[0].removeprefix("// ") for name, text in saved_queries().items()}

    def taxonomy(
        self, categories: Sequence[str] | None = None, statuses: Collection[Status] = STATUSES, evidence: bool = False
    ) -> Taxonomy:
        """The categories and their entries, of all categories or the named ones, as of one moment."""
        from kgexpand.graph.entries import read_taxonomy, with_evidence
        from kgexpand.graph.names import the_category

        graph = self.existing_graph

        def read() -> Taxonomy:
            keys = None if categories is None else [the_category(graph.read, name).key for name in categories]
            taxonomy = read_taxonomy(graph.read, keys, statuses)
            if evidence:
                taxonomy.entries = with_evidence(graph.read, taxonomy.entries)
            return taxonomy

        return graph.consistently(read)

    def entries(
        self, category: str | None = None, statuses: Collection[Status] = STATUSES, evidence: bool = False
    ) -> list[Entry]:
        """The entries of one category or of all: seeds, accepted entries, proposals and rejections, best first."""
        return self.taxonomy(None if category is None else [category], statuses, evidence).entries

    def to_frame(self, category: str | None = None, statuses: Collection[Status] = STATUSES) -> "polars.DataFrame":
        """`entries` as a Polars data frame, a column for each field. Its `to_pandas` gives a pandas one."""
        import polars as pl

        kinds = {"score": pl.Float64, "frequency": pl.Int64, "iteration": pl.Int64, "run": pl.Int64}
        schema = {name: kinds.get(name, pl.String) for name in Entry._fields[:-1]} | {"aliases": pl.List(pl.String)}
        rows = [entry[:-1] for entry in self.entries(category, statuses)]
        return pl.DataFrame(rows, schema=schema, orient="row")

    def to_networkx(self, statuses: Collection[Status] = ("seed", "accepted")) -> "networkx.DiGraph":
        """A graph whose edges lead upwards. Its nodes are ("category", key) and ("instance", key), with a `name`."""
        import networkx as nx

        taxonomy = self.taxonomy(statuses=statuses)
        graph = nx.DiGraph()
        for key, name, aliases in taxonomy.categories.values():
            graph.add_node(("category", key), name=name, aliases=aliases)
            for parent in taxonomy.parents[key]:
                graph.add_edge(("category", key), ("category", parent), relation="subcategory")
        for entry in taxonomy.entries:
            node = ("instance", entry.instance_key)
            graph.add_node(node, name=entry.instance, aliases=entry.aliases, frequency=entry.frequency)
            facts = {"status": entry.status, "score": entry.score, "source": entry.source}
            graph.add_edge(node, ("category", entry.category_key), relation="instance", **facts)
        return graph
