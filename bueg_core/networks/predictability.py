"""The share of each node's variance that the other nodes explain."""

import numpy as np

from .posterior import Posterior
from .summaries import Interval, critical_value, quantile, tail

SPARE_ROWS = 10


def predictability(posterior: Posterior, level: float) -> Interval:
    """The draws' interval, widened to take in that of the adjusted R² where the rows allow a regression."""
    ordered = np.sort(posterior.after_burn_in(posterior.draws.predictability))
    estimate, lower, upper = (quantile(ordered, share) for share in (0.5, tail(level), 1 - tail(level)))
    evidence, nodes = posterior.evidence, posterior.nodes
    if evidence.n >= nodes + SPARE_ROWS:
        left = (evidence.n - 1) / (evidence.n - nodes) / np.diagonal(np.linalg.inv(evidence.correlations))
        left *= 1 + (evidence.kappa - 1) * (nodes - 1) / evidence.n  # heavy tails overfit κ times as much
        variance = 4 * (1 - left).clip(0) * evidence.node_inflation + 2 * (nodes - 1) / (evidence.n - nodes)
        reach = np.exp(critical_value(level) * np.sqrt(variance / evidence.n))
        lower, upper = np.minimum(lower, 1 - left * reach), np.maximum(upper, 1 - left / reach)
    return Interval(estimate.clip(0), lower.clip(0), upper)
