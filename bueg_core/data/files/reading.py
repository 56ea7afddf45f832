"""`read`: any supported file as a table."""

import os
from pathlib import Path

import pandas as pd

from ..errors import DataError
from ..limits import check_shape, check_size
from .formats import R_FILES, STATISTICAL, SUFFIXES, WORKBOOKS


def read(
    path: str | os.PathLike[str],
    sheet: str | int | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> pd.DataFrame:
    """Read a survey from CSV or other text, Excel, OpenDocument, SPSS, Stata or R.

    `sheet` is a workbook's sheet or an R file's table, by name or by its place from 0; the default is the largest.
    `encoding` is needed for text that is not UTF-8, UTF-16 or Windows-1252. `separator` is a character, or a word such
    as "tab". The table's `attrs` hold its "descriptions", its value "labels" and "notices".
    """
    file = Path(path).expanduser()
    try:
        check_size(file.stat().st_size)
        raw = file.read_bytes()
    except OSError as error:
        raise DataError(f"Cannot open '{file}': {error.strerror}.") from error
    return read_bytes(raw, file.name, sheet, encoding, separator)


def read_bytes(
    raw: bytes, name: str, sheet: str | int | None = None, encoding: str | None = None, separator: str | None = None
) -> pd.DataFrame:
    """`read`, for a file in memory. Each format's library loads only when it is needed."""
    check_size(len(raw))
    suffix = Path(name).suffix.lower()
    if suffix not in (*SUFFIXES, ""):
        raise DataError(f"Cannot read a {suffix} file. Save it as one of {', '.join(SUFFIXES)}.")
    if not raw:
        raise DataError("The file holds no data.")
    if suffix in WORKBOOKS:
        from .workbook import read_workbook

        table = read_workbook(raw, sheet)
    elif suffix in STATISTICAL:
        from .statistical import read_statistical

        table = read_statistical(raw, suffix, encoding)
    elif suffix in R_FILES:
        from .r_data import read_r

        table = read_r(raw, suffix, sheet, encoding)
    else:
        from .text import read_text

        table = read_text(raw, encoding, separator)
    check_shape(*table.shape)
    return table
