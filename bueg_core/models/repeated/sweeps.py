"""The kernel of the first run: Gibbs sweeps over missing answers, means, slopes and three precision matrices."""

from typing import NamedTuple

from ...compute.arrays import Floats
from ...compute.compiling import inner, kernel
from ...compute.lanes import rows
from ...compute.squares import cholesky, pack_into, row_times, solve_lower, solve_upper, spread_out
from ...compute.variates import normal
from ...mcmc.draws import record
from ...mcmc.sampler import Stretch
from ..gaussian.column import update_columns
from .gaps import draw_gaps
from .means import draw_means
from .state import Chains, Gaps


class Records(NamedTuple):
    """What the completed data say in each sweep. All but the last are square."""

    slopes: Floats  # by least squares, with a row for each later item
    within: Floats  # the scatter of all occasions around their person's mean
    residual: Floats
    between: Floats
    self_loops: Floats


@inner
def _spread_parameters(chains: Chains) -> None:
    p, work, slopes = len(chains.average), chains.work, rows(chains.slopes)
    spread_out(chains.innovations.k, rows(work.k))
    spread_out(chains.openings.k, rows(work.k_opening))
    spread_out(chains.between.k, rows(work.k_between))
    for j in range(p):
        for k in range(p):
            rows(work.k_b)[j * p + k] = rows(work.b_k)[k * p + j] = row_times(rows(work.k), j, slopes, k, p)
    for j in range(p):
        for k in range(p):
            cell = j * p + k
            rows(work.b_k_b)[cell] = row_times(slopes, j, rows(work.b_k), k, p)
            rows(work.from_earlier)[cell] = rows(work.b_k_b)[cell] - rows(work.k_b)[cell]
            rows(work.from_later)[cell] = rows(work.k)[cell] - rows(work.b_k)[cell]


@inner
def _draw_slopes(chains: Chains) -> None:
    """Under a flat prior they are matrix normal around the least-squares slopes. Their residuals' scatter follows."""
    p, work = len(chains.average), chains.work
    vector, factor, noise, residual = rows(work.vector), rows(work.factor), rows(work.square), rows(work.residual)
    for cell in range(p * p):
        factor[cell] = rows(work.k)[cell]
    cholesky(factor, p)
    for k in range(p):
        for j in range(p):
            vector[j] = normal(rows(chains.innovations.streams))
        solve_upper(factor, vector, p)
        for j in range(p):
            noise[j * p + k] = vector[j]

    for cell in range(p * p):
        factor[cell] = rows(work.earlier)[cell]
    cholesky(factor, p)
    for j in range(p):
        for k in range(p):
            vector[k] = rows(work.later_by_earlier)[j * p + k]
        solve_lower(factor, vector, p)
        solve_upper(factor, vector, p)
        for k in range(p):
            rows(work.fitted)[j * p + k] = vector[k]
            vector[k] = noise[j * p + k]
        solve_upper(factor, vector, p)
        for k in range(p):
            rows(chains.slopes)[k * p + j] = rows(work.fitted)[j * p + k] + vector[k]

    for j in range(p):
        for k in range(p):
            explained = row_times(rows(work.fitted), j, rows(work.later_by_earlier), k, p)
            residual[j * p + k] = rows(work.later)[j * p + k] - explained + row_times(noise, j, noise, k, p)


@inner
def _draw_precisions(chains: Chains) -> None:
    """The column update's flat prior adds p + 1 degrees of freedom. Two get made-up rows, and K takes them off."""
    p, work = len(chains.average), chains.work
    pack_into(rows(work.residual), chains.innovations.s)
    for state, scatter, prior in (
        (chains.openings, work.opening, chains.opening_prior),
        (chains.between, work.between, chains.between_prior),
    ):
        for cell in range(p * p):
            rows(work.square)[cell] = rows(scatter)[cell] + prior[cell]
        pack_into(rows(work.square), state.s)
    for state, weight in (
        (chains.innovations, chains.persons.pair_count - p - 1.0),
        (chains.openings, float(chains.persons.opening_count)),
        (chains.between, chains.persons.person_count - 1.0),
    ):
        update_columns(state, None, weight, False)


@inner
def _observe(chains: Chains, records: Records, stretch: Stretch, sweep: int) -> None:
    p, work, group = len(chains.average), chains.work, stretch.group
    for j in range(p):
        record(records.self_loops, j, sweep, group, rows(work.fitted)[j * p + j])
    if sweep % stretch.thin == 0:
        place = sweep // stretch.thin
        for cell in range(p * p):
            record(records.slopes, cell, place, group, rows(work.fitted)[cell])
            record(records.within, cell, place, group, rows(work.later)[cell] + rows(work.opening)[cell])
            record(records.residual, cell, place, group, rows(work.residual)[cell])
            record(records.between, cell, place, group, rows(work.between)[cell])


@kernel
def advance(chains: Chains, gaps: Gaps | None, stretch: Stretch, records: Records) -> None:
    for sweep in range(stretch.start, stretch.stop):
        _spread_parameters(chains)
        if gaps is not None:
            draw_gaps(chains, gaps)
        draw_means(chains)
        _draw_slopes(chains)
        _draw_precisions(chains)
        _observe(chains, records, stretch, sweep)
