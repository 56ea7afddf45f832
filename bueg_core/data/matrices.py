"""Going through a printed matrix, as `examination` goes through rows."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..notice import Notice, Topic
from ..wording import quoted
from . import remarks, roles
from .codebook import PEARSON, POLYCHORIC, Codebook, Role
from .correlations import Printed, as_correlations, check_positive_definite, has_unclear_diagonal, whole_matrix
from .dependence import check_dependence
from .doubts import Choice, Doubt
from .errors import DataError
from .limits import MAX_NODES
from .questions import node_count
from .sample import Sample

DIAGONAL_CHOICES = {"reliabilities": "Reliabilities", "sds": "Standard deviations", "variances": "Variances"}
KIND_OFFER = Doubt(
    "kind",
    "Are these Pearson or polychoric correlations? Polychoric ones are less exact, and need wider intervals.",
    (),
    (Choice("Pearson", {"kind": PEARSON}), Choice("Polychoric", {"kind": POLYCHORIC})),
)
UNKNOWN_KIND = Notice(
    Topic.SOURCE,
    "The matrix is taken as Pearson correlations of normal answers. If they are polychoric, give that as their kind, "
    "or the intervals are too narrow.",
)


@dataclass(frozen=True)
class Matrix:
    """An examined matrix, with both triangles, as printed. Its codebook is complete."""

    codebook: Codebook
    values: Floats

    def sample(self) -> Sample:
        book = self.codebook
        assert book.n is not None
        names = book.items
        places = [list(book.columns).index(name) for name in names]
        matrix = as_correlations(names, self.values[np.ix_(places, places)], book.diagonal or "variances")
        check_positive_definite(names, matrix)
        notices = [*book.notices, *([] if book.kind else [UNKNOWN_KIND]), *check_dependence(names, matrix, book.n)]
        return Sample(names, book.n, None, matrix, notices, book)


def _size_doubt(sizes: tuple[int, ...]) -> Doubt:
    cause = "This is a correlation or covariance matrix, not a row for each participant."
    choices = [Choice("Give the number of participants behind it", {"n": ...})]
    if sizes:
        cause += f" Its N runs from {sizes[0]:,} to {sizes[-1]:,}."
        choices.insert(0, Choice("Take the smallest N", {"n": sizes[0]}))
    return Doubt("n", cause, (), tuple(choices))


def _diagonal_doubt(diagonal: Floats) -> Doubt:
    cause = (
        f"The matrix's diagonal runs from {diagonal.min():g} to {diagonal.max():g}, and is not 1. Beside reliabilities "
        "or SDs the other cells are correlations, and beside variances they are covariances. What does it hold?"
    )
    kinds = [kind for kind in DIAGONAL_CHOICES if kind != "reliabilities" or diagonal.max() <= 1]
    return Doubt("diagonal", cause, (), tuple(Choice(DIAGONAL_CHOICES[kind], {"diagonal": kind}) for kind in kinds))


def _with_roles(names: list[str], given: Codebook) -> Codebook:
    entries = {}
    for name in names:
        entry = given.entry(name)
        role = entry.role or (Role.LEFT_OUT if given.closed else Role.ITEM)
        if role not in (Role.ITEM, Role.LEFT_OUT):
            raise DataError(
                f"The role '{role}' of '{name}' needs the participants' rows, which a matrix does not have."
            )
        entries[name] = replace(entry, role=role, reason=roles.NOT_CHOSEN if role is Role.LEFT_OUT else None)
    return replace(given, columns=entries)


def examine_matrix(table: pd.DataFrame, printed: Printed, given: Codebook) -> Matrix:
    values = whole_matrix(printed)
    book = _with_roles(printed.names, given)
    doubts, said = [], []
    if book.n is None and len(printed.sizes) == 1:
        book = replace(book, n=printed.sizes[0])
        said.append(f"The file gives {book.n:,} as the number of participants.")
    if book.n is None:
        doubts.append(_size_doubt(printed.sizes))
    if book.diagonal is None and printed.bracketed_diagonal:
        book = replace(book, diagonal="reliabilities")
    if book.diagonal is None and has_unclear_diagonal(values):
        doubts.append(_diagonal_doubt(np.diagonal(values)))
    elif not np.allclose(np.diagonal(values), 1):
        held = "covariances" if book.diagonal in (None, "variances") else "correlations"
        said.append(f"The matrix's diagonal is not 1, and its other cells are read as {held}.")
    if printed.extras:
        said.append(f"Left out {quoted(printed.extras)}, outside the matrix.")
    notices = remarks.of_source(table) + [Notice(Topic.SOURCE, text) for text in said] + remarks.left_out(book)
    book = roles.closed(book, doubts, notices, [] if book.kind else [KIND_OFFER])
    return Matrix(book if 2 <= len(book.items) <= MAX_NODES else replace(book, doubts=(node_count(book),)), values)
