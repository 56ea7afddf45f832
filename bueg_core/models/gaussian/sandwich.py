"""How much more the estimates vary than normal theory says, from the rows' fourth moments."""

import numpy as np

from ...compute.arrays import Floats
from ...compute.triangle import as_edges, edge_ends
from .precision import ridge_precision

BLOCK_CELLS = 100_000
MOST_LEVERAGE = 0.9
USUAL_COARSENESS = 0.3  # of a symptom with four skewed categories, since a matrix does not tell


def sandwich_ratios(
    scores: Floats, correlations: Floats, weights: Floats | None = None, marginal: bool = False
) -> tuple[Floats, Floats]:
    """Sandwich variance over normal-theory variance, for each edge and for each node's log unexplained variance.

    `scores` are complete standardised rows. Residuals on all other nodes serve for every pair at once. `weights`
    multiply each row's influence on the edges. `marginal` gives the ratios of the correlations in their place.
    """
    rows, nodes = scores.shape
    slopes = np.eye(nodes) if marginal else ridge_precision(correlations, rows)
    slopes /= np.sqrt(np.einsum("ij,ij->j", slopes, correlations @ slopes))
    m22 = np.zeros((nodes, nodes))  # the mean of x²y², for the residuals x and y of a pair
    m31 = np.zeros((nodes, nodes))  # and of x³y
    contrast = np.zeros(nodes)
    step = max(BLOCK_CELLS // nodes, 1000)
    for start in range(0, rows, step):
        block = scores[start : start + step]
        residuals = block @ slopes
        if weights is not None:
            residuals *= np.sqrt(weights[start : start + step, None])
        squares = np.square(residuals)
        m22 += squares.T @ squares / rows
        m31 += (squares * residuals).T @ residuals / rows
        squares -= np.square(block)
        contrast += np.einsum("ij,ij->j", squares, squares) / rows
    with_node = correlations @ slopes
    r = slopes.T @ with_node
    m4 = np.diagonal(m22)
    variance = m22 - r * (m31 + m31.T) + r**2 / 4 * (m4[:, None] + m4 + 2 * m22)
    pairs = edge_ends(nodes)
    explained = (1 - np.diagonal(with_node) ** 2).clip(1e-9)
    return variance[pairs] / (1 - r[pairs] ** 2) ** 2, contrast / (4 * explained)


def leverage_correction(scores: Floats) -> Floats:
    """What to multiply a fit's inflation by, for tests of each edge (first row) and of each correlation (second).

    An unusual row pulls the regressions towards itself, and so hides its own residual. Without this, 150 skewed rows
    show a difference that is not there one time in six. Each edge's ratio counts half, and their mean the other half.
    """
    rows = len(scores)
    correlations = scores.T @ scores / rows
    leverage = ((1 + np.sum(scores @ ridge_precision(correlations, rows) * scores, axis=1)) / rows).clip(
        0, MOST_LEVERAGE
    )
    plain = sandwich_ratios(scores, correlations)[0]
    weights = np.sqrt(1 - leverage.mean()) / (1 - leverage)
    corrected = np.array([sandwich_ratios(scores, correlations, weights, marginal)[0] for marginal in (False, True)])
    return ((corrected + corrected.mean(axis=1, keepdims=True)) / 2).clip(1) / plain.clip(max(plain.mean(), 1))


def polychoric_ratios(
    correlations: Floats, rows: int, coarseness: Floats | float = USUAL_COARSENESS
) -> tuple[Floats, Floats]:
    """The same ratios for polychoric correlations. Cutting an answer into categories acts as noise on it.

    `coarseness` is the variance of that noise, over that of the answer. It counts for more where the other nodes
    leave less unexplained.
    """
    precision = ridge_precision(correlations, rows)
    nodes = 1 + (np.square(precision) * coarseness).sum(axis=1) / np.diagonal(precision)
    return as_edges(np.outer(nodes, nodes)), nodes**2
