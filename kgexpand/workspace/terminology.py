"""Finding a domain's terms."""

import os
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from kgexpand.errors import InputError
from kgexpand.export import format_for
from kgexpand.model import Document, Label
from kgexpand.terms.settings import Searching, TermSettings
from kgexpand.workspace.exporting import Exporting
from kgexpand.workspace.ingesting import Ingesting, Paths, as_paths

if TYPE_CHECKING:
    from kgexpand.corpus.ingest import IngestSummary
    from kgexpand.review.questions import Learner
    from kgexpand.terms.run import FoundTerms
    from kgexpand.terms.sources import EvidenceSource

Labels = str | os.PathLike[str] | Mapping[str, bool] | Iterable[str | tuple[str, bool]]


class TermSearch(NamedTuple):
    ingested: "list[IngestSummary]"  # of the text and of the background, if they were given
    found: "FoundTerms"


class Terminology(Ingesting, Exporting):
    def terms(
        self,
        paths: Paths = (),
        labels: Labels | None = None,
        *,
        texts: Iterable[str | Document] = (),
        background: Paths = (),
        thesaurus: str | Path | None = None,
        out: str | Path | None = None,
        **options: Any,
    ) -> TermSearch:
        """Index the text, if any is given, and find the terms of the whole index, superseding the last search.

        `labels` is a file, a mapping from names to whether they are terms, or a list of terms. Left out, the last
        search's labels still hold. `options` are those of `ingest` and the fields of `kgexpand.TermSettings`
        and `kgexpand.Searching`.
        """
        from kgexpand.sources import loaders

        def taken(kind: Any) -> Any:
            return kind(**{name: options.pop(name) for name in kind.__dataclass_fields__ if name in options})

        # Whatever can be refused is refused before the long work.
        settings, searching = taken(TermSettings), taken(Searching)
        paths, background = as_paths(paths), as_paths(background)
        if thesaurus and settings.method == "default":
            raise InputError("Only the published methods use --thesaurus. Give --method co-training, or leave it out.")
        if out:
            self.check_export(out)
            if isinstance(labels, str | os.PathLike) and Path(labels).resolve() == Path(out).resolve():
                raise InputError(f"{out} holds the labels, and would be overwritten. Write another file.")
        self._check_ingest(**options)
        loaders.find_files([*paths, *background])
        stated = None if labels is None else _labels(labels)
        classes = loaders.read_thesaurus(Path(thesaurus)) if thesaurus else None
        sources = self._web_sources(searching)
        if not paths and not texts and not self.index.manifest().shards:
            raise InputError(f"There is no text in {self.folder} yet. Give `kgexpand terms` the domain's documents.")

        self.warm_up()
        ingested = [self.ingest(paths, texts=texts, **options)] if paths or texts else []
        if background:
            ingested.append(self.ingest(background, background=True, **options))
        for summary in ingested:
            self.progress.say(summary.describe())

        from kgexpand.terms.run import Inputs, find_terms

        def keep(documents: list[Document]) -> None:
            self.ingest(texts=documents, background=True)

        inputs = Inputs(stated, options.get("language"), classes, sources, keep)
        found = find_terms(self.index, lambda: self.graph, inputs, settings, self.progress)
        if out:
            is_table = format_for(Path(out)) is format_for(Path(out), "table")
            self.export(out, format="terms" if is_table else None, categories=[found.category.key])
        return TermSearch(ingested, found)

    def term_learner(self, category: str | None = None) -> "Learner":
        """What chooses the questions of a review of terms: those of a category, or of the last search."""
        from kgexpand.terms.learner import open_learner

        return open_learner(self.index, self.existing_graph, category, self.progress)

    def _web_sources(self, searching: Searching) -> "list[EvidenceSource]":
        if not searching.wiki and not searching.searxng:
            return []
        from kgexpand.sources import loaders
        from kgexpand.terms.sources import WebSearch

        services = partial(loaders.search_services, self.folder / "cache" / "search", **vars(searching))
        services()  # refuses a missing contact now; the budget's clock starts with the search
        return [WebSearch(services)]


def _labels(labels: Labels) -> list[Label]:
    from kgexpand.graph.staging import check_name
    from kgexpand.sources import loaders

    if isinstance(labels, str | os.PathLike):
        found = loaders.read_labels(Path(labels))
    else:
        pairs = labels.items() if isinstance(labels, Mapping) else labels
        found = [Label(each, True) if isinstance(each, str) else Label(*each) for each in pairs]
    for term, is_term in found:
        if not isinstance(term, str) or is_term not in (True, False):
            raise InputError(f"A label is a string with True or False, not {term!r} with {is_term!r}.")
        check_name(term)
    return found
