"""From whatever the user passed to a table with named columns, and the options that refer to those names."""

import difflib
import os
from collections import Counter
from collections.abc import Hashable, Iterable, Mapping, Sequence
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..wording import quoted
from .cells import Cell, plain_cells
from .errors import DataError
from .files.reading import read
from .limits import check_shape

Table: TypeAlias = pd.DataFrame | np.ndarray | Mapping[str, Sequence[object]] | str | os.PathLike[str]
"""A table as users give it, or the path of its file. Polars and Arrow tables serve too."""

Names: TypeAlias = str | Iterable[Hashable]
"""One column's name, or several."""

Cells: TypeAlias = Cell | Iterable[Cell] | Mapping[str, Cell | Iterable[Cell]]
"""Codes or labels as users give them: for all columns, or by column."""

ByColumn: TypeAlias = list[Cell] | dict[str, list[Cell]] | None
"""An option that is one list for all columns, or a list for each of some columns."""


def _of_other_library(data: Any) -> pd.DataFrame | None:
    """Polars goes column by column, since its own conversion needs Arrow installed."""
    import narwhals as nw

    frame = nw.from_native(data, pass_through=True)
    if not isinstance(frame, nw.DataFrame | nw.LazyFrame):
        return pd.DataFrame(data.to_pandas()) if hasattr(data, "to_pandas") else None
    frame = frame.collect() if isinstance(frame, nw.LazyFrame) else frame
    if not frame.implementation.is_polars():
        return frame.to_pandas()
    columns: dict[str, Any] = {}
    for column in frame.iter_columns():
        if column.dtype.is_numeric():
            columns[column.name] = column.cast(nw.Float64).to_numpy()
        elif isinstance(column.dtype, nw.Enum):
            columns[column.name] = pd.Categorical(column.to_list(), column.dtype.categories, ordered=True)
        else:
            columns[column.name] = column.to_list()
    return pd.DataFrame(columns, copy=False)


def _as_frame(data: Any) -> pd.DataFrame:
    has_fields = getattr(getattr(data, "dtype", None), "names", None)
    if isinstance(data, Mapping) or has_fields:
        return pd.DataFrame(data, copy=False)
    if not isinstance(data, np.ndarray | Sequence | pd.Series) and (table := _of_other_library(data)) is not None:
        return table
    if np.ndim(data) != 2:
        raise ValueError(f"got {type(data).__name__} with {np.ndim(data)} dimensions")
    return pd.DataFrame(data, columns=[f"V{number + 1}" for number in range(np.shape(data)[1])], copy=False)


def as_table(data: Table) -> pd.DataFrame:
    """A DataFrame whose column names are text."""
    if isinstance(data, str | os.PathLike):
        return read(data)
    if not isinstance(data, pd.DataFrame):
        try:
            data = _as_frame(data)
        except ValueError as error:
            raise DataError(
                f"The data must be a table with a row a participant and a column a node: {error}."
            ) from None
    check_shape(*data.shape)
    if all(isinstance(name, str) for name in data.columns):
        return data
    return data.set_axis([str(name) for name in data.columns], axis=1)


def check_known(names: Iterable[str], known: Sequence[str], what: str = "column") -> None:
    present = set(known)
    if unknown := [name for name in names if name not in present]:
        folded = {name.casefold(): name for name in known}
        close = [folded[name] for name in difflib.get_close_matches(unknown[0].casefold(), folded)]
        hint = f"Did you mean {quoted(close[:1])}?" if close else f"There are {quoted(known)}."
        raise DataError(f"There is no {what} {quoted(unknown)}. {hint}")


def check_distinct(names: Iterable[str]) -> None:
    if repeated := [name for name, count in Counter(names).items() if count > 1]:
        raise DataError(f"More than one column is called {quoted(repeated)}. Give each column its own name, once.")


def as_list(items: object) -> list[Any]:
    """Plain Python values, from one value or any collection of them."""
    many = items if isinstance(items, Iterable) and not isinstance(items, str) else [items]
    return [item.item() if isinstance(item, np.generic) else item for item in many]


def as_names(columns: Names | None) -> list[str] | None:
    return None if columns is None else [str(name) for name in as_list(columns)]


def by_column(option: Cells | None) -> ByColumn:
    if isinstance(option, Mapping):
        return {str(name): [*plain_cells(as_list(items))] for name, items in option.items()}
    if option is None:
        return None
    cells = as_list(option)
    return [*plain_cells(cells)] or (None if cells else [])  # an empty list has a meaning of its own


def bare(table: pd.DataFrame) -> pd.DataFrame:
    """Without `attrs`, which pandas would copy for every column that is taken out."""
    return pd.DataFrame(table, copy=False)


def row_name(table: pd.DataFrame, row: int) -> str:
    """A row as the user can find it: counted from 1, with its line if the table is still as it was read."""
    if waves := table.attrs.get("waves"):  # of a wide panel
        wave, row = divmod(row, len(table) // len(waves))
        return f"row {row + 1} at wave {waves[wave]}"
    first, count = table.attrs.get("lines", (0, -1))
    as_read = count == len(table) and table.index.is_monotonic_increasing
    return f"row {row + 1}" + (f" (line {first + row} of the file)" if as_read else "")
