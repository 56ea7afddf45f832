"""Excel and OpenDocument workbooks."""

import io
import re
import zipfile

import pandas as pd
from python_calamine import CalamineError, CalamineWorkbook

from ...wording import quoted
from ..errors import DataError
from ..limits import MAX_SHEET_CELLS, check_shape, check_size
from .layout import HEAD_ROWS, assemble, find_layout


def _check_unpacked(raw: bytes) -> None:
    """A small workbook can unpack to gigabytes, or span billions of empty cells, which the reader would allocate."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        for name in archive.namelist():
            if name.startswith("xl/worksheets/sheet"):
                sheet = archive.read(name)
                rows = max(map(int, re.findall(rb'row r="(\d+)"[^>]*[^/]>', sheet)), default=0)
                letters = max(set(re.findall(rb'c r="([A-Z]+)', sheet)), key=lambda x: (len(x), x), default=b"")
                columns = sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
                if rows * columns > MAX_SHEET_CELLS:
                    raise DataError(
                        f"A sheet reaches to cell {letters.decode()}{rows}, past the limit of {MAX_SHEET_CELLS:,} "
                        "cells. Copy the table into a new workbook."
                    )


def _as_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def read_workbook(raw: bytes, sheet: str | int | None) -> pd.DataFrame:
    try:
        if raw.startswith(b"PK"):
            _check_unpacked(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        names = book.sheet_names
        if sheet is None:
            chosen = max(map(book.get_sheet_by_name, names), key=lambda page: page.height * page.width)
        elif sheet in names or sheet in range(len(names)):
            chosen = book.get_sheet_by_name(sheet if isinstance(sheet, str) else names[sheet])
        else:
            raise DataError(f"The workbook has no sheet {sheet!r}. Its sheets are {quoted(names)}.")
        check_shape(chosen.height - HEAD_ROWS, chosen.width)
        grid = chosen.to_python()
    except (CalamineError, zipfile.BadZipFile) as error:
        raise DataError(f"The workbook cannot be opened ({error}). Save it again, without a password.") from error
    layout = find_layout([[*map(_as_text, row)] for row in grid[:HEAD_ROWS]])
    if sheet is None and len(names) > 1:
        layout.notices.append(f"Read the largest sheet, '{chosen.name}', of {quoted(names)}.")
    body = pd.DataFrame(grid[layout.first_row :], columns=range(len(layout.names)))
    table = assemble(body, layout, chosen.start[0] + layout.first_row + 1 if chosen.start else None)
    table.attrs["sheets"] = [chosen.name, *(name for name in names if name != chosen.name)]
    return table
