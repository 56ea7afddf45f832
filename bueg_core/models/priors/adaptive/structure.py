"""Redraw the adaptive prior's weights and λ, given the edges and their levels."""

from ....compute.arrays import Floats
from ....compute.compiling import inner
from ....compute.lanes import Lanes, Rows, any_lane, most, precise, rows, splat, sqrt, where
from ....compute.special import TINY, exp, log
from ....compute.triangle import Symmetric, row_start
from ....compute.variates import gamma_above_one, normal, uniform
from ..variables import Recipe, Variables
from .mixture import (
    BETWEEN_COUNTS,
    LEAST_RATE,
    LEVELS,
    SMALL_SD,
    TOP,
    WITHIN_COUNTS,
    Mixture,
    equal,
    is_small,
)
from .reflection import reflected, reflected_gamma

RATE_STEPS = 4
LEAST_SHARE = 1e-12
BEST_STEP = 2.4  # of a random walk, in standard deviations of its target


@inner
def _count_levels(mixture: Mixture) -> None:
    """With the prior's counts. Between clusters, both signs count at the positive level."""
    p, cluster, key = len(mixture.cluster), rows(mixture.cluster), rows(mixture.key)
    within, between = rows(mixture.within_count), rows(mixture.between_count)
    for g in range(LEVELS):
        within[g] = between[g] = 0.0
    for i in range(p):
        start = row_start(i, p)
        for j in range(i + 1, p):
            level, together = rows(mixture.level)[start + j], equal(cluster[i], cluster[j])
            keyed, size = where(together, level * key[i] * key[j], LEVELS), where(together, LEVELS, abs(level))
            if any_lane(together):  # most pairs are apart in every chain
                for g in range(LEVELS):
                    within[g] += where(equal(keyed, g - TOP), 1.0, 0.0)
            for g in range(TOP + 1):
                between[TOP + g] += where(equal(size, g), 1.0, 0.0)
    for g in range(LEVELS):
        within[g] += WITHIN_COUNTS[g]
        between[TOP + abs(g - TOP)] += BETWEEN_COUNTS[g]


@inner
def _redraw_shares(shares: Floats, counts: Floats, streams: Rows) -> None:
    """Dirichlet shares are Gamma variates over their sum, which is independent of them."""
    total = splat(0.0)
    for g in range(len(shares)):
        total += rows(counts)[g]
    scale, total = gamma_above_one(total, streams), splat(0.0)
    for g in range(len(shares)):
        rows(shares)[g] = reflected_gamma(scale * rows(shares)[g], rows(counts)[g], streams)
        total += rows(shares)[g]
    for g in range(len(shares)):
        rows(shares)[g] = most(rows(shares)[g] / total, LEAST_SHARE)


@inner
def update_weights(mixture: Mixture, streams: Rows) -> None:
    _count_levels(mixture)
    _redraw_shares(mixture.within, mixture.within_count, streams)
    between = rows(mixture.between)
    for size in range(1, TOP + 1):
        between[TOP + size] *= 2.0
    _redraw_shares(mixture.between[TOP:], mixture.between_count[TOP:], streams)
    for size in range(1, TOP + 1):
        between[TOP - size] = between[TOP + size] = 0.5 * between[TOP + size]


@inner
def _small_edges(k: Symmetric, mixture: Mixture) -> tuple[Lanes, Lanes]:
    """How many are not 0, and the sum of their squares in units of their spread at a rate of 1."""
    count, squares = splat(0.0), precise(0.0)
    for edge in range(len(k.edges)):
        value = where(is_small(mixture, edge), rows(k.edges)[edge] * mixture.per_unit[edge], 0.0)
        count += where(abs(value) > 0.0, 1.0, 0.0)
        squares += value * value
    return count, squares * (1 / SMALL_SD**2)


@inner
def _gain(recipe: Recipe, count: Lanes, squares: Lanes, old: Lanes, new: Lanes) -> Lanes:
    """In the log density of λ."""
    before, after = precise(old) + LEAST_RATE, precise(new) + LEAST_RATE
    hyperprior = (recipe.shape - 1.0) * log(most(new / old, TINY)) - recipe.rate * (new - old)
    return hyperprior + count * log(most(after / before, TINY)) - 0.5 * squares * (after * after - before * before)


@inner
def update_rate(
    recipe: Recipe, k: Symmetric, mixture: Mixture, variables: Variables, walk: bool, streams: Rows
) -> None:
    """λ given the small edges: a reflection, or a `walk` on log λ, which also suits few edges or a firm hyperprior."""
    count, squares = _small_edges(k, mixture)
    rate = precise(rows(variables.shrinkage)[0])
    if walk:
        reach = BEST_STEP / sqrt(2.0 * count + recipe.shape + 1.0)
        for _ in range(RATE_STEPS):
            step = reach * normal(streams)
            new = rate * exp(step)
            rate = where(log(uniform(streams)) < _gain(recipe, count, squares, rate, new) + step, new, rate)
    else:
        mode = sqrt((count + 1.0) / most(squares, TINY))
        new, correction = reflected(rate, mode - LEAST_RATE, mode / sqrt(2.0 * count + 2.0), streams)
        rate = where(
            (new > 0.0) & (log(uniform(streams)) < _gain(recipe, count, squares, rate, new) + correction), new, rate
        )
    rows(variables.shrinkage)[0] = rate
