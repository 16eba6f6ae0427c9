"""Rich Text Format."""

from collections.abc import Iterator

from striprtf.striprtf import rtf_to_text

from kgexpand.model import Document

from .. import limits
from ..streams import library_errors
from .builder import as_document
from .source import DocumentSource


def read(source: DocumentSource) -> Iterator[Document]:
    markup = source.data(limits.MARKUP).decode("latin-1")  # the format is ASCII, and names its own code pages
    with library_errors(source.where, "not a readable RTF file", "Save it as .docx."):
        text = rtf_to_text(markup, errors="replace")
    # Characters beyond 16 bits are written as two halves.
    yield as_document(source.name, text.encode("utf-16", "surrogatepass").decode("utf-16", "replace"))
