"""The bootstrap of EBICglasso and its case-dropping stability, as bootnet runs them."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Unpack

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..compute.progress import Progress, reporting
from ..compute.triangle import edge_count
from ..compute.workers import parallel_map, single_threaded_algebra
from ..data.check import Data
from ..data.errors import DataError
from ..data.options import Reading
from ..data.sample import Sample
from ..data.sampling import resampled
from ..data.table import Cells, Names
from ..models.gaussian.precision import partial_correlations
from ..networks.measures import MEASURES, measure_network, measure_networks
from ..networks.summaries import tail
from ..results.settings import checked_seed, whole_number
from .glasso import GlassoFit, classical_sample, effective_rows, glasso_fit, select_precision

DROPPED_SHARES = np.linspace(0.05, 0.75, 10)
STABLE_CORRELATION = 0.7
STABLE_SHARE = 0.95


def _refit(sample: Sample, worth: float, gamma: float) -> Floats:
    """`worth` is that of one row, in independent rows."""
    correlations = np.nan_to_num(sample.correlations)
    np.fill_diagonal(correlations, 1.0)
    if (lowest := np.linalg.eigvalsh(correlations)[0]) < 0:  # resampled pairwise correlations can contradict each other
        correlations = (correlations - lowest * np.eye(len(correlations))) / (1 - lowest)
    return partial_correlations(select_precision(correlations, round(worth * sample.n), gamma, polish=False)[0])


def _refits(
    sample: Sample, gamma: float, pick: Callable[[int], Sample], count: int, workers: int | None, progress: Progress
) -> Floats:
    """Edges × replications, each on the rows that `pick` chooses for its number."""
    worth = effective_rows(sample) / sample.n
    networks = np.empty((edge_count(len(sample.nodes)), count))
    with reporting(progress, "Resampling") as report, single_threaded_algebra:
        for number, edges in enumerate(parallel_map(lambda i: _refit(pick(i), worth, gamma), range(count), workers)):
            networks[:, number] = edges
            report(number + 1, count)
    return networks


@dataclass(frozen=True, eq=False)
class Bootstrap:
    """EBICglasso on resampled rows. Its percentile intervals show spread, and need not hold the truth."""

    fit: GlassoFit
    seed: int
    gamma: float
    networks: Floats = field(repr=False)  # edges × replications
    sample: Sample = field(repr=False)

    def network(self) -> pd.DataFrame:
        return self.fit.network()

    def edges(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        """Also `p_kept`, the share of replications that have the edge."""
        lower, upper = np.quantile(self.networks, [tail(level), 1 - tail(level)], axis=1)
        return self.fit.edges().assign(lower=lower, upper=upper, p_kept=(self.networks != 0).mean(axis=1))

    def centrality(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        draws = np.vstack([measure_networks(self.networks, measure) for measure in MEASURES])
        lower, upper = np.quantile(draws, [tail(level), 1 - tail(level)], axis=1)
        return self.fit.centrality().assign(lower=lower, upper=upper)

    def stability(
        self, replications: int = defaults.BOOTSTRAPS, workers: int | None = None, progress: Progress = None
    ) -> pd.Series:
        """The largest share of rows that can go while 95% of subsamples correlate .7 with the full result."""
        steps = np.arange(whole_number("replications", replications, len(DROPPED_SHARES))) % len(DROPPED_SHARES)
        n = self.sample.n

        def pick(number: int) -> Sample:
            kept = max(round(n * (1 - DROPPED_SHARES[steps[number]])), 3)
            return resampled(self.sample, kept, np.random.default_rng([self.seed, 1, number]), again=False)

        networks = _refits(self.sample, self.gamma, pick, replications, workers, progress)
        coefficients = {}
        for measure in MEASURES:
            full = pd.Series(measure_network(self.fit.weights, measure))
            with np.errstate(invalid="ignore", divide="ignore"):
                stable = pd.DataFrame(measure_networks(networks, measure)).corrwith(full) >= STABLE_CORRELATION
            coefficients[measure] = DROPPED_SHARES[stable.groupby(steps).mean() >= STABLE_SHARE].max(initial=0)
        return pd.Series(coefficients, name="stability")


def bootstrap(
    data: Data,
    replications: int = defaults.BOOTSTRAPS,
    columns: Names | None = None,
    gamma: float = defaults.GAMMA,
    missing: str = defaults.CLASSICAL_MISSING,
    missing_values: Cells | None = None,
    levels: Cells | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
    **reading: Unpack[Reading],
) -> Bootstrap:
    """Run `ebic_glasso` on resampled rows, or units if they are nested. The options are those of that function."""
    sample = classical_sample(data, missing, columns=columns, missing_values=missing_values, levels=levels, **reading)
    chosen = checked_seed(seed)
    if sample.values is None:
        raise DataError("The bootstrap needs the participants' rows, which a correlation matrix does not have.")

    sample = replace(sample, values=np.ascontiguousarray(sample.values))

    def pick(number: int) -> Sample:
        return resampled(sample, sample.n, np.random.default_rng([chosen, 0, number]))

    fit = glasso_fit(sample, gamma)
    networks = _refits(sample, gamma, pick, whole_number("replications", replications, 2, 100_000), workers, progress)
    return Bootstrap(fit, chosen, gamma, networks, sample)
