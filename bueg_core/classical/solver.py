"""The graphical lasso of Friedman, Hastie and Tibshirani (2008), for eight penalties at a time.

W is the fitted covariance. Row j of B holds node j's lasso regression on the others, and v = Wβ for the row in hand.
"""

import numpy as np

from ..compute.arrays import Booleans, Floats
from ..compute.compiling import inner, kernel
from ..compute.lanes import LANES, Lanes, Rows, any_lane, lane_array, least, most, precise, rows, splat

MOST_PASSES = 5000


@inner
def _add_row(p: int, v: Rows, w: Rows, i: int, amount: Lanes) -> None:
    if any_lane(abs(amount) > 0.0):
        for k in range(p):
            v[k] += amount * w[i * p + k]


@inner
def _update_node(
    j: int, r: Floats, free: Booleans, penalty: Lanes, tolerance: float, w: Rows, b: Rows, v: Rows
) -> Lanes:
    """Improve one regression until its steps have shrunk well, and return the largest first step."""
    p = len(r)
    for k in range(p):
        v[k] = 0.0
    for i in range(p):
        _add_row(p, v, w, i, b[j * p + i])
    first = splat(0.0)
    for attempt in range(MOST_PASSES):
        largest = splat(0.0)
        for i in range(p):
            if free[j, i]:
                target = r[j, i] - v[i] + b[j * p + i]
                new = target - least(most(target, -penalty), penalty)
                step = new - b[j * p + i]
                b[j * p + i] = new
                _add_row(p, v, w, i, step)
                largest = most(largest, abs(step))
        if attempt == 0:
            first = largest
        if not any_lane(largest > most(0.2 * first, tolerance)):
            break
    for k in range(p):
        if k != j:
            w[j * p + k] = w[k * p + j] = v[k]
    return first


@kernel
def _solve(r: Floats, free: Booleans, penalties: Floats, tolerance: float, work: Floats, result: Floats) -> None:
    p = len(r)
    w, b, v = rows(work[0]), rows(work[1]), rows(work[2])
    previous = precise(1e-300)
    for i in range(p):
        w[i * p + i] = 1.0
        for k in range(i):
            previous = most(previous, abs(r[i, k]))
    for batch in range(len(penalties)):
        penalty = rows(penalties)[batch]
        # Moving W towards R by the penalties' ratio keeps it positive definite and within the new penalty of R.
        ratio, previous = least(penalty / previous, 1.0), penalty
        for i in range(p):
            for k in range(p):
                w[i * p + k] = r[i, k] + ratio * (w[i * p + k] - r[i, k])
        for _ in range(MOST_PASSES):
            largest = splat(0.0)
            for j in range(p):
                largest = most(largest, _update_node(j, r, free, penalty, tolerance, w, b, v))
            if not any_lane(largest > tolerance):
                break
        for j in range(p):
            residual = splat(1.0)
            for k in range(p):
                residual -= w[j * p + k] * b[j * p + k]
            diagonal = 1.0 / residual
            for k in range(p):
                rows(result)[(batch * p + j) * p + k] = diagonal if k == j else -b[j * p + k] * diagonal


def penalised_precisions(
    correlations: Floats, penalties: Floats, tolerance: float, free: Booleans | None = None
) -> Floats:
    """A precision for each of the falling `penalties`, which spare the diagonal. Only `free` edges leave 0."""
    nodes, batches = len(correlations), -(-len(penalties) // LANES)
    padded = np.append(penalties, [penalties[-1]] * (-len(penalties) % LANES)).reshape(batches, LANES)
    allowed = ~np.eye(nodes, dtype=bool) & (True if free is None else free)
    work, result = lane_array(3 * nodes**2).reshape(3, -1, LANES), np.empty((batches, nodes, nodes, LANES))
    _solve(np.array(correlations, order="C"), allowed, padded, tolerance, work, result)
    precisions = result.transpose(0, 3, 1, 2).reshape(-1, nodes, nodes)[: len(penalties)]
    return (precisions + precisions.transpose(0, 2, 1)) / 2


def maximum_likelihood(correlations: Floats, free: Booleans) -> Floats:
    """The best precision matrix whose other edges are 0."""
    return penalised_precisions(correlations, np.zeros(1), 1e-10, free)[0]


def misfit(precisions: Floats, correlations: Floats) -> Floats:
    """tr(KR) − log det K, which is −2/N times the log likelihood up to a constant."""
    return np.einsum("...ij,ij->...", precisions, correlations) - np.linalg.slogdet(precisions)[1]
