"""The column update that every prior shares. docs/methods.md derives it.

For column j: A is the inverse of K without row and column j, β is that column of K, u = Aβ, and γ = k_jj − βᵀu.
The inverse of K is then A + wwᵀ/γ with w = u, but −1 at j. The arrays of C hold A between columns, so one pass over
their triangle adds the last column back, takes the next one out and draws its edges.
"""

from ...compute.compiling import inner
from ...compute.lanes import Lanes, Rows, most, rows, splat, sqrt, where
from ...compute.special import log
from ...compute.variates import gamma_above_one, normal, uniform
from .state import DIAGONAL_RATE, LOG_DET, SPIKE_ODDS, State, edge_index, row_start


@inner
def _prepared(state: State) -> tuple[Rows, Rows, Rows, Rows, Rows]:
    """What `_take_out` hands to `_draw_edges`: w, column j of the inverse, and each edge's variance, noise and bar."""
    work = state.work
    return rows(work[0]), rows(work[1]), rows(work[2]), rows(work[3]), rows(work[4])


@inner
def _take_out(state: State, j: int, last: Lanes, spiked: bool) -> Lanes:
    """Read column j of the inverse, and prepare all that does not depend on this column's earlier draws."""
    p = len(state.k_diagonal)
    a_edges, a_diagonal, streams = rows(state.c_edges), rows(state.c_diagonal), rows(state.streams)
    w, column, variance, noise, bar = _prepared(state)
    c = rows(state.s_diagonal)[j] + rows(state.shared)[DIAGONAL_RATE]
    odds = rows(state.shared)[SPIKE_ODDS]
    column[j] = a_diagonal[j] + w[j] * w[j] * last
    pivot = 1.0 / column[j]
    for i in range(p):
        if i != j:
            edge = edge_index(i, j, p)
            column[i] = a_edges[edge] + w[i] * w[j] * last
            a_diagonal[i] += w[i] * w[i] * last - column[i] * column[i] * pivot
            variance[i] = 1.0 / (c * a_diagonal[i] + rows(state.edge_precision)[edge])
    for i in range(p):
        noise[i] = normal(streams)
    for i in range(p):
        bar[i] = -1.0
        if spiked and i != j:  # the edge is not 0 when its squared z-score clears this bar
            chance = uniform(streams)
            against = chance * odds
            occam = rows(state.edge_precision)[edge_index(i, j, p)] * variance[i] * (1.0 - chance) * (1.0 - chance)
            bar[i] = log(most(against * against / occam, 1e-300))
    return pivot


@inner
def _draw_edges(state: State, j: int, last: Lanes, pivot: Lanes) -> Lanes:
    """Draw β entry by entry, leave u in w, and return βᵀu."""
    p = len(state.k_diagonal)
    k_edges, a_edges, a_diagonal = rows(state.k_edges), rows(state.c_edges), rows(state.c_diagonal)
    w, column, variance, noise, bar = _prepared(state)
    u, change, beta = rows(state.work[5]), rows(state.work[6]), rows(state.work[7])
    c = rows(state.s_diagonal)[j] + rows(state.shared)[DIAGONAL_RATE]
    change[j] = beta[j] = u[j] = a_diagonal[j] = 0.0
    for i in range(p - 1, -1, -1):
        start = row_start(i, p)
        if i == j:
            for k in range(i + 1, p):
                a_edges[start + k] = 0.0
            continue
        back, out = w[i] * last, -column[i] * pivot
        u_i = out
        for k in range(p - 1, i, -1):  # the newest change comes last, so the loop need not wait for it
            a = a_edges[start + k] + back * w[k] + out * column[k]
            a_edges[start + k] = a
            u_i += a * change[k]
        edge = edge_index(i, j, p)
        old = k_edges[edge]
        pull = c * a_diagonal[i] * old - rows(state.s_edges)[edge] - c * u_i
        mean = pull * variance[i]
        new = where(pull * mean > bar[i], mean + sqrt(variance[i]) * noise[i], 0.0)
        step = new - old
        k_edges[edge] = beta[i] = new
        change[i] = step
        u[i] = u_i + a_diagonal[i] * step
        for k in range(i + 1, p):
            u[k] += a_edges[start + k] * step
    quadratic = splat(0.0)
    for i in range(p):
        quadratic += beta[i] * u[i]
        w[i] = u[i]
    w[j] = -1.0
    return quadratic


@inner
def update_columns(state: State, weight: float, spiked: bool) -> None:
    """One sweep over K, for a likelihood of `weight` degrees of freedom."""
    p = len(state.k_diagonal)
    w, shared = rows(state.work[0]), rows(state.shared)
    for i in range(p):
        w[i] = 0.0
    last = splat(0.0)  # 1/γ of the column that is still to be added back
    for j in range(p):
        pivot = _take_out(state, j, last, spiked)
        quadratic = _draw_edges(state, j, last, pivot)
        rate = 0.5 * (rows(state.s_diagonal)[j] + shared[DIAGONAL_RATE])
        gamma = gamma_above_one(splat(0.5 * weight + 1.0), rows(state.streams)) / rate
        rows(state.k_diagonal)[j] = gamma + quadratic
        shared[LOG_DET] += log(gamma / pivot)
        last = 1.0 / gamma
    for i in range(p):
        start = row_start(i, p)
        rows(state.c_diagonal)[i] += w[i] * w[i] * last
        for k in range(i + 1, p):
            rows(state.c_edges)[start + k] += w[i] * last * w[k]
