"""The Gaussian copula: each answer is a latent normal value between its category's thresholds."""

import math
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats, Integers
from ...compute.compiling import inner
from ...compute.lanes import LANES, SINGLE, WIDE, Precision, lane_array, most, rows, splat, sqrt, wide_rows
from ...compute.squares import clear
from ...compute.variates import truncated_normal, wide_array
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
    latent: Floats  # lanes, a row a cell, and zeros to fill the last block
    centres: Floats  # lanes, one block's conditional means
    lows: Floats  # and its bounds, in SDs from those
    highs: Floats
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
    latent = lane_array(math.ceil(shape[0] / BLOCK) * BLOCK * shape[1], precision=SINGLE)
    latent[: start.size] = start.reshape(-1, 1)
    moments = new_moments(*shape, design.shape[1], precision)
    bounds = np.empty(shape, SINGLE), np.empty(shape, SINGLE)
    answers = Answers(*bounds, design, latent, wide_array(BLOCK), wide_array(BLOCK), wide_array(BLOCK), moments)
    set_bounds(answers, scales)
    return answers


@inner
def _draw_node(state: State, answers: Answers, j: int, first: int, size: int) -> None:
    """In the block of rows that starts at `first`."""
    moments, p = answers.moments, answers.lower.shape[1]
    latent, centres, slopes = rows(answers.latent), rows(answers.centres), rows(moments.slopes)
    for r in range(0, BLOCK, 4):  # four sums, so that none waits for another
        a = b = c = d = splat(0.0)
        for k in range(p):
            slope, place = splat(slopes[j * p + k]), (first + r) * p + k
            a += slope * latent[place]
            b += slope * latent[place + p]
            c += slope * latent[place + 2 * p]
            d += slope * latent[place + 3 * p]
        centres[r], centres[r + 1], centres[r + 2], centres[r + 3] = a, b, c, d
    spread = rows(moments.spread)[j]
    inverse = 1.0 / spread
    for r in range(size):
        centres[r] += row_intercept(moments, j, answers.design, first + r)
        rows(answers.lows)[r] = (answers.lower[first + r, j] - centres[r]) * inverse
        rows(answers.highs)[r] = (answers.upper[first + r, j] - centres[r]) * inverse
    lows, highs = wide_rows(answers.lows), wide_rows(answers.highs)
    for place in range(BLOCK // WIDE):
        lows[place] = truncated_normal(lows[place], highs[place], wide_rows(state.wide_streams))
    for r in range(size):
        latent[(first + r) * p + j] = centres[r] + spread * rows(answers.lows)[r]


@inner
def _add_block(answers: Answers, first: int, size: int) -> None:
    moments, p, latent = answers.moments, answers.lower.shape[1], rows(answers.latent)
    for j in range(p):
        total = splat(0.0)
        for r in range(first, first + size):
            total += latent[r * p + j]
            add_to_design_sums(moments, j, latent[r * p + j], answers.design, r)
        rows(moments.sums)[j] += total
        for k in range(j, p):
            even = odd = splat(0.0)
            for r in range(0, BLOCK, 2):
                even += latent[(first + r) * p + j] * latent[(first + r) * p + k]
                odd += latent[(first + r + 1) * p + j] * latent[(first + r + 1) * p + k]
            rows(moments.products)[j * p + k] += even + odd


@inner
def draw_latent(state: State, answers: Answers, weight: float) -> None:
    moments = answers.moments
    count, p = answers.lower.shape
    for j in range(p):  # the answers say nothing about a latent variance, so it is held at 1
        left = most(1.0 - explained(moments, j, j), LEAST_UNEXPLAINED)
        rows(moments.scale)[j] = sqrt(left) / sqrt(rows(state.c.diagonal)[j])
    regress(state, moments)
    for total in (moments.sums, moments.products, moments.with_design):
        clear(total)
    for first in range(0, count, BLOCK):
        size = min(BLOCK, count - first)
        for j in range(p):
            _draw_node(state, answers, j, first, size)
        _add_block(answers, first, size)
    for j in range(p):
        rows(moments.products)[j * p + j] *= 0.5
    update_scatter(state, moments, weight)
