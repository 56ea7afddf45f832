"""The bootstrap of EBICglasso and its case-dropping stability, as bootnet runs them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Unpack

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..compute.progress import Progress, part_of, reporting
from ..compute.triangle import edge_count
from ..compute.workers import parallel_map, single_threaded_algebra
from ..data.check import Data
from ..data.errors import DataError
from ..data.options import Reading
from ..data.sample import Sample
from ..data.sampling import resampled
from ..data.table import Cells, Names
from ..models.gaussian.precision import partial_correlations
from ..networks.measures import measure_network, measure_networks, measures_of
from ..networks.summaries import tail
from ..notice import Topic
from ..results.communities import Communities
from ..results.fit import Fit
from ..results.settings import checked_seed, whole_number
from .correlating import classical_sample, correlated, correlations_of, effective_rows
from .glasso import GlassoFit, select_precision
from .point import PointNetwork

DROPPED_SHARES = np.linspace(0.05, 0.75, 10)
STABLE_CORRELATION = 0.7
STABLE_SHARE = 0.95


def _refit(sample: Sample, worth: float, fit: GlassoFit) -> Floats:
    """`worth` is that of one row, in independent rows."""
    correlations = np.nan_to_num(correlations_of(sample, fit.correlation))
    np.fill_diagonal(correlations, 1.0)
    if (lowest := np.linalg.eigvalsh(correlations)[0]) < 0:  # resampled pairwise correlations can contradict each other
        correlations = (correlations - lowest * np.eye(len(correlations))) / (1 - lowest)
    return partial_correlations(select_precision(correlations, round(worth * sample.n), fit.gamma, polish=False)[0])


def _refits(
    fit: GlassoFit, pick: Callable[[int], Sample], count: int, workers: int | None, progress: Progress
) -> Floats:
    """Edges × replications, each on the rows that `pick` chooses for its number."""
    worth = effective_rows(fit.sample) / fit.n
    networks = np.empty((edge_count(len(fit.nodes)), count))
    with reporting(progress, "Resampling") as report, single_threaded_algebra:
        for number, edges in enumerate(parallel_map(lambda i: _refit(pick(i), worth, fit), range(count), workers)):
            networks[:, number] = edges
            report(number + 1, count)
    return networks


def _agreement(full: Floats, parts: Floats) -> Floats:
    """The correlation of the nodes' values with those in each column, and 0 where either does not vary."""
    full, parts = full - full.mean(), parts - parts.mean(axis=0)
    return full @ parts / (np.linalg.norm(full) * np.linalg.norm(parts, axis=0)).clip(1e-300)


