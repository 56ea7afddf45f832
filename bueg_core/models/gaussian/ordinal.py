"""The Gaussian copula: each answer is a latent normal value between its category's thresholds."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats, Integers
from ...compute.compiling import inner
from ...compute.lanes import LANES, SINGLE, Precision, lane_array, most, rows, splat, sqrt
from ...compute.variates import truncated_normal
from .latent import Moments, add_to_design_sums, explained, new_moments, regress, row_intercept, update_scatter
from .state import State

UNBOUNDED = 30.0
MISSING = -1
LEAST_UNEXPLAINED = 0.02  # of a latent variance, by the covariates
BLOCK = 16  # rows handled together, so that their draws overlap in the processor


class Answers(NamedTuple):
    """The bounds on every answer, and its latent value."""

    lower: Floats
    upper: Floats
    design: Floats
    latent: Floats  # lanes, a row a cell
    centres: Floats  # lanes, one block's conditional means
    moments: Moments


class Scale(NamedTuple):
    """One column's answers as categories from 0, with MISSING for no answer, and each category's share."""

    category: Integers
    shares: Floats

    def thresholds(self) -> Floats:
        """One more than there are categories."""
        return _quantiles(np.append(0, np.cumsum(self.shares)))


def _quantiles(shares: Floats) -> Floats:
    from scipy.special import ndtri

    return ndtri(shares.clip(0, 1)).clip(-UNBOUNDED, UNBOUNDED)


def observed_scale(column: Floats) -> Scale:
    """Any number of categories works, up to one a row."""
    given = ~np.isnan(column)
    category = np.full(len(column), MISSING)
    _, category[given], counts = np.unique(column[given], return_inverse=True, return_counts=True)
    return Scale(category, counts / given.sum())


def completed_scale(scale: Scale, latent: Floats) -> Scale:
    """The shares among all participants, with each missing answer where its latent values (rows × lanes) put it.

    The observed shares are biased when those who skip an item differ from those who answer it.
    """
    absent = scale.category == MISSING
    imputed = np.searchsorted(scale.thresholds()[1:-1], latent[absent].ravel())
    counts = np.bincount(scale.category[~absent]) + np.bincount(imputed, minlength=len(scale.shares)) / LANES
    return Scale(scale.category, counts / len(absent))


def set_bounds(answers: Answers, scales: list[Scale]) -> None:
    for node, scale in enumerate(scales):
        thresholds = scale.thresholds()
        absent = scale.category == MISSING
        answers.lower[:, node] = np.where(absent, -UNBOUNDED, thresholds[scale.category])
        answers.upper[:, node] = np.where(absent, UNBOUNDED, thresholds[scale.category + 1])


def bound_answers(scales: list[Scale], design: Floats, precision: Precision) -> Answers:
    """Latent values start in the middle of their categories."""
    shape = len(scales[0].category), len(scales)
    start = np.empty(shape)
    for node, scale in enumerate(scales):
        middles = _quantiles(np.cumsum(scale.shares) - scale.shares / 2)
        start[:, node] = np.where(scale.category == MISSING, 0.0, middles[scale.category])
    latent = lane_array(start.size, start.reshape(-1, 1), SINGLE)
    moments = new_moments(*shape, design.shape[1], precision)
    answers = Answers(
        np.empty(shape, SINGLE), np.empty(shape, SINGLE), design, latent, lane_array(BLOCK, 0.0, precision), moments
    )
    set_bounds(answers, scales)
    return answers


@inner
def draw_latent(state: State, answers: Answers, weight: float) -> None:
    moments = answers.moments
    count, p = answers.lower.shape
    latent, centres, streams = rows(answers.latent), rows(answers.centres), rows(state.streams)
    slopes, sums, products = rows(moments.slopes), rows(moments.sums), rows(moments.products)
    for j in range(p):  # the answers say nothing about a latent variance, so it is held at 1
        left = most(1.0 - explained(moments, j, j), LEAST_UNEXPLAINED)
        rows(moments.scale)[j] = sqrt(left) / sqrt(rows(state.c.diagonal)[j])
    regress(state, moments)
    for j in range(p):
        sums[j] = 0.0
    for cell in range(p * p):
        products[cell] = 0.0
    for cell in range(len(moments.with_design)):
        rows(moments.with_design)[cell] = 0.0
    for first in range(0, count, BLOCK):
        size = min(BLOCK, count - first)
        for j in range(p):
            for r in range(size):
                centre = row_intercept(moments, j, answers.design, first + r)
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
                add_to_design_sums(moments, j, latent[r * p + j], answers.design, r)
            for k in range(j, p):
                total = splat(0.0)
                for r in range(first, first + size):
                    total += latent[r * p + j] * latent[r * p + k]
                products[j * p + k] += total
    for j in range(p):
        products[j * p + j] *= 0.5
    update_scatter(state, moments, weight)
