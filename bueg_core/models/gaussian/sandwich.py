"""How much more the estimates vary than normal theory says, from the rows' fourth moments."""

import numpy as np

from ...compute.arrays import Floats
from .precision import ridge_precision

BLOCK_CELLS = 100_000


def sandwich_ratios(scores: Floats, correlations: Floats) -> tuple[Floats, Floats]:
    """Sandwich variance over normal-theory variance, for each edge and for each node's log unexplained variance.

    `scores` are complete standardised rows. Residuals on all other nodes serve for every pair at once.
    """
    rows, nodes = scores.shape
    slopes = ridge_precision(correlations, rows)
    slopes /= np.sqrt(np.einsum("ij,ij->j", slopes, correlations @ slopes))
    m22 = np.zeros((nodes, nodes))  # the mean of x²y², for the residuals x and y of a pair
    m31 = np.zeros((nodes, nodes))  # and of x³y
    contrast = np.zeros(nodes)
    step = max(BLOCK_CELLS // nodes, 1000)
    for start in range(0, rows, step):
        block = scores[start : start + step]
        residuals = block @ slopes
        squares = np.square(residuals)
        m22 += squares.T @ squares / rows
        m31 += (squares * residuals).T @ residuals / rows
        squares -= np.square(block)
        contrast += np.einsum("ij,ij->j", squares, squares) / rows
    with_node = correlations @ slopes
    r = slopes.T @ with_node
    m4 = np.diagonal(m22)
    variance = m22 - r * (m31 + m31.T) + r**2 / 4 * (m4[:, None] + m4 + 2 * m22)
    pairs = np.triu_indices(nodes, 1)
    explained = (1 - np.diagonal(with_node) ** 2).clip(1e-9)
    return variance[pairs] / (1 - r[pairs] ** 2) ** 2, contrast / (4 * explained)
