"""What the missing and ordinal steps share: regressions out of K, and completed rows back into S."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats
from ...compute.compiling import inner
from ...compute.lanes import lane_array, rows, sqrt
from ...compute.triangle import edge_index, row_start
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


def new_moments(count: int, nodes: int) -> Moments:
    sizes = (nodes, nodes, nodes * nodes, nodes, nodes, nodes, nodes * nodes)
    moments = Moments(count, *(lane_array(size) for size in sizes))
    np.copyto(moments.scale, 1.0)
    return moments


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


@inner
def update_scatter(state: State, moments: Moments, weight: float) -> None:
    """S becomes `weight` times the completed rows' correlations."""
    p, mean, scale, products = len(moments.mean), rows(moments.mean), rows(moments.scale), rows(moments.products)
    share, inverse = 1.0 / moments.participants, rows(moments.sums)
    for j in range(p):
        mean[j] = rows(moments.sums)[j] * share
        scale[j] = sqrt(2.0 * products[j * p + j] * share - mean[j] * mean[j])
        inverse[j] = 1.0 / scale[j]
    for j in range(p):
        start, factor = row_start(j, p), weight * inverse[j]
        for k in range(j + 1, p):
            covariance = (products[j * p + k] + products[k * p + j]) * share - mean[j] * mean[k]
            rows(state.s.edges)[start + k] = covariance * factor * inverse[k]
