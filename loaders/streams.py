"""Bytes and text from a file, whatever its compression and encoding."""

import io
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path, PurePosixPath
from typing import IO, Any

import chardet
from xopen import xopen

from kgexpand.errors import InputError

from . import limits
from .files import STANDARD_INPUT

HEAD = 1 * limits.MB  # what `peek()` shows of a stream that has not been read yet
TREES = (".yaml", ".yml", ".json")  # the endings of seed files that are not tables
_COMPRESSIONS = (".gz", ".bz2", ".xz", ".zst")
_FENCE = re.compile(r"^```\w* *$", re.MULTILINE)
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp932", "euc_jis_2004", "iso2022_jp_2", "cp1252"),
)


class Meter:
    """Stops a decompression bomb: compares the bytes read from a file with all that is unpacked from them."""

    def __init__(self) -> None:
        self.packed = 0
        self.unpacked = 0
        self.exceeded = False

    def add(self, size: int, where: str) -> None:
        self.unpacked += size
        self.expect(0, where)

    def expect(self, size: int, where: str) -> None:
        """Refuse the file if this many more bytes would be too many."""
        self.exceeded = self.unpacked + size > limits.EXPANSION_ALLOWANCE + limits.EXPANSION * self.packed
        if self.exceeded:
            raise InputError(
                f"{where}: unpacks to over {limits.EXPANSION} times its size, which prose never does. "
                "If it is sound, unpack it first."
            )


class _MeteredStream(io.RawIOBase):
    """A stream whose failures are InputErrors, and whose bytes are metered."""

    def __init__(self, stream: IO[bytes], where: str, meter: Meter, packed: bool = False) -> None:
        self._stream, self._where, self._meter, self._packed = stream, where, meter, packed

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        with library_errors(self._where, "cut short or damaged"):
            data = self._stream.read(len(buffer))
        if self._packed:
            self._meter.packed += len(data)
        else:
            self._meter.add(len(data), self._where)
        buffer[: len(data)] = data
        return len(data)


@contextmanager
def library_errors(where: str, what: str, cure: str = "Fetch or save it again.") -> Iterator[None]:
    """Turn whatever a format's library raises into one message. Each library has exception types of its own."""
    try:
        yield
    except InputError, KeyboardInterrupt, SystemExit, GeneratorExit:
        raise
    except BaseException as error:  # a panic in a Rust library is not an Exception
        detail = str(error).strip().partition("\n")[0][:200] or type(error).__name__
        raise InputError(f"{where}: {what} ({detail}). {cure}") from error


def suffix_of(name: Path | str) -> str:
    """The extension that tells a file's format: `.tsv` for `Seeds.TSV.gz`."""
    path = PurePosixPath(str(name).lower())
    return PurePosixPath(path.stem).suffix if path.suffix in _COMPRESSIONS else path.suffix


@contextmanager
def open_binary(path: Path, meter: Meter | None = None) -> Iterator[io.BufferedReader]:
    """A file, or standard input for `-`, decompressed if it is gzip, bzip2, xz or Zstandard."""
    meter = meter or Meter()
    with ExitStack() as stack:
        try:
            file = sys.stdin.buffer if path == STANDARD_INPUT else stack.enter_context(path.open("rb"))
        except FileNotFoundError:
            raise InputError(f"{path}: no such file. Check the path.") from None
        except OSError as error:
            raise InputError(f"{path}: cannot be opened ({error.strerror}). Give a file that you may read.") from None
        yield stack.enter_context(unpack(file, str(path), meter, packed=True))


@contextmanager
def unpack(stream: IO[bytes], where: str, meter: Meter, packed: bool = False) -> Iterator[io.BufferedReader]:
    """An open stream, decompressed if its first bytes say so."""
    source: io.BufferedReader = io.BufferedReader(_MeteredStream(stream, where, meter, packed), HEAD)
    with xopen(source, "rb", threads=0) as plain:
        yield source if plain is source else io.BufferedReader(_MeteredStream(plain, where, meter), HEAD)


def read_all(stream: IO[bytes], where: str, limit: int = limits.WHOLE_FILE) -> bytes:
    """The rest of a stream, for formats that cannot be read piece by piece."""
    data = io.BytesIO()
    while piece := stream.read(HEAD):
        data.write(piece)
        check_size(data.tell(), where, limit)
    return data.getvalue()


def check_size(size: int, where: str, limit: int) -> None:
    if size > limit:
        raise InputError(f"{where}: over the limit of {limit // limits.MB} MB for this format. Split it.")


def encoding_of(data: bytes, where: str) -> str:
    found = chardet.detect(
        data, max_bytes=max(len(data), 1), include_encodings=_ENCODINGS, compat_names=False, no_match_encoding="utf-8"
    )
    if found["encoding"] is None:
        raise InputError(f"{where}: not text, and not a format that kgexpand reads. Save it as text, HTML or PDF.")
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]  # a stream may go on beyond ASCII


def decode(data: bytes, where: str) -> str:
    """Text from bytes in UTF-8, UTF-16, Shift_JIS, EUC-JP, ISO-2022-JP or Windows-1252. Lines end in `\\n`."""
    text = data.decode(encoding_of(data, where), errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def is_backup(head: bytes) -> bool:
    """Whether a file's first unpacked bytes are those that `kgexpand db backup` writes."""
    return head.startswith(b'{"kgexpand_backup":')


def read_text(path: Path) -> str:
    """A small file that a person made, less the code fence that comes along when it is copied from a chat or a wiki."""
    with open_binary(path) as stream:
        if is_backup(stream.peek()):
            raise InputError(f"{path}: this is a backup of a whole taxonomy. Bring it back with `kgexpand db restore`.")
        return _FENCE.sub("", decode(read_all(stream, str(path)), str(path)))


def text_of(stream: io.BufferedReader, where: str) -> IO[str]:
    """An unread stream as text. Its first megabyte tells the encoding."""
    return io.TextIOWrapper(stream, encoding_of(stream.peek(), where), errors="replace")


def lines_of(stream: io.BufferedReader, where: str) -> Iterator[str]:
    """The lines of an unread stream, each with its `\\n`."""
    text = text_of(stream, where)
    number = 0
    while line := text.readline(limits.LINE + 1):
        number += 1
        if len(line) > limits.LINE:
            raise InputError(
                f"{where}, line {number}: over the limit of {limits.LINE // limits.MB} million characters. Split it."
            )
        yield line
