"""A fit's tables as files."""

import os
from pathlib import Path

import pandas as pd

from .. import defaults
from ..data.files.writing import write_atomically
from ..results.communities import Communities
from ..results.fit import Fit
from ..results.spreadsheets import csv_bytes, excel_bytes

MATRIX = "network"  # the one table with row names
TABLE_NAMES = (
    "centrality",
    "relative_centrality",
    "edges",
    MATRIX,
    "ranks",
    "differences",
    "predictability",
    "notices",
    "settings",
    "codebook",
)


def _settings_table(fit: Fit, method: str | None, level: float) -> pd.DataFrame:
    """What the other tables rest on."""
    settings = {
        "participants": fit.n,
        "edges kept": fit.rule_in_words,
        "level": level,
        "method": method or defaults.METHOD,
        **{name: value for name, value in fit.settings.items() if name != "codebook"},
    }
    return pd.DataFrame({"setting": list(settings), "value": [str(value) for value in settings.values()]})


def all_tables(
    fit: Fit,
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    measure: str | None = None,
) -> dict[str, pd.DataFrame]:
    measure = fit.checked_measure(measure, communities)
    tables = (
        fit.centrality(method, level, communities),
        fit.centrality(None, level, communities, relative=True).assign(minus="the average node"),
        fit.edges(level),
        fit.network(),
        fit.ranks(measure, level, communities).assign(measure=measure),
        fit.differences(measure, level, communities).assign(measure=measure),
        fit.predictability(level),
        pd.DataFrame({"notice": fit.notices}),
        _settings_table(fit, method, level),
        fit.codebook.table(),
    )
    return dict(zip(TABLE_NAMES, tables, strict=True))


def table_bytes(name: str, table: pd.DataFrame) -> bytes:
    return csv_bytes(table, index=name == MATRIX)


def workbook_bytes(tables: dict[str, pd.DataFrame]) -> bytes:
    return excel_bytes(tables, indexed=(MATRIX,))


def write_tables(
    fit: Fit,
    path: str | os.PathLike[str],
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    measure: str | None = None,
) -> None:
    """Write the tables to one workbook if `path` ends in .xlsx, and otherwise as CSV files in that folder.

    network.csv is the matrix of kept edges, as qgraph reads it. `measure` is that of the ranks and differences.
    """
    tables, target = all_tables(fit, method, level, communities, measure), Path(path).expanduser()
    if target.suffix.lower() == ".xlsx":
        write_atomically(target, workbook_bytes(tables))
        return
    target.mkdir(parents=True, exist_ok=True)
    for name, table in tables.items():
        write_atomically(target / f"{name}.csv", table_bytes(name, table))
