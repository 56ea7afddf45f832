"""Excel and OpenDocument workbooks."""

import io

import pandas as pd
from python_calamine import CalamineWorkbook

from ..errors import DataError, refusing
from ..limits import MAX_SHEET_CELLS, check_shape
from .extent import extents
from .layout import HEAD_ROWS, assemble, find_layout
from .sheets import choose_sheet


def _check_cells(raw: bytes) -> None:
    cells = 0
    for rows, columns in extents(raw):
        cells += rows * columns
        if cells > MAX_SHEET_CELLS:
            raise DataError(
                f"A sheet reaches to row {rows:,} and column {columns:,}, which takes the workbook past the limit of "
                f"{MAX_SHEET_CELLS:,} cells. Copy the table into a new workbook."
            )


def _as_text(cell: object) -> str:
    return str(int(cell)) if isinstance(cell, float) and cell.is_integer() else str(cell)


def read_workbook(raw: bytes, sheet: str | int | None) -> pd.DataFrame:
    with refusing("The workbook cannot be opened", "Save it again, without a password."):
        _check_cells(raw)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        pages = {name: book.get_sheet_by_name(name) for name in book.sheet_names}
        names, notices = choose_sheet({name: page.height * page.width for name, page in pages.items()}, sheet, "sheet")
        chosen = pages[names[0]]
        check_shape(chosen.height - HEAD_ROWS, chosen.width)
        grid = chosen.to_python()
    layout = find_layout([[*map(_as_text, row)] for row in grid[:HEAD_ROWS]])
    layout.notices += notices
    body = pd.DataFrame(grid[layout.first_row :], columns=range(len(layout.names)))
    table = assemble(body, layout, chosen.start[0] + layout.first_row + 1 if chosen.start else None)
    table.attrs["sheets"] = names
    return table
