"""SPSS and Stata files, which declare their own labels and missing codes."""

import io
from typing import Any

import pandas as pd
import pyreadstat

from ...wording import listed
from ..errors import DataError
from ..limits import MAX_ROWS, MAX_SHEET_CELLS, check_shape


def read_statistical(raw: bytes, suffix: str, encoding: str | None) -> pd.DataFrame:
    reader = pyreadstat.read_dta if suffix == ".dta" else pyreadstat.read_sav
    try:
        _, about = reader(io.BytesIO(raw), metadataonly=True, encoding=encoding)
        check_shape(about.number_rows or 0, about.number_columns or 0)
        if (about.number_rows or 0) * (about.number_columns or 0) > MAX_SHEET_CELLS:
            raise DataError(f"The file has more than {MAX_SHEET_CELLS:,} cells. Save only the columns that you need.")
        table, about = reader(io.BytesIO(raw), encoding=encoding, user_missing=True, row_limit=MAX_ROWS + 1)
    except (pyreadstat.ReadstatError, pyreadstat.PyreadstatError, UnicodeError) as error:
        raise DataError(f"The {suffix} file cannot be opened ({error}). Save it again, or as CSV.") from error
    blanked = {}
    for name in table:
        column = table[name]
        declared = column.isin(about.missing_user_values.get(name, []))
        spans: Any = about.missing_ranges.get(name, [])
        for span in spans:
            declared |= column.between(span["lo"], span["hi"])
        if declared.any():
            table[name] = column.mask(declared).infer_objects()
            blanked[name] = int(declared.sum())
    counts = listed(f"{count} in '{name}'" for name, count in blanked.items())
    table.attrs = {
        "descriptions": {name: label for name, label in about.column_names_to_labels.items() if label},
        "notices": [f"The file declares some answers missing: {counts}."] if blanked else [],
    }
    return table
