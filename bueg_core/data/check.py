"""The one data check, for library, command line and dashboard."""

from dataclasses import replace
from typing import TypeAlias, Unpack

import pandas as pd

from .. import defaults
from .codebook import OCCASION_ROLES, Codebook, Role
from .codebook_file import as_codebook
from .correlations import Correlations, Printed, could_be_a_matrix, is_matrix, printed_matrix
from .doubts import DoubtError
from .errors import DataError
from .examination import examine_rows
from .examined import Rows
from .limits import MAX_NODES
from .matrices import Matrix, examine_matrix
from .options import Options, codebook_for
from .participants import sample_of_rows
from .repeated.occasions import series_of_rows
from .repeated.series import Series
from .repeated.wide import find_panel, lengthened
from .sample import Sample
from .screening.identifiers import MATERIAL
from .table import Table, as_names, as_table, bare, check_distinct, check_known

Data: TypeAlias = Table | Correlations
Examined: TypeAlias = Rows | Matrix


def _printed(table: pd.DataFrame) -> Printed | None:
    printed = printed_matrix(bare(table)) if could_be_a_matrix(table) else None
    return printed if printed and is_matrix(printed) else None


def _by_occasion(table: pd.DataFrame, options: Options) -> tuple[pd.DataFrame, Options]:
    """A wide panel gets a row an occasion. `columns` may choose among its own columns, or among its items."""
    book, names = as_codebook(options.get("codebook")), list(table.columns)
    person, day, time = (
        next((name for name in as_names(options.get(role.value)) or book.named(role) if name in names), None)  # type: ignore[arg-type]
        for role in OCCASION_ROLES
    )
    is_asked = book.is_repeated or options.get("repeated") or person
    if not is_asked or day or time or (person and table[person].dropna().duplicated().mean() > MATERIAL):
        return table, options
    if (columns := as_names(options.get("columns"))) and set(columns) <= set(names) and (panel := find_panel(columns)):
        options = options | {"columns": list(panel.columns)}
    elif not (panel := find_panel(names)):
        return table, options
    long, person, wave = lengthened(table, panel, person)
    return long, options | {
        "person": options.get("person") or person,
        "time": options.get("time") or wave,
        "repeated": True,
    }


def column_names(table: pd.DataFrame, **options: Unpack[Options]) -> list[str]:
    """Those that options refer to. A matrix may have them in its rows, and a wide panel has its items too."""
    if printed := _printed(table):
        return printed.names
    long = _by_occasion(table, options)[0]
    return list(table.columns) + [name for name in long.columns if name not in table.columns]


def examine(data: Data, **options: Unpack[Options]) -> Examined:
    if isinstance(data, Correlations):
        options["n"] = data.n
        options["diagonal"] = data.diagonal or options.get("diagonal")
        options["kind"] = data.kind or options.get("kind")
    table = as_table(data.matrix if isinstance(data, Correlations) else data)
    if not (printed := _printed(table)):
        table, options = _by_occasion(table, options)
    names = printed.names if printed else list(table.columns)
    given = codebook_for(list(dict.fromkeys(names)), **options)
    check_known((name for name, entry in given.columns.items() if entry.role is not Role.LEFT_OUT), names)
    used = {name for name, entry in given.columns.items() if entry.role not in (None, Role.LEFT_OUT)}
    check_distinct(name for name in names if printed or not given.closed or name in used)
    if printed and given.is_repeated:
        raise DataError("Repeated measures need the rows of the occasions, which a correlation matrix does not have.")
    if printed:
        return examine_matrix(table, printed, given)
    if given.n is not None:
        raise DataError(
            f"A number of participants goes with a correlation or covariance matrix, and this table of {len(table):,} "
            f"rows and {table.shape[1]:,} columns is none. A matrix is square, has the same two triangles or only one, "
            f"and has {MAX_NODES} nodes at most."
        )
    if given.kind is not None:
        raise DataError(
            "The kind of correlation describes a matrix, and these are rows. Treat them as ordinal instead."
        )
    return examine_rows(table.loc[:, ~table.columns.duplicated()] if table.columns.has_duplicates else table, given)


def check(data: Data, **options: Unpack[Options]) -> Codebook:
    """Propose a codebook for the data. Print it to see each column's role, and every doubt with its choices.

    `estimate` and the other functions take the codebook, and each of the options below. Where they name columns, a
    pattern such as "A*" or a range such as "A1:C5" will do.

    Args:
        data: A table, the path of its file, or `Correlations`.
        codebook: One to start from, or the path of its file. The other options go over it.
        columns: The nodes, in order. All other columns are left out.
        include: Columns that are nodes, whatever the check would make of them.
        leave_out: Columns that are not.
        adjust: Covariates, numeric or categorical. The network is that of what they leave unexplained.
        nested_in: A column such as a school or a person. Rows that share its value are not independent.
        communities: {label: columns} or {column: label}, for the bridge measures.
        levels: The order of the answers, lowest first: a list for all columns, or {column: list}.
        missing_values: Codes that mean no answer: a list for all columns, or {column: list}.
        keep_values: Values that are real answers, however odd they look, given in the same way.
        drop_rows: "zeros" for rows that are 0 throughout, and "copies" for rows that repeat a stretch of the file.
            In repeated measures also "duplicates" of an occasion, and "constant" for persons who never vary.
        ignore: Kinds of doubt not to raise: "zeros", "copies", "summaries", "repeats", "derived" or "thousands".
        n: The number of participants, if the data are a matrix.
        diagonal: What a matrix's diagonal holds, if not 1: "variances", "sds" or "reliabilities".
        kind: A matrix's correlations: "pearson", "spearman" or "polychoric".
        person, day, time, detrend: For `estimate_repeated`, which explains them.
        repeated: Check the data as `estimate_repeated` does, where no column is the person, day or time.
    """
    examined = examine(data, **options)
    if not examined.codebook.is_repeated or examined.codebook.doubts:
        return examined.codebook
    try:
        series = series_of(examined, defaults.MISSING)
    except DoubtError as error:
        return replace(examined.codebook, doubts=error.doubts)
    return replace(series.codebook, notices=tuple(series.notices))


def settled(examined: Examined) -> None:
    if examined.codebook.doubts:
        raise DoubtError(examined.codebook.doubts)


def check_missing(missing: str, keeping: str = "impute") -> None:
    """`keeping` is the caller's way to keep incomplete rows."""
    if missing not in (keeping, "drop"):
        raise ValueError(f'missing must be "{keeping}" or "drop", not {missing!r}.')


def sample_of(examined: Examined, missing: str) -> Sample:
    if examined.codebook.is_repeated:
        raise DataError("A person, day or time makes these repeated measures. Give them to `estimate_repeated`.")
    settled(examined)
    return examined.sample() if isinstance(examined, Matrix) else sample_of_rows(examined, missing)


def series_of(examined: Examined, missing: str) -> Series:
    settled(examined)
    assert isinstance(examined, Rows)
    return series_of_rows(examined, missing)


def prepare(data: Data, missing: str = defaults.MISSING, keeping: str = "impute", **options: Unpack[Options]) -> Sample:
    """Check the data and return the sample, or raise a DataError."""
    check_missing(missing, keeping)
    return sample_of(examine(data, **options), missing)
