"""SPSS and Stata files."""

import codecs
import io
from typing import Any

import pandas as pd
import pyreadstat

from ..errors import refusing
from ..limits import MAX_ROWS, check_cells
from .declared import Declared, apply_declarations


def _declared(name: str, about: Any) -> Declared:
    missing = [(code, code) for code in about.missing_user_values.get(name, [])]
    missing += [(span["lo"], span["hi"]) for span in about.missing_ranges.get(name, [])]
    return Declared(about.column_names_to_labels.get(name), about.variable_value_labels.get(name, {}), missing)


def read_statistical(raw: bytes, suffix: str, encoding: str | None) -> pd.DataFrame:
    reader = pyreadstat.read_dta if suffix == ".dta" else pyreadstat.read_sav
    with refusing(f"The {suffix} file cannot be opened", "Name its encoding, or save it again."):
        if encoding:  # the reader knows the standard names, and not Python's own
            encoding = codecs.lookup(encoding).name.removesuffix("-sig").replace("iso8859", "iso-8859")
        _, about = reader(io.BytesIO(raw), metadataonly=True, encoding=encoding)
        check_cells(about.number_rows or 0, about.number_columns or 0)
        table, about = reader(io.BytesIO(raw), encoding=encoding, user_missing=True, row_limit=MAX_ROWS + 1)
    return apply_declarations(table, {name: _declared(name, about) for name in table})
