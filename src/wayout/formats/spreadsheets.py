"""Spreadsheets: `.xlsx`, `.xls` and `.ods`, as the CSV text of their sheets."""

import csv
import io
from collections.abc import Sequence

from wayout.errors import MazeError


def is_spreadsheet(data: bytes) -> bool:
    """Whether a file is in one of the containers that spreadsheets use."""
    return data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0"))


def sheets_of(data: bytes) -> dict[str, str]:
    """The text of each sheet that has values, under its name. Line n is the sheet's row n."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = {
            name: book.get_sheet_by_name(name, load_merged_cells=False).to_python(
                skip_empty_area=False, preserve_errors=True
            )
            for name in book.sheet_names
        }
    except CalamineError:
        raise MazeError(
            "the file is binary, but no spreadsheet that can be read; "
            "save the maze as .xlsx, .ods, .csv or .npy"
        ) from None
    texts = {name: _csv_text(rows) for name, rows in sheets.items() if rows}
    if not texts:
        raise MazeError(
            "the spreadsheet has no values, and colours are not read; type 1 or # in each wall"
        )
    return texts


def _csv_text(rows: Sequence[Sequence[object]]) -> str:
    text = io.StringIO()
    table = ([_field(value) for value in row] for row in rows)
    csv.writer(text, lineterminator="\n").writerows(
        row if any(row) or row[1:] else [] for row in table
    )
    return text.getvalue()


def _field(value: object) -> str:
    """A whole number has no `.0`, and an error such as `#DIV/0!` is its text."""
    if isinstance(value, float):
        return repr(value).removesuffix(".0")
    return str(getattr(value, "value", value)).replace("\n", " ")
