"""Populations like a fit's own, which its prior did not make."""

from dataclasses import replace

import numpy as np

from ..classical.solver import maximum_likelihood
from ..compute.arrays import Floats
from ..compute.progress import silent
from ..compute.triangle import as_matrix
from ..data.sample import Sample, filled_scores
from ..models.clustering import factor_clusters, factor_correlations
from ..models.gaussian.evidence import weigh
from ..models.gaussian.precision import partial_correlations, ridge_precision
from ..models.gaussian.sampler import GaussianSampler, latent_cells
from ..networks.posterior import PRUNING_LEVEL
from ..results.fit import Fit
from .networks import Population

ROWS, SPARSE, FACTORS = "rows", "sparse", "factors"
TRUTHS = {ROWS: "your rows, resampled", SPARSE: "a sparse network", FACTORS: "a factor model"}
ROWS_A_NODE = 2  # with fewer, the sample's own network is mostly noise
SETTLED_ROWS = 4000  # a pilot run on this many finds their correlations with next to no shrinkage


def _sampler(fit: Fit) -> GaussianSampler | None:
    """It has the answers, which a loaded fit lacks."""
    return fit.run.sampler if fit.run and isinstance(fit.run.sampler, GaussianSampler) else None


def _correlations_of_rows(sample: Sample, ordinal: bool, seed: int) -> Floats:
    """What ever larger samples of these rows would give."""
    if sample.values is None or not latent_cells(sample, ordinal):
        return sample.correlations
    rows = np.tile(np.arange(sample.n), max(SETTLED_ROWS // sample.n, 1))
    design = None if sample.design is None else sample.design[rows]
    larger = replace(sample, n=len(rows), values=sample.values[rows], design=design, units=None)
    return weigh(larger, False, ordinal, seed, silent)[0].correlations


def _share_between(sample: Sample) -> float:
    """The correlation between two rows of a unit, as a root mean square over the nodes. Edges vary by its square."""
    assert sample.units is not None
    scores, sizes = filled_scores(sample.residuals()), np.bincount(sample.units)
    sums = np.array([np.bincount(sample.units, column) for column in scores.T])
    alike = (np.square(sums).sum(axis=1) - np.square(scores).sum(axis=0)) / max((sizes * (sizes - 1)).sum(), 1)
    return float(np.sqrt(np.square(alike.clip(0, 1)).mean()))


def _sparse_edges(fit: Fit) -> Floats:
    """Maximum likelihood on the edges that are significant without the prior."""
    free = as_matrix(fit.posterior.unshrunk.interval(PRUNING_LEVEL).excludes_zero.astype(float)) > 0
    correlations = np.linalg.inv(ridge_precision(fit.evidence.correlations, fit.n))
    return partial_correlations(maximum_likelihood(correlations, free))


def truths(fit: Fit, seed: int) -> dict[str, Population]:
    """The fit's own rows, a sparse network and a factor model.

    The last two get the rows' categories, gaps and nesting.
    """
    sampler = _sampler(fit)
    rows = sampler.sample.values if sampler else None
    scales = sampler.scales if sampler else None
    like = Population(
        fit.nodes,
        np.empty(0),
        kappa=max(fit.kappa / fit.evidence.design_effect, 1.0),
        thresholds=[scale.thresholds()[1:-1] for scale in scales] if scales else None,
        gaps=np.isnan(rows) if rows is not None and np.isnan(rows).any() else None,
    )
    if sampler and sampler.sample.units is not None:
        like = replace(like, units=sampler.sample.units, between=_share_between(sampler.sample))
    found = {}
    if fit.n >= ROWS_A_NODE * len(fit.nodes):
        own = _correlations_of_rows(sampler.sample, bool(scales), seed) if sampler else fit.evidence.correlations
        found[ROWS] = replace(
            like,
            edges=partial_correlations(np.linalg.inv(own)),
            rows=sampler.sample if sampler and rows is not None else None,
        )
    found[SPARSE] = replace(like, edges=_sparse_edges(fit))
    factors = factor_correlations(fit.evidence.correlations, factor_clusters(fit.evidence.correlations))
    found[FACTORS] = replace(like, edges=partial_correlations(np.linalg.inv(factors)))
    return found


def information_kept(fit: Fit) -> float:
    """The share of its rows that a simulation should have.

    A loaded fit has no gaps, categories or units to simulate, so fewer complete rows stand in for them.
    """
    if _sampler(fit):
        return 1.0
    return min(fit.kappa / fit.evidence.design_effect / float(np.median(fit.evidence.edge_inflation)), 1.0)
