"""Vectors for names, and for spans in their sentences."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse

from kgexpand.model import Language
from kgexpand.models.pieces import Cutter, Integers, WordPieces
from kgexpand.models.store import converted_model
from kgexpand.progress import Progress

Float32s = NDArray[np.float32]

WINDOW = 126  # pieces encoded together; the models were trained on 128, with the opening and closing marks
BATCH = 384  # pieces per batch: few enough for the activations to stay in the processor's cache
CHUNK = 4096  # texts whose piece vectors are held in memory at once


class SpanPieces(NamedTuple):
    """A vector for every piece of some sentences; span i has `vectors[first[i] : last[i]]`."""

    vectors: Float32s
    first: Integers
    last: Integers

    def means(self) -> Float32s:
        sizes = self.last - self.first
        bounds = np.concatenate([[0], np.cumsum(sizes)])
        columns = np.arange(bounds[-1]) + np.repeat(self.first - bounds[:-1], sizes)
        shares = np.repeat(1 / np.maximum(sizes, 1), sizes).astype(np.float32)
        return sparse.csr_array((shares, columns, bounds), shape=(len(sizes), len(self.vectors))) @ self.vectors


class Encoder:
    """A text's vectors depend on that text alone, never on what is encoded with it. They are not normalised."""

    def __init__(self, folder: Path, progress: Progress) -> None:
        self.identity = folder.name
        self._progress = progress
        self._cutter = Cutter(folder / "tokenizer.json")
        self._words = np.load(folder / "words.npy", mmap_mode="r")
        self._positions = np.load(folder / "positions.npy")
        self._files = sorted(folder.glob("layer-*.onnx"))
        self._layers: list[Any] = []
        self.width: int = self._words.shape[1]
        self.depth = len(self._files)
        # The top layers specialise in whole sentences; what a word is shows best below them.
        self.span_depth = max(1, self.depth * 2 // 3)

    @classmethod
    def load(cls, language: Language, progress: Progress, thorough: bool = False) -> Encoder:
        """The language's quick model or, for small corpora, its `thorough` one."""
        return cls(converted_model(language, progress, thorough), progress)

    def names(self, names: Sequence[str], depth: int | None = None) -> Float32s:
        """Each name by itself: the mean of its pieces, after `depth` layers (by default, all)."""
        return self.spans(names, range(len(names)), [0] * len(names), [len(n) for n in names], depth or self.depth)

    def spans(
        self,
        sentences: Sequence[str],
        sentence_index: ArrayLike,
        char_start: ArrayLike,
        char_end: ArrayLike,
        depth: int | None = None,
    ) -> Float32s:
        """The mean vector of each span in its sentence. Only sentences with a span are encoded, each once."""
        index, start, end = (np.asarray(values, np.int64) for values in (sentence_index, char_start, char_end))
        used, index = np.unique(index, return_inverse=True)
        result = np.empty((len(index), self.width), np.float32)
        with self._progress.task("Encoding", len(used), "texts") as advance:
            for offset in range(0, len(used), CHUNK):
                texts = [sentences[number] for number in used[offset : offset + CHUNK].tolist()]
                rows = np.flatnonzero((index >= offset) & (index < offset + CHUNK))
                result[rows] = self.span_pieces(texts, index[rows] - offset, start[rows], end[rows], depth).means()
                advance(len(texts))
        return result

    def span_pieces(
        self, sentences: Sequence[str], index: Integers, start: Integers, end: Integers, depth: int | None = None
    ) -> SpanPieces:
        """Like `spans`, for callers that pool in their own way. Every piece is held: give it a few thousand texts."""
        pieces = self._cutter.cut(sentences)
        first, last = self._cutter.cover(sentences, pieces, index, start, end)
        return SpanPieces(self._encode(pieces, depth or self.span_depth), first, last)

    def _encode(self, pieces: WordPieces, depth: int) -> Float32s:
        self._layers += [_session(path) for path in self._files[len(self._layers) : depth]]
        vectors = np.empty((len(pieces.ids), self.width), np.float32)

        def run(places: Integers) -> None:
            ids = np.empty((len(places), places.shape[1] + 2), np.int64)
            ids[:, 0], ids[:, 1:-1], ids[:, -1] = self._cutter.opening, pieces.ids[places], self._cutter.closing
            state = self._words[ids] + self._positions[: ids.shape[1]]
            for layer in self._layers[:depth]:
                (state,) = layer.run(None, {"input": state})
            vectors[places] = state[:, 1:-1]

        # A batch to a thread scales better than threads inside each operator, and does not spin on a busy machine.
        with ThreadPoolExecutor(min(os.cpu_count() or 1, 8)) as pool:
            list(pool.map(run, _batches(pieces.bounds)))
        return vectors


def _batches(bounds: Integers) -> list[Integers]:
    """Places of pieces, as [windows, length] arrays. A long text is cut into windows of about equal length."""
    starts: dict[int, list[int]] = {}
    for start, size in zip(bounds[:-1].tolist(), np.diff(bounds).tolist(), strict=True):
        windows = -(-size // WINDOW)
        for window in range(windows):
            left, right = size * window // windows, size * (window + 1) // windows
            starts.setdefault(right - left, []).append(start + left)
    batches = []
    for length, each in sorted(starts.items(), reverse=True):
        rows = BATCH // (length + 2)
        batches += [np.add.outer(each[row : row + rows], np.arange(length)) for row in range(0, len(each), rows)]
    return batches


def _session(path: Path) -> Any:
    # ONNX Runtime reports to its maker unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    # The graphs are written in fused operators already; the one further fusion, SkipLayerNormalization, is slower.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # planned per input shape, and shapes seldom repeat
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])
