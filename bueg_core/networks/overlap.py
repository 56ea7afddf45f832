"""Weighted topological overlap, which Christensen, Garrido and Golino (2023) use to find redundant items."""

import numpy as np

from ..compute.arrays import Floats
from ..compute.triangle import as_edges

REDUNDANT = 0.25  # their cut-off


def topological_overlap(network: Floats) -> Floats:
    """For each pair of a matrix of edges: their own edge and the paths through one neighbour, over their strength."""
    sizes = np.maximum(abs(network), abs(network.T))
    np.fill_diagonal(sizes, 0)
    strengths = sizes.sum(axis=1)
    return as_edges((sizes @ sizes + sizes) / (np.minimum.outer(strengths, strengths) + 1 - sizes))
