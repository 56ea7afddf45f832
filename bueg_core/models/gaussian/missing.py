"""Draw each missing answer from its normal distribution given the rest of its row."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats, Integers
from ...compute.compiling import inner
from ...compute.lanes import Precision, lane_array, rows
from ...compute.variates import normal
from .latent import Moments, add_to_design_sums, new_moments, regress, row_intercept, update_scatter
from .state import State


class Gaps(NamedTuple):
    """The incomplete rows. A sweep costs in proportion to their missing cells, however many rows are complete."""

    answers: Floats  # standardised, with 0 in the gaps
    design: Floats
    starts: Integers  # row r has the gaps from starts[r] up to starts[r + 1]
    columns: Integers
    known_sums: Floats  # over all rows, with 0 in the gaps
    known_products: Floats
    known_with_design: Floats
    imputed: Floats  # lanes, a row a gap
    row: Floats  # lanes, the row in hand
    moments: Moments


def find_gaps(standardised: Floats, design: Floats, precision: Precision) -> Gaps:
    count, nodes = standardised.shape
    absent = np.isnan(standardised)
    known = np.where(absent, 0.0, standardised)
    incomplete = absent.any(axis=1)
    columns = np.nonzero(absent[incomplete])[1].astype(np.int32)
    return Gaps(
        answers=np.ascontiguousarray(known[incomplete], precision),
        design=design[incomplete],
        starts=np.concatenate([[0], np.cumsum(absent[incomplete].sum(axis=1))]),
        columns=columns,
        known_sums=known.sum(axis=0),
        known_products=(known.T @ known / 2).ravel(),
        known_with_design=(known.T @ design).ravel(),
        imputed=lane_array(len(columns), 0.0, precision),
        row=lane_array(nodes, 0.0, precision),
        moments=new_moments(count, nodes, design.shape[1], precision),
    )


@inner
def impute(state: State, gaps: Gaps, weight: float) -> None:
    moments = gaps.moments
    regress(state, moments)
    p, row, imputed, streams = len(gaps.row), rows(gaps.row), rows(gaps.imputed), rows(state.streams)
    slopes, sums, products = rows(moments.slopes), rows(moments.sums), rows(moments.products)
    for j in range(p):
        sums[j] = gaps.known_sums[j]
    for cell in range(p * p):
        products[cell] = gaps.known_products[cell]
    for cell in range(len(moments.with_design)):
        rows(moments.with_design)[cell] = gaps.known_with_design[cell]
    for r in range(len(gaps.answers)):
        first, end = gaps.starts[r], gaps.starts[r + 1]
        for k in range(p):
            row[k] = gaps.answers[r, k]
        for gap in range(first, end):
            row[gaps.columns[gap]] = imputed[gap]
        for gap in range(first, end):
            j = gaps.columns[gap]
            even = row_intercept(moments, j, gaps.design, r) + slopes[j * p + p - 1] * row[p - 1] * (p % 2)
            odd = rows(moments.spread)[j] * normal(streams)
            for k in range(0, p - 1, 2):  # two sums, so that neither waits for the other
                even += slopes[j * p + k] * row[k]
                odd += slopes[j * p + k + 1] * row[k + 1]
            row[j] = imputed[gap] = even + odd
        for gap in range(first, end):  # a product of two gaps is added twice below
            row[gaps.columns[gap]] *= 0.5
        for gap in range(first, end):
            j, value = gaps.columns[gap], imputed[gap]
            sums[j] += value
            add_to_design_sums(moments, j, value, gaps.design, r)
            for k in range(p):
                products[j * p + k] += value * row[k]
    update_scatter(state, moments, weight)
