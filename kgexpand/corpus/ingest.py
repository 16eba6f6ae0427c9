"""Adding text to an index: only what is new or changed, on all cores."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import TypeVar

from kgexpand.corpus.batches import BATCH_CHARACTERS, Batch, batches
from kgexpand.corpus.index import Index
from kgexpand.corpus.manifest import Manifest, ShardInfo
from kgexpand.corpus.reading import IngestOptions, Reader, source_key
from kgexpand.errors import InputError
from kgexpand.model import BUILT_IN, Document, Language
from kgexpand.progress import Progress
from kgexpand.sources import loaders

Made = TypeVar("Made")


@dataclass
class IngestSummary:
    """What an ingest did."""

    files: int = 0  # read this time
    unchanged: int = 0
    pruned: int = 0
    vanished: int = 0  # files under the given folders that no longer exist, and whose text is still indexed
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
            "Files that are gone but still indexed (--prune removes them)": self.vanished,
            "Skipped": len(self.skipped),
        }
        said = [f"{label}: {count:,}." for label, count in notes.items() if count]
        return " ".join([added if self.documents else "No new text.", *said])


def ingest(
    index: Index, paths: Iterable[Path], documents: Iterable[Document], options: IngestOptions, progress: Progress
) -> IngestSummary:
    """Index files and folders, and documents that have no file."""
    paths = list(paths)
    files = {index.source_name(file): file for file in loaders.find_files(paths)}
    with index.held(progress):
        manifest = index.manifest()
        gone = [name for name in manifest.files() if name not in files and not index.source_path(name).exists()]
        pruned = gone if options.prune else []
        manifest.drop({source_key(name) for name in pruned})
        for name in pruned:
            del manifest.sources[name]

        reader = Reader(manifest.sources, options)
        from_files = chain.from_iterable(reader.read_file(file, name, paths) for name, file in files.items())
        rows = chain(from_files, reader.read_stream(documents, "the given text"))
        work = batches(rows, _analysers(manifest, options.analyser), options.role)
        given = {source_key(name) for name in files}
        staying = [shard for shard in manifest.shards if not given.issuperset(shard.sources)]
        fresh = Manifest()
        with progress.task("Analysing text", unit="documents") as advance:
            fresh.add(_write_shards(_unmixed(work, staying), index.shards, options.scheduler, progress, advance))
        fresh.drop({key for shard in fresh.shards for key in shard.sources} - reader.read)

        folders = [path.resolve() for path in paths]
        vanished = [name for name in gone if any(map(index.source_path(name).is_relative_to, folders))]
        sizes = fresh.sizes()
        if not (sizes[1] or reader.unchanged or options.prune or manifest.holds(reader.read)):
            raise _nothing_read(reader.skipped)
        manifest.drop(reader.read)
        manifest.add(fresh.shards)
        _refuse_mixed({(shard.language, shard.analyser) for shard in manifest.shards})
        index.publish(manifest)
        log = index.folder / "skipped.txt"
        log.write_text("".join(f"{where}: {why}\n" for where, why in reader.skipped), "utf-8", "replace")
    counts = (reader.files, reader.unchanged, len(pruned), 0 if options.prune else len(vanished))
    return IngestSummary(*counts, *sizes, reader.skipped, log)


def _analysers(manifest: Manifest, chosen: str | None) -> dict[Language, str]:
    used = {shard.language: shard.analyser for shard in manifest.shards if not shard.parsed}
    return {language: chosen or used.get(language, BUILT_IN) for language in BATCH_CHARACTERS}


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


def _run(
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


def _nothing_read(skipped: list[tuple[str, str]]) -> InputError:
    if not skipped:
        return InputError("There is no text to read. Give files, or folders that hold some.")
    where, why = skipped[0]
    others = f" {len(skipped) - 1} more could not be read either." if len(skipped) > 1 else ""
    return InputError(f"No text could be read. {where}: {why.rstrip('.')}.{others}")


def _unmixed(work: Iterable[Batch], staying: list[ShardInfo]) -> Iterator[Batch]:
    """Refuse a second analyser before it has spent hours on the text."""
    used = {(shard.language, shard.analyser) for shard in staying}
    for batch in work:
        used.add((batch.language, batch.analyser))
        _refuse_mixed(used)
        yield batch


def _refuse_mixed(used: set[tuple[Language, str]]) -> None:
    for language in BATCH_CHARACTERS:
        analysers = sorted(analyser for its_language, analyser in used if its_language == language)
        if len(analysers) > 1:
            raise InputError(
                f"That would mix the analysers {' and '.join(analysers)} in one index, and their patterns do not "
                "compare. Ingest all the text with one --analyser, or use another --workspace. Nothing was changed."
            )
