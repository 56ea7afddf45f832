"""The interval methods of Jongerling, Epskamp and Williams: their Algorithms 1 to 4."""

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.triangle import as_matrix
from .measures import is_connected
from .posterior import Posterior
from .summaries import Interval, Normal, describe, equal_tailed, most_frequent


def _of_pruned(posterior: Posterior, measure: str, communities: Integers | None) -> Floats:
    return posterior.measure(posterior.pruned[:, None], measure, communities)[:, 0]


def simple(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Interval:
    """The mode and quantiles of the measure on the unpruned draws."""
    ordered = posterior.sorted_draws(measure, communities)
    mode = most_frequent(ordered) if measure == "betweenness" else describe(ordered).mode
    return equal_tailed(ordered, level)._replace(estimate=mode)


def shift(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Interval:
    """The simple interval, moved so that its mode lands on the pruned network's measure."""
    mode, lower, upper = simple(posterior, measure, level, communities)
    estimate = _of_pruned(posterior, measure, communities)
    return Interval(estimate, lower + estimate - mode, upper + estimate - mode)


def _closeness_sd(posterior: Posterior, between: bool, within: bool) -> Floats:
    """The delta method on the summed lengths of the pruned network's shortest paths, with the chosen covariances."""
    from scipy.sparse.csgraph import shortest_path

    nodes = posterior.nodes
    result = np.zeros(nodes)
    if not is_connected(posterior.significant):
        return result
    inverse = np.divide(1, abs(posterior.pruned), out=np.zeros_like(posterior.pruned), where=posterior.pruned != 0)
    distance, parents = shortest_path(as_matrix(inverse), return_predecessors=True)
    numbers = as_matrix(np.arange(len(inverse), dtype=float)).astype(int)
    # Row s names the edge by which the path from s arrives at each node. Its own node has none, and gets a stand-in.
    arrivals = numbers[parents.clip(0), np.arange(nodes)]
    np.fill_diagonal(arrivals, np.flatnonzero(inverse)[0])
    used, arrivals = np.unique(arrivals, return_inverse=True)
    sizes = abs(posterior.edges[used]).astype(float)
    # Under a spike a kept edge is 0 in a few draws. It then has its length in the pruned network.
    lengths = np.divide(1, sizes, out=np.repeat(inverse[used, None], sizes.shape[1], axis=1), where=sizes > 0)
    means = lengths.mean(axis=1)
    covariance = np.atleast_2d(np.cov(lengths))
    for source, tree in enumerate(arrivals.reshape(nodes, nodes)):
        on_path = np.zeros((nodes, nodes))
        for node in np.argsort(distance[source])[1:]:
            on_path[node] = on_path[parents[source, node]]
            on_path[node, node] = 1
        own = covariance[np.ix_(tree, tree)]
        paths = on_path @ own @ on_path.T  # the covariances of the paths' lengths
        uses = on_path.sum(axis=0)
        variance = np.trace(paths) if within else uses @ np.diagonal(own)
        if between:
            variance += paths.sum() - np.trace(paths)
        result[source] = np.sqrt(max(variance, 0)) / (uses @ means[tree]) ** 2
    return result


def edge_weights(
    posterior: Posterior, measure: str, level: float, communities: Integers | None, between: bool, within: bool
) -> Interval:
    """A normal interval around the pruned network's strength or closeness, from the edges' covariances."""
    if measure == "strength":
        sd = posterior.measure_draws("expected_influence").std(axis=1, dtype=float)
    else:
        sd = _closeness_sd(posterior, between, within)
    return Normal(_of_pruned(posterior, measure, communities), sd).interval(level)
