"""The Bayesian graphical lasso of Wang (2012), as the paper uses it."""

from ...compute.compiling import inner
from ...compute.lanes import rows, splat
from ...compute.variates import gamma, laplace_precision
from ..gaussian.state import DIAGONAL_RATE, SHRINKAGE, State
from .prior import RatePrior


class Lasso(RatePrior):
    """Laplace(λ) edges. λ is `fixed`, or has a Gamma(`shape`, `rate`) hyperprior."""

    label = "Lasso"
    phrase = "the Bayesian graphical lasso prior (Wang, 2012)"


@inner
def update(state: State, shape: float, rate: float, fixed: float) -> None:
    p, edges, streams = len(state.k_diagonal), rows(state.k_edges), rows(state.streams)
    penalty = splat(fixed)
    if fixed == 0.0:
        total = splat(rate)
        for edge in range(len(state.k_edges)):
            total += abs(edges[edge])
        for node in range(p):
            total += 0.5 * rows(state.k_diagonal)[node]
        penalty = gamma(splat(shape + p * (p + 1) / 2), streams) / total
    # λ was drawn with the edges' precisions integrated out, so they must follow it.
    for edge in range(len(state.k_edges)):
        rows(state.edge_precision)[edge] = laplace_precision(penalty, edges[edge], streams)
    rows(state.shared)[SHRINKAGE] = rows(state.shared)[DIAGONAL_RATE] = penalty
