"""From a checked sample to the model's draws, and from those to its network."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ... import defaults
from ...compute.lanes import lane_groups
from ...compute.progress import Report
from ...data.errors import DataError
from ...data.limits import MAX_LATENT_CELLS
from ...data.sample import Sample
from ...mcmc.draws import Draws, Quantities
from ...mcmc.length import check_length, complete, planned_draws
from ...mcmc.run import Run
from ...networks.posterior import Posterior
from ..priors import Prior
from .evidence import PILOT_SWEEPS, Evidence, weigh
from .posterior import GaussianPosterior
from .sampler import Chains, GaussianSampler, gaussian_quantities, latent_cells, latent_pace


@dataclass(frozen=True)
class GaussianModel:
    prior: Prior
    evidence: Evidence

    @property
    def quantities(self) -> Quantities:
        return gaussian_quantities(len(self.evidence.correlations))

    def posterior(self, draws: Draws, burn_in: int, workers: int | None) -> Posterior:
        return GaussianPosterior(draws, burn_in, self.evidence, self.prior, workers)


class Sampled(NamedTuple):
    model: GaussianModel
    run: Run[Chains]
    converged: bool | None  # None where the run's length was given, so that nothing was checked


def _check_sample(sample: Sample, prior: Prior, ordinal: bool, chains: int) -> None:
    nodes = len(sample.nodes)
    fewest = prior.fewest_rows(nodes)
    if sample.free_rows < fewest:
        others_need_fewer = fewest > Prior().fewest_rows(nodes)
        way_out = "Use a prior that shrinks, such as the default" if others_need_fewer else "Use more rows"
        raise DataError(
            f"The {type(prior).__name__} prior needs {fewest:,} rows for {nodes} nodes, and there are {sample.n:,}"
            f"{'' if sample.design is None else ', less one for each term of the covariates'}. "
            f"{way_out}, or choose fewer columns."
        )
    if ordinal and sample.values is None:
        raise DataError("Ordinal estimation needs the participants' rows, which a correlation matrix does not have.")
    if latent_cells(sample, ordinal) * lane_groups(chains) > MAX_LATENT_CELLS:
        raise DataError(
            f"The limit is {MAX_LATENT_CELLS:,} {'ordinal' if ordinal else 'missing'} answers for every eight chains. "
            "Analyse a random sample of the rows."
        )


def sample_posterior(
    sample: Sample,
    prior: Prior,
    *,
    chains: int = defaults.CHAINS,
    burn_in: int,
    draws: int | None,
    robust: bool,
    ordinal: bool = defaults.ORDINAL,
    paths: bool = True,
    seed: int | Sequence[int],
    workers: int | None,
    report: Report,
) -> Sampled:
    _check_sample(sample, prior, ordinal, chains)
    sweeps = burn_in + planned_draws(chains, draws)
    check_length(chains, sweeps)
    pilot_seed, main_seed = np.random.SeedSequence(seed).spawn(2)
    pilot = PILOT_SWEEPS if latent_cells(sample, ordinal) else 0

    def report_pilot(done: int, planned: int) -> None:
        report(done, planned + sweeps)

    def report_run(done: int, planned: int) -> None:
        report(pilot + done, pilot + planned)

    evidence, scales = weigh(sample, robust, ordinal, pilot_seed, report_pilot)
    pace = latent_pace(sample, ordinal, float(np.quantile(evidence.edge_inflation, 0.9)) / evidence.kappa - 1)
    started = Run.start(
        GaussianSampler(sample, prior, evidence.correlations, evidence.kappa, scales, pace, paths),
        chains,
        main_seed,
    )
    run, _, converged = complete(started, burn_in, draws, workers, report_run)
    return Sampled(GaussianModel(prior, evidence), run, converged)
