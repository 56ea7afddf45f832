"""The adaptive prior's variables, and the draw of an edge's level.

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
from ....compute.triangle import as_edges, edge_count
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
VARIANCES = tuple((SPREAD * mean) ** 2 for mean in MEANS)

# Dirichlet priors, as counts of edges. Weaker ones let chains stick where a weight is near 0.
WITHIN_COUNTS = (0.2, 0.2, 0.2, 4.0, 4.0, 5.0, 1.5)  # a row a level, after the items' keys
BETWEEN_COUNTS = (0.25, 0.75, 3.0, 8.0, 3.0, 0.75, 0.25)  # its weights are symmetric


class Mixture(NamedTuple):
    """All but `unit` are lane arrays."""

    unit: Floats  # for each edge, the entry of K that goes with a partial correlation of 1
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


def new_mixture(correlations: Floats, precision: Floats) -> Mixture:
    """`precision` is a rough estimate of K, whose diagonal sets the scale. The clusters start from the correlations."""
    nodes = len(correlations)
    clusters = max(math.ceil(nodes / ITEMS_A_CLUSTER), 2)
    labels = cluster_items(correlations, clusters)
    keys = np.where(loadings(correlations, labels).sum(axis=1) < 0, -1.0, 1.0)
    scale = np.sqrt(np.diagonal(precision))
    lanes = partial(lane_array, precision=SINGLE)
    return Mixture(
        unit=-as_edges(np.outer(scale, scale)).astype(SINGLE),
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
def draw_level(
    mixture: Mixture, variables: Variables, edge: int, i: int, j: int, pull: Lanes, precision: Lanes, streams: Rows
) -> None:
    """Draw the level of the edge between nodes i and j with its value integrated out, and set the edge's normal prior.

    Given the rest of K, the likelihood of that entry is normal with this `precision` and the mean `pull / precision`.
    """
    unit = mixture.unit[edge]
    observed = splat(pull) * (1.0 / (splat(precision) * unit))
    precision = splat(precision) * (unit * unit)
    small_sd = SMALL_SD / splat(small_rate(variables))
    together = equal(rows(mixture.cluster)[i], rows(mixture.cluster)[j])
    keys_agree = equal(rows(mixture.key)[i], rows(mixture.key)[j])
    odds = rows(mixture.odds)
    shrink = rows(mixture.shrink)

    best = splat(-np.inf)
    for g in range(LEVELS):
        variance = small_sd * small_sd if g == TOP else splat(VARIANCES[g])
        shrink[g] = 1.0 / (1.0 + precision * variance)
        miss = observed - MEANS[g]
        odds[g] = -0.5 * precision * miss * miss * shrink[g]
        best = most(best, odds[g])

    at_zero = splat(0.0)
    total = splat(0.0)
    for g in range(LEVELS):
        within = where(keys_agree, rows(mixture.within)[g], rows(mixture.within)[LEVELS - 1 - g])
        weight = where(together, within, rows(mixture.between)[g])
        if g == TOP:
            at_zero = ZERO_SHARE * weight * exp(-0.5 * precision * observed * observed - best)
            weight *= 1 - ZERO_SHARE
        own = weight * sqrt(shrink[g]) * exp(odds[g] - best)
        odds[g] = total  # from here on, the sum over the levels below g
        total += own

    target = uniform(streams) * (total + at_zero)
    level = mean = variance = splat(0.0)
    for g in range(LEVELS):
        reached = (target >= odds[g]) & (target < total)  # beyond the total, the edge is exactly 0
        level = where(reached, g - TOP, level)
        mean = where(reached, MEANS[g], mean)
        variance = where(reached, small_sd * small_sd if g == TOP else splat(VARIANCES[g]), variance)
    own_precision = 1.0 / (variance * (unit * unit))
    rows(mixture.level)[edge] = level
    rows(variables.edge_precision)[edge] = own_precision
    rows(variables.edge_pull)[edge] = where(variance > 0.0, own_precision * mean * unit, 0.0)