class Bootstrap(PointNetwork):
    """EBICglasso on resampled rows. Its percentile intervals show spread, and need not hold the truth."""

    def __init__(self, fit: GlassoFit, seed: int, networks: Floats) -> None:
        super().__init__(fit.sample, fit.weights)
        self.fit = fit
        self.seed = seed
        self.gamma = fit.gamma
        self.networks = networks  # edges × replications
        self._subsamples: dict[int, Floats] = {}

    @property
    def replications(self) -> int:
        return self.networks.shape[1]

    @property
    def rule_in_words(self) -> str:
        return self.fit.rule_in_words

    def edges(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        """Also `p_kept`, the share of replications that have the edge."""
        lower, upper = np.quantile(self.networks, [tail(level), 1 - tail(level)], axis=1)
        return self.fit.edges().assign(lower=lower, upper=upper, p_kept=(self.networks != 0).mean(axis=1))

    def one_centrality(
        self,
        measure: str | None,
        method: str | None,
        level: float,
        communities: Communities | None,
        relative: bool = False,
    ) -> pd.DataFrame:
        table = super().one_centrality(measure, method, level, communities, relative)
        draws = measure_networks(self.networks, table["measure"][0], self.community_codes(communities))
        lower, upper = np.quantile(draws, [tail(level), 1 - tail(level)], axis=1)
        return table.assign(lower=lower, upper=upper)

    def case_dropping(
        self,
        replications: int = defaults.BOOTSTRAPS,
        workers: int | None = None,
        progress: Progress = None,
        communities: Communities | None = None,
    ) -> pd.DataFrame:
        """For each measure and share of rows `dropped`: how the subsamples' centralities correlate with the full ones.

        It gives their `mean`, their middle 95%, and the share that is `stable` at .7 or more.
        """
        count = whole_number("replications", replications, len(DROPPED_SHARES), 100_000)
        steps = np.arange(count) % len(DROPPED_SHARES)

        def pick(number: int) -> Sample:
            kept = max(round(self.n * (1 - DROPPED_SHARES[steps[number]])), 3)
            return resampled(self.sample, kept, np.random.default_rng([self.seed, 1, number]), again=False)

        if count not in self._subsamples:
            self._subsamples[count] = _refits(self.fit, pick, count, workers, progress)
        codes, rows = self.community_codes(communities), []
        for measure in measures_of(self.pairs, bridges=codes is not None):
            full = measure_network(self.weights, measure, codes)
            agreement = _agreement(full, measure_networks(self._subsamples[count], measure, codes))
            for step, dropped in enumerate(DROPPED_SHARES):
                own = agreement[steps == step]
                middle = np.quantile(own, [tail(STABLE_SHARE), 1 - tail(STABLE_SHARE)])
                rows.append((measure, dropped, own.mean(), *middle, np.mean(own >= STABLE_CORRELATION)))
        return pd.DataFrame(rows, columns=["measure", "dropped", "mean", "lower", "upper", "stable"])

    def stability(
        self,
        replications: int = defaults.BOOTSTRAPS,
        workers: int | None = None,
        progress: Progress = None,
        communities: Communities | None = None,
    ) -> pd.Series:
        """The largest share of rows that can go while 95% of subsamples correlate .7 with the full result."""
        curve = self.case_dropping(replications, workers, progress, communities)
        allowed = curve["dropped"].where(curve["stable"] >= STABLE_SHARE, 0.0)
        return allowed.groupby(curve["measure"], sort=False).max().rename("stability").rename_axis(None)


def bootstrap_sample(
    sample: Sample, replications: int, gamma: float, seed: int, workers: int | None, progress: Progress
) -> Bootstrap:
    if sample.values is None:
        raise DataError("The bootstrap needs the participants' rows, which a correlation matrix does not have.")
    fit = GlassoFit(replace(sample, values=np.ascontiguousarray(sample.values)), gamma)

    def pick(number: int) -> Sample:
        return resampled(fit.sample, fit.n, np.random.default_rng([seed, 0, number]))

    count = whole_number("replications", replications, 2, 100_000)
    return Bootstrap(fit, seed, _refits(fit, pick, count, workers, progress))


def beside_fit(fit: Fit, correlation: str, workers: int | None, progress: Progress) -> PointNetwork:
    """EBICglasso on a fit's own data, for a supplement. Where there are rows, it has its bootstrap and stability."""
    if fit.sample is None:
        raise DataError("A saved fit has no data for a classical analysis. Start from the data.")
    if fit.sample.values is None:
        return GlassoFit(correlated(fit.sample))
    notices = [notice for notice in fit.sample.notices if notice.topic is not Topic.IMPUTED]
    sample = correlated(replace(fit.sample, notices=notices), correlation)
    with reporting(progress, "Resampling") as report:
        found = bootstrap_sample(
            sample, defaults.BOOTSTRAPS, defaults.GAMMA, fit.settings["seed"], workers, part_of(report, 0, 2)
        )
        found.case_dropping(workers=workers, progress=part_of(report, 1, 2))
    return found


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
    correlation: str | None = None,
    **reading: Unpack[Reading],
) -> Bootstrap:
    """Run `ebic_glasso` on resampled rows, or units if they are nested. The options are those of that function."""
    sample = classical_sample(
        data, missing, correlation, columns=columns, missing_values=missing_values, levels=levels, **reading
    )
    return bootstrap_sample(sample, replications, gamma, checked_seed(seed), workers, progress)
