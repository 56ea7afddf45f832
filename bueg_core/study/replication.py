"""One replication: draw a sample, estimate, and note what the metrics need."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from .. import defaults
from ..classical.glasso import select_precision
from ..compute.arrays import Floats
from ..compute.triangle import as_matrix
from ..data.sample import Sample
from ..models.gaussian.model import sample_posterior
from ..models.gaussian.precision import implied_precision, partial_correlations, ridge_precision
from ..models.gaussian.sandwich import sandwich_ratios
from ..models.priors import Prior, checked_prior, kind_of
from ..networks.measures import MEASURES, measure_network
from ..networks.methods import interval, method_for
from ..networks.paths import PATH_MEASURES
from ..networks.posterior import Posterior
from ..networks.selection import select, usual_certainty
from ..networks.summaries import NEGLIGIBLE, critical_value
from ..wording import quoted
from .networks import Population

GLASSO = "ebic_glasso"
FEWEST_ROWS = 5
EDGE_METRICS = (
    *("kl_loss", "frobenius", "correlation", "sensitivity", "specificity", "f1"),
    *("squared_error", "wrong_share", "large_found"),
    *("coverage", "width", "sandwich_width"),
)


@dataclass(frozen=True)
class Estimator:
    """One arm of a study: a prior with its settings and interval methods, or EBICglasso if `prior` is None."""

    prior: Prior | None
    methods: tuple[str, ...] = (defaults.METHOD,)
    robust: bool = defaults.ROBUST
    burn_in: int = defaults.BURN_IN
    draws: int | None = None
    ordinal: bool = defaults.ORDINAL
    measures: tuple[str, ...] = MEASURES

    def __post_init__(self) -> None:
        if not set(self.measures) <= set(MEASURES):
            raise ValueError(f"measures must be a tuple of some of {quoted(MEASURES)}, not {self.measures!r}.")
        if self.prior is not None:
            checked_prior(self.prior)

    @property
    def name(self) -> str:
        if self.prior is None:
            return GLASSO
        kind = kind_of(self.prior)
        name = kind.__name__ if self.prior == kind() else repr(self.prior)
        return name if self.robust else f"{name}, not robust"

    @property
    def outputs(self) -> list[tuple[str, str]]:
        """Each method and measure that it reports."""
        if self.prior is None:
            return [(GLASSO, measure) for measure in self.measures]
        return [pair for pair in product(self.methods, self.measures) if method_for(*pair)]


class Task(NamedTuple):
    """`entropy` fixes the sample, so estimators that share it see the same rows."""

    population: Population
    n: int
    estimator: Estimator
    level: float
    entropy: tuple[int, ...]


def correlation(x: Floats, y: Floats) -> Floats:
    """Along the last axis, and NaN where one side does not vary."""
    x, y = x - x.mean(axis=-1, keepdims=True), y - y.mean(axis=-1, keepdims=True)
    scale = np.sqrt((x * x).sum(axis=-1) * (y * y).sum(axis=-1))
    return (x * y).sum(axis=-1) / np.where(scale > 1e-20, scale, np.nan)


def _share(part: float, whole: float) -> float:
    return part / whole if whole else np.nan


def _recovery(truth: Population, edges: Floats, precision: Floats) -> list[float]:
    """The paper's metrics of a point estimate. The KL loss is NaN when pruning has left no valid precision matrix."""
    ratio = np.linalg.solve(truth.precision, precision)
    valid = np.linalg.eigvalsh(precision)[0] > 0
    kl_loss = np.trace(ratio) - np.linalg.slogdet(ratio)[1] - len(ratio) if valid else np.nan
    real, found = truth.edges != 0, edges != 0
    hits = int((real & found).sum())
    large = abs(truth.edges) > NEGLIGIBLE
    return [
        kl_loss,
        float(np.linalg.norm(precision - truth.precision)),
        float(correlation(edges, truth.edges)),
        _share(hits, real.sum()),
        _share((~real & ~found).sum(), (~real).sum()),
        _share(2 * hits, real.sum() + found.sum()),
        float(np.square(edges - truth.edges).sum()),
        _share((found & (edges * truth.edges <= 0)).sum(), found.sum()),
        _share((large & found).sum(), large.sum()),
    ]


def _sandwich_width(sample: Sample, level: float) -> float:
    if sample.missing_cells:
        return np.nan
    ratios, _ = sandwich_ratios(sample.residuals(), sample.correlations)
    edges = partial_correlations(ridge_precision(sample.correlations, sample.n))
    return float(np.mean(2 * critical_value(level) * (1 - edges**2) * np.sqrt(ratios / sample.n)))


def _simulated_posterior(
    sample: Sample, estimator: Estimator, seed: Sequence[int], pulse: Callable[[], None]
) -> Posterior:
    assert estimator.prior is not None
    model, run, _ = sample_posterior(
        sample,
        estimator.prior,
        burn_in=estimator.burn_in,
        draws=estimator.draws,
        robust=estimator.robust,
        ordinal=estimator.ordinal,
        paths=not set(estimator.measures).isdisjoint(PATH_MEASURES),
        seed=seed,
        workers=1,
        report=lambda done, planned: pulse(),
    )
    return model.posterior(run.draws, estimator.burn_in, workers=1)


def replicate(task: Task, pulse: Callable[[], None] = lambda: None) -> Floats:
    """The EDGE_METRICS, followed by outputs × (estimate, lower, upper) × nodes, in one row.

    `pulse` is called while it samples.
    """
    truth, estimator = task.population, task.estimator
    sample = truth.sample(task.n, np.random.default_rng(task.entropy))
    if estimator.prior is None:
        precision, _ = select_precision(sample.correlations, sample.n)
        edges = partial_correlations(precision)
        intervals = np.full((len(estimator.measures), 3, len(truth.nodes)), np.nan)
        intervals[:, 0] = [measure_network(edges, measure) for measure in estimator.measures]
        return np.concatenate([_recovery(truth, edges, precision), [np.nan] * 3, intervals.ravel()])
    posterior = _simulated_posterior(sample, estimator, (*task.entropy, 1), pulse)
    kept = select(posterior, usual_certainty(posterior)).edges
    scale = np.sqrt(np.diagonal(implied_precision(posterior.description.mean)))
    precision = (np.eye(len(scale)) - as_matrix(kept)) * np.outer(scale, scale)
    _, lower, upper = posterior.edge_interval(task.level)
    large = abs(truth.edges) > NEGLIGIBLE
    covered = _share((large & (lower <= truth.edges) & (truth.edges <= upper)).sum(), large.sum())
    widths = [float(np.mean(upper - lower)), _sandwich_width(sample, task.level)]
    bounds = [
        interval(posterior, str(method_for(method, measure)), measure, task.level)
        for method, measure in estimator.outputs
    ]
    return np.concatenate([_recovery(truth, kept, precision), [covered], widths, np.ravel(bounds)])
