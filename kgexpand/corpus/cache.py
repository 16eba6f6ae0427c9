"""Keeping what is computed from a corpus. A cache can always be deleted."""

import hashlib
import shutil
from collections.abc import Callable
from dataclasses import fields, is_dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl
from scipy import sparse

CACHED_PARTS = ("text", "lang", "corpus", "models", "vectors")  # all the code that computes caches
_SPARSE_PARTS = ("data", "indices", "indptr")


@cache
def _code_digest() -> str:
    """Changes with the code that computes caches, so that no upgrade can meet a stale one."""
    package = Path(__file__).parents[1]
    files = sorted(file for part in CACHED_PARTS for file in (package / part).rglob("*.py"))
    # Some caches hold Polars' hashes, which may change with its version.
    digest = hashlib.sha256(pl.__version__.encode())
    for file in files:
        digest.update(file.read_bytes())
    return digest.hexdigest()[:8]


class Cache:
    """Nested dataclasses of tables, arrays and matrices, for one state of the corpus. Use it under `Index.held`."""

    def __init__(self, caches: Path, fingerprint: str) -> None:
        self.identity = f"{fingerprint}-{_code_digest()}"
        self._caches, self._folder = caches, caches / self.identity

    def get[Record](self, name: str, kind: type[Record], compute: Callable[[], Record]) -> Record:
        folder = self._folder / name
        if folder.exists():
            try:
                return _load_record(folder, kind)
            except OSError, ValueError, EOFError, pl.exceptions.PolarsError:  # cut short by a power failure
                shutil.rmtree(folder)
        record = compute()
        self.put(name, record)
        return record

    def put(self, name: str, record: Any) -> None:
        draft = self._folder / "draft"
        outdated = [each for each in self._caches.glob("*") if each != self._folder]
        for stale in [draft, self._folder / name, *outdated]:
            shutil.rmtree(stale, ignore_errors=True)
        _save_record(draft, record)
        draft.rename(self._folder / name)


def _save_record(folder: Path, record: Any) -> None:
    folder.mkdir(parents=True)
    for field in fields(record):
        _save(folder, field.name, getattr(record, field.name))


def _load_record(folder: Path, kind: Any) -> Any:
    return kind(**{field.name: _load(folder, field.name, field.type) for field in fields(kind)})


def _save(folder: Path, name: str, value: Any) -> None:
    if is_dataclass(value):
        _save_record(folder / name, value)
    elif isinstance(value, pl.DataFrame):
        value.write_parquet(folder / f"{name}.parquet", compression="lz4", statistics=False)
    elif sparse.issparse(value):
        for part in (*_SPARSE_PARTS, "shape"):
            np.save(folder / f"{name}.{part}.npy", getattr(value, part))
    else:
        np.save(folder / f"{name}.npy", value)


def _load(folder: Path, name: str, kind: Any) -> Any:
    if is_dataclass(kind):
        return _load_record(folder / name, kind)
    if (table := folder / f"{name}.parquet").exists():
        return pl.read_parquet(table, glob=False)
    if (shape := folder / f"{name}.shape.npy").exists():
        parts = tuple(np.load(folder / f"{name}.{part}.npy") for part in _SPARSE_PARTS)
        return sparse.csr_array(parts, np.load(shape))
    return np.load(folder / f"{name}.npy")
