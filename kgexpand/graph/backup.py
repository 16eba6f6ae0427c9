"""The backup file: gzipped JSON Lines, written and read over Bolt, so that it suits any server.

The first line is a header. Each further line holds a batch of nodes, or of relationships of one type, and all nodes
come first. The last line holds the totals, and the SHA-256 of the lines before it.
"""

import gzip
import hashlib
import json
import os
import zlib
from collections import defaultdict
from collections.abc import Iterator
from itertools import batched
from pathlib import Path
from typing import Any, NamedTuple

from neo4j.time import Date, DateTime, Duration, Time

from kgexpand.errors import InputError, KgexpandError
from kgexpand.graph import marker
from kgexpand.graph.database import Row, cypher
from kgexpand.graph.staging import BATCH
from kgexpand.graph.store import Graph

FORMAT = 1  # of the file; the header also gives the format of the graph in it
_TEMPORAL: dict[str, Any] = {"date": Date, "datetime": DateTime, "duration": Duration, "time": Time}


class BackupSize(NamedTuple):
    nodes: int
    relationships: int


def write_backup(graph: Graph, path: Path) -> BackupSize:
    """Write all of kgexpand's nodes, and the relationships among them. Other writers wait, and readers go on."""
    digest = hashlib.sha256()
    counts = {"nodes": 0, "relationships": 0}
    with graph.lease("backup") as lease, path.open("wb") as file:
        with gzip.GzipFile("", "wb", 3, file, mtime=0) as packed, graph.progress.task("Backing up") as advance:

            def write(record: Row) -> None:
                line = json.dumps(record, ensure_ascii=False, separators=(",", ":"), default=_encode).encode() + b"\n"
                digest.update(line)
                packed.write(line)

            write({"kgexpand_backup": FORMAT, "graph_format": lease.marker["format"]})
            for batch in _batches(graph, "backup/nodes"):
                write({"nodes": batch})
                counts["nodes"] += len(batch)
                advance(len(batch))
            for batch in _batches(graph, "backup/relationships"):
                by_type = defaultdict(list)
                for kind, *relationship in batch:
                    by_type[kind].append(relationship)
                for kind, relationships in by_type.items():
                    write({"type": kind, "relationships": relationships})
                counts["relationships"] += len(batch)
                advance(len(batch))
            lease.mark()  # fails if the lease was lost, and another writer could have come
            write({"totals": counts, "sha256": digest.hexdigest()})
        file.flush()
        os.fsync(file.fileno())
    return BackupSize(**counts)


def check_backup(path: Path) -> BackupSize:
    """Read a backup to its end, and raise InputError unless it is whole and in formats that this version knows."""
    lines = _lines(path)
    last = next(lines, b"")
    if not last.startswith(b'{"kgexpand_backup":'):
        raise _not_a_backup(path)
    header = json.loads(last)
    if header["kgexpand_backup"] > FORMAT or header["graph_format"] > marker.FORMAT:
        raise InputError(f"{path} was written by a newer kgexpand, in a format that this one cannot read. Upgrade it.")
    digest = hashlib.sha256()
    for line in lines:
        digest.update(last)
        last = line
    if digest.hexdigest().encode() not in last:
        raise _damaged(path)
    return BackupSize(**json.loads(last)["totals"])


def read_backup(path: Path) -> Iterator[Row]:
    """The lines of a backup that has been checked."""
    return (json.loads(line, object_hook=_decode) for line in _lines(path))


def _batches(graph: Graph, name: str) -> Iterator[list[Any]]:
    with graph.database.session(fetch_size=BATCH) as session:
        records = session.run(cypher(name), labels=marker.LABELS)
        yield from batched((record[0] for record in records), BATCH, strict=False)


def _lines(path: Path) -> Iterator[bytes]:
    try:
        with gzip.open(path) as packed:
            yield from packed
    except gzip.BadGzipFile as error:
        if str(error).startswith("Not a gzipped"):
            raise _not_a_backup(path) from error
        raise _damaged(path) from error
    except (EOFError, zlib.error) as error:
        raise _damaged(path) from error
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from error


def _not_a_backup(path: Path) -> InputError:
    return InputError(
        f"{path} is not a kgexpand backup. Give the file as `kgexpand db backup` wrote it, still compressed. "
        "An exported table goes to `kgexpand load`."
    )


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is cut short or has been changed, so nothing was restored. Use another copy of it.")


def _encode(value: Any) -> Row:
    """No property is a map, and no property name is empty, so such a map can stand for what JSON lacks."""
    if isinstance(value, bytes):
        return {"": ["bytes", value.hex()]}
    for name, kind in _TEMPORAL.items():
        if isinstance(value, kind):
            return {"": [name, value.iso_format()]}
    raise KgexpandError(f"A backup cannot hold the property value {value!r}. Remove it from its node, and try again.")


def _decode(record: Row) -> Any:
    if "" not in record:
        return record
    name, text = record[""]
    return bytes.fromhex(text) if name == "bytes" else _TEMPORAL[name].from_iso_format(text)
