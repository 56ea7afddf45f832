"""Where nodes go on the page."""

import numpy as np

from ..compute.arrays import Floats
from ..compute.triangle import as_matrix
from ..models.gaussian.precision import partial_correlations, ridge_precision
from ..results.network import Network

PULLING_EDGES = 4
SPACING = 1.6  # the least distance between nodes, times the square root of their number


def circle(count: int) -> Floats:
    angles = np.pi / 2 - 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


def _filling(places: Floats) -> Floats:
    return 2 * (places - places.min(axis=0)) / np.ptp(places, axis=0).clip(1e-9) - 1


def spring(edges: Floats) -> Floats:
    """Nodes × (x, y) between −1 and 1: strong edges pull nodes together, and no two nodes touch."""
    import networkx as nx

    weights = as_matrix(abs(edges))
    count = len(weights)
    if count < 4 or not weights.any():
        return circle(count)
    # Each node's few strongest edges carry the structure. The many faint ones would pull it all into a ball.
    weakest_kept = np.sort(weights)[:, -min(PULLING_EDGES, count - 1)]
    weights *= weights >= np.minimum.outer(weakest_kept, weakest_kept)
    found = nx.spring_layout(
        nx.from_numpy_array((weights / weights.max()) ** 1.5 + 0.02 / count), iterations=150, seed=1
    )
    places = _filling(np.array([found[node] for node in range(count)]))
    for _ in range(60):
        apart = places[:, None] - places
        distance = np.hypot(apart[..., 0], apart[..., 1]).clip(1e-6)
        overlap = (SPACING / np.sqrt(count) - distance).clip(0)
        places = _filling(places + 0.3 * np.einsum("ijk,ij->ik", apart, overlap / distance))
    return places


def places_of(correlations: Floats, rows: int) -> Floats:
    """A layout from the data alone. Pairwise correlations may contradict each other, and are mended for this."""
    values, vectors = np.linalg.eigh(correlations)
    possible = correlations if values[0] > 0 else (vectors * values.clip(0)) @ vectors.T
    return spring(abs(partial_correlations(ridge_precision(possible, rows))))


def positions(*networks: Network) -> Floats:
    """One layout for networks of the same nodes."""
    return spring(np.mean([network.posterior.affinity for network in networks], axis=0))
