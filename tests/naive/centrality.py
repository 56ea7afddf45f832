"""Centralities through networkx, and the paper's Algorithm 4 step by step."""

from itertools import pairwise

import networkx as nx
import numpy as np


def graph_of(weights, length=lambda weight: 1 / abs(weight)):
    graph = nx.from_numpy_array(np.asarray(weights))
    for _, _, edge in graph.edges(data=True):
        edge["length"] = length(edge["weight"])
    return graph


def centralities(weights, **options):
    """Nodes × (strength, closeness, betweenness, expected influence)."""
    graph = graph_of(weights, **options)
    distances = nx.floyd_warshall_numpy(graph, weight="length")
    between = nx.betweenness_centrality(graph, weight="length", normalized=False)
    return np.column_stack(
        [abs(weights).sum(1), 1 / distances.sum(1), [2 * between[node] for node in graph], weights.sum(1)]
    )


def closeness_sd(pruned, draws, node, between, within):
    """`draws` is draws × nodes × nodes."""
    routes = nx.single_source_dijkstra_path(graph_of(pruned), node, weight="length")
    paths = [
        np.array([1 / abs(draws[:, a, b]) for a, b in pairwise(route)]) for route in routes.values() if len(route) > 1
    ]
    totals = np.array([path.sum(axis=0) for path in paths])
    variance = sum(path.sum(axis=0).var(ddof=1) if within else path.var(axis=1, ddof=1).sum() for path in paths)
    if between:
        variance += 2 * np.triu(np.cov(totals), 1).sum()
    return np.sqrt(variance) / totals.sum(axis=0).mean() ** 2
