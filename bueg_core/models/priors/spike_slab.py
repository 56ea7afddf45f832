"""A prior under which an edge is exactly 0, or comes from a heavy-tailed slab."""

from ...compute.compiling import inner
from ...compute.lanes import Rows, least, most, rows, splat, where
from ...compute.special import log
from ...compute.triangle import Symmetric
from ...compute.variates import exponential, gamma, laplace_precision, uniform
from .prior import RatePrior
from .variables import Recipe, Update, Variables

TAIL = 3
LARGEST_RATE = 1e12  # with no edge present, λ follows its hyperprior alone and could overflow


class SpikeSlab(RatePrior):
    """An edge is 0 with a probability learnt from the data, and otherwise Laplace(λ·g) with g ~ Gamma(3, rate 3).

    The edge's own g gives the slab a heavy tail, which spares large edges. λ is `fixed`, or has a Gamma(`shape`,
    `rate`) hyperprior.
    """

    update = Update.SPIKE_SLAB
    label = "Spike and slab"
    phrase = "a spike-and-slab prior with a heavy-tailed slab of rate λ"
    spiked = True


@inner
def update(recipe: Recipe, k: Symmetric, variables: Variables, streams: Rows) -> None:
    count = len(k.edges)
    edges = rows(k.edges)
    local = rows(variables.edge_auxiliary)
    penalty = splat(recipe.fixed) if recipe.fixed > 0.0 else rows(variables.shrinkage)[0]
    present = splat(0.0)
    total = splat(recipe.rate)
    for edge in range(count):  # g ~ Gamma(TAIL + 1 if the edge is present, rate TAIL + λ|k|), as a sum of exponentials
        size = abs(edges[edge])
        product = where(size > 0.0, uniform(streams), 1.0)
        for _ in range(TAIL):
            product *= uniform(streams)
        local[edge] = -log(product) / (TAIL + penalty * size)
        present += where(size > 0.0, 1.0, 0.0)
        total += local[edge] * size
    if recipe.fixed == 0.0:
        penalty = least(most(gamma(recipe.shape + present, streams) / total, 1 / LARGEST_RATE), LARGEST_RATE)
    rows(variables.shrinkage)[0] = penalty
    rows(variables.spike_odds)[0] = gamma(recipe.zeros + count - present, streams) / gamma(
        recipe.others + present, streams
    )
    for edge in range(count):
        own = penalty * local[edge]
        from_prior = own * own / (2.0 * exponential(streams))
        from_edge = laplace_precision(own, edges[edge], streams)
        rows(variables.edge_precision)[edge] = where(abs(edges[edge]) > 0.0, from_edge, from_prior)
