"""Redraw each node's cluster and key, given the edges' values.

The levels are summed out, since they would hold a node in the cluster that made them. They are out of date afterwards,
until the next sweep over the columns has drawn them again.
"""

import numpy as np

from ....compute.arrays import Floats
from ....compute.compiling import inner
from ....compute.lanes import LANES, Lanes, Rows, most, rows, splat, where
from ....compute.special import exp, log
from ....compute.squares import clear
from ....compute.triangle import Symmetric, edge_index
from ....compute.variates import uniform
from ..variables import Variables
from .mixture import LEVELS, MEANS, SDS, SMALL_SD, TOP, ZERO_SHARE, Mixture, small_rate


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
def _weigh_edges(k: Symmetric, mixture: Mixture, variables: Variables) -> None:
    """For each edge, the log odds of its value within a cluster against between, under like keys and unlike ones."""
    within, between = rows(mixture.within), rows(mixture.between)
    per_small_sd = splat(small_rate(variables)) * (1 / SMALL_SD)
    for edge in range(len(k.edges)):
        value = splat(rows(k.edges)[edge]) * mixture.per_unit[edge]
        like = unlike = apart = splat(0.0)
        for g in range(LEVELS):
            per_sd = per_small_sd if g == TOP else splat(1 / SDS[g])
            z = (value - MEANS[g]) * per_sd
            density = (1 - ZERO_SHARE if g == TOP else 1.0) * per_sd * exp(-0.5 * z * z)
            density = where(abs(value) > 0.0, density, 1.0 if g == TOP else 0.0)
            like += within[g] * density
            unlike += within[LEVELS - 1 - g] * density
            apart += between[g] * density
        rows(mixture.like)[edge], rows(mixture.unlike)[edge] = log(like / apart), log(unlike / apart)


@inner
def _add_gains(mixture: Mixture, i: int, edge: int) -> None:
    """What this edge to node i says for joining its cluster, under either key. Each lane has clusters of its own."""
    gains, clusters, is_positive = mixture.odds, len(mixture.scores) // 2, rows(mixture.key)[i] > 0.0
    like, unlike = rows(mixture.like)[edge], rows(mixture.unlike)[edge]
    rows(gains)[0], rows(gains)[1] = where(is_positive, like, unlike), where(is_positive, unlike, like)
    for lane in range(LANES):
        cluster = np.uint32(mixture.cluster[i, lane])
        mixture.scores[cluster, lane] += gains[0, lane]
        mixture.scores[np.uint32(clusters + cluster), lane] += gains[1, lane]


@inner
def move_nodes(k: Symmetric, mixture: Mixture, variables: Variables, streams: Rows) -> None:
    """Each in turn. Beforehand, all clusters and keys are equally likely."""
    p, clusters = len(mixture.cluster), len(mixture.scores) // 2
    _weigh_edges(k, mixture, variables)
    for j in range(p):
        clear(mixture.scores)
        for i in range(p):
            if i != j:
                _add_gains(mixture, i, edge_index(i, j, p))
        picked = _pick(mixture.scores, streams)
        rows(mixture.key)[j] = where(picked < clusters, 1.0, -1.0)
        rows(mixture.cluster)[j] = where(picked < clusters, picked, picked - clusters)
