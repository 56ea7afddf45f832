"""The Gaussian copula: each answer is a latent normal value between its category's thresholds."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats
from ...compute.compiling import inner
from ...compute.lanes import lane_array, rows, splat, sqrt
from ...compute.variates import truncated_normal
from .latent import Moments, new_moments, regress, update_scatter
from .state import State

UNBOUNDED = 30.0
BLOCK = 16  # rows handled together, so that their draws overlap in the processor


class Answers(NamedTuple):
    """The bounds on every answer, and its latent value."""

    lower: Floats
    upper: Floats
    latent: Floats  # lanes, a row a cell
    centres: Floats  # lanes, one block's conditional means
    moments: Moments


def bound_answers(values: Floats) -> Answers:
    """Thresholds follow each column's observed shares, so any number of categories works, up to one a row."""
    from scipy.special import ndtri

    count, nodes = values.shape
    lower, upper = np.full((count, nodes), -UNBOUNDED), np.full((count, nodes), UNBOUNDED)
    start = np.zeros((count, nodes))
    for node, column in enumerate(values.T):
        given = ~np.isnan(column)
        _, category, counts = np.unique(column[given], return_inverse=True, return_counts=True)
        shares = np.concatenate([[0], np.cumsum(counts)]) / given.sum()
        thresholds = ndtri(shares).clip(-UNBOUNDED, UNBOUNDED)
        lower[given, node], upper[given, node] = thresholds[category], thresholds[category + 1]
        start[given, node] = ndtri((shares[:-1] + shares[1:]) / 2)[category]
    return Answers(
        lower, upper, lane_array(start.size, start.reshape(-1, 1)), lane_array(BLOCK), new_moments(count, nodes)
    )


@inner
def draw_latent(state: State, answers: Answers, weight: float) -> None:
    moments = answers.moments
    count, p = answers.lower.shape
    latent, centres, streams = rows(answers.latent), rows(answers.centres), rows(state.streams)
    slopes, sums, products = rows(moments.slopes), rows(moments.sums), rows(moments.products)
    for j in range(p):  # the answers say nothing about a latent variance, so it is held at 1
        rows(moments.scale)[j] = 1.0 / sqrt(rows(state.c.diagonal)[j])
    regress(state, moments)
    for j in range(p):
        sums[j] = 0.0
    for cell in range(p * p):
        products[cell] = 0.0
    for first in range(0, count, BLOCK):
        size = min(BLOCK, count - first)
        for j in range(p):
            for r in range(size):
                centre = rows(moments.intercept)[j]
                for k in range(p):
                    centre += slopes[j * p + k] * latent[(first + r) * p + k]
                centres[r] = centre
            spread = rows(moments.spread)[j]
            inverse = 1.0 / spread
            for r in range(size):
                low = (answers.lower[first + r, j] - centres[r]) * inverse
                high = (answers.upper[first + r, j] - centres[r]) * inverse
                latent[(first + r) * p + j] = centres[r] + spread * truncated_normal(low, high, streams)
        for j in range(p):
            for r in range(first, first + size):
                sums[j] += latent[r * p + j]
            for k in range(j, p):
                total = splat(0.0)
                for r in range(first, first + size):
                    total += latent[r * p + j] * latent[r * p + k]
                products[j * p + k] += total
    for j in range(p):
        products[j * p + j] *= 0.5
    update_scatter(state, moments, weight)
