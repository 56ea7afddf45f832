"""The three networks' models and samplers, from the evidence of the first run."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...compute.caching import cached_property
from ...data.sample import Sample
from ...mcmc.draws import Draws, Quantities
from ...mcmc.sampler import Sampler
from ...networks.pairs import Pairs
from ...networks.posterior import Posterior
from ...networks.summaries import Interval, Normal
from ..gaussian.evidence import Evidence
from ..gaussian.model import GaussianModel
from ..gaussian.sampler import GaussianSampler
from ..priors import Prior
from .evidence import SlopeEvidence
from .slopes import SlopeSampler, explained_shares, slope_quantities

TEMPORAL, CONTEMPORANEOUS, BETWEEN = NETWORKS = ("temporal", "contemporaneous", "between")


class TemporalPosterior(Posterior):
    def __init__(self, draws: Draws, burn_in: int, evidence: SlopeEvidence, prior: Prior, workers: int | None) -> None:
        pairs = Pairs(len(evidence.slopes), directed=True)
        super().__init__(pairs, draws, burn_in, prior.spiked, prior.by_sign, workers)
        self.evidence = evidence

    @cached_property
    def unshrunk(self) -> Normal:
        return Normal(self.evidence.slopes.ravel(), self.evidence.errors.ravel())

    def predictability(self, level: float) -> Interval:
        """The draws' interval, widened to take in that of the unshrunk slopes less their overfit."""
        evidence = self.evidence
        noise = (np.square(evidence.errors) / np.diagonal(np.linalg.inv(evidence.earlier))[:, None]).mean(axis=0)
        explained = explained_shares(evidence.slopes, evidence.earlier) - self.nodes * noise
        error = np.sqrt(4 * explained.clip(0) * noise + 2 * self.nodes * noise**2)
        found = super().predictability(level).taking_in(Normal(explained, error).interval(level))
        return Interval(*(end.clip(0, 1) for end in found))


@dataclass(frozen=True)
class TemporalModel:
    prior: Prior
    evidence: SlopeEvidence

    @property
    def quantities(self) -> Quantities:
        return slope_quantities(len(self.evidence.slopes))

    def posterior(self, draws: Draws, burn_in: int, workers: int | None) -> Posterior:
        return TemporalPosterior(draws, burn_in, self.evidence, self.prior, workers)


def model_of(evidence: SlopeEvidence | Evidence, prior: Prior) -> TemporalModel | GaussianModel:
    return TemporalModel(prior, evidence) if isinstance(evidence, SlopeEvidence) else GaussianModel(prior, evidence)


def sampler_of(evidence: SlopeEvidence | Evidence, prior: Prior, nodes: list[str]) -> Sampler[Any]:
    """An undirected network is sampled as a correlation matrix is."""
    if isinstance(evidence, SlopeEvidence):
        return SlopeSampler(evidence, prior)
    sample = Sample(nodes, evidence.n, None, evidence.correlations)
    return GaussianSampler(sample, prior, evidence.correlations, evidence.kappa)
