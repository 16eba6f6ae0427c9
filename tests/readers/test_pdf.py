"""Lines of a PDF are joined by their layout."""

import pytest
from readers.reading import read, saved, texts
from readers.test_damage import damaged

from kgexpand.errors import InputError

WRAPPED = [
    "The old market hall of the town was sold to",
    "Maria Olsen, who kept it as a museum until",
    "Christmas.",
]
SHORT = ["Opening hours", "Tickets"]


def pdf(*pages):
    """Each page is a list of lines, and a line is text for PDF's `Tj`."""
    objects = ["<</Type/Catalog/Pages 2 0 R>>", "", "<</Type/Font/Subtype/Type1/BaseFont/Courier>>"]
    for lines in pages:
        content = "BT 12 TL 50 700 Td " + " T* ".join(f"/F 10 Tf ({line}) Tj" for line in lines) + " ET"
        objects.append(f"<</Length {len(content)}>>stream\n{content}\nendstream")
        layout = "/MediaBox[0 0 600 800]/Resources<</Font<</F 3 0 R>>>>"
        objects.append(f"<</Type/Page/Parent 2 0 R{layout}/Contents {len(objects)} 0 R>>")
    kids = " ".join(f"{number} 0 R" for number in range(5, len(objects) + 1, 2))
    objects[1] = f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>"
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R>>\n%%EOF\n"


def test_a_paragraph_is_joined_and_short_lines_stay(tmp_path):
    assert texts(saved(tmp_path, "a.pdf", pdf(WRAPPED + SHORT))) == ["\n".join([" ".join(WRAPPED), *SHORT])]


def test_small_type_at_the_end_of_a_line_does_not_end_its_paragraph(tmp_path):
    lines = [WRAPPED[0], "Maria Olsen, who kept it as a museum in 199) Tj /F 6 Tf (0", "Christmas came."]
    assert "\n" not in texts(saved(tmp_path, "a.pdf", pdf(lines)))[0]


def test_running_heads_and_page_numbers_are_left_out(tmp_path):
    bodies = ["Otters swim.", "Herons stand.", "Voles hide."]
    pages = [["Annual report", body, str(number)] for number, body in enumerate(bodies, 1)]
    assert texts(saved(tmp_path, "a.pdf", pdf(*pages))) == ["\n".join(bodies)]


def test_a_scan_is_named(tmp_path):
    with pytest.raises(InputError, match="Run OCR"):
        read(saved(tmp_path, "a.pdf", pdf([])))


def test_a_damaged_pdf_is_read_soundly_or_refused(tmp_path):
    for data in damaged("a.pdf", pdf(WRAPPED, ["A well-", "known hall", "2"])):
        try:
            assert all(document.text.encode() for document in read(saved(tmp_path, "a.pdf", data))[0])
        except InputError as error:
            assert "a.pdf" in str(error)


def test_type_of_absurd_size_is_read(tmp_path):
    huge = "1" + "0" * 30 + ".0"
    content = pdf([f"Otters swim.) Tj {huge} 0 0 {huge} 0 0 Tm /F {huge} Tf (Voles"])
    assert "Otters swim." in texts(saved(tmp_path, "a.pdf", content))[0]
