"""The one data check, for library, command line and dashboard."""

import json
from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..notice import Notice, Topic
from ..wording import counted, listed, quoted
from .codes import suspect_codes
from .columns import Column, Kind, in_context, label_sets, recognise
from .correlations import Correlations, check_positive_definite, correlation_matrix, looks_like_matrix
from .dependence import check_dependence, check_overlap, pairwise_correlations
from .errors import DataError, NeedsOptionError
from .limits import check_nodes
from .sample import Sample
from .table import (
    ByColumn,
    Cells,
    Names,
    Table,
    as_names,
    as_table,
    by_column,
    check_distinct,
    check_known,
    for_column,
    row_name,
)

Data: TypeAlias = Table | Correlations

ANSWERS = (Kind.NUMBERS, Kind.LABELS, Kind.ODD)
SUMMARY_ROWS = ("total", "totals", "sum", "mean", "average", "sd", "grand total")
RARE = 3
DROPPING = Topic.INCOMPLETE_ROWS, "a missing answer"
SKIPPING = Topic.EMPTY_ROWS, "no answer at all"
KEEPING = {"impute": (Topic.IMPUTED, "Imputed"), "pairwise": (Topic.PAIRWISE, "Used pairwise correlations, because of")}


def survey(table: pd.DataFrame, missing_values: ByColumn = None, levels: ByColumn = None) -> list[Column]:
    """What every column of a table holds."""
    return in_context(
        [
            recognise(name, cells, for_column(missing_values, name), for_column(levels, name))
            for name, cells in table.items()
        ]
    )


