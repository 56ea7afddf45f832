"""Redraw the adaptive prior's clusters, keys, weights and λ, given the edges and their levels.

Each lane has clusters of its own, so the sums by cluster and by level are taken one lane at a time.
"""

import numpy as np

from ....compute.arrays import Floats
from ....compute.compiling import inner
from ....compute.lanes import LANES, Lanes, Rows, most, rows, splat, sqrt, where
from ....compute.special import TINY, exp, log
from ....compute.triangle import Symmetric, edge_index, row_start
from ....compute.variates import gamma, normal, uniform
from ..variables import Recipe, Variables
from .mixture import BETWEEN_COUNTS, LEAST_RATE, LEVELS, SMALL_SD, TOP, WITHIN_COUNTS, Mixture, is_small, small_rate

RATE_STEPS = 4
BEST_STEP = 2.4  # of a random walk, in standard deviations of its target


@inner
def _pick(log_odds: Floats, streams: Rows) -> Lanes:
    """One row in each lane. It overwrites `log_odds`."""
    odds = rows(log_odds)
    best = splat(-np.inf)
    for row in range(len(log_odds)):
        best = most(best, odds[row])
    total = splat(0.0)
    for row in range(len(log_odds)):
        total += exp(odds[row] - best)
        odds[row] = total
    target = uniform(streams) * total
    picked = splat(0.0)
    for row in range(len(log_odds) - 1):
        picked += where(target > odds[row], 1.0, 0.0)
    return picked


@inner
def move_nodes(mixture: Mixture, streams: Rows) -> None:
    """Each node's cluster and key in turn. Beforehand, all are equally likely."""
    p = len(mixture.cluster)
    clusters = len(mixture.scores) // 2
    gain = mixture.odds  # the log odds that an edge of this keyed level lies within a cluster
    for g in range(LEVELS):
        rows(gain)[g] = log(rows(mixture.within)[g] / rows(mixture.between)[g])
    for j in range(p):
        for row in range(2 * clusters):
            rows(mixture.scores)[row] = 0.0
        for i in range(p):
            if i == j:
                continue
            edge = edge_index(i, j, p)
            for lane in range(LANES):
                keyed = int(mixture.level[edge, lane] * mixture.key[i, lane])
                cluster = int(mixture.cluster[i, lane])
                mixture.scores[cluster, lane] += gain[TOP + keyed, lane]
                mixture.scores[clusters + cluster, lane] += gain[TOP - keyed, lane]
        picked = _pick(mixture.scores, streams)
        rows(mixture.key)[j] = where(picked < clusters, 1.0, -1.0)
        rows(mixture.cluster)[j] = where(picked < clusters, picked, picked - clusters)


@inner
def _normalise(weights: Floats) -> None:
    total = splat(0.0)
    for g in range(LEVELS):
        total += rows(weights)[g]
    for g in range(LEVELS):
        rows(weights)[g] = most(rows(weights)[g] / total, TINY)


@inner
def update_weights(mixture: Mixture, streams: Rows) -> None:
    p = len(mixture.cluster)
    within = rows(mixture.within_count)
    between = rows(mixture.between_count)
    for g in range(LEVELS):
        within[g] = WITHIN_COUNTS[g]
        between[g] = BETWEEN_COUNTS[g]
    for i in range(p):
        for j in range(i + 1, p):
            for lane in range(LANES):
                keyed = int(mixture.level[row_start(i, p) + j, lane] * mixture.key[i, lane] * mixture.key[j, lane])
                together = mixture.cluster[i, lane] == mixture.cluster[j, lane]
                mixture.within_count[TOP + keyed, lane] += together
                mixture.between_count[TOP + keyed, lane] += not together
    for g in range(LEVELS):
        rows(mixture.within)[g] = gamma(within[g], streams)
    rows(mixture.between)[TOP] = gamma(between[TOP], streams)
    for size in range(1, TOP + 1):
        each_sign = 0.5 * gamma(between[TOP + size] + between[TOP - size], streams)
        rows(mixture.between)[TOP + size] = each_sign
        rows(mixture.between)[TOP - size] = each_sign
    _normalise(mixture.within)
    _normalise(mixture.between)


@inner
def update_rate(recipe: Recipe, k: Symmetric, mixture: Mixture, variables: Variables, streams: Rows) -> None:
    """A few Metropolis steps on log λ, given the small edges."""
    count = splat(0.0)
    squares = splat(0.0)
    for edge in range(len(k.edges)):
        value = where(is_small(mixture, edge), rows(k.edges)[edge] * (1.0 / (mixture.unit[edge] * SMALL_SD)), 0.0)
        count += where(abs(value) > 0.0, 1.0, 0.0)
        squares += value * value
    rate = rows(variables.shrinkage)[0]
    reach = BEST_STEP / sqrt(2.0 * count + recipe.shape + 1.0)
    for _ in range(RATE_STEPS):
        step = reach * normal(streams)
        new = rate * exp(step)
        hyperprior = recipe.shape * step - recipe.rate * (new - rate)
        before, after = rate + LEAST_RATE, new + LEAST_RATE
        edges = count * log(after / before) - 0.5 * squares * (after * after - before * before)
        rate = where(log(uniform(streams)) < hyperprior + edges, new, rate)
    rows(variables.shrinkage)[0] = rate


@inner
def follow_rate(mixture: Mixture, variables: Variables) -> None:
    """Give the small edges the prior that goes with a new λ. Those that are exactly 0 stay so."""
    precision = rows(variables.edge_precision)
    for edge in range(len(mixture.level)):
        inverse_sd = small_rate(variables) * (1.0 / (mixture.unit[edge] * SMALL_SD))
        follows = is_small(mixture, edge) & (precision[edge] < np.inf)
        precision[edge] = where(follows, inverse_sd * inverse_sd, precision[edge])
