"""Tests of whether two groups have the same network. docs/methods.md gives the reasons for each step."""

from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats
from ..compute.triangle import as_matrix
from .summaries import Interval, Normal, critical_value

# The shares of the error rate in the overall test.
EDGES_SHARE = 0.15
CORRELATIONS_SHARE = 0.78
DIFFUSE_SHARE = 0.07  # for many small differences
PLAIN_FROM = 2.8  # standard errors, at which an edge of the pooled groups gets half the full weight
LEAST_WEIGHT = 0.03  # of an edge that the pooled groups do not show


class Contrast(NamedTuple):
    """Two groups' Fisher transforms. `overlap` is how their errors correlate, which is 0 unless they share people."""

    first: Normal
    second: Normal
    overlap: Floats | float

    @property
    def difference(self) -> Normal:
        first, second = self.first, self.second
        variance = first.error**2 + second.error**2 - 2 * self.overlap * first.error * second.error
        return Normal(first.centre - second.centre, np.sqrt(variance))

    @property
    def z(self) -> Floats:
        return np.divide(*self.difference)


class Homogeneity(NamedTuple):
    p_value: float  # of the two networks being the same
    edge_p_values: Floats
    edge_q_values: Floats


def q_values(p_values: Floats, shares: Floats | None = None) -> Floats:
    """Benjamini and Hochberg's, where each test may have its own share of the error rate (Genovese et al., 2006).

    SciPy has them too, in a module that takes longer to import than a comparison takes to run.
    """
    count = len(p_values)
    weighted = (p_values if shares is None else p_values / (count * shares)).clip(0, 1)
    falling = np.argsort(weighted)[::-1]
    adjusted = np.empty(count)
    adjusted[falling] = np.minimum.accumulate(weighted[falling] * count / np.arange(count, 0, -1))
    return np.maximum(adjusted, p_values)


def two_sided(z: Floats) -> Floats:
    from scipy.special import ndtr

    return 2 * ndtr(-abs(z))


def p_values_of(found: Interval, level: float) -> Floats:
    """As if each interval were normal on its side towards 0."""
    reach = np.where(found.estimate > 0, found.estimate - found.lower, found.upper - found.estimate)
    return two_sided(critical_value(level) * found.estimate / reach.clip(1e-12))


def difference_interval(edges: Contrast, level: float) -> Interval:
    """Of the edges themselves, from their Fisher transforms. It misses 0 exactly where the test rejects."""
    first, second, _ = edges
    centre, error = edges.difference
    estimate = np.tanh(first.centre) - np.tanh(second.centre)
    middle = np.tanh((first.centre + second.centre) / 2)
    slope = np.divide(estimate, centre, out=1 - middle**2, where=abs(centre) > 1e-9)
    reach = critical_value(level) * error * slope
    return Interval(estimate, estimate - reach, estimate + reach)


def _pooled(first: Normal, second: Normal) -> Normal:
    weights = np.array([first.error.mean(), second.error.mean()]) ** -2
    weights /= weights.sum()
    errors = np.hypot(weights[0] * first.error, weights[1] * second.error)
    return Normal(weights[0] * first.centre + weights[1] * second.centre, errors)


def _edge_shares(pooled: Normal) -> Floats:
    """An edge that differs is seldom 0 in the pooled groups. Those say nothing about the difference's own noise."""
    from scipy.special import expit

    weights = LEAST_WEIGHT + (1 - LEAST_WEIGHT) * expit(2 * (abs(pooled.centre) / pooled.error - PLAIN_FROM))
    return weights / weights.sum()


def _diffuse_p_value(z: Floats, pooled: Normal) -> float:
    """The sum of squares, by Satterthwaite. Edges that share a node have correlated errors, so they count for fewer."""
    from scipy.special import chdtrc

    network = as_matrix(np.tanh(pooled.centre))
    dependence = (1 + np.square(network).sum() / len(network)) ** 2
    return float(chdtrc(len(z) / dependence, np.square(z).sum() / dependence))


def homogeneity(edges: Contrast, correlations: Contrast | None) -> Homogeneity:
    """Networks are the same exactly when the correlations are. A change in one edge often shows more clearly in those.

    No edge's q-value is below the overall p-value, so a flagged edge always goes with an overall difference.
    """
    pooled = _pooled(edges.first, edges.second)
    shares, p_values = _edge_shares(pooled), two_sided(edges.z)
    adjusted = q_values(p_values, shares)
    parts = [(adjusted.min(), EDGES_SHARE), (_diffuse_p_value(edges.z, pooled), DIFFUSE_SHARE)]
    if correlations:
        parts.append((q_values(two_sided(correlations.z), shares).min(), CORRELATIONS_SHARE))
    found, weights = np.transpose(parts)
    overall = float(q_values(found, weights / weights.sum()).min())
    return Homogeneity(overall, p_values, np.maximum(adjusted, overall))
