"""The default prior: an edge is exactly 0, or comes from a heavy-tailed slab."""

from ...compute.compiling import inner
from ...compute.lanes import least, most, rows, splat, where
from ...compute.special import log
from ...compute.variates import exponential, gamma, laplace_precision, uniform
from ..gaussian.state import SHRINKAGE, SPIKE_ODDS, State
from .prior import RatePrior

TAIL = 3


class SpikeSlab(RatePrior):
    """An edge is 0 with a probability learnt from the data, and otherwise Laplace(λ·g) with g ~ Gamma(3, rate 3).

    The edge's own g gives the slab a heavy tail, which spares large edges. λ is `fixed`, or has a Gamma(`shape`,
    `rate`) hyperprior.
    """

    label = "Spike and slab"
    phrase = "a spike-and-slab prior with a heavy-tailed slab of rate λ"
    spiked = True


@inner
def update(state: State, shape: float, rate: float, fixed: float) -> None:
    count, edges, streams, shared = len(state.k_edges), rows(state.k_edges), rows(state.streams), rows(state.shared)
    local = rows(state.edge_auxiliary)
    penalty = splat(fixed) if fixed > 0.0 else shared[SHRINKAGE]
    present, total = splat(0.0), splat(rate)
    for edge in range(count):  # g ~ Gamma(TAIL + 1 if the edge is present, rate TAIL + λ|k|), as a sum of exponentials
        size = abs(edges[edge])
        product = where(size > 0.0, uniform(streams), 1.0)
        for _ in range(TAIL):
            product *= uniform(streams)
        local[edge] = -log(product) / (TAIL + penalty * size)
        present += where(size > 0.0, 1.0, 0.0)
        total += local[edge] * size
    if fixed == 0.0:
        penalty = least(most(gamma(shape + present, streams) / total, 1e-12), 1e12)
    shared[SHRINKAGE] = penalty
    shared[SPIKE_ODDS] = gamma(1.0 + count - present, streams) / gamma(1.0 + present, streams)
    for edge in range(count):
        own = penalty * local[edge]
        from_prior = own * own / (2.0 * exponential(streams))
        from_edge = laplace_precision(own, edges[edge], streams)
        rows(state.edge_precision)[edge] = where(abs(edges[edge]) > 0.0, from_edge, from_prior)
