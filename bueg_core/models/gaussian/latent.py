"""What the missing and ordinal steps share: regressions out of K, and completed rows back into S."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats
from ...compute.compiling import inner
from ...compute.lanes import Lanes, Precision, lane_array, rows, splat, sqrt
from ...compute.triangle import edge_index, row_start
from ...data.sample import Sample
from .state import State


class Moments(NamedTuple):
    """Lane arrays that describe the completed rows. Square ones are stored whole, row by row."""

    participants: int
    mean: Floats
    scale: Floats  # a node's unit in the rows, as a multiple of its unit in K
    slopes: Floats  # row j: the regression of node j on the others
    intercept: Floats
    spread: Floats  # that regression's residual standard deviation
    sums: Floats
    products: Floats  # this plus its transpose is the sum of the rows' outer products
    effects: Floats  # row j: the regression of node j on the design, whose columns are uncorrelated
    direct: Floats  # the same, beside the other nodes
    with_design: Floats  # row j: the sums of node j's products with the design


def design_of(sample: Sample) -> Floats:
    """With no columns where there are no covariates."""
    return np.empty((sample.n, 0)) if sample.design is None else np.ascontiguousarray(sample.design)


def new_moments(count: int, nodes: int, terms: int, precision: Precision) -> Moments:
    square, by_term = nodes * nodes, nodes * terms
    sizes = (nodes, nodes, square, nodes, nodes, nodes, square, by_term, by_term, by_term)
    moments = Moments(count, *(lane_array(size, 0.0, precision) for size in sizes))
    np.copyto(moments.scale, 1.0)
    return moments


@inner
def explained(moments: Moments, j: int, k: int) -> Lanes:
    """The part of two nodes' covariance that is due to the covariates."""
    terms, effects = len(moments.effects) // len(moments.mean), rows(moments.effects)
    total = splat(0.0)
    for term in range(terms):
        total += effects[j * terms + term] * effects[k * terms + term]
    return total


@inner
def row_intercept(moments: Moments, j: int, design: Floats, row: int) -> Lanes:
    """Where node j's regression on the other nodes starts, for a row with these covariates."""
    terms = design.shape[1]
    intercept = rows(moments.intercept)[j]
    for term in range(terms):
        intercept += rows(moments.direct)[j * terms + term] * design[row, term]
    return intercept


@inner
def add_to_design_sums(moments: Moments, j: int, value: Lanes, design: Floats, row: int) -> None:
    terms = design.shape[1]
    for term in range(terms):
        rows(moments.with_design)[j * terms + term] += value * design[row, term]


@inner
def regress(state: State, moments: Moments) -> None:
    """Each node's normal distribution given the rest of its row."""
    p, mean, scale, slopes = len(moments.mean), rows(moments.mean), rows(moments.scale), rows(moments.slopes)
    inverse = rows(moments.sums)
    for j in range(p):
        inverse[j] = 1.0 / scale[j]
    for j in range(p):
        factor = -scale[j] / rows(state.k.diagonal)[j]
        intercept = mean[j]
        for k in range(p):
            if k != j:
                slopes[j * p + k] = factor * rows(state.k.edges)[edge_index(j, k, p)] * inverse[k]
                intercept -= slopes[j * p + k] * mean[k]
        rows(moments.intercept)[j] = intercept
        rows(moments.spread)[j] = scale[j] / sqrt(rows(state.k.diagonal)[j])
    terms, effects = len(moments.effects) // p, rows(moments.effects)
    for j in range(p):
        for term in range(terms):
            direct = effects[j * terms + term]
            for k in range(p):
                direct -= slopes[j * p + k] * effects[k * terms + term]
            rows(moments.direct)[j * terms + term] = direct


@inner
def update_scatter(state: State, moments: Moments, weight: float) -> None:
    """S becomes `weight` times the correlations of what the covariates leave of the completed rows."""
    p, mean, scale, products = len(moments.mean), rows(moments.mean), rows(moments.scale), rows(moments.products)
    share, inverse = 1.0 / moments.participants, rows(moments.sums)
    for cell in range(len(moments.effects)):
        rows(moments.effects)[cell] = rows(moments.with_design)[cell] * share
    for j in range(p):
        mean[j] = rows(moments.sums)[j] * share
        scale[j] = sqrt(2.0 * products[j * p + j] * share - mean[j] * mean[j] - explained(moments, j, j))
        inverse[j] = 1.0 / scale[j]
    for j in range(p):
        start, factor = row_start(j, p), weight * inverse[j]
        for k in range(j + 1, p):
            covariance = (products[j * p + k] + products[k * p + j]) * share - mean[j] * mean[k]
            covariance -= explained(moments, j, k)
            rows(state.s.edges)[start + k] = covariance * factor * inverse[k]
