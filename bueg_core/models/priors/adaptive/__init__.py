"""The default prior, which learns the items' clusters. docs/methods.md describes it."""

from ..prior import RatePrior
from ..variables import Update


class Adaptive(RatePrior):
    """Edges come from one mixture of sizes within clusters of items, and from another between them.

    The clusters, each item's direction of wording and both mixtures are learnt with the network. Small edges have the
    spread of Laplace(λ + 40). λ is `fixed`, or has a Gamma(`shape`, `rate`) hyperprior.
    """

    update = Update.ADAPTIVE
    label = "Adaptive"
    phrase = "BUEG's adaptive prior, which learns clusters of items and the sizes of edges within and between them"
    spiked = True
    by_sign = True
