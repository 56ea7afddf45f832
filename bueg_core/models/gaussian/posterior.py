"""The network of partial correlations, with what the sample's correlations add to its draws."""

import numpy as np

from ...compute.arrays import Booleans, Floats
from ...compute.caching import cached_property
from ...compute.triangle import as_matrix
from ...mcmc.draws import Draws
from ...networks.pairs import Pairs
from ...networks.posterior import PRUNING_LEVEL, Posterior
from ...networks.summaries import Interval, Normal, bonferroni, critical_value
from .evidence import Evidence
from .precision import implied_precision, partial_correlations, ridge_precision

NEARLY_ONE = 0.9999
SPARE_ROWS = 10  # beyond the nodes, for a regression on all of them


class GaussianPosterior(Posterior):
    def __init__(self, draws: Draws, burn_in: int, evidence: Evidence, spiked: bool, workers: int | None) -> None:
        super().__init__(Pairs(len(evidence.correlations)), draws, burn_in, spiked, workers)
        self.evidence = evidence

    @cached_property
    def unshrunk(self) -> Normal:
        """One Newton step: Janková and van de Geer's (2015) 2K − KRK, which exists with fewer rows than nodes too."""
        precision = implied_precision(self.description.mean)
        stepped = 2 * precision - precision @ self.evidence.correlations @ precision
        np.fill_diagonal(stepped, np.maximum(np.diagonal(stepped), np.diagonal(precision) / 2))
        edges = partial_correlations(stepped).clip(-NEARLY_ONE, NEARLY_ONE)
        return Normal(edges, (1 - edges**2) * np.sqrt(self.evidence.edge_inflation / self.evidence.n))

    def edge_interval(self, level: float) -> Interval:
        estimate, lower, upper = super().edge_interval(level)
        return Interval(estimate, lower.clip(-1, 1), upper.clip(-1, 1))

    @cached_property
    def unrelated(self) -> Booleans:
        """Nodes with no significant correlation or partial correlation, allowing for the number of tests."""
        evidence = self.evidence
        correlations = (evidence.correlations - np.eye(self.nodes)).clip(-NEARLY_ONE, NEARLY_ONE)
        marginal_z = abs(np.arctanh(correlations)) * np.sqrt((evidence.n - 3) / evidence.kappa)
        partial_z = abs(as_matrix(self.unshrunk.centre / self.unshrunk.error))
        tests = 2 * (self.nodes - 1)
        return np.maximum(partial_z, marginal_z).max(axis=1) < bonferroni(PRUNING_LEVEL, tests)

    @property
    def node_noise(self) -> Floats:
        return as_matrix(self.evidence.edge_inflation).sum(axis=1)

    @property
    def affinity(self) -> Floats:
        """From the correlations alone, so that the prior does not move the nodes."""
        return abs(partial_correlations(ridge_precision(self.evidence.correlations, self.evidence.n)))

    def predictability(self, level: float) -> Interval:
        """The draws' interval, widened to take in that of the adjusted R² where the rows allow a regression."""
        estimate, lower, upper = super().predictability(level)
        evidence = self.evidence
        n, nodes = evidence.n, self.nodes
        if n >= nodes + SPARE_ROWS:
            left = (n - 1) / (n - nodes) / np.diagonal(np.linalg.inv(evidence.correlations))
            left *= 1 + (evidence.kappa - 1) * (nodes - 1) / n  # heavy tails overfit κ times as much
            variance = 4 * (1 - left).clip(0) * evidence.node_inflation + 2 * (nodes - 1) / (n - nodes)
            reach = np.exp(critical_value(level) * np.sqrt(variance / n))
            lower = np.minimum(lower, 1 - left * reach)
            upper = np.maximum(upper, 1 - left / reach)
        return Interval(estimate.clip(0), lower.clip(0), upper)
