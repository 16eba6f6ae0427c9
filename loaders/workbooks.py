"""Rows of cells from Excel and OpenDocument workbooks."""

import datetime
import io
from collections.abc import Iterator

from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

from .delimited import Row
from .streams import library_errors


def read_workbook(data: bytes, where: str) -> Iterator[tuple[str, list[Row]]]:
    """The name and the rows of each visible sheet."""
    with library_errors(where, "not a readable workbook", "Save it again as .xlsx, without a password."):
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        for sheet in book.sheets_metadata:
            if sheet.typ == SheetTypeEnum.WorkSheet and sheet.visible == SheetVisibleEnum.Visible:
                values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
                yield sheet.name, [Row(number, list(map(as_text, row))) for number, row in enumerate(values, 1)]


def as_text(value: object) -> str:
    """A cell as it was typed: a workbook stores 747 as 747.0."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    return "" if value is None else str(value)
