"""Adding text to an index: only what is new or changed, on all cores."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple

from kgexpand.corpus.batches import Batch, batches
from kgexpand.corpus.index import Index
from kgexpand.corpus.manifest import Manifest, Role, ShardInfo, SourceInfo
from kgexpand.errors import InputError
from kgexpand.model import BUILT_IN, Document, Language
from kgexpand.progress import Progress
from kgexpand.sources import loaders
from kgexpand.text.language import detect_language

_DOCUMENTS_PER_STREAM_SOURCE = 1000


class IngestOptions(NamedTuple):
    language: Language | None = None  # None: told from each document
    analyser: str | None = None  # None: the one that the index has, or else the built-in rules
    role: Role = "domain"
    reading: loaders.ReadOptions = loaders.ReadOptions()
    prune: bool = False  # forget files that no longer exist


@dataclass
class IngestSummary:
    files: int = 0  # read this time
    unchanged: int = 0
    pruned: int = 0
    documents: int = 0  # added this time
    sentences: int = 0
    tokens: int = 0
    skipped: list[tuple[str, str]] = field(default_factory=list)  # where, and why
    log: Path | None = None  # a file that lists `skipped`

    def describe(self) -> str:
        added = f"Indexed {self.documents:,} documents: {self.sentences:,} sentences, {self.tokens:,} tokens."
        notes = [(self.unchanged, "Files unchanged"), (self.pruned, "Files pruned"), (len(self.skipped), "Skipped")]
        said = [f"{label}: {count:,}." for count, label in notes if count]
        return " ".join([added if self.documents else "No new text.", *said])


def ingest(
    index: Index, paths: Iterable[Path], documents: Iterable[Document], options: IngestOptions, progress: Progress
) -> IngestSummary:
    """Index files and folders, and documents that have no file."""
    paths = list(paths)
    files = loaders.find_files(paths)
    with index.held(progress):
        manifest = index.manifest()
        reader = _Reader(manifest, options)
        rows = chain(*(reader.read_file(file, paths) for file in files), reader.read_stream(documents))
        analyser = options.analyser or next((shard.analyser for shard in manifest.shards if not shard.parsed), BUILT_IN)
        added = []
        with progress.task("Analysing text", unit="documents") as advance:
            for shard in _write_shards(batches(rows, analyser, options.role), index.shards):
                added.append(shard)
                advance(sum(documents for documents, *_ in shard.sources.values()))

        summary = reader.summary
        if options.prune:
            vanished = [path for path in manifest.sources if Path(path).is_absolute() and not Path(path).exists()]
            summary.pruned = len([manifest.sources.pop(path) for path in vanished])
        fresh = Manifest(manifest.sources, added)
        fresh.drop_replaced()
        summary.documents, summary.sentences, summary.tokens = fresh.sizes()
        if not (summary.sentences or summary.unchanged or options.prune):
            raise _nothing_read(summary.skipped)
        manifest.shards = list({shard.name: shard for shard in manifest.shards + fresh.shards}.values())
        manifest.drop_replaced()
        _refuse_mixed_analysers(manifest)
        index.publish(manifest)
        summary.log = index.folder / "skipped.txt"
        summary.log.write_text("".join(f"{where}: {why}\n" for where, why in summary.skipped), "utf-8", "replace")
    return summary


class _Reader:
    """Streams the documents of new and changed sources, and lists each source in the manifest once it is read whole."""

    def __init__(self, manifest: Manifest, options: IngestOptions) -> None:
        self._sources, self._options = manifest.sources, options
        self._settings = repr((options.language, options.analyser, tuple(options.reading)))
        self.summary = IngestSummary()

    def read_file(self, file: Path, given: list[Path]) -> Iterator[tuple[str, Document, Language]]:
        def documents() -> Iterator[Document]:
            return loaders.read_documents(file, self._options.reading, self._skip, loaders.document_name(file, given))

        try:
            if file == loaders.STANDARD_INPUT or not file.is_file():
                yield from self.read_stream(documents())
                return
            path, status = str(file.resolve()), file.stat()
            stamp = _digest(status.st_size, status.st_mtime_ns, status.st_ctime_ns, self._settings)
            known = self._sources.get(path)
            # Text that is indexed as the domain's stays so, even when it is given again as background.
            role = "domain" if known and known.role == "domain" else self._options.role
            if known and known.role == role and known.stamp == stamp or role != self._options.role:
                self.summary.unchanged += 1
                return
            with file.open("rb") as stream:
                version = _digest(path, hashlib.file_digest(stream, "sha256").hexdigest(), self._settings, role)
            if known and known.version == version:
                self.summary.unchanged += 1
            else:
                found = 0
                for row in self._with_languages(version, documents(), str(file)):
                    found += 1
                    yield row
                if not found and not known:
                    return
                self.summary.files += 1
            self._sources[path] = SourceInfo(version, stamp, role)
        except InputError as error:  # the file stays unlisted, so what it gave before the fault is dropped too
            self._skip(str(file), str(error))
        except OSError as error:
            self._skip(str(file), error.strerror or str(error))

    def read_stream(self, documents: Iterable[Document]) -> Iterator[tuple[str, Document, Language]]:
        """Documents with no file are known by their content, so giving them again adds nothing."""
        stream = iter(documents)
        while chunk := list(islice(stream, _DOCUMENTS_PER_STREAM_SOURCE)):
            version = _digest(chunk, self._settings, self._options.role)
            if f"stream:{version}" in self._sources:
                self.summary.unchanged += 1
                continue
            yield from self._with_languages(version, chunk, "the given text")
            self._sources[f"stream:{version}"] = SourceInfo(version, "", self._options.role)

    def _with_languages(
        self, version: str, documents: Iterable[Document], where: str
    ) -> Iterator[tuple[str, Document, Language]]:
        read, foreign, complaints = 0, [], len(self.summary.skipped)
        for document in documents:
            if not document.text.strip():
                continue
            read += 1
            if language := self._options.language or document.language or detect_language(document.text):
                yield version, document, language
            else:
                foreign.append(document.id)
        if foreign:
            which = (
                "the text is"
                if len(foreign) == read
                else f"{len(foreign)} of {read} documents, such as {foreign[0]}, are"
            )
            self._skip(
                where,
                f"{which} neither Japanese nor English, the languages that kgexpand reads (if that is wrong, give --language)",
            )
        elif not read and len(self.summary.skipped) == complaints:
            self._skip(where, "it has no text")

    def _skip(self, where: str, why: str) -> None:
        self.summary.skipped.append((where, why.removeprefix(where).lstrip(":, ")))


def _digest(*values: object) -> str:
    return hashlib.sha256(ascii(values).encode()).hexdigest()[:16]


def _write_shards(work: Iterator[Batch], shards: Path) -> Iterator[ShardInfo]:
    opening = list(islice(work, 2))
    if not opening:
        return
    from kgexpand.corpus.shard import write_shard
    from kgexpand.corpus.workers import in_processes

    if len(opening) == 1 or os.cpu_count() == 1:  # not worth starting processes for
        yield from (write_shard(batch, shards) for batch in chain(opening, work))
    else:
        yield from in_processes(write_shard, chain(opening, work), shards)


def _nothing_read(skipped: list[tuple[str, str]]) -> InputError:
    if not skipped:
        return InputError("There is no text to read. Give files, or folders that hold some.")
    where, why = skipped[0]
    others = f" {len(skipped) - 1} more could not be read either." if len(skipped) > 1 else ""
    return InputError(f"No text could be read. {where}: {why.rstrip('.')}.{others}")


def _refuse_mixed_analysers(manifest: Manifest) -> None:
    for language in sorted({shard.language for shard in manifest.shards}):
        analysers = sorted({shard.analyser for shard in manifest.shards if shard.language == language})
        if len(analysers) > 1:
            raise InputError(
                f"That would mix the analysers {' and '.join(analysers)} in one index, and their patterns do not "
                "compare. Ingest all the text with one --analyser, or use another --workspace. Nothing was changed."
            )
