"""How much more the estimates vary than normal theory says, from the rows' fourth moments."""

import numpy as np

from ...compute.arrays import Floats

BLOCK_CELLS = 100_000


def partial_correlations(precision: Floats) -> Floats:
    """The edges of a precision matrix, or of each in a stack."""
    a, b = np.triu_indices(precision.shape[-1], 1)
    scale = np.sqrt(np.diagonal(precision, axis1=-2, axis2=-1))
    return -precision[..., a, b] / (scale[..., a] * scale[..., b])


def ridge_precision(correlations: Floats, rows: int) -> Floats:
    """An inverse that exists with few rows too. The ridge fades as the rows grow."""
    nodes = correlations.shape[-1]
    ridge = 0.15 * min(nodes / rows, 1.0)
    return np.linalg.inv((1 - ridge) * correlations + ridge * np.eye(nodes))


def sandwich_ratios(scores: Floats, correlations: Floats) -> tuple[Floats, Floats]:
    """Sandwich variance over normal-theory variance, for each edge and for each node's log unexplained variance.

    `scores` are complete standardised rows. Residuals on all other nodes serve for every pair at once.
    """
    rows, nodes = scores.shape
    slopes = ridge_precision(correlations, rows)
    slopes /= np.sqrt(np.einsum("ij,ij->j", slopes, correlations @ slopes))
    m22, m31, contrast = np.zeros((nodes, nodes)), np.zeros((nodes, nodes)), np.zeros(nodes)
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
    r, m4 = slopes.T @ with_node, np.diagonal(m22)
    variance = m22 - r * (m31 + m31.T) + r**2 / 4 * (m4[:, None] + m4 + 2 * m22)
    pairs = np.triu_indices(nodes, 1)
    explained = (1 - np.diagonal(with_node) ** 2).clip(1e-9)
    return variance[pairs] / (1 - r[pairs] ** 2) ** 2, contrast / (4 * explained)
