"""The adaptive prior's variables, and the draw of an edge with its level.

At level 0 an edge is small: exactly 0, or normal around 0 with a spread that λ sets. At level ±g it is normal around
±SIZES[g − 1]. Arrays with a row a level run from −TOP to TOP. Sizes are on the scale of partial correlations.
"""

import math
from functools import partial
from typing import NamedTuple

import numpy as np

from ....compute.arrays import Floats
from ....compute.compiling import inner
from ....compute.lanes import SINGLE, Lanes, Rows, lane_array, most, rows, splat, sqrt, where
from ....compute.special import exp
from ....compute.triangle import as_edges, edge_count, edge_index
from ....compute.variates import uniform
from ...clustering import cluster_items, loadings
from ..variables import Variables

SIZES = (0.05, 0.13, 0.32)
SPREAD = 0.5  # a level's standard deviation, as a share of its mean
ZERO_SHARE = 0.25  # of the small edges; the data can hardly tell it, so it is not learnt
SMALL_SD = math.sqrt(2)  # over their rate, as for Laplace edges
LEAST_RATE = 40.0  # their rate is λ plus this; any wider, they would compete with the levels and split the chains
ITEMS_A_CLUSTER = 3  # there is room for clusters this small, and clusters may stay empty

TOP = len(SIZES)
LEVELS = 2 * TOP + 1
MEANS = (*(-size for size in reversed(SIZES)), 0.0, *SIZES)
SDS = tuple(SPREAD * abs(mean) for mean in MEANS)
VARIANCES = tuple(sd**2 for sd in SDS)

# Dirichlet priors, as counts of edges. Weaker ones let chains stick where a weight is near 0.
WITHIN_COUNTS = (0.2, 0.2, 0.2, 4.0, 4.0, 5.0, 1.5)  # a row a level, after the items' keys
BETWEEN_COUNTS = (0.25, 0.75, 3.0, 8.0, 3.0, 0.75, 0.25)  # its weights are symmetric


class Mixture(NamedTuple):
    """All but the first two are lane arrays."""

    unit: Floats  # for each edge, the entry of K that goes with a partial correlation of 1
    per_unit: Floats  # 1 over that
    level: Floats  # a row an edge
    cluster: Floats  # a row a node
    key: Floats  # −1 for an item that is worded against its cluster
    within: Floats  # the weight of each level, for an edge times its two keys
    between: Floats
    # Work space, with a row a level.
    odds: Floats
    shrink: Floats
    within_count: Floats
    between_count: Floats
    scores: Floats  # a row for each cluster and key
    like: Floats  # these two have a row an edge
    unlike: Floats


def new_mixture(correlations: Floats, precision: Floats) -> Mixture:
    """`precision` is a rough estimate of K, whose diagonal sets the scale. The clusters start from the correlations."""
    nodes = len(correlations)
    clusters = max(math.ceil(nodes / ITEMS_A_CLUSTER), 2)
    labels = cluster_items(correlations, clusters)
    keys = np.where(loadings(correlations, labels).sum(axis=1) < 0, -1.0, 1.0)
    scale = np.sqrt(np.diagonal(precision))
    unit = -as_edges(np.outer(scale, scale)).astype(SINGLE)
    lanes = partial(lane_array, precision=SINGLE)
    return Mixture(
        unit=unit,
        per_unit=1 / unit,
        level=lanes(edge_count(nodes)),
        cluster=lanes(nodes, labels[:, None].astype(float)),
        key=lanes(nodes, keys[:, None]),
        within=lanes(LEVELS, np.c_[list(WITHIN_COUNTS)] / sum(WITHIN_COUNTS)),
        between=lanes(LEVELS, np.c_[list(BETWEEN_COUNTS)] / sum(BETWEEN_COUNTS)),
        odds=lanes(LEVELS),
        shrink=lanes(LEVELS),
        within_count=lanes(LEVELS),
        between_count=lanes(LEVELS),
        scores=lanes(2 * clusters),
        like=lanes(edge_count(nodes)),
        unlike=lanes(edge_count(nodes)),
    )


