"""The Bayesian graphical lasso of Wang (2012), as the paper uses it."""

from ...compute.compiling import inner
from ...compute.lanes import Rows, rows, splat
from ...compute.triangle import Symmetric
from ...compute.variates import gamma, laplace_precision
from .prior import RatePrior
from .variables import Recipe, Update, Variables


class Lasso(RatePrior):
    """Laplace(λ) edges. λ is `fixed`, or has a Gamma(`shape`, `rate`) hyperprior."""

    update = Update.LASSO
    label = "Lasso"
    phrase = "the Bayesian graphical lasso prior (Wang, 2012)"


@inner
def update(recipe: Recipe, k: Symmetric, variables: Variables, streams: Rows) -> None:
    p = len(k.diagonal)
    edges = rows(k.edges)
    penalty = splat(recipe.fixed)
    if recipe.fixed == 0.0:
        total = splat(recipe.rate)
        for edge in range(len(k.edges)):
            total += abs(edges[edge])
        for node in range(p):
            total += 0.5 * rows(k.diagonal)[node]
        penalty = gamma(splat(recipe.shape + len(k.edges) + p), streams) / total
    # λ was drawn with the edges' precisions integrated out, so they must follow it.
    for edge in range(len(k.edges)):
        rows(variables.edge_precision)[edge] = laplace_precision(penalty, edges[edge], streams)
    rows(variables.shrinkage)[0] = penalty
    rows(variables.diagonal_rate)[0] = penalty
