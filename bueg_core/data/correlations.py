"""A published correlation or covariance matrix in place of the rows."""

import re
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..wording import quoted
from .cells import meaning, plain, trimmed
from .codebook_file import participants
from .errors import DataError
from .limits import MAX_NODES

ROUNDING = 0.0051  # the two halves of a printed matrix may differ by this much
EXTRA = 5  # rows or columns of names, means and the like
ABSENT = -1  # the place of a row and a column of NaN, which are added at the end
SUMMARIES = ("M", "Mean", "mean", "SD", "sd", "N", "n", "α", "alpha")
MARKS = re.compile(r"(?<=\d)\s?[*†a-e]+$")
BRACKETED = re.compile(r"[(\[](.*)[)\]]")
NUMBERED = re.compile(r"\(?(\d+)(?:[.)]+\s*|\s+)(\D.*)")
NUMBER = re.compile(r"\(?(\d+)[.)]?")
COEFFICIENT = re.compile(r"(?i)pearson|correla|korrela|corréla")
WEIGHTS = (
    "This is a network's matrix of weights, with 0 on its diagonal, and not data. Give the participants' rows or their "
    "correlations. `node_centrality` and `bueg study --network` take such a matrix."
)


@dataclass(frozen=True, eq=False)
class Correlations:
    """A correlation or covariance matrix of `n` participants. One triangle is enough, and stars are ignored.

    `diagonal` says what a diagonal other than 1 holds: "variances", "sds" or "reliabilities". `kind` is
    "pearson", "spearman" or "polychoric". Polychoric correlations are less exact, so they get wider intervals.
    """

    matrix: pd.DataFrame | np.ndarray
    n: int
    diagonal: str | None = None
    kind: str | None = None

    def __post_init__(self) -> None:
        participants(self.n)


class Printed(NamedTuple):
    """The square part of a table. `values` has NaN for an empty cell, and is infinite for text."""

    names: list[str]
    values: Floats
    extras: list[str]  # the other rows and columns
    bracketed_diagonal: bool = False
    sizes: tuple[int, ...] = ()  # the distinct numbers of participants that the table gives


def _number(cell: object) -> float:
    if isinstance(cell, str):
        cell = MARKS.sub("", BRACKETED.sub(r"\1", trimmed(cell))).replace(",", ".").replace("–", "-").replace("--", "")
    value = np.nan if pd.isna(cell) else meaning(cell)
    return np.inf if isinstance(value, str) else value


def _numbers(table: pd.DataFrame) -> Floats:
    if all(dtype.kind in "iuf" for dtype in table.dtypes):
        return table.to_numpy(float, na_value=np.nan)
    return table.map(_number).to_numpy(float)


def _with_row_names(table: pd.DataFrame) -> pd.DataFrame:
    """With a first column of names as its index."""
    first = table.iloc[:, 0].dropna()
    if len(first) and np.isinf(first.map(_number).to_numpy(float)).mean() > 0.5:
        return table.iloc[:, 1:].set_axis(table.iloc[:, 0].fillna("").map(trimmed))
    return table.set_axis([trimmed(plain(name)) for name in table.index])


def _without_tests(table: pd.DataFrame) -> tuple[pd.DataFrame, tuple[int, ...]]:
    """SPSS prints a p value and an N below each correlation, and says in a column which is which."""
    for place in range(1, min(table.shape[1], 3)):
        kinds = table.iloc[:, place].map(trimmed)
        coefficients = kinds.str.match(COEFFICIENT).to_numpy()
        if coefficients.sum() > 1:
            body = table.iloc[:, place + 1 :]
            sizes = _numbers(body[(kinds == "N").to_numpy()])
            names = table.iloc[:, place - 1][coefficients].map(trimmed)
            return body[coefficients].set_axis(names), tuple(np.unique(sizes[np.isfinite(sizes)]).astype(int).tolist())
    return table, ()


class Variable(NamedTuple):
    """Its row or column is ABSENT in a triangle that is printed without its diagonal."""

    name: str
    row: int
    column: int


def _by_name(row_names: list[str], headers: list[str]) -> list[Variable]:
    row_of = {name: place for place, name in enumerate(row_names)}
    column_of = {header: place for place, header in enumerate(headers)}
    names = [name for name in headers if name in row_of]
    if len(names) < max(min(len(row_names), len(headers)) - EXTRA, 2):
        return []
    if headers[1:] == row_names[:-1]:
        names = [*headers, row_names[-1]]
    elif row_names[1:] == headers[:-1]:
        names = [*row_names, headers[-1]]
    return [Variable(name, row_of.get(name, ABSENT), column_of.get(name, ABSENT)) for name in names]


def _by_number(row_names: list[str], headers: list[str]) -> list[Variable]:
    """A journal numbers its columns, and names its rows."""
    column_of = {int(match[1]): place for place, header in enumerate(headers) if (match := NUMBER.fullmatch(header))}
    if len(column_of) < 2 or all(map(str.isdigit, row_names)):
        return []
    matches = enumerate(map(NUMBERED.fullmatch, row_names))
    variables = [Variable(match[2], row, column_of.get(int(match[1]), ABSENT)) for row, match in matches if match]
    named = enumerate(row_names[: max(column_of) + 1])
    return variables or [
        Variable(name, row, column_of.get(row + 1, ABSENT)) for row, name in named if name not in SUMMARIES
    ]


