"""The Python API: one flat class, with a method for each command. The work is done in `jobs`."""

from __future__ import annotations  # so that `inspect.signature` needs none of the types that are imported late

import os
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, overload

from kgexpand.expand.evaluation import Evaluation
from kgexpand.expand.settings import MethodName, Settings
from kgexpand.model import Connection, Document, Language, Link, Status
from kgexpand.progress import Progress
from kgexpand.taxonomy.changes import Difference
from kgexpand.taxonomy.entries import STATUSES, Entry, Taxonomy
from kgexpand.taxonomy.views import Branch, CategoryView, Explanation, Proposal
from kgexpand.terms.settings import Kernel, Method, Plsi, Searching, TermSettings
from kgexpand.workspace import jobs
from kgexpand.workspace.folder import DEFAULT_NAME, Folder
from kgexpand.workspace.records import (
    ADOPTED_MEMBERS,
    WIKI_REQUESTS,
    Decision,
    Export,
    Forgotten,
    Grown,
    Labels,
    Loaded,
    LoadedSheet,
    Paths,
    TermSearch,
    WorkspaceStatus,
)

if TYPE_CHECKING:
    import networkx
    import polars

    from kgexpand.corpus.index import Index
    from kgexpand.corpus.ingest import IngestSummary
    from kgexpand.expand.run import Expansion
    from kgexpand.expand.whole_graph import WholeGraph
    from kgexpand.graph import Graph, RunRecord
    from kgexpand.graph.backup import BackupSize
    from kgexpand.review.questions import Learner
    from kgexpand.server import PrivateServer, ServerState
    from kgexpand.terms.scoring import TermScores
    from kgexpand.workspace.jobs.review_session import Review
    from kgexpand.workspace.stores import Stores


