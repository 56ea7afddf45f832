"""R's .rds and .rda files. They are parsed as data, and no code in them runs."""

import bz2
import gzip
import io
import lzma
import warnings
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
import rdata
from xarray import DataArray

from ..errors import DataError, refusing
from ..limits import MAX_BYTES, check_cells
from .declared import Declared, apply_declarations
from .sheets import choose_sheet

UNPACKERS: dict[bytes, Callable[..., Any]] = {b"\x1f\x8b": gzip.open, b"BZh": bz2.open, b"\xfd7zXZ": lzma.open}
Attributes = Mapping[str, Any]


class Labelled(NamedTuple):
    """A column as haven or Hmisc keeps it."""

    values: Any
    declared: Declared


class Frame(NamedTuple):
    """A data frame that is not built yet, since a file may have many."""

    columns: Mapping[str, Any]
    attributes: Attributes


def _labelled(values: Any, attributes: Attributes) -> Labelled:
    if "levels" in attributes:
        values = _factor(values, attributes)
    missing = [(code, code) for code in np.ravel(attributes.get("na_values", [])).tolist()]
    if "na_range" in attributes:
        missing.append(tuple(attributes["na_range"].tolist()))
    description = str(attributes["label"][0]) if "label" in attributes else None
    labels = {}
    if isinstance(named := attributes.get("labels"), DataArray):
        labels = {value: str(label) for label, value in named.to_series().dropna().items()}
    return Labelled(values, Declared(description, labels, missing))


def _factor(codes: Any, attributes: Attributes) -> pd.Categorical:
    levels = pd.Series(attributes["levels"], dtype=object)
    answers = levels.reindex(np.ma.filled(codes, 0) - 1)
    return pd.Categorical(answers, levels.dropna().unique(), ordered="ordered" in attributes["class"])


def _times(unit: str) -> Callable[[Any, Attributes], Any]:
    return lambda values, _: pd.to_datetime(_plain(values), unit=unit, errors="coerce").to_numpy()


CONSTRUCTORS: dict[str | bytes, Callable[[Any, Attributes], Any]] = {
    "data.frame": Frame,
    "factor": _factor,
    "haven_labelled": _labelled,
    "labelled": _labelled,
    "Date": _times("D"),
    "POSIXct": _times("s"),
}


def _plain(values: Any) -> Any:
    """With NaN for R's missing whole numbers and truth values, and without names."""
    if isinstance(values, pd.Categorical):
        return values
    if isinstance(values, DataArray):
        values = values.data
    return np.ma.filled(values.astype(float), np.nan) if np.ma.isMaskedArray(values) else values


def _of_frame(frame: Frame) -> pd.DataFrame:
    if len(frame.columns) < len(frame.attributes["names"]):
        raise DataError("Two columns of the R table have the same name. Give each its own.")
    columns, declared = {}, {}
    for name, values in frame.columns.items():
        if isinstance(values, Labelled):
            values, declared[str(name)] = values
        values = _plain(values)
        if isinstance(values, Frame | list | dict) or np.prod(np.shape(values)[1:]) > 1:
            values = ["a list in R"] * _row_count(frame)
        columns[str(name)] = values.ravel() if isinstance(values, np.ndarray) else values
    row_names = frame.attributes["row.names"]
    index = row_names.tolist() if row_names.dtype.kind == "U" else None
    return apply_declarations(pd.DataFrame(columns, index=index), declared)


def _row_count(frame: Frame) -> int:
    """R writes rows without names as a missing value and their number."""
    names = frame.attributes["row.names"]
    return abs(int(names[1])) if np.ma.is_masked(names) else len(names)


def _of_matrix(matrix: Any) -> pd.DataFrame:
    labels = [None, [f"V{number + 1}" for number in range(matrix.shape[1])]]
    if isinstance(matrix, DataArray):
        for axis, dimension in enumerate(matrix.dims):
            if dimension in matrix.coords:
                labels[axis] = [str(label) for label in matrix[dimension].data]
    return pd.DataFrame(_plain(matrix), *labels)


def _tables(name: str, item: Any) -> Iterator[tuple[str, Any]]:
    """Data frames and matrices, also those inside lists."""
    if isinstance(item, Frame) or getattr(item, "ndim", 0) == 2:
        yield name, item
    elif isinstance(item, dict | list):
        for key, inner in item.items() if isinstance(item, dict) else enumerate(item, 1):
            yield from _tables(f"{name}${key}" if name else str(key), inner)


def _shape(table: Any) -> tuple[int, int]:
    return (_row_count(table), len(table.columns)) if isinstance(table, Frame) else table.shape


def _unpacked(raw: bytes) -> bytes:
    """Done here and not by the parser, so that the limit holds."""
    for signature, unpacker in UNPACKERS.items():
        if raw.startswith(signature):
            raw = unpacker(io.BytesIO(raw)).read(MAX_BYTES + 1)
    if len(raw) > MAX_BYTES:
        raise DataError(f"Unpacked, the file is past the limit of {MAX_BYTES // 10**6} MB. Save only what you need.")
    return raw


def read_r(raw: bytes, suffix: str, sheet: str | int | None, encoding: str | None) -> pd.DataFrame:
    with refusing(f"The {suffix} file cannot be opened", "Save the table again with saveRDS, or as CSV."):
        with warnings.catch_warnings(action="ignore"):  # of every class that has no constructor
            content = rdata.conversion.convert(
                rdata.parser.parse_data(_unpacked(raw)),
                CONSTRUCTORS,
                default_encoding=encoding,
                force_default_encoding=bool(encoding),
            )
        tables = dict(_tables("", content))
        names, notices = choose_sheet(
            {name: int(np.prod(_shape(item))) for name, item in tables.items()}, sheet, "table"
        )
        chosen = tables[names[0]]
        check_cells(*_shape(chosen))
        table = _of_frame(chosen) if isinstance(chosen, Frame) else _of_matrix(chosen)
    table.attrs |= {"sheets": names, "notices": notices + table.attrs.get("notices", [])}
    return table
