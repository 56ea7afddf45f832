"""The column update that every prior shares. docs/methods.md derives it.

For column j: A is the inverse of K without row and column j, β is that column of K, u = Aβ, and γ = k_jj − βᵀu.
The inverse of K is then A + wwᵀ/γ with w = u, but −1 at j. The arrays of C hold A between columns, so one pass over
their triangle adds the last column back, takes the next one out and draws its edges.
"""

from ...compute.compiling import inner
from ...compute.lanes import Lanes, Rows, most, rows, splat, sqrt, where
from ...compute.special import TINY, log
from ...compute.triangle import edge_index, row_start
from ...compute.variates import gamma_above_one, normal, uniform
from ..priors.adaptive.mixture import Mixture, draw_level
from ..priors.variables import Variables
from .state import State

NO_BAR = -1.0  # any squared z-score clears it


@inner
def spike_bar(prior: Variables, narrowing: Lanes, streams: Rows) -> Lanes:
    """An edge is not 0 when its squared z-score clears this. `narrowing` is its variance over that of its slab."""
    chance = uniform(streams)
    against = chance * rows(prior.spike_odds)[0]
    return log(most(against * against / (narrowing * (1.0 - chance) * (1.0 - chance)), TINY))


@inner
def _column_weight(state: State, j: int) -> Lanes:
    """c = S_jj + δ."""
    return rows(state.s.diagonal)[j] + rows(state.prior.diagonal_rate)[0]


@inner
def _take_out(state: State, j: int, last: Lanes) -> Lanes:
    """Read column j of the inverse, bring A's diagonal up to date, and return 1 over the column's diagonal entry."""
    p = len(state.k.diagonal)
    a_edges = rows(state.c.edges)
    a_diagonal = rows(state.c.diagonal)
    w = rows(state.work.w)
    column = rows(state.work.column)
    column[j] = a_diagonal[j] + w[j] * w[j] * last
    pivot = 1.0 / column[j]
    for i in range(p):
        if i != j:
            column[i] = a_edges[edge_index(i, j, p)] + w[i] * w[j] * last
            a_diagonal[i] += w[i] * w[i] * last - column[i] * column[i] * pivot
    return pivot


@inner
def _prepare(state: State, j: int, spiked: bool) -> None:
    """Each edge's variance, noise and bar, none of which depend on this column's earlier draws."""
    p = len(state.k.diagonal)
    streams = rows(state.streams)
    precision = rows(state.prior.edge_precision)
    variance = rows(state.work.variance)
    bar = rows(state.work.bar)
    c = _column_weight(state, j)
    for i in range(p):
        if i != j:
            variance[i] = 1.0 / (c * rows(state.c.diagonal)[i] + precision[edge_index(i, j, p)])
    for i in range(p):
        rows(state.work.noise)[i] = normal(streams)
    for i in range(p):
        bar[i] = NO_BAR
        if spiked and i != j:
            bar[i] = spike_bar(state.prior, precision[edge_index(i, j, p)] * variance[i], streams)


@inner
def _draw_edges(state: State, mixture: Mixture | None, j: int, last: Lanes, pivot: Lanes) -> Lanes:
    """Draw β entry by entry, leave u in w, and return βᵀu."""
    p = len(state.k.diagonal)
    k_edges = rows(state.k.edges)
    a_edges = rows(state.c.edges)
    a_diagonal = rows(state.c.diagonal)
    w = rows(state.work.w)
    column = rows(state.work.column)
    variance = rows(state.work.variance)
    u = rows(state.work.u)
    change = rows(state.work.change)
    beta = rows(state.work.beta)
    noise = rows(state.work.noise)
    bar = rows(state.work.bar)
    c = _column_weight(state, j)
    change[j] = beta[j] = u[j] = a_diagonal[j] = 0.0
    for i in range(p - 1, -1, -1):
        start = row_start(i, p)
        if i == j:
            for k in range(i + 1, p):
                a_edges[start + k] = 0.0
            continue
        back = w[i] * last
        out = -column[i] * pivot
        u_i = out
        for k in range(p - 1, i, -1):  # the newest change comes last, so the loop need not wait for it
            a = a_edges[start + k] + back * w[k] + out * column[k]
            a_edges[start + k] = a
            u_i += a * change[k]
        edge = edge_index(i, j, p)
        old = k_edges[edge]
        pull = c * a_diagonal[i] * old - rows(state.s.edges)[edge] - c * u_i
        if mixture is not None:
            if i > j:  # each edge is in two columns, and a new level in one of them is enough
                draw_level(mixture, state.prior, edge, i, j, pull, c * a_diagonal[i], rows(state.streams))
                variance[i] = 1.0 / (c * a_diagonal[i] + rows(state.prior.edge_precision)[edge])
            pull += rows(state.prior.edge_pull)[edge]
        mean = pull * variance[i]
        drawn = mean + sqrt(variance[i]) * noise[i]
        new = where(pull * mean > bar[i], drawn, 0.0)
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
def update_columns(state: State, mixture: Mixture | None, weight: float, spiked: bool) -> None:
    """One sweep over K, for a likelihood of `weight` degrees of freedom. A mixture draws its own zeros."""
    p = len(state.k.diagonal)
    w = rows(state.work.w)
    for i in range(p):
        w[i] = 0.0
    last = splat(0.0)  # 1/γ of the column that is still to be added back
    for j in range(p):
        pivot = _take_out(state, j, last)
        _prepare(state, j, spiked)
        quadratic = _draw_edges(state, mixture, j, last, pivot)
        rate = 0.5 * _column_weight(state, j)
        gamma = gamma_above_one(splat(0.5 * weight + 1.0), rows(state.streams)) / rate
        rows(state.k.diagonal)[j] = gamma + quadratic
        rows(state.log_det)[0] += log(gamma / pivot)
        last = 1.0 / gamma
    for i in range(p):
        start = row_start(i, p)
        rows(state.c.diagonal)[i] += w[i] * w[i] * last
        for k in range(i + 1, p):
            rows(state.c.edges)[start + k] += w[i] * last * w[k]
