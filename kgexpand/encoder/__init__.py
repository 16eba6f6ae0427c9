"""A small pretrained encoder per language, run on the CPU by ONNX Runtime."""

from kgexpand.encoder.encoder import Encoder

__all__ = ["Encoder"]
