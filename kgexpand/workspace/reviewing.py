"""Reviewing what runs have learned."""

from typing import TYPE_CHECKING

from kgexpand.errors import InputError
from kgexpand.workspace.terminology import Terminology

if TYPE_CHECKING:
    from kgexpand.review.questions import Learner
    from kgexpand.workspace.review_session import Review


class Reviewing(Terminology):
    def review(self, category: str | None = None, terms: bool = False) -> "Review":
        """Start a review: the questions about learned instances, or terms, whose answers will teach the most.

        A workspace that has only terms is asked about those. Use the result in a `with` block: read its `question`,
        and call `yes`, `no`, `move`, `skip` or `back`.
        """
        from kgexpand.workspace.review_session import Review

        kinds = {run.kind for run in self.existing_graph.runs(["expand", "terms"]) if run.state == "published"}
        if terms or kinds == {"terms"}:
            return Review(self, self.term_learner(category), of_terms=True)
        return Review(self, self._instance_learner(category))

    def _instance_learner(self, category: str | None) -> "Learner":
        from kgexpand.expand.default.vectors import Vectors, open_space
        from kgexpand.expand.run import open_census
        from kgexpand.graph.entries import read_evidence, read_taxonomy
        from kgexpand.graph.names import the_category
        from kgexpand.review.instances import InstanceLearner
        from kgexpand.taxonomy.hierarchy import Hierarchy

        graph, keys = self.graph, None
        graph.database.plan_ahead("read/evidence", "stage/categories", "stage/instance_links", "derive/links")
        knowledge = graph.knowledge()
        if category is not None:
            key = the_category(graph.read, category).key
            keys = [key, *Hierarchy(knowledge).descendants(key)]
        taxonomy = graph.consistently(lambda: read_taxonomy(graph.read, keys, ["accepted", "proposed"]))
        entries = [entry for entry in taxonomy.entries if entry.source == "expand"]
        if not entries:
            raise InputError(
                f"No expansion has left anything to review{f' in {category}' if category else ''}. "
                "Run `kgexpand expand` first, or use --terms."
            )
        used = graph.runs(["expand"])[-1].parameters
        with self.index.held(self.progress):
            _, cache, census = open_census(self.index, self.progress)
            encoder = used.get("method") == "default" and used["encoder"]
            vectors = Vectors(census, open_space(lambda: census, cache, self.progress), cache, self.progress, encoder)
            with self.progress.task("Choosing the questions"):
                return InstanceLearner(entries, knowledge, vectors, lambda pairs: read_evidence(graph.read, pairs))
