"""The column update that every prior shares. docs/methods.md derives it.

For column j: A is the inverse of K without row and column j, β is that column of K, u = Aβ, and γ = k_jj − βᵀu.
The inverse of K is then A + wwᵀ/γ with w = u, but −1 at j. The arrays of C hold A between columns, so one pass over
their triangle adds the last column back, takes the next one out and draws its edges. The pass takes four rows at a
time, which share their reads and whose sums do not wait for each other.
"""

from ...compute.compiling import inner
from ...compute.lanes import Lanes, Rows, most, rows, splat, sqrt, where
from ...compute.special import TINY, log
from ...compute.triangle import edge_index, row_start
from ...compute.variates import fill_with_normals, gamma_above_one, uniform
from ..priors.adaptive.mixture import Mixture, draw_edge
from ..priors.variables import Variables
from .state import State

NO_BAR = -1.0  # any squared z-score clears it
BLOCK = 4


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
    """Read column j of the inverse, bring A's diagonal and u up to date, and return 1 over its diagonal entry."""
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
            rows(state.work.u)[i] = -column[i] * pivot
    return pivot


@inner
def _prepare(state: State, j: int, spiked: bool) -> None:
    """All that does not depend on this column's earlier draws. Reading it ahead hides the wait for memory."""
    p, work, c = len(state.k.diagonal), state.work, _column_weight(state, j)
    fill_with_normals(work.noise, state.wide_streams)
    for i in range(p):
        if i != j:
            edge, of_data = edge_index(i, j, p), c * rows(state.c.diagonal)[i]
            of_prior = rows(state.prior.edge_precision)[edge]
            rows(work.beta)[i] = old = rows(state.k.edges)[edge]
            rows(work.pull)[i] = of_data * old - rows(state.s.edges)[edge]
            rows(work.prior_pull)[i] = rows(state.prior.edge_pull)[edge]
            rows(work.variance)[i] = variance = 1.0 / (of_data + of_prior)
            rows(work.bar)[i] = (
                spike_bar(state.prior, of_prior * variance, rows(state.streams)) if spiked else splat(NO_BAR)
            )


@inner
def _renewed(a_edges: Rows, place: int, back: Lanes, w_k: Lanes, out: Lanes, column_k: Lanes) -> Lanes:
    """An entry of A, with the last column added `back` and this one taken `out`. Those two are its row's factors."""
    a_edges[place] = entry = a_edges[place] + back * w_k + out * column_k
    return entry


@inner
def _renew_block(state: State, first: int, last: Lanes, pivot: Lanes) -> None:
    """Four rows of A beyond their own block, and what the changes drawn so far add to their u."""
    w, column, u = rows(state.work.w), rows(state.work.column), rows(state.work.u)
    a, b, c, d = first, first + 1, first + 2, first + 3
    back = w[a] * last, w[b] * last, w[c] * last, w[d] * last
    out = -column[a] * pivot, -column[b] * pivot, -column[c] * pivot, -column[d] * pivot
    u_a, u_b, u_c, u_d = u[a], u[b], u[c], u[d]
    a_edges, p = rows(state.c.edges), len(state.k.diagonal)
    starts = row_start(a, p), row_start(b, p), row_start(c, p), row_start(d, p)
    for k in range(p - 1, d, -1):  # the newest change comes last, so the loop need not wait for it
        w_k, column_k, change = w[k], column[k], rows(state.work.change)[k]
        u_a += _renewed(a_edges, starts[0] + k, back[0], w_k, out[0], column_k) * change
        u_b += _renewed(a_edges, starts[1] + k, back[1], w_k, out[1], column_k) * change
        u_c += _renewed(a_edges, starts[2] + k, back[2], w_k, out[2], column_k) * change
        u_d += _renewed(a_edges, starts[3] + k, back[3], w_k, out[3], column_k) * change
    u[a], u[b], u[c], u[d] = u_a, u_b, u_c, u_d


@inner
def _spread_block(state: State, first: int) -> None:
    """Add the changes of four rows to the u of the rows beyond them."""
    a_edges, u, change, p = rows(state.c.edges), rows(state.work.u), rows(state.work.change), len(state.k.diagonal)
    starts = row_start(first, p), row_start(first + 1, p), row_start(first + 2, p), row_start(first + 3, p)
    changes = change[first], change[first + 1], change[first + 2], change[first + 3]
    for k in range(first + BLOCK, p):
        total = u[k]
        for row in range(BLOCK):
            total += a_edges[starts[row] + k] * changes[row]
        u[k] = total


@inner
def _draw_edge(state: State, mixture: Mixture | None, i: int, j: int, u_i: Lanes) -> Lanes:
    """Entry i of β. Returns its change."""
    work, c, old = state.work, _column_weight(state, j), rows(state.work.beta)[i]
    pull, variance, noise = rows(work.pull)[i] - c * u_i, rows(work.variance)[i], rows(work.noise)[i]
    mean = (pull + rows(work.prior_pull)[i]) * variance
    new = mean + sqrt(variance) * noise
    if mixture is None:
        new = where(pull * mean > rows(work.bar)[i], new, 0.0)
    elif i > j:  # each edge is in two columns, and gets a new level in the first
        new = draw_edge(mixture, state.prior, i, j, pull, c * rows(state.c.diagonal)[i], noise, rows(state.streams))
    rows(state.k.edges)[edge_index(i, j, len(state.k.diagonal))] = rows(work.beta)[i] = new
    return new - old


@inner
def _draw_block(state: State, mixture: Mixture | None, j: int, first: int, end: int, last: Lanes, pivot: Lanes) -> None:
    """The entries of β in these rows, and the part of A that lies among them."""
    p, a_edges, w, column = len(state.k.diagonal), rows(state.c.edges), rows(state.work.w), rows(state.work.column)
    u, change = rows(state.work.u), rows(state.work.change)
    for i in range(end - 1, first - 1, -1):
        start, u_i = row_start(i, p), u[i]
        back, out = w[i] * last, -column[i] * pivot
        for k in range(end - 1, i, -1):
            u_i += _renewed(a_edges, start + k, back, w[k], out, column[k]) * change[k]
        if i != j:
            change[i] = step = _draw_edge(state, mixture, i, j, u_i)
            u[i] = u_i + rows(state.c.diagonal)[i] * step
            for k in range(i + 1, end):
                u[k] += a_edges[start + k] * step


@inner
def _draw_edges(state: State, mixture: Mixture | None, j: int, last: Lanes, pivot: Lanes) -> Lanes:
    """Draw β entry by entry, leave u in w, and return βᵀu."""
    p, w, u, beta = len(state.k.diagonal), rows(state.work.w), rows(state.work.u), rows(state.work.beta)
    rows(state.work.change)[j] = beta[j] = u[j] = rows(state.c.diagonal)[j] = 0.0
    for first in range((p - 1) // BLOCK * BLOCK, -1, -BLOCK):
        end = min(first + BLOCK, p)
        if end < p:
            _renew_block(state, first, last, pivot)
        _draw_block(state, mixture, j, first, end, last, pivot)
        if end < p:
            _spread_block(state, first)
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