@inner
def equal(x: Lanes, y: Lanes) -> Lanes:
    """For whole numbers."""
    return abs(x - y) < 0.5


@inner
def is_small(mixture: Mixture, edge: int) -> Lanes:
    return equal(rows(mixture.level)[edge], 0.0)


@inner
def small_rate(variables: Variables) -> Lanes:
    return rows(variables.shrinkage)[0] + LEAST_RATE


@inner
def _weigh_levels(
    mixture: Mixture, i: int, j: int, observed: Lanes, precision: Lanes, small: Lanes
) -> tuple[Lanes, Lanes]:
    """Leaves in `odds` the sum over the levels below each. Returns the sum over all, and the odds of an exact 0."""
    together = equal(rows(mixture.cluster)[i], rows(mixture.cluster)[j])
    keys_agree = equal(rows(mixture.key)[i], rows(mixture.key)[j])
    odds, shrink = rows(mixture.odds), rows(mixture.shrink)
    for g in range(LEVELS):
        shrink[g] = 1.0 / (1.0 + precision * (small if g == TOP else splat(VARIANCES[g])))
        miss = observed - MEANS[g]
        odds[g] = (-0.5 * precision * shrink[g] * miss) * miss
    best = odds[TOP]
    for size in range(1, TOP + 1):
        best = most(best, most(odds[TOP - size], odds[TOP + size]))

    at_zero = total = splat(0.0)
    for g in range(LEVELS):
        within = where(keys_agree, rows(mixture.within)[g], rows(mixture.within)[LEVELS - 1 - g])
        weight = where(together, within, rows(mixture.between)[g])
        if g == TOP:
            at_zero = ZERO_SHARE * weight * exp(-0.5 * precision * observed * observed - best)
            weight *= 1 - ZERO_SHARE
        own = weight * sqrt(shrink[g]) * exp(odds[g] - best)
        odds[g] = total
        total += own
    return total, at_zero


@inner
def draw_edge(
    mixture: Mixture, variables: Variables, i: int, j: int, pull: Lanes, precision: Lanes, noise: Lanes, streams: Rows
) -> Lanes:
    """The entry of K between nodes i and j: first its level with its value integrated out, and then its value.

    Given the rest of K, its likelihood is normal with this `precision` and the mean `pull / precision`. The level's
    normal prior is left in `variables`.
    """
    edge = edge_index(i, j, len(mixture.cluster))
    unit = mixture.unit[edge]
    observed = splat(pull) * (1.0 / (splat(precision) * unit))
    precision = splat(precision) * (unit * unit)
    small_sd = SMALL_SD / splat(small_rate(variables))
    chance = uniform(streams)
    total, at_zero = _weigh_levels(mixture, i, j, observed, precision, small_sd * small_sd)

    target = chance * (total + at_zero)
    level = mean = sd = shrink = splat(0.0)
    for g in range(LEVELS):
        reached = target >= rows(mixture.odds)[g]
        level = where(reached, g - TOP, level)
        mean = where(reached, MEANS[g], mean)
        sd = where(reached, small_sd if g == TOP else splat(SDS[g]), sd)
        shrink = where(reached, rows(mixture.shrink)[g], shrink)
    is_free = target < total  # beyond the total, the edge is exactly 0
    own_precision = 1.0 / (sd * sd * (unit * unit))
    rows(mixture.level)[edge] = where(is_free, level, 0.0)
    rows(variables.edge_precision)[edge] = where(is_free, own_precision, np.inf)
    rows(variables.edge_pull)[edge] = where(is_free, own_precision * mean * unit, 0.0)
    value = shrink * (mean + sd * sd * (precision * observed)) + sd * noise * sqrt(shrink)
    return where(is_free, value * unit, 0.0)
