"""Closeness and betweenness of eight networks at a time, without a branch on their weights.

Floyd and Warshall's algorithm finds the distances and counts the shortest paths. A node lies on a pair's shortest
path when the detour through it is no longer.
"""

import numpy as np

from ..compute.arrays import Floats
from ..compute.compiling import inner, kernel
from ..compute.lanes import LANES, Rows, lane_array, least, rows, splat, where
from ..models.gaussian.state import edge_index, row_start

TIE = 1e-13  # lengths this close, relatively, differ by rounding alone
BATCH_CELLS = 250_000


@inner
def _gather(node: int, p: int, distance: Rows, count: Rows, reach: Rows, ways: Rows) -> None:
    for i in range(p):
        if i != node:
            reach[i], ways[i] = distance[edge_index(i, node, p)], count[edge_index(i, node, p)]
    reach[node], ways[node] = np.inf, 0.0


@inner
def _shortest_paths(p: int, distance: Rows, count: Rows, reach: Rows, ways: Rows, ties: bool) -> None:
    for via in range(p):
        _gather(via, p, distance, count, reach, ways)
        for i in range(p):
            start, reach_i, ways_i = row_start(i, p), reach[i], ways[i]
            for j in range(i + 1, p):
                old, new = distance[start + j], reach_i + reach[j]
                if ties:
                    kept = where(new < old * (1 - TIE), 0.0, count[start + j])
                    count[start + j] = where(new <= old * (1 + TIE), kept + ways_i * ways[j], kept)
                distance[start + j] = least(old, new)


@kernel
def _measure(weights: Floats, pairs: Floats, nodes: Floats, ties: bool, result: Floats) -> None:
    edges, p, groups = len(weights), result.shape[1], weights.shape[1] // LANES
    distance, count, bound = rows(pairs[0]), rows(pairs[1]), rows(pairs[2])
    reach, ways = rows(nodes[0]), rows(nodes[1])
    for group in range(groups):
        for edge in range(edges):
            size = abs(rows(weights)[edge * groups + group])
            distance[edge], count[edge] = 1.0 / size, where(size > 0.0, 1.0, 0.0)
        _shortest_paths(p, distance, count, reach, ways, ties)
        for edge in range(edges):
            bound[edge] = where(distance[edge] < np.inf, distance[edge] * (1 + 2 * TIE), 0.0)
        for node in range(p):
            _gather(node, p, distance, count, reach, ways)
            farness, between = splat(0.0), splat(0.0)
            for i in range(p):
                start, reach_i, through = row_start(i, p), reach[i], splat(0.0)
                for j in range(i + 1, p):
                    share = ways[i] * ways[j] / count[start + j] if ties else splat(1.0)
                    through += where(reach_i + reach[j] <= bound[start + j], share, 0.0)
                between += through
                if i != node:
                    farness += reach_i
            rows(result)[node * groups + group] = 1.0 / farness
            rows(result)[(p + node) * groups + group] = 2.0 * between  # ordered pairs


def path_measures(edges: Floats, nodes: int, ties: bool = True) -> Floats:
    """Closeness and betweenness (2 × nodes × networks) from edges × networks.

    Posterior draws are continuous, so their paths never tie, and `ties=False` saves the counting.
    """
    pairs = lane_array(3 * len(edges)).reshape(3, -1, LANES)
    work = lane_array(2 * nodes).reshape(2, -1, LANES)
    result = np.empty((2, nodes, edges.shape[1]))
    size = max(BATCH_CELLS // len(edges) // LANES, 1) * LANES
    for start in range(0, edges.shape[1], size):
        batch = edges[:, start : start + size]
        count = batch.shape[1]
        weights = np.empty((len(edges), count + -count % LANES))
        weights[:, :count], weights[:, count:] = batch, 0.0
        padded = np.empty((2, nodes, weights.shape[1]))
        _measure(weights, pairs, work, ties, padded)
        result[:, :, start : start + count] = padded[:, :, :count]
    return result