class Workspace:
    """One folder with a corpus index and the graph that belongs to it. Nothing is created until it is needed.

    `folder` defaults to KGEXPAND_WORKSPACE, then `.kgexpand`. `connection` names a server of your own. Without it,
    the workspace uses the server that was chosen for it, or else a private one.
    """

    def __init__(
        self, folder: str | Path | None = None, progress: Progress | None = None, connection: Connection | None = None
    ) -> None:
        self.folder = Path(folder or os.environ.get("KGEXPAND_WORKSPACE") or DEFAULT_NAME).expanduser().resolve()
        self.progress = progress or Progress()
        self._contents = Folder(self.folder)
        self._given_connection = connection

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        self.close()

    def close(self) -> None:
        """Disconnect. A private server runs on until it has been idle for a while."""
        self.stores.close()

    # The parts, for kgexpand's own use

    @cached_property
    def stores(self) -> Stores:
        return jobs.opening.open_stores(self._contents, self.progress, self._given_connection)

    @property
    def index(self) -> Index:
        return self.stores.index

    @property
    def graph(self) -> Graph:
        return self.stores.graph

    @property
    def server(self) -> PrivateServer:
        return self.stores.server

    @property
    def connection(self) -> Connection | None:
        return self.stores.connection

    # Growing

    def grow(
        self,
        paths: Paths = (),
        seeds: Paths = (),
        *,
        texts: Iterable[str | Document] = (),
        out: str | Path | None = None,
        force: bool = False,
        add: bool = False,
        replace: bool = False,
        background: bool = False,
        language: Language | None = None,
        analyser: str | None = None,
        text_columns: Sequence[str] = (),
        id_column: str | None = None,
        root: str | None = None,
        depth: int | None = None,
        limit: int | None = None,
        prune: bool = False,
        scheduler: str | None = None,
        method: MethodName = Settings.method,
        iterations: int = Settings.iterations,
        categories: Sequence[str] = Settings.categories,
        seeds_per_category: int | None = Settings.seeds_per_category,
        continues: bool = Settings.continues,
        proposals: int = Settings.proposals,
        precision: float = Settings.precision,
        encoder: bool = Settings.encoder,
        random_state: int = Settings.random_state,
        margin: float = Settings.margin,
        min_support: int = Settings.min_support,
        top_instances: int = Settings.top_instances,
        top_patterns: int = Settings.top_patterns,
        min_frequency: int = Settings.min_frequency,
        min_siblings: int = Settings.min_siblings,
        parent_cover: float = Settings.parent_cover,
    ) -> Grown:
        """`ingest`, `load` and `expand` in one call, which takes the options of `ingest` and of `expand`.

        If an earlier `grow` gave text or seeds that this one leaves out, say whether to `add` to them or `replace`
        them.
        """
        settings = Settings(
            method=method,
            iterations=iterations,
            categories=tuple(categories),
            seeds_per_category=seeds_per_category,
            continues=continues,
            proposals=proposals,
            precision=precision,
            encoder=encoder,
            random_state=random_state,
            margin=margin,
            min_support=min_support,
            top_instances=top_instances,
            top_patterns=top_patterns,
            min_frequency=min_frequency,
            min_siblings=min_siblings,
            parent_cover=parent_cover,
        )
        return jobs.growing.grow(
            self.stores,
            _as_paths(paths),
            _as_paths(seeds),
            texts,
            options=jobs.ingesting.options_of(
                language, analyser, text_columns, id_column, root, depth, limit, scheduler, background
            ),
            settings=settings,
            out=_as_export(out, force),
            prune=prune,
            add=add,
            replace=replace,
        )

    def ingest(
        self,
        paths: Paths = (),
        *,
        texts: Iterable[str | Document] = (),
        background: bool = False,
        language: Language | None = None,
        analyser: str | None = None,
        text_columns: Sequence[str] = (),
        id_column: str | None = None,
        root: str | None = None,
        depth: int | None = None,
        limit: int | None = None,
        prune: bool = False,
        scheduler: str | None = None,
    ) -> IngestSummary:
        """Index files and folders, and any iterable of `texts`. Only what is new or changed is analysed.

        A changed file replaces its earlier text. One that has vanished from under `paths` leaves the index only with
        `prune`. `background` text gives evidence for terms, but no candidates. With `scheduler`, the address of a Dask
        scheduler, its workers analyse the text.
        """
        options = jobs.ingesting.options_of(
            language, analyser, text_columns, id_column, root, depth, limit, scheduler, background
        )
        return jobs.ingesting.ingest(self.stores, _as_paths(paths), texts, options, prune)

    def forget(self, *documents: str | os.PathLike[str], within: str | Path | None = None) -> Forgotten:
        """Take documents out of the index, and their text out of the graph. This cannot be undone.

        Each is a file, a folder, or a document's id. `within` is the file to look in, if several have that id.
        """
        return jobs.forgetting.forget(self.stores, [os.fspath(each) for each in documents], _as_path(within))

    def load(
        self,
        sources: Paths,
        *,
        root: str | Iterable[str] = (),
        depth: int | None = None,
        language: str | None = None,
        judge: bool | None = None,
        mine: bool = True,
        contact: str = "",
        max_requests: int = WIKI_REQUESTS,
    ) -> list[Loaded]:
        """Load seeds, filled-in sheets, hierarchies and live wikis, a run for each source.

        Loading a source again replaces what it said. The files of one dump are one source. The options are for
        hierarchies: keep what is within `depth` levels of the `root` categories, take names in `language`, `judge`
        links as is-a or not (default: a wiki's only), and `mine` articles for more.
        """
        roots = (root,) if isinstance(root, str) else tuple(root)
        options = jobs.loading.LoadOptions(roots, depth, language, judge, mine, contact, max_requests)
        given = [sources] if isinstance(sources, str | os.PathLike) else list(sources)
        return jobs.loading.load(self.stores, given, options)

    def load_links(self, links: Iterable[Link], source: str) -> Loaded:
        """State links under the name of a source, in place of whatever that source said before."""
        return jobs.loading.load_links(self.stores, links, source)

    def load_decisions(self, path: str | Path) -> LoadedSheet | None:
        """Record a sheet's new decisions and aliases as one decision. Returns None if the file is no such sheet.

        Answers that were loaded before are passed over, so that an old sheet cannot overrule what was decided since.
        A warning names each edit that is not adopted.
        """
        return jobs.sheets.load_decisions(self.stores, Path(path))

    def expand(
        self,
        *,
        out: str | Path | None = None,
        force: bool = False,
        method: MethodName = Settings.method,
        iterations: int = Settings.iterations,
        categories: Sequence[str] = Settings.categories,
        seeds_per_category: int | None = Settings.seeds_per_category,
        continues: bool = Settings.continues,
        proposals: int = Settings.proposals,
        precision: float = Settings.precision,
        encoder: bool = Settings.encoder,
        random_state: int = Settings.random_state,
        margin: float = Settings.margin,
        min_support: int = Settings.min_support,
        top_instances: int = Settings.top_instances,
        top_patterns: int = Settings.top_patterns,
        min_frequency: int = Settings.min_frequency,
        min_siblings: int = Settings.min_siblings,
        parent_cover: float = Settings.parent_cover,
    ) -> Expansion:
        """Grow the categories from what people have stated, superseding the last expansion.

        `out` and `force` are as for `export`. The other options are the fields of `kgexpand.Settings`.
        """
        settings = Settings(
            method=method,
            iterations=iterations,
            categories=tuple(categories),
            seeds_per_category=seeds_per_category,
            continues=continues,
            proposals=proposals,
            precision=precision,
            encoder=encoder,
            random_state=random_state,
            margin=margin,
            min_support=min_support,
            top_instances=top_instances,
            top_patterns=top_patterns,
            min_frequency=min_frequency,
            min_siblings=min_siblings,
            parent_cover=parent_cover,
        )
        return jobs.growing.expand(self.stores, settings, _as_export(out, force))

    def terms(
        self,
        paths: Paths = (),
        labels: Labels | None = None,
        *,
        texts: Iterable[str | Document] = (),
        background: Paths = (),
        thesaurus: str | Path | None = None,
        out: str | Path | None = None,
        force: bool = False,
        language: Language | None = None,
        analyser: str | None = None,
        text_columns: Sequence[str] = (),
        id_column: str | None = None,
        root: str | None = None,
        depth: int | None = None,
        limit: int | None = None,
        prune: bool = False,
        scheduler: str | None = None,
        method: Method = TermSettings.method,
        category: str = TermSettings.category,
        encoder: bool = TermSettings.encoder,
        proposals: int | None = TermSettings.proposals,
        plsi: Plsi = TermSettings.plsi,
        plsi_classes: int = TermSettings.plsi_classes,
        kernel: Kernel = TermSettings.kernel,
        cost: float = TermSettings.cost,
        rounds: int = TermSettings.rounds,
        positives: int = TermSettings.positives,
        negatives: int = TermSettings.negatives,
        wiki: str | None = Searching.wiki,
        searxng: str | None = Searching.searxng,
        contact: str = Searching.contact,
        max_requests: int = Searching.max_requests,
        max_megabytes: float = Searching.max_megabytes,
        max_minutes: float = Searching.max_minutes,
    ) -> TermSearch:
        """Index the text, if any is given, and find the terms of the whole index, superseding the last search.

        `labels` is a file, a mapping from names to whether they are terms, or a list of terms. Left out, the last
        search's labels still hold. The options are those of `ingest` and the fields of `kgexpand.TermSettings`
        and `kgexpand.Searching`.
        """
        settings = TermSettings(
            method=method,
            category=category,
            encoder=encoder,
            proposals=proposals,
            plsi=plsi,
            plsi_classes=plsi_classes,
            kernel=kernel,
            cost=cost,
            rounds=rounds,
            positives=positives,
            negatives=negatives,
        )
        return jobs.terminology.terms(
            self.stores,
            _as_paths(paths),
            labels,
            texts,
            background=_as_paths(background),
            thesaurus=_as_path(thesaurus),
            options=jobs.ingesting.options_of(
                language, analyser, text_columns, id_column, root, depth, limit, scheduler
            ),
            settings=settings,
            searching=Searching(wiki, searxng, contact, max_requests, max_megabytes, max_minutes),
            out=_as_export(out, force),
            prune=prune,
        )

    def discover(self, limit: int = 50, *, encoder: bool = True, random_state: int = 0) -> list[Proposal]:
        """Propose categories that the text has and the taxonomy lacks, best first. The taxonomy may be empty."""
        return jobs.discovering.discover(self.stores, limit, encoder, random_state)

    def proposal(self, wanted: int | str) -> Proposal:
        """One of the last `discover`'s proposals, by its number or its name."""
        return jobs.arranging.proposal(self.stores, wanted)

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

    def write_whole_graph(self) -> WholeGraph:
        """Copy every name, pattern and co-occurrence from the index into the graph, for queries of your own.

        Runs need none of this. If it is interrupted, the next call goes on from there.
        """
        return jobs.growing.write_whole_graph(self.stores)

    # Looking

    @overload
    def show(self, category: None = None, depth: int | None = None) -> list[Branch]: ...
    @overload
    def show(self, category: str) -> CategoryView: ...
    def show(self, category: str | None = None, depth: int | None = None) -> list[Branch] | CategoryView:
        """The tree, to `depth` levels or as many as are readable; or one category with its entries."""
        return jobs.reading.show(self.stores, category, depth)

    def explain(self, name: str) -> Explanation:
        """Why an instance or a category stands where it does: every claim about it, with patterns and sentences."""
        return jobs.reading.explain(self.stores, name)

    def status(self) -> WorkspaceStatus:
        """What the workspace holds, and where."""
        return jobs.reading.status(self.stores)

    def runs(self) -> list[RunRecord]:
        """Every load, expansion and decision, oldest first."""
        return jobs.reading.runs(self.stores)

    def query(self, cypher: str, parameters: Mapping[str, Any] | None = None) -> list[dict[str, Any]]:
        """The rows of a read-only Cypher query, or of the saved query of that name."""
        return jobs.reading.query(self.stores, cypher, parameters or {})

    def saved_queries(self) -> dict[str, str]:
        """What each saved query answers, by name."""
        return jobs.reading.saved_queries()

    def taxonomy(
        self, categories: Sequence[str] | None = None, statuses: Collection[Status] = STATUSES, evidence: bool = False
    ) -> Taxonomy:
        """The categories and their entries, of all categories or the named ones, as of one moment."""
        return jobs.reading.taxonomy(self.stores, categories, statuses, evidence)

    def entries(
        self, category: str | None = None, statuses: Collection[Status] = STATUSES, evidence: bool = False
    ) -> list[Entry]:
        """The entries of one category or of all: seeds, accepted entries, proposals and rejections, best first."""
        return self.taxonomy(None if category is None else [category], statuses, evidence).entries

    def to_frame(self, category: str | None = None, statuses: Collection[Status] = STATUSES) -> polars.DataFrame:
        """`entries` as a Polars data frame, a column for each field. Its `to_pandas` gives a pandas one."""
        return jobs.converting.to_frame(self.entries(category, statuses))

    def to_networkx(self, statuses: Collection[Status] = ("seed", "accepted")) -> networkx.DiGraph:
        """A graph whose edges lead upwards. Its nodes are ("category", key) and ("instance", key), with a `name`."""
        return jobs.converting.to_networkx(self.taxonomy(statuses=statuses))

    # Correcting

    def review(self, category: str | None = None, terms: bool = False) -> Review:
        """Start a review: the questions about learned instances, or terms, whose answers will teach the most.

        A workspace that has only terms is asked about those. Use the result in a `with` block: read its `question`,
        and call `yes`, `no`, `move`, `skip` or `back`.
        """
        return jobs.reviewing.review(self.stores, category, terms)

    def term_learner(self, category: str | None = None) -> Learner:
        """What chooses the questions of a review of terms: those of a category, or of the last search."""
        return jobs.terminology.learner(self.stores, category)

    def accept(self, category: str, *names: str, reason: str = "") -> Decision:
        """Say that instances belong to a category, or that a subcategory which a source dropped does."""
        return jobs.curating.judge(self.stores, category, names, "accepted", reason)

    def reject(self, category: str, *names: str, reason: str = "") -> Decision:
        """Say that instances or subcategories do not belong to a category, nor to those under it."""
        return jobs.curating.judge(self.stores, category, names, "rejected", reason)

    def reject_pattern(self, pattern: str) -> Decision:
        """Keep later runs from using a pattern, given as `explain` or `show` prints it."""
        return jobs.curating.reject_pattern(self.stores, pattern)

    def merge_aliases(self, name: str, *aliases: str) -> Decision:
        """Make names aliases of an instance. One that is an instance itself brings its categories along."""
        return jobs.curating.merge_aliases(self.stores, name, *aliases)

    def split_aliases(self, name: str, *aliases: str) -> Decision:
        """Say that names are not aliases of an instance. One that was merged into it gets its own entries back."""
        return jobs.curating.split_aliases(self.stores, name, *aliases)

    def add_category(self, name: str, parents: Sequence[str] = (), members: Sequence[str] = ()) -> Decision:
        """Add a category, or bring back one that was removed or dropped. One that is there gains parents or members."""
        return jobs.arranging.add_category(self.stores, name, parents, members)

    def rename_category(self, category: str, name: str) -> Decision:
        """Change the name that is shown and exported. The key stays, so sources with the old name still find it."""
        return jobs.arranging.rename_category(self.stores, category, name)

    def move_category(self, category: str, *parents: str) -> Decision:
        """Put a category under these parents and no others. With none, it goes to the top."""
        return jobs.arranging.move_category(self.stores, category, *parents)

    def remove_category(self, category: str, into: str | None = None) -> Decision:
        """Take a category and its entries out. Its subcategories move up to its parents.

        With `into`, that category gets the subcategories, and the members that people stated.
        """
        return jobs.arranging.remove_category(self.stores, category, into)

    def overlap(self, one: str, other: str) -> Decision:
        """Let runs put an instance into both categories, or into categories under each."""
        return jobs.arranging.overlap(self.stores, one, other)

    def undo(self, run: int | None = None, redo: bool = False) -> RunRecord:
        """Retire a run, by default the last, which brings back what it replaced. `redo` puts it back into force."""
        return jobs.curating.undo(self.stores, run, redo)

    # Handing over

    def changes(self, since: int) -> list[Difference]:
        """How the taxonomy differs from what it was just after the run of that number."""
        return jobs.exporting.changes(self.stores.existing_graph, since)

    def export(
        self,
        path: str | Path,
        *,
        format: str | None = None,
        categories: Sequence[str] | None = None,
        sheet: bool = False,
        since: int | None = None,
        additions: bool = False,
        evidence: bool | None = None,
        base_uri: str | None = None,
        language: str | None = None,
        broader: bool = False,
        title: str | None = None,
        force: bool = False,
    ) -> int:
        """Write the taxonomy in the format of the path's ending, and return how many entries were written.

        The options are those of `kgexpand export`. Sheets and reports have `evidence` unless it is turned off. Without
        `force`, the only file that is replaced is an earlier, unchanged output in the same format.
        """
        wanted = Export(
            Path(path), format, categories, sheet, since, additions, evidence, base_uri, language, broader, title, force
        )
        return jobs.exporting.export(self.stores, wanted)

    def report(
        self,
        path: str | Path,
        *,
        categories: Sequence[str] | None = None,
        title: str | None = None,
        evidence: bool = True,
        force: bool = False,
    ) -> int:
        """Write one offline page with a searchable tree, evidence and plots. Returns how many entries it has."""
        wanted = Export(Path(path), categories=categories, title=title, evidence=evidence, force=force)
        return jobs.exporting.report(self.stores, wanted)

    def evaluate(
        self,
        gold: str | Path | None = None,
        methods: Sequence[MethodName] = (),
        *,
        iterations: int = Settings.iterations,
        categories: Sequence[str] = Settings.categories,
        seeds_per_category: int | None = Settings.seeds_per_category,
        continues: bool = Settings.continues,
        proposals: int = Settings.proposals,
        precision: float = Settings.precision,
        encoder: bool = Settings.encoder,
        random_state: int = Settings.random_state,
        margin: float = Settings.margin,
        min_support: int = Settings.min_support,
        top_instances: int = Settings.top_instances,
        top_patterns: int = Settings.top_patterns,
        min_frequency: int = Settings.min_frequency,
        min_siblings: int = Settings.min_siblings,
        parent_cover: float = Settings.parent_cover,
    ) -> list[Evaluation]:
        """Measure the taxonomy against `gold`, a table like a seed file. The taxonomy does not change.

        With `methods`, each is run afresh with these options of `expand`, and measured in turn. With no gold, a third
        of the seeds is hidden at a time, and the measure is how many of them are found again.
        """
        settings = Settings(
            iterations=iterations,
            categories=tuple(categories),
            seeds_per_category=seeds_per_category,
            continues=continues,
            proposals=proposals,
            precision=precision,
            encoder=encoder,
            random_state=random_state,
            margin=margin,
            min_support=min_support,
            top_instances=top_instances,
            top_patterns=top_patterns,
            min_frequency=min_frequency,
            min_siblings=min_siblings,
            parent_cover=parent_cover,
        )
        return jobs.evaluating.evaluate(self.stores, _as_path(gold), methods, settings)

    def evaluate_terms(self, gold: str | Path, category: str | None = None) -> TermScores:
        """Measure the terms against `gold`: a table with a `term` column, or one term a line."""
        return jobs.evaluating.evaluate_terms(self.stores, Path(gold), category)

    # The server

    def db_connect(
        self, uri: str | None = None, *, username: str | None = None, database: str | None = None, private: bool = False
    ) -> str:
        """Choose a server of your own for this workspace, or with `private` its own one. Returns where that is.

        What is left out comes from NEO4J_URI, NEO4J_USERNAME and NEO4J_DATABASE. The password always comes from
        NEO4J_PASSWORD, and is not stored.
        """
        return jobs.database.connect(self.stores, uri, username, database, private)

    def db_start(self) -> ServerState:
        """Start the private server, and keep it running until `db_stop`."""
        return jobs.database.start(self.stores)

    def db_stop(self) -> bool:
        """Stop the private server, and tell whether it was running."""
        return jobs.database.stop(self.stores)

    def db_browser(self) -> str:
        """An address that opens the taxonomy in Neo4j Browser.

        For the private server it is a private file that also logs in, and the server then runs until `db_stop`.
        """
        return jobs.database.browser(self.stores)

    def db_backup(self, path: str | Path, *, replace: bool = False) -> BackupSize:
        """Write the whole graph, history and evidence included, to one file. The corpus index is left out."""
        return jobs.database.back_up(self.stores, Path(path), replace)

    def db_restore(self, path: str | Path, *, replace: bool = False) -> BackupSize:
        """Put a backup in the place of the graph. With `replace`, a graph that is there is first backed up."""
        return jobs.database.restore(self.stores, Path(path), replace)


def _as_paths(paths: Paths) -> list[Path]:
    return [Path(paths)] if isinstance(paths, str | os.PathLike) else [Path(path) for path in paths]


def _as_path(path: str | Path | None) -> Path | None:
    return Path(path) if path else None


def _as_export(out: str | Path | None, force: bool) -> Export | None:
    return Export(Path(out), force=force) if out else None
