"""What the readers' tests share."""

import io
import tarfile
import zipfile
from pathlib import Path

import pytest

from kgexpand.sources import loaders

SAMPLES = Path(__file__).parents[3] / "shared" / "formats"
needs_samples = pytest.mark.skipif(not SAMPLES.exists(), reason="the sample files are not beside the checkout")


def saved(folder, name, content):
    path = folder / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def read(path, **options):
    """A file's documents, and what was skipped."""
    skipped = []
    documents = list(loaders.read_documents(path, loaders.ReadOptions(**options), lambda *why: skipped.append(why)))
    return documents, skipped


def texts(path, **options):
    documents, skipped = read(path, **options)
    assert skipped == []
    return [document.text.strip() for document in documents]


def pairs(path):
    """A seed file's links, as (what, under what)."""
    return {(link.hyponym.name, link.hypernym and link.hypernym.name) for link in loaders.read_seeds(path)}


def zipped(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return data.getvalue()


def tarred(members):
    data = io.BytesIO()
    with tarfile.open(fileobj=data, mode="w") as archive:
        for name, content in members.items():
            member = tarfile.TarInfo(name)
            member.size = len(content)
            archive.addfile(member, io.BytesIO(content))
    return data.getvalue()


def workbook(sheets, merged=()):
    from xlsxwriter import Workbook

    data = io.BytesIO()
    with Workbook(data, {"in_memory": True}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for cells, text in merged:
                sheet.merge_range(cells, text)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return data.getvalue()


def word_file(body):
    namespace = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
    return zipped({"word/document.xml": f'<w:document xmlns:w="{namespace}"><w:body>{body}</w:body></w:document>'})
