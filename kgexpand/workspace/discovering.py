"""Finding categories that the taxonomy lacks."""

import json

from kgexpand.errors import InputError
from kgexpand.model import key_of
from kgexpand.taxonomy.knowledge import Knowledge
from kgexpand.taxonomy.views import Proposal
from kgexpand.workspace.arranging import Arranging
from kgexpand.workspace.curating import Decision
from kgexpand.workspace.ingesting import Ingesting

ADOPTED_MEMBERS = 10
_LAST_PROPOSALS = "proposals.json"


class Discovering(Ingesting, Arranging):
    def discover(self, limit: int = 50, *, encoder: bool = True, random_state: int = 0) -> list[Proposal]:
        """Propose categories that the text has and the taxonomy lacks, best first. The taxonomy may be empty."""
        from kgexpand.discover.proposals import propose
        from kgexpand.expand.default.vectors import Vectors, open_space
        from kgexpand.expand.run import open_census
        from kgexpand.expand.task import make_task

        if not self.index.manifest().shards:
            raise InputError(f"There is no text in {self.folder} yet. Give `kgexpand ingest` some.")
        has_graph = (self.folder / "home").exists()  # someone who has only text need not wait for a server
        if has_graph:
            self.warm_up()
        with self.index.held(self.progress):
            corpus, cache, census = open_census(self.index, self.progress)
            space = open_space(lambda: census, cache, self.progress)
            knowledge = self.graph.knowledge() if has_graph else Knowledge()
            with self.progress.task("Grouping the names"):
                task = make_task(corpus, census, knowledge, list(knowledge.categories))
                vectors = Vectors(task.census, space, cache, self.progress, encoder)
                proposals = propose(task, vectors, limit, random_state)
        self._write(_LAST_PROPOSALS, json.dumps(proposals, ensure_ascii=False))
        return proposals

    def adopt(
        self,
        proposal: Proposal | int | str,
        *,
        name: str | None = None,
        parent: str | None = None,
        members: int = ADOPTED_MEMBERS,
    ) -> Decision:
        """Add a proposed category with its first `members`, as one decision.

        A proposal of the last `discover` may be given by its number, from 1, or by its name. `name` and `parent`
        replace those that it proposes; a `parent` of "" puts it at the top.
        """
        if not isinstance(proposal, Proposal):
            proposal = self.proposal(proposal)
        parent = proposal.parent if parent is None else parent
        return self.add_category(name or proposal.name, [parent] if parent else [], proposal.members[:members])

    def proposal(self, wanted: int | str) -> Proposal:
        """One of the last `discover`'s proposals, by its number or its name."""
        file = self.folder / _LAST_PROPOSALS
        if not file.exists():
            raise InputError("Nothing has been proposed yet. Run `kgexpand discover` first.")
        for number, fields in enumerate(json.loads(file.read_bytes()), 1):
            if key_of(str(wanted)) in (str(number), key_of(fields[0])):
                return Proposal(*fields)._replace(members=tuple(fields[2]))
        raise InputError(f"There is no proposal {wanted!r}. Give a number or a name that `kgexpand discover` listed.")
