"""The centrality measures, as qgraph defines them, on stacks of networks given as edges × networks."""

from math import isqrt

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from .paths import path_measures

MEASURES = ("strength", "closeness", "betweenness", "expected_influence")
BRIDGE_MEASURES = ("bridge_strength", "bridge_expected_influence")
PATH_MEASURES = ("closeness", "betweenness")


def node_count(edge_count: int) -> int:
    return (1 + isqrt(1 + 8 * edge_count)) // 2


def as_matrix(edges: Floats) -> Floats:
    """The symmetric matrix of one network, with 0 on the diagonal."""
    nodes = node_count(len(edges))
    matrix = np.zeros((nodes, nodes))
    matrix[np.triu_indices(nodes, 1)] = edges
    return matrix + matrix.T


def as_edges(matrix: Floats) -> Floats:
    return matrix[np.triu_indices(len(matrix), 1)]


def implied_precision(edges: Floats) -> Floats:
    """The K with these partial correlations whose nodes have variance 1."""
    unscaled = np.eye(node_count(len(edges))) - as_matrix(edges)
    scale = np.sqrt(np.diagonal(np.linalg.inv(unscaled)))
    return unscaled * np.outer(scale, scale)


def is_connected(present: Booleans) -> bool:
    return bool(measure_networks(present[:, None].astype(float), "closeness").any())


def is_signed(measure: str) -> bool:
    return measure.endswith("expected_influence")


def measure_networks(edges: Floats, measure: str, communities: Integers | None = None) -> Floats:
    """Nodes × networks. A bridge measure needs each node's community."""
    nodes = node_count(len(edges))
    if measure in PATH_MEASURES:
        return path_measures(edges, nodes)[PATH_MEASURES.index(measure)]
    sums, start = np.zeros((nodes, edges.shape[1]), edges.dtype), 0
    for node in range(nodes - 1):
        block = edges[start : start + nodes - node - 1]
        start += len(block)
        if not is_signed(measure):
            block = abs(block)
        if measure in BRIDGE_MEASURES:
            assert communities is not None
            block = block * (communities[node + 1 :, None] != communities[node])
        sums[node] += block.sum(axis=0)
        sums[node + 1 :] += block
    return sums
