"""A published correlation or covariance matrix in place of the rows."""

import re
from dataclasses import dataclass
from numbers import Integral

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..wording import quoted
from .cells import meaning
from .errors import DataError
from .limits import MAX_NODES, check_nodes

ROUNDING = 0.0051  # the two halves of a printed matrix may differ by this much
STARS = re.compile(r"[*†]+$")


@dataclass(frozen=True, eq=False)
class Correlations:
    """A correlation or covariance matrix of `n` participants. One triangle is enough, and stars are ignored."""

    matrix: pd.DataFrame | np.ndarray
    n: int

    def __post_init__(self) -> None:
        if not isinstance(self.n, Integral) or not 2 < int(self.n) < 10**10:
            raise DataError(f"n must be the number of participants, a whole number above 2, not {self.n!r}.")


def _square_part(table: pd.DataFrame) -> tuple[list[str], Floats]:
    """The node names and the numbers, without a first column of row names. Text reads as infinite."""

    def number(cell: object) -> float:
        value = meaning(STARS.sub("", cell).replace(",", ".") if isinstance(cell, str) else cell)
        return np.nan if pd.isna(cell) else np.inf if isinstance(value, str) else value

    numeric = all(dtype.kind in "iuf" for dtype in table.dtypes)
    values = table.to_numpy(float, na_value=np.nan) if numeric else table.map(number).to_numpy(float)
    names, row_names = [str(name) for name in table.columns], [str(name) for name in table.index]
    if values.size and np.isinf(values[:, 0]).all():
        names, row_names, values = names[1:], [str(name) for name in table.iloc[:, 0]], values[:, 1:]
    if sorted(row_names) == sorted(names) and len(set(names)) == len(names):
        values = values[[row_names.index(name) for name in names]]
    elif all(map(str.isdigit, names)) and not all(map(str.isdigit, row_names)):
        names = row_names[: len(names)]  # a journal's table numbers its columns and names its rows
    return names, values


def looks_like_matrix(table: pd.DataFrame) -> bool:
    """Whether a table is a correlation or covariance matrix, perhaps with a few rows or columns of means added."""
    if abs(len(table) - table.shape[1]) > 4 or not 1 < len(table) <= MAX_NODES + 4:
        return False
    _, values = _square_part(table)
    size = min(values.shape)
    for square in (values[:size, :size], values[:size, -size:]) if size > 1 else ():
        upper, lower = square[np.triu_indices(size, 1)], square.T[np.triu_indices(size, 1)]
        diagonal, entries = np.diagonal(square), np.concatenate([upper, lower])
        mirrored = np.allclose(upper, lower, atol=ROUNDING) or any(
            np.isnan(half).all() or not half.any() for half in (upper, lower)
        )
        unit = ((diagonal == 1) | np.isnan(diagonal)).all() and np.nanmax(abs(entries), initial=0) <= 1
        if np.isfinite(entries).any() and (
            (mirrored and not (diagonal <= 0).any()) or (unit and (entries % 1 > 0).any())
        ):
            return True
    return False


def _mirrored(names: list[str], values: Floats) -> Floats:
    """Both triangles, from either."""
    values = values.copy()
    if np.isnan(np.diagonal(values)).all():
        np.fill_diagonal(values, 1.0)
    for half in np.triu_indices(len(values), 1), np.tril_indices(len(values), -1):
        if not values[half].any() and values.T[half].any():
            values[half] = np.nan
    values = np.where(np.isnan(values), values.T, values)
    if len(unread := np.argwhere(~np.isfinite(values))):
        raise DataError(f"The matrix has no number for {quoted(names[i] for i in unread[0])}. Fill in that cell.")
    if len(flat := np.flatnonzero(np.diagonal(values) <= 0)):
        raise DataError(f"The matrix's diagonal must be positive, and is not for {quoted(names[i] for i in flat)}.")
    return values


def correlation_matrix(table: pd.DataFrame) -> pd.DataFrame:
    """The whole matrix, scaled to correlations."""
    check_nodes(table.shape[1] - 1)
    names, values = _square_part(table)
    if values.shape[0] != values.shape[1]:
        raise DataError(
            f"A correlation matrix is square, but this has {values.shape[0]} rows and {values.shape[1]} columns. "
            "Remove means, standard deviations and notes."
        )
    values = _mirrored(names, values)
    scale = np.sqrt(np.diagonal(values))
    values = values / np.outer(scale, scale)
    if len(uneven := np.argwhere(abs(values - values.T) > ROUNDING)):
        raise DataError(
            f"The matrix gives two different values for {quoted(names[i] for i in uneven[0])}. "
            "Correct one of them, or keep only one triangle."
        )
    return pd.DataFrame((values + values.T) / 2, index=names, columns=names)


def check_positive_definite(names: list[str], matrix: Floats) -> None:
    values, vectors = np.linalg.eigh(matrix)
    if values[0] < 1e-8:
        loadings = abs(vectors[:, 0])
        involved = [name for name, loading in zip(names, loadings, strict=True) if loading > loadings.max() / 3]
        raise DataError(
            f"The matrix is not positive definite: no data can give these correlations among {quoted(involved)}. "
            "Look for a typing error or a sum score, or leave one of them out."
        )
