"""Closeness and betweenness of eight networks at a time, without a branch on their weights.

Floyd and Warshall's algorithm finds the distances and counts the shortest paths. A node lies on a pair's shortest
path when the detour through it is no longer.
"""

from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats
from ..compute.compiling import inner, kernel
from ..compute.lanes import DOUBLE, LANES, SINGLE, lane_array, lane_groups, least, rows, splat, where
from ..compute.triangle import edge_index, row_start

PATH_MEASURES = ("closeness", "betweenness")
TIE, ROUGH_TIE = 1e-13, 5e-7  # lengths this close, relatively, differ by rounding alone, in double or single precision
BATCH_CELLS = 250_000


class Work(NamedTuple):
    """Lane arrays. The first three have a row a pair, and the others a row a node."""

    distance: Floats
    path_count: Floats
    bound: Floats  # a path up to this long is a shortest one
    reach: Floats  # the distances from the node in hand
    ways: Floats  # and the counts of its shortest paths


@inner
def _gather(node: int, work: Work) -> None:
    p = len(work.reach)
    reach, ways = rows(work.reach), rows(work.ways)
    for i in range(p):
        if i != node:
            reach[i] = rows(work.distance)[edge_index(i, node, p)]
            ways[i] = rows(work.path_count)[edge_index(i, node, p)]
    reach[node] = np.inf
    ways[node] = 0.0


@inner
def _shortest_paths(work: Work, ties: bool) -> None:
    p = len(work.reach)
    distance, count = rows(work.distance), rows(work.path_count)
    reach, ways = rows(work.reach), rows(work.ways)
    for via in range(p):
        _gather(via, work)
        for i in range(p):
            start = row_start(i, p)
            reach_i, ways_i = reach[i], ways[i]
            for j in range(i + 1, p):
                old = distance[start + j]
                new = reach_i + reach[j]
                if ties:
                    kept = where(new < old * (1 - TIE), 0.0, count[start + j])
                    count[start + j] = where(new <= old * (1 + TIE), kept + ways_i * ways[j], kept)
                # Without `abs`, LLVM stores just the lanes that change, which takes some processors four times as long.
                distance[start + j] = least(abs(old), new)


@kernel
def _measure(weights: Floats, work: Work, ties: bool, closeness: Floats, betweenness: Floats) -> None:
    p = len(work.reach)
    groups = weights.shape[1] // LANES
    distance, count = rows(work.distance), rows(work.path_count)
    reach, ways = rows(work.reach), rows(work.ways)
    bound = rows(work.bound)
    slack = 1 + 2 * (TIE if ties else ROUGH_TIE)
    for group in range(groups):
        for edge in range(len(weights)):
            size = abs(rows(weights)[edge * groups + group])
            distance[edge] = 1.0 / size
            count[edge] = where(size > 0.0, 1.0, 0.0)
        _shortest_paths(work, ties)
        for edge in range(len(weights)):
            bound[edge] = where(distance[edge] < np.inf, distance[edge] * slack, 0.0)
        for node in range(p):
            _gather(node, work)
            farness = splat(0.0)
            between = splat(0.0)
            for i in range(p):
                start = row_start(i, p)
                reach_i = reach[i]
                through = splat(0.0)
                for j in range(i + 1, p):
                    share = ways[i] * ways[j] / count[start + j] if ties else splat(1.0)
                    through += where(reach_i + reach[j] <= bound[start + j], share, 0.0)
                between += through
                if i != node:
                    farness += reach_i
            rows(closeness)[node * groups + group] = 1.0 / farness
            rows(betweenness)[node * groups + group] = 2.0 * between  # ordered pairs


def path_measures(edges: Floats, nodes: int, ties: bool = True) -> dict[str, Floats]:
    """Each of PATH_MEASURES as nodes × networks, from undirected edges × networks.

    Posterior draws are continuous, so their paths never tie, and `ties=False` saves the counting. It also makes do
    with single precision, which is that of the draws.
    """
    pairs, networks = edges.shape
    precision = DOUBLE if ties else SINGLE
    work = Work(*(lane_array(count, precision=precision) for count in (pairs, pairs, pairs, nodes, nodes)))
    result = np.empty((len(PATH_MEASURES), nodes, networks))
    size = max(BATCH_CELLS // pairs // LANES, 1) * LANES
    for start in range(0, networks, size):
        count = min(size, networks - start)
        weights = np.empty((pairs, lane_groups(count) * LANES), precision)
        weights[:, :count] = edges[:, start : start + count]
        weights[:, count:] = 0.0
        padded = np.empty((len(PATH_MEASURES), nodes, weights.shape[1]))
        _measure(weights, work, ties, *padded)
        result[:, :, start : start + count] = padded[:, :, :count]
    return dict(zip(PATH_MEASURES, result, strict=True))