def _choose(
    table: pd.DataFrame, names: list[str] | None, missing_values: ByColumn, levels: ByColumn
) -> tuple[list[Column], list[Notice]]:
    """The columns that become nodes, and a notice of those left out."""
    for option in (missing_values, levels):
        check_known(option if isinstance(option, dict) else [], list(table.columns))
    if names is None:
        check_nodes(sum(dtype.kind in "iuf" for dtype in table.dtypes) // 2)
        found = survey(table, missing_values, levels)
        left_out = [f"'{column.name}' ({column.kind})" for column in found if column.kind not in ANSWERS]
        notices = [Notice(Topic.COLUMNS_LEFT_OUT, f"Left out {listed(left_out, most=100)}.")] if left_out else []
        return [column for column in found if column.kind in ANSWERS], notices
    chosen = [
        recognise(name, table[name], for_column(missing_values, name), for_column(levels, name)) for name in names
    ]
    for column in chosen:
        if column.kind not in ANSWERS and (column.labels or len(column.tally[0]) < 2):
            raise DataError(f"Column '{column.name}' cannot be a node ({column.kind}). Leave it out.")
    return chosen, []


def _check_cells(table: pd.DataFrame, columns: list[Column]) -> None:
    if labelled := [column for column in columns if column.kind is Kind.LABELS]:
        sets = label_sets(labelled)
        raise NeedsOptionError(
            " ".join(
                f"The answers in {quoted(names)} are labels: {quoted(labels, most=30)}." for names, labels in sets
            ),
            "Give their order, lowest first, with levels=[...], or levels={column: [...]} for each column.",
            "levels",
            sets,
        )
    problems = []
    for column in columns:
        infinite = np.flatnonzero(np.isinf(column.values))[:5].tolist() if np.isinf(column.tally[0]).any() else []
        if cells := column.odd_cells or [(int(row), "infinity") for row in infinite]:
            found = listed(f"'{text}' in {row_name(table, row)}" for row, text in cells)
            problems.append(f"Column '{column.name}' has {found}.")
    if problems:
        raise DataError(
            f"{' '.join(problems[:5])} An answer must be a plain number or one of the given levels. "
            "Correct such cells, declare their text as a missing value, or leave the column out."
        )


def _check_last_row(table: pd.DataFrame) -> None:
    for cell in (table.index[-1], table.iloc[-1, 0]):
        if isinstance(cell, str) and cell.casefold().rstrip(":") in SUMMARY_ROWS:
            raise DataError(f"The last row, '{cell}', is a summary and not a participant. Remove it.")


def _check_codes(columns: list[Column], missing_values: ByColumn) -> None:
    """An empty list, or a column's own entry, says that the user has seen to it."""
    settled = missing_values if isinstance(missing_values, dict) else {}
    found = {} if missing_values == [] else suspect_codes(columns)
    if not (suspects := {name: codes for name, codes in found.items() if name not in settled}):
        return
    causes = []
    for column in (column for column in columns if column.name in suspects):
        distinct, counts = column.tally
        stray = np.isin(distinct, suspects[column.name])
        causes.append(
            f"'{column.name}' has {listed(suspects[column.name])} in {counted(counts[stray].sum(), 'row')}, "
            f"far outside its other answers ({distinct[~stray][0]:g} to {distinct[~stray][-1]:g})"
        )
    declared = {column.name: for_column(missing_values, column.name) for column in columns if column.blanked}
    proposal = declared | settled | {name: declared.get(name, []) + codes for name, codes in suspects.items()}
    raise NeedsOptionError(
        f"Column {listed(causes, most=5)}. That looks like a code for a missing answer.",
        f"If it is, pass missing_values={json.dumps(proposal, ensure_ascii=False)}. To keep it, pass "
        "missing_values=[].",
        "missing_values",
        proposal,
    )


def _handle_gaps(names: list[str], values: Floats, missing: str) -> tuple[Floats, list[Notice]]:
    absent = np.isnan(values)
    if not absent.any():
        return values, []

    def by_name(gaps: np.ndarray) -> str:
        counts = gaps.sum(axis=0)
        return listed(f"{counts[i]:,} in '{names[i]}'" for i in np.argsort(-counts, kind="stable") if counts[i])

    dropped = absent.any(axis=1) if missing == "drop" else absent.all(axis=1)
    notices = []
    if dropped.all():
        raise DataError(
            f"No row is left, since every row has a missing answer ({by_name(absent)}). "
            "Impute missing answers instead of dropping rows, or leave out columns."
        )
    if dropped.any():
        topic, reason = DROPPING if missing == "drop" else SKIPPING
        text = f"Dropped {counted(dropped.sum(), 'row')} with {reason}, which leaves {(~dropped).sum():,}."
        notices.append(Notice(topic, text))
        values, absent = values[~dropped], absent[~dropped]
    if absent.any():
        topic, done = KEEPING[missing]
        notices.append(Notice(topic, f"{done} {counted(absent.sum(), 'missing answer')}: {by_name(absent)}."))
    return values, notices


def _check_variation(names: list[str], tallies: Sequence[np.ndarray], rows: int) -> list[Notice]:
    if constant := [name for name, counts in zip(names, tallies, strict=True) if len(counts) < 2]:
        raise DataError(f"In the rows that are left, {quoted(constant)} has one value only. Leave it out.")
    others = {name: int(counts.sum() - counts.max()) for name, counts in zip(names, tallies, strict=True)}
    rare = [
        f"'{name}' rests on {'one answer' if count == 1 else f'{count} answers'}"
        for name, count in others.items()
        if count <= RARE
    ]
    if not rare or rows <= 3 * RARE:
        return []
    return [Notice(Topic.RARE_ANSWERS, f"{listed(rare)}: all others are the same, so trust its edges little.")]


def _check_count(count: int, notices: list[Notice]) -> None:
    check_nodes(count)
    if count < 2:
        raise DataError(" ".join([f"A network needs two columns of answers or more, and there are {count}.", *notices]))


def _from_rows(
    table: pd.DataFrame, chosen: list[str] | None, missing: str, missing_values: ByColumn, levels: ByColumn
) -> Sample:
    if looks_like_matrix(table):
        raise NeedsOptionError(
            "This is a correlation or covariance matrix, not a row for each participant.",
            "Give the number of participants behind it: bueg.Correlations(matrix, n=...).",
            "n",
            None,
        )
    if len(table) < 3 or not table.shape[1]:
        raise DataError(f"The data have {counted(len(table), 'row')} of answers. A network needs many more.")
    _check_last_row(table)
    columns, notices = _choose(table, chosen, missing_values, levels)
    _check_count(len(columns), notices)
    _check_cells(table, columns)
    _check_codes(columns, missing_values)
    if blanked := [f"{column.blanked:,} in '{column.name}'" for column in columns if column.blanked]:
        notices.append(Notice(Topic.MISSING_CODES, f"Read missing codes as no answer: {listed(blanked, most=100)}."))
    names = [column.name for column in columns]
    values, gap_notices = _handle_gaps(names, np.array([column.values for column in columns]).T, missing)
    if missing == "drop" and len(values) < len(table):
        tallies = [np.unique(answers, return_counts=True)[1] for answers in values.T]
    else:
        tallies = [column.tally[1] for column in columns]
    notices += gap_notices + _check_variation(names, tallies, len(values))
    correlations, shared = pairwise_correlations(values)
    notices += check_overlap(names, shared, len(values)) + check_dependence(names, values, correlations, shared)
    descriptions = {name: text for name, text in table.attrs.get("descriptions", {}).items() if name in names}
    # A table's own notices are plain texts, since pandas writes `attrs` to Parquet files as JSON.
    of_source = [Notice(Topic.SOURCE, text) for text in table.attrs.get("notices", [])]
    return Sample(names, len(values), values, correlations, descriptions, of_source + notices)


def _from_matrix(table: pd.DataFrame, chosen: list[str] | None, n: int) -> Sample:
    names = chosen or list(table.columns)
    _check_count(len(names), [])
    matrix = table.loc[names, names].to_numpy()
    check_positive_definite(names, matrix)
    return Sample(names, n, None, matrix, notices=check_dependence(names, None, matrix, np.full(matrix.shape, n)))


def prepare(
    data: Data,
    columns: Names | None = None,
    missing: str = defaults.MISSING,
    missing_values: Cells | None = None,
    levels: Cells | None = None,
    keeping: str = "impute",
) -> Sample:
    """Check the data and return the sample, or raise a DataError.

    The options are those of `estimate`. `keeping` is the caller's way to keep incomplete rows.
    """
    if missing not in (keeping, "drop"):
        raise ValueError(f'missing must be "{keeping}" or "drop", not {missing!r}.')
    table = correlation_matrix(as_table(data.matrix)) if isinstance(data, Correlations) else as_table(data)
    chosen = as_names(columns)
    check_distinct(name for name in table.columns if chosen is None or name in chosen)
    if chosen is not None:
        _check_count(len(chosen), [])
        check_distinct(chosen)
        check_known(chosen, list(table.columns))
    if isinstance(data, Correlations):
        return _from_matrix(table, chosen, int(data.n))
    return _from_rows(table, chosen, missing, by_column(missing_values), by_column(levels))
