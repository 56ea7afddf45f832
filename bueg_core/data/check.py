"""The one data check, for library, command line and dashboard."""

from typing import TypeAlias, Unpack

import pandas as pd

from .. import defaults
from .codebook import Codebook, Role
from .correlations import Correlations, Printed, could_be_a_matrix, is_matrix, printed_matrix
from .doubts import DoubtError
from .errors import DataError
from .examination import Rows, examine_rows
from .limits import MAX_NODES
from .matrices import Matrix, examine_matrix
from .options import Options, codebook_for
from .participants import sample_of_rows
from .sample import Sample
from .table import Table, as_table, bare, check_distinct, check_known

Data: TypeAlias = Table | Correlations
Examined: TypeAlias = Rows | Matrix


def _printed(table: pd.DataFrame) -> Printed | None:
    printed = printed_matrix(bare(table)) if could_be_a_matrix(table) else None
    return printed if printed and is_matrix(printed) else None


def column_names(table: pd.DataFrame) -> list[str]:
    """Those that options refer to. A matrix may have them in its rows."""
    printed = _printed(table)
    return printed.names if printed else list(table.columns)


def examine(data: Data, **options: Unpack[Options]) -> Examined:
    if isinstance(data, Correlations):
        options["n"] = data.n
        options["diagonal"] = data.diagonal or options.get("diagonal")
        options["kind"] = data.kind or options.get("kind")
    table = as_table(data.matrix if isinstance(data, Correlations) else data)
    printed = _printed(table)
    names = printed.names if printed else list(table.columns)
    given = codebook_for(list(dict.fromkeys(names)), **options)
    check_known((name for name, entry in given.columns.items() if entry.role is not Role.LEFT_OUT), names)
    used = {name for name, entry in given.columns.items() if entry.role not in (None, Role.LEFT_OUT)}
    check_distinct(name for name in names if printed or not given.closed or name in used)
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
        ignore: Kinds of doubt not to raise: "zeros", "copies", "summaries", "repeats", "derived" or "thousands".
        n: The number of participants, if the data are a matrix.
        diagonal: What a matrix's diagonal holds, if not 1: "variances", "sds" or "reliabilities".
        kind: A matrix's correlations: "pearson", "spearman" or "polychoric".
    """
    return examine(data, **options).codebook


def settled(examined: Examined) -> None:
    if examined.codebook.doubts:
        raise DoubtError(examined.codebook.doubts)


def check_missing(missing: str, keeping: str = "impute") -> None:
    """`keeping` is the caller's way to keep incomplete rows."""
    if missing not in (keeping, "drop"):
        raise ValueError(f'missing must be "{keeping}" or "drop", not {missing!r}.')


def sample_of(examined: Examined, missing: str) -> Sample:
    settled(examined)
    return examined.sample() if isinstance(examined, Matrix) else sample_of_rows(examined, missing)


def prepare(data: Data, missing: str = defaults.MISSING, keeping: str = "impute", **options: Unpack[Options]) -> Sample:
    """Check the data and return the sample, or raise a DataError."""
    check_missing(missing, keeping)
    return sample_of(examine(data, **options), missing)
