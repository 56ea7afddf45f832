"""`read`: any supported file as a table."""

import os
from pathlib import Path

import pandas as pd

from ..errors import DataError
from ..limits import check_shape, check_size

TEXT = (".csv", ".tsv", ".txt", ".dat", ".tab")
WORKBOOKS = (".xlsx", ".xlsm", ".xls", ".ods")
STATISTICAL = (".sav", ".zsav", ".dta")
SUFFIXES = TEXT + WORKBOOKS + STATISTICAL


def read(path: str | os.PathLike[str], sheet: str | int | None = None, encoding: str | None = None) -> pd.DataFrame:
    """Read a survey from CSV or other text, Excel, OpenDocument, SPSS or Stata.

    `sheet` is a workbook sheet's name or its place from 0; the default is the largest. `encoding` is needed for text
    that is not UTF-8, UTF-16 or Windows-1252. The table's `attrs` hold its "descriptions" and "notices".
    """
    file = Path(path).expanduser()
    try:
        check_size(file.stat().st_size)
        raw = file.read_bytes()
    except OSError as error:
        raise DataError(f"Cannot open '{file}': {error.strerror}.") from error
    return read_bytes(raw, file.name, sheet, encoding)


def read_bytes(raw: bytes, name: str, sheet: str | int | None = None, encoding: str | None = None) -> pd.DataFrame:
    """`read`, for a file in memory. Each format's library loads only when it is needed."""
    check_size(len(raw))
    suffix = Path(name).suffix.lower()
    if suffix in WORKBOOKS:
        from .workbook import read_workbook

        table = read_workbook(raw, sheet)
    elif suffix in STATISTICAL:
        from .statistical import read_statistical

        table = read_statistical(raw, suffix, encoding)
    elif suffix in (*TEXT, ""):
        from .text import read_text

        table = read_text(raw, encoding)
    else:
        raise DataError(f"Cannot read a {suffix} file. Save it as one of {', '.join(SUFFIXES)}.")
    check_shape(*table.shape)
    return table
