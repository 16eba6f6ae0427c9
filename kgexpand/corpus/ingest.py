"""Adding text to an index: only what is new or changed, on all cores."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from kgexpand.corpus.batches import Batch, Row, batches
from kgexpand.corpus.index import Index
from kgexpand.corpus.manifest import Manifest, ShardInfo, source_key
from kgexpand.corpus.reading import Reader
from kgexpand.errors import InputError
from kgexpand.lang import CODES
from kgexpand.model import BUILT_IN, Language
from kgexpand.progress import Progress


@dataclass
class IngestSummary:
    """What an ingest did."""

    files: int = 0  # read this time
    unchanged: int = 0
    pruned: int = 0
    vanished: int = 0  # files under the given paths that no longer exist, and whose text is still indexed
    documents: int = 0  # in the files and texts that were read this time
    sentences: int = 0
    tokens: int = 0
    skipped: list[tuple[str, str]] = field(default_factory=list)  # where, and why
    log: Path | None = None  # a file that lists `skipped`

    def describe(self) -> str:
        """The summary in words."""
        documents = f"{self.documents:,} document{'s' * (self.documents != 1)}"
        added = f"Indexed {documents}: {self.sentences:,} sentences, {self.tokens:,} tokens."
        notes = {
            "Files unchanged": self.unchanged,
            "Files pruned": self.pruned,
            "Files that are gone but still indexed (the same paths with --prune remove them)": self.vanished,
            "Skipped": len(self.skipped),
        }
        said = [f"{label}: {count:,}." for label, count in notes.items() if count]
        return " ".join([added if self.documents else "No new text.", *said])


def add_text(
    index: Index, manifest: Manifest, reader: Reader, rows: Iterable[Row], files: Iterable[str], progress: Progress
) -> IngestSummary:
    """Analyse what the reader yields, and list it in the manifest in place of its sources' earlier text.

    `files` are the names of the files being read. Nothing is in force until the manifest is published.
    """
    options = reader.options
    work = batches(rows, _analysers(manifest, options.analyser), options.role)
    given = set(map(source_key, files))
    staying = [shard for shard in manifest.shards if not given.issuperset(shard.sources)]
    fresh = Manifest()
    with progress.task("Analysing text", unit="documents") as advance:
        fresh.add(_write_shards(_unmixed(work, staying), index.shards, options.scheduler, progress, advance))
    read_in_part = {key for shard in fresh.shards for key in shard.sources} - reader.read
    fresh.drop(read_in_part)

    manifest.drop(reader.read)
    manifest.add(fresh.shards)
    _refuse_mixed({(shard.language, shard.analyser) for shard in manifest.shards})
    documents, sentences, tokens = fresh.sizes()
    return IngestSummary(
        reader.files, reader.unchanged, documents=documents, sentences=sentences, tokens=tokens, skipped=reader.skipped
    )


def _analysers(manifest: Manifest, chosen: str | None) -> dict[Language, str]:
    used = {shard.language: shard.analyser for shard in manifest.shards if not shard.parsed}
    return {language: chosen or used.get(language, BUILT_IN) for language in CODES}


def _write_shards(
    work: Iterator[Batch], shards: Path, scheduler: str | None, progress: Progress, advance: Callable[[int], None]
) -> list[ShardInfo]:
    """A shard that is there already, from an earlier version of its file or an interrupted ingest, is used as it is."""
    if not (opening := list(islice(work, 1))):
        return []
    from kgexpand.corpus.shard import describe_shard, make_shard, store_shard

    done = []

    def record(name: str) -> None:
        done.append(describe_shard(shards / name))
        advance(done[-1].total("documents"))

    def missing(work: Iterable[Batch]) -> Iterator[Batch]:
        for batch in work:
            if (shards / batch.name).exists():
                record(batch.name)
            else:
                yield batch

    for shard in _run(make_shard, missing(chain(opening, work)), scheduler, progress):
        store_shard(shard, shards)
        record(shard.name)
    return done


def _run[Made](
    make: Callable[[Batch], Made], work: Iterator[Batch], scheduler: str | None, progress: Progress
) -> Iterator[Made]:
    opening = list(islice(work, 2))
    if scheduler and opening:
        from kgexpand.corpus.cluster import on_cluster

        return on_cluster(make, chain(opening, work), scheduler, progress)
    if len(opening) < 2:  # not worth starting processes for
        return map(make, opening)
    from kgexpand.corpus.workers import in_processes

    return in_processes(make, chain(opening, work))


def _unmixed(work: Iterable[Batch], staying: list[ShardInfo]) -> Iterator[Batch]:
    """Refuse a second analyser before it has spent hours on the text."""
    used = {(shard.language, shard.analyser) for shard in staying}
    for batch in work:
        used.add((batch.language, batch.analyser))
        _refuse_mixed(used)
        yield batch


def _refuse_mixed(used: set[tuple[Language, str]]) -> None:
    for language in CODES:
        analysers = sorted(analyser for its_language, analyser in used if its_language == language)
        if len(analysers) > 1:
            raise InputError(
                f"That would mix the analysers {' and '.join(analysers)} in one index, and their patterns do not "
                "compare. Ingest all the text with one --analyser, or use another --workspace. Nothing was changed."
            )
