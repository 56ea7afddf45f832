"""Polychoric correlations in two steps (Olsson, 1979): each item's thresholds, then each pair's correlation."""

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.compiling import inner, kernel
from ..models.gaussian.ordinal import MISSING, Scale, observed_scale

MOST_CATEGORIES = 15  # more are merged into this many, of about equal shares
NEARLY_ONE = 0.9999
TOLERANCE = 1e-5
MOST_STEPS = 50
LONGEST_STEP = 0.3
LEAST_SHARE = 1e-14


def _scale(column: Floats) -> Scale:
    scale = observed_scale(column)
    if len(scale.shares) <= MOST_CATEGORIES:
        return scale
    merged = np.floor(MOST_CATEGORIES * (np.cumsum(scale.shares) - scale.shares / 2))
    return observed_scale(np.where(scale.category == MISSING, np.nan, merged[scale.category]))


@inner
def _grid(first: Floats, second: Floats, r: float, rule: Floats, excess: Floats, density: Floats) -> None:
    """At each pair of inner thresholds: the joint distribution function less that for r = 0, and the density.

    The first is an integral over the angle whose sine is the correlation (Drezner and Wesolowsky, 1990).
    """
    angle = np.arcsin(r)
    excess[:] = 0.0
    density[:] = 0.0
    for point in range(rule.shape[1]):
        sine = np.sin(angle * rule[0, point])
        for i in range(1, len(first) - 1):
            for j in range(1, len(second) - 1):
                distance = (first[i] ** 2 + second[j] ** 2) / 2 - sine * first[i] * second[j]
                excess[i, j] += angle * rule[1, point] * np.exp(-distance / (1 - sine**2)) / (2 * np.pi)
    for i in range(1, len(first) - 1):
        for j in range(1, len(second) - 1):
            distance = (first[i] ** 2 + second[j] ** 2) / 2 - r * first[i] * second[j]
            density[i, j] = np.exp(-distance / (1 - r**2)) / (2 * np.pi * np.sqrt(1 - r**2))


@inner
def _cell(grid: Floats, i: int, j: int) -> float:
    return grid[i + 1, j + 1] - grid[i, j + 1] - grid[i + 1, j] + grid[i, j]


@kernel
def _correlate(
    answers: Integers, sizes: Integers, thresholds: Floats, shares: Floats, rule: Floats, grids: Floats, r: Floats
) -> None:
    """Improves the correlations `r` by Fisher scoring. `answers` is nodes × rows, and counts categories from 1."""
    counts, excess, density = grids[0], grids[1], grids[2]
    for a in range(len(answers)):
        for b in range(a):
            counts[:] = 0.0
            for row in range(answers.shape[1]):
                counts[answers[a, row], answers[b, row]] += 1
            total = counts[1:, 1:].sum()
            low, high, value = -NEARLY_ONE, NEARLY_ONE, min(max(r[a, b], -0.9), 0.9)
            for _ in range(MOST_STEPS):
                _grid(thresholds[a, : sizes[a] + 1], thresholds[b, : sizes[b] + 1], value, rule, excess, density)
                score = information = 0.0
                for i in range(sizes[a]):
                    for j in range(sizes[b]):
                        share = max(shares[a, i] * shares[b, j] + _cell(excess, i, j), LEAST_SHARE)
                        score += counts[i + 1, j + 1] * _cell(density, i, j) / share
                        information += total * _cell(density, i, j) ** 2 / share
                step = min(max(score / max(information, LEAST_SHARE), -LONGEST_STEP), LONGEST_STEP)
                low, high = (value, high) if score > 0 else (low, value)
                if abs(step) < TOLERANCE or high - low < TOLERANCE:
                    break
                value = value + step if low < value + step < high else (low + high) / 2
            r[a, b] = r[b, a] = value


def polychoric(values: Floats, start: Floats) -> Floats:
    """Each pair's, over the rows that answer both. `start` has rough correlations, such as Pearson's."""
    scales = [_scale(column) for column in values.T]
    thresholds, shares = np.zeros((2, len(scales), MOST_CATEGORIES + 1))
    for node, scale in enumerate(scales):
        thresholds[node, : len(scale.shares) + 1] = scale.thresholds()
        shares[node, : len(scale.shares)] = scale.shares
    points, weights = np.polynomial.legendre.leggauss(20)
    answers = np.array([scale.category - MISSING for scale in scales])
    sizes = np.array([len(scale.shares) for scale in scales])
    grids = np.empty((3, MOST_CATEGORIES + 1, MOST_CATEGORIES + 1))
    found = np.nan_to_num(np.ascontiguousarray(start))
    _correlate(answers, sizes, thresholds, shares, np.array([(points + 1) / 2, weights / 2]), grids, found)
    np.fill_diagonal(found, 1.0)
    return found


def coarseness(values: Floats) -> Floats:
    """For each column, the variance that its categories hide of the latent answer, over the variance that they keep."""
    kept = []
    for scale in map(_scale, values.T):
        heights = np.exp(-(scale.thresholds() ** 2) / 2) / np.sqrt(2 * np.pi)
        kept.append(np.sum(np.diff(heights) ** 2 / scale.shares))
    return 1 / np.array(kept) - 1
