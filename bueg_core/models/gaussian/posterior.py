"""The network of partial correlations, with what the sample's correlations add to its draws."""

import numpy as np

from ...compute.arrays import Booleans, Floats
from ...compute.caching import cached_property
from ...compute.triangle import as_matrix
from ...mcmc.draws import Draws
from ...networks.pairs import Pairs
from ...networks.posterior import PRUNING_LEVEL, Posterior
from ...networks.summaries import Interval, Normal, bonferroni, critical_value
from ..clustering import factor_clusters, factor_correlations
from ..priors import Prior
from .evidence import NEARLY_ONE, Evidence
from .precision import implied_precision, partial_correlations, sample_affinity

RIVALS = 8


class GaussianPosterior(Posterior):
    def __init__(self, draws: Draws, burn_in: int, evidence: Evidence, prior: Prior, workers: int | None) -> None:
        super().__init__(Pairs(len(evidence.correlations)), draws, burn_in, prior.spiked, prior.by_sign, workers)
        self.evidence = evidence

    @cached_property
    def unshrunk(self) -> Normal:
        """One Newton step: Janková and van de Geer's (2015) 2K − KRK, which exists with fewer rows than nodes too."""
        precision = implied_precision(self.description.mean)
        stepped = 2 * precision - precision @ self.evidence.correlations @ precision
        np.fill_diagonal(stepped, np.maximum(np.diagonal(stepped), np.diagonal(precision) / 2))
        edges = partial_correlations(stepped).clip(-NEARLY_ONE, NEARLY_ONE)
        return Normal(edges, (1 - edges**2) * np.sqrt(self.evidence.edge_inflation / self.evidence.n))

    @cached_property
    def fisher_edges(self) -> Normal:
        return self.evidence.fisher_edges() if self.evidence.allows_regression else super().fisher_edges

    def edge_interval(self, level: float) -> Interval:
        estimate, lower, upper = super().edge_interval(level)
        return Interval(estimate, lower.clip(-1, 1), upper.clip(-1, 1))

    def _jittered_correlations(self) -> Floats:
        """The sample's own, and others that lie a sampling error away. The same data give the same ones."""
        evidence = self.evidence
        noise = np.random.default_rng(1).standard_normal((RIVALS, self.nodes, self.nodes))
        noise[0] = 0
        error = (noise + noise.mT) * np.sqrt(evidence.edge_inflation.mean() / (2 * evidence.n))
        values, vectors = np.linalg.eigh(evidence.correlations)
        root = (vectors * np.sqrt(values.clip(0))) @ vectors.T @ (np.eye(self.nodes) + error / 2)
        root /= np.linalg.norm(root, axis=-1, keepdims=True)
        return root @ root.mT

    @cached_property
    def rivals(self) -> Floats:
        """Networks of factor models, but with the posterior mean of each edge that significantly departs from those.

        Factors join their items by many tiny edges. The prior gathers those into a few larger ones, which fit the data
        as well and make far shorter paths.
        """
        fitted = factor_correlations(self._jittered_correlations(), factor_clusters(self.evidence.correlations))
        networks = partial_correlations(np.linalg.inv(fitted))
        centre, error = self.unshrunk
        departs = abs(centre - networks[0]) > error * bonferroni(PRUNING_LEVEL, len(centre))
        return np.where(departs, self.description.mean, networks).T

    @cached_property
    def linked(self) -> Booleans:
        """A significant correlation shows that some path joins two nodes, even where no edge of it is significant."""
        z = abs(np.divide(*self.evidence.fisher_correlations()))
        return super().linked | (z > bonferroni(PRUNING_LEVEL, len(z)))

    @property
    def node_noise(self) -> Floats:
        return as_matrix(self.evidence.edge_inflation).sum(axis=1)

    @property
    def affinity(self) -> Floats:
        """From the correlations alone, so that the prior does not move the nodes."""
        return sample_affinity(self.evidence.correlations, self.evidence.n)

    def predictability(self, level: float) -> Interval:
        """The draws' interval, widened to take in that of the adjusted R² where the rows allow a regression."""
        estimate, lower, upper = super().predictability(level)
        evidence = self.evidence
        n, nodes = evidence.n, self.nodes
        if evidence.allows_regression:
            left = (n - 1) / (n - nodes) / np.diagonal(np.linalg.inv(evidence.correlations))
            left *= 1 + (evidence.kappa - 1) * (nodes - 1) / n  # heavy tails overfit κ times as much
            variance = 4 * (1 - left).clip(0) * evidence.node_inflation + 2 * (nodes - 1) / (n - nodes)
            reach = np.exp(critical_value(level) * np.sqrt(variance / n))
            lower = np.minimum(lower, 1 - left * reach)
            upper = np.maximum(upper, 1 - left / reach)
        return Interval(estimate.clip(0), lower.clip(0), upper)
