"""Small square matrices in lanes, stored whole, row by row. A vector's length gives their size."""

from .arrays import Floats
from .compiling import inner
from .lanes import Lanes, Rows, rows, splat, sqrt
from .triangle import Symmetric, row_start


@inner
def clear(array: Floats) -> None:
    for place in range(len(array)):
        rows(array)[place] = 0.0


@inner
def spread_out(packed: Symmetric, square: Rows) -> None:
    p = len(packed.diagonal)
    for j in range(p):
        square[j * p + j] = rows(packed.diagonal)[j]
        for k in range(j + 1, p):
            square[j * p + k] = square[k * p + j] = rows(packed.edges)[row_start(j, p) + k]


@inner
def pack_into(square: Rows, packed: Symmetric) -> None:
    p = len(packed.diagonal)
    for j in range(p):
        rows(packed.diagonal)[j] = square[j * p + j]
        for k in range(j + 1, p):
            rows(packed.edges)[row_start(j, p) + k] = square[j * p + k]


@inner
def row_times(first: Rows, j: int, second: Rows, k: int, p: int) -> Lanes:
    """The product of row j of one matrix and row k of another. A vector is a matrix with a row 0."""
    total = splat(0.0)
    for place in range(p):
        total += first[j * p + place] * second[k * p + place]
    return total


@inner
def cholesky(square: Rows, p: int) -> None:
    """Turn the lower triangle into L, with LLᵀ the matrix. The diagonal gets 1 over L's, which the solvers need."""
    for j in range(p):
        for k in range(j + 1):
            rest = square[j * p + k]
            for earlier in range(k):
                rest -= square[j * p + earlier] * square[k * p + earlier]
            square[j * p + k] = 1.0 / sqrt(rest) if k == j else rest * square[k * p + k]


@inner
def solve_lower(factor: Rows, vector: Rows, p: int) -> None:
    """Multiply the vector by L⁻¹."""
    for j in range(p):
        rest = vector[j]
        for k in range(j):
            rest -= factor[j * p + k] * vector[k]
        vector[j] = rest * factor[j * p + j]


@inner
def solve_upper(factor: Rows, vector: Rows, p: int) -> None:
    """Multiply the vector by the transpose of L⁻¹. Standard normal noise then has the matrix as its precision."""
    for j in range(p - 1, -1, -1):
        rest = vector[j]
        for k in range(p - 1, j, -1):
            rest -= factor[k * p + j] * vector[k]
        vector[j] = rest * factor[j * p + j]
