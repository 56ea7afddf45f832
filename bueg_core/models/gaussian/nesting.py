"""How much more the estimates vary because rows come in units, such as pupils in schools.

A sandwich that sums its scores within units falls a third short with 25 nodes and 40 schools, since the regressions
have fitted much of what the schools share. The jackknife, which leaves out a unit at a time, does not.
"""

import numpy as np

from ...compute.arrays import Floats, Integers
from ...data.sample import Sample, filled_scores
from ...networks.summaries import critical_value, tail
from .precision import partial_correlations, ridge_precision

MOST_PARTS = 200  # further units are left out several at a time
LEVEL = 0.95  # at which the allowance for few units is exact
FEWEST_DEGREES = 4


def _jackknife(scores: Floats, parts: Integers) -> Floats:
    """The variance of each edge, and then of each node's log unexplained variance."""
    rows = len(scores)
    sums, products = scores.sum(axis=0), scores.T @ scores
    sizes = np.bincount(parts)
    estimates = []
    for own in np.split(scores[np.argsort(parts, kind="stable")], np.cumsum(sizes)[:-1]):
        rest = sums - own.sum(axis=0)
        scatter = products - own.T @ own - np.outer(rest, rest) / (rows - len(own))
        scale = np.sqrt(np.diagonal(scatter).clip(1e-9))
        precision = ridge_precision(scatter / np.outer(scale, scale), rows)
        estimates.append(np.concatenate([partial_correlations(precision), np.log(np.diagonal(precision))]))
    return (1 - sizes / rows) @ np.square(estimates - np.mean(estimates, axis=0))


def few_units(units: Integers) -> float:
    """A variance from few units is itself uncertain, so Student's t takes the place of the normal."""
    from scipy.special import stdtrit

    shares = np.bincount(units) / len(units)
    degrees = max(1 / np.square(shares).sum() - 1, FEWEST_DEGREES)
    return float(stdtrit(degrees, 1 - tail(LEVEL)) / critical_value(LEVEL)) ** 2


def design_effects(sample: Sample) -> tuple[Floats, Floats]:
    """The variance of each edge and of each node's log(1 − R²), over what it would be if the rows were independent."""
    assert sample.units is not None
    scores = filled_scores(sample.residuals())
    rng = np.random.default_rng(0)
    parts = rng.permutation(sample.units.max() + 1)[sample.units] % MOST_PARTS
    independent = _jackknife(scores, rng.permutation(sample.n) % MOST_PARTS)
    effects = few_units(sample.units) * _jackknife(scores, parts) / independent.clip(1e-300)
    nodes = len(sample.nodes)
    return effects[:-nodes], effects[-nodes:]
