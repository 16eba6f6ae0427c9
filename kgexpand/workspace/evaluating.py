"""Measuring the taxonomy, and the methods that grow it."""

from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from kgexpand.errors import InputError
from kgexpand.expand.evaluation import Evaluation, Found, Tally
from kgexpand.expand.settings import MethodName, Settings
from kgexpand.model import Concept
from kgexpand.taxonomy.knowledge import Knowledge
from kgexpand.workspace.ingesting import Ingesting
from kgexpand.workspace.reading import Reading

if TYPE_CHECKING:
    from kgexpand.terms.scoring import TermScores


class Evaluating(Ingesting, Reading):
    def evaluate(
        self, gold: str | Path | None = None, methods: Sequence[MethodName] = (), **settings: Any
    ) -> list[Evaluation]:
        """Measure the taxonomy against `gold`, a table like a seed file. The taxonomy does not change.

        With `methods`, each is run afresh with the `settings` of `expand`, and measured in turn. With no gold, a third
        of the stated members is hidden at a time, and the measure is how many of them are found again.
        """
        from kgexpand.expand.run import open_site
        from kgexpand.expand.trials import compare

        chosen = [Settings(method=method, **settings) for method in methods or ["default"]]
        graph = self.existing_graph
        knowledge = graph.knowledge()
        wanted = self._gold(Path(gold), knowledge) if gold else None
        if wanted and not methods and chosen[0] == Settings():
            tally = Tally(complete=True)
            learned = [each for each in self.entries(statuses=("accepted", "proposed")) if each.learned]
            found = [
                Found(
                    each.category_key,
                    (each.instance, *each.aliases),
                    each.is_member,
                    each.iteration,
                    each.score,
                    each.frequency,
                )
                for each in learned
            ]
            tally.add(found, wanted, knowledge)
            return [tally.evaluation("current", knowledge.categories)]
        with open_site(self.index, lambda: graph, "evaluate", self.progress) as site:
            return compare(site, wanted, chosen)

    def evaluate_terms(self, gold: str | Path, category: str | None = None) -> "TermScores":
        """Measure the terms against `gold`: a table with a `term` column, or one term a line."""
        from kgexpand.sources import loaders
        from kgexpand.terms.scoring import score_entries

        terms = loaders.read_glossary(Path(gold))
        if terms is None:
            raise InputError(f"{gold}: no `term` column. Give that name to the terms' column.")
        keys = sorted(self.existing_graph.knowledge(members=False).term_categories)
        if not category and len(keys) != 1:
            problem = "several categories of terms. Choose one with --category" if keys else "no terms yet"
            raise InputError(f"{gold} has no `category` column, so it is a list of terms; but there are {problem}.")
        return score_entries(self.entries(category or keys[0]), terms)

    def _gold(self, path: Path, knowledge: Knowledge) -> dict[str, list[Concept]]:
        from kgexpand.sources import loaders

        members: dict[Concept, list[Concept]] = defaultdict(list)
        for link in loaders.read_seeds(path):
            if link.hypernym and link.relation == "instance" and link.status in ("seed", "accepted"):
                members[link.hypernym].append(link.hyponym)
        wanted, unknown = {}, []
        for category, concepts in members.items():
            known = (
                [knowledge.categories[category.key]]
                if category.key in knowledge.categories
                else knowledge.named(category.name)
            )
            wanted.update({each.key: concepts for each in known[:1]})
            unknown += [category.name] * (not known)
        if not wanted:
            raise InputError(f"{path}: none of its categories is in the taxonomy. Spell them as `kgexpand show` does.")
        if unknown:
            self.progress.warn(f"{path}: the taxonomy has no {', '.join(unknown[:10])}{', …' * (len(unknown) > 10)}.")
        return wanted
