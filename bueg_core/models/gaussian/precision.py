"""Between precision matrices and networks."""

import numpy as np

from ...compute.arrays import Floats
from ...compute.triangle import as_matrix, edge_ends, node_count

LARGEST_RIDGE = 0.15
HEAVY_RIDGE = 0.3


def partial_correlations(precision: Floats) -> Floats:
    """The edges of a precision matrix, or of each in a stack."""
    a, b = edge_ends(precision.shape[-1])
    scale = np.sqrt(np.diagonal(precision, axis1=-2, axis2=-1))
    return -precision[..., a, b] / (scale[..., a] * scale[..., b])


def as_correlations(covariances: Floats) -> Floats:
    """Of a matrix, or of each in a stack."""
    scale = np.sqrt(np.diagonal(covariances, axis1=-2, axis2=-1))
    return covariances / (scale[..., :, None] * scale[..., None, :])


def ridge_precision(correlations: Floats, rows: int) -> Floats:
    """An inverse that exists with few rows too. The ridge fades as the rows grow."""
    nodes = correlations.shape[-1]
    ridge = LARGEST_RIDGE * min(nodes / rows, 1.0)
    return np.linalg.inv((1 - ridge) * correlations + ridge * np.eye(nodes))


def implied_precision(edges: Floats) -> Floats:
    """The K with these partial correlations whose nodes have variance 1."""
    unscaled = np.eye(node_count(len(edges))) - as_matrix(edges)
    scale = np.sqrt(np.diagonal(np.linalg.inv(unscaled)))
    return unscaled * np.outer(scale, scale)


def possible_correlations(correlations: Floats, least: float = 0.0) -> Floats:
    """Correlations that were found pair by pair may contradict each other. This raises their eigenvalues to `least`."""
    values, vectors = np.linalg.eigh(correlations)
    if values[0] > least:
        return correlations
    return as_correlations((vectors * values.clip(least)) @ vectors.T)


def sample_affinity(correlations: Floats, rows: int) -> Floats:
    """How near each other a drawing should put each pair, from the data alone.

    A prior also keeps small edges between items that correlate highly. A heavy ridge brings those out.
    """
    possible = possible_correlations(correlations)
    heavy = np.linalg.inv((1 - HEAVY_RIDGE) * possible + HEAVY_RIDGE * np.eye(len(possible)))
    return np.maximum(abs(partial_correlations(ridge_precision(possible, rows))), abs(partial_correlations(heavy)))