def _by_place(row_names: list[str], headers: list[str]) -> list[Variable]:
    columns = [
        place for place, header in enumerate(headers) if header not in SUMMARIES or len(headers) == len(row_names)
    ]
    return [Variable(headers[column], row, column) for row, column in enumerate(columns[: len(row_names)])]


def printed_matrix(table: pd.DataFrame) -> Printed:
    table, sizes = _without_tests(table)
    table = _with_row_names(table)
    row_names, headers = list(table.index), list(table.columns)
    variables = _by_name(row_names, headers) or _by_number(row_names, headers) or _by_place(row_names, headers)
    rows = [variable.row for variable in variables]
    columns = [variable.column for variable in variables]
    padded = np.pad(_numbers(table), (0, 1), constant_values=np.nan)
    extras = [name for place, name in enumerate(headers) if place not in columns]
    extras += [name for place, name in enumerate(row_names) if place not in rows]
    diagonal = [
        table.iat[row, column] for row, column in zip(rows, columns, strict=True) if ABSENT not in (row, column)
    ]
    bracketed = any(isinstance(cell, str) and BRACKETED.fullmatch(cell) for cell in diagonal)
    return Printed([name for name, _, _ in variables], padded[np.ix_(rows, columns)], extras, bracketed, sizes)


def could_be_a_matrix(table: pd.DataFrame) -> bool:
    """By its shape alone."""
    rows, columns = table.shape
    has_texts = sum(dtype.kind not in "iufb" for dtype in table.dtypes.iloc[:3]) > 1
    most_rows = (3 if has_texts else 1) * columns + EXTRA
    return 1 < columns <= MAX_NODES + EXTRA and max(columns - EXTRA, 2) <= rows <= most_rows


def is_matrix(printed: Printed) -> bool:
    """Whether the square part holds correlations, covariances or weights, and no participants."""
    square = printed.values
    pairs = np.triu_indices(len(square), 1)
    upper, lower = square[pairs], square.T[pairs]
    entries = np.concatenate([upper, lower])
    entries = entries[np.isfinite(entries)]
    if not len(entries) or len(printed.extras) > 2 * EXTRA:
        return False
    mirrored = np.allclose(upper, lower, atol=ROUNDING, equal_nan=True)
    one_half = any(not np.nan_to_num(half).any() for half in (upper, lower))
    diagonal = np.nan_to_num(np.diagonal(square), nan=1.0)
    like_correlations = abs(entries).max() <= 1 and (entries % 1 > 0).any()
    return bool(mirrored or one_half or (like_correlations and np.ptp(diagonal) == 0))


def whole_matrix(printed: Printed) -> Floats:
    """Both triangles, from either. Its diagonal is 1 where the table has none."""
    values = printed.values.copy()
    if not np.diagonal(values).any():
        raise DataError(WEIGHTS)
    np.fill_diagonal(values, np.nan_to_num(np.diagonal(values), nan=1.0, posinf=1.0))
    for half in np.triu_indices(len(values), 1), np.tril_indices(len(values), -1):
        if not values[half].any() and values.T[half].any():
            values[half] = np.nan
    return np.where(np.isnan(values), values.T, values)


def has_unclear_diagonal(values: Floats) -> bool:
    """Journals print reliabilities or SDs there, beside correlations. Computed covariances are not rounded."""
    off_diagonal = values[~np.eye(len(values), dtype=bool) & np.isfinite(values)]
    rounded = np.allclose(off_diagonal, off_diagonal.round(4), rtol=0, atol=1e-12)
    return bool(rounded and abs(off_diagonal).max(initial=0) <= 1 and (abs(np.diagonal(values) - 1) > ROUNDING).any())


def as_correlations(names: list[str], values: Floats, diagonal: str) -> Floats:
    if len(unread := np.argwhere(~np.isfinite(values))):
        raise DataError(f"The matrix has no number for {quoted(names[i] for i in unread[0])}. Fill in that cell.")
    if len(flat := np.flatnonzero(np.diagonal(values) <= 0)):
        raise DataError(f"The matrix's diagonal must be positive, and is not for {quoted(names[i] for i in flat)}.")
    scale = np.sqrt(np.diagonal(values)) if diagonal == "variances" else np.ones(len(values))
    values = values / np.outer(scale, scale)
    np.fill_diagonal(values, 1.0)
    if len(uneven := np.argwhere(abs(values - values.T) > ROUNDING)):
        raise DataError(
            f"The matrix gives two different values for {quoted(names[i] for i in uneven[0])}. "
            "Correct one of them, or keep only one triangle."
        )
    return (values + values.T) / 2


def check_positive_definite(names: list[str], matrix: Floats) -> None:
    values, vectors = np.linalg.eigh(matrix)
    if values[0] < 1e-8:
        loadings = abs(vectors[:, 0])
        involved = [name for name, loading in zip(names, loadings, strict=True) if loading > loadings.max() / 3]
        raise DataError(
            f"The matrix is not positive definite: no data can give these correlations among {quoted(involved)}. "
            "Look for a typing error or a sum score, or leave one of them out."
        )
