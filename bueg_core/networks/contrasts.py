"""Differences of nodes, of edges and of groups, which carry span's allowance for bias."""

from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.sorting import sorted_rows
from ..compute.workers import parallel_map
from .posterior import Posterior
from .relative import stretched_draws
from .span import Gaps, anchor_gaps, span, spanned
from .summaries import Interval, Normal, equal_tailed

MOST_CELLS = 20_000_000  # pairs × draws; with more pairs, the draws are thinned
FEWEST_DRAWS = 1000
BLOCK_CELLS = 400_000


class Difference(NamedTuple):
    """The first minus the second, and the probability that the first is the greater."""

    estimate: Floats
    lower: Floats
    upper: Floats
    p_greater: Floats


def _thinned(draws: Floats, rows: int) -> Floats:
    count = draws.shape[1]
    step = max(min(rows * count // MOST_CELLS, count // FEWEST_DRAWS), 1)
    if step % 2 == 0:  # chains alternate, and an odd step visits every one of the usual eight
        step -= 1
    return np.ascontiguousarray(draws[:, ::step])


def _share_positive(draws: Floats) -> Floats:
    """A 0 counts half."""
    return 0.5 + np.sign(draws).mean(axis=1, dtype=float) / 2


def _all_pairs(draws: Floats, level: float, workers: int | None) -> tuple[Interval, Floats]:
    """Each pair's difference, and the probability that it is positive."""
    first, second = np.triu_indices(len(draws), 1)
    draws = _thinned(draws, len(first))
    step = max(BLOCK_CELLS // draws.shape[1], 1)

    def block(start: int) -> Floats:
        a, b = first[start : start + step], second[start : start + step]
        ordered = sorted_rows(draws[a] - draws[b])
        return np.array([*equal_tailed(ordered, level), _share_positive(ordered)])

    no_pairs = np.empty((len(Difference._fields), 0))
    found = Difference(*np.hstack([no_pairs, *parallel_map(block, range(0, len(first), step), workers)]))
    return Interval(found.estimate, found.lower, found.upper), found.p_greater


def _within(own: Interval, pairs: Interval) -> Interval:
    """No wider than the two own intervals allow, so that those that do not overlap always differ."""
    a, b = (own.at(places) for places in np.triu_indices(len(own.estimate), 1))
    least = a.lower - b.upper
    most = a.upper - b.lower
    estimate = a.estimate - b.estimate
    return Interval(estimate, pairs.lower.clip(least, most), pairs.upper.clip(least, most)).holding(estimate)


def node_differences(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Difference:
    pairs, p_greater = _all_pairs(stretched_draws(posterior, measure, communities), level, posterior.workers)
    return Difference(*_within(span(posterior, measure, level, communities), pairs), p_greater)


def _sizes(signed: Interval) -> Interval:
    ends = abs(signed.lower), abs(signed.upper)
    return Interval(abs(signed.estimate), np.minimum(*ends) * signed.excludes_zero, np.maximum(*ends))


def edge_differences(posterior: Posterior, chosen: Integers, level: float, absolute: bool = False) -> Difference:
    """Between all pairs of the chosen edges. As for one edge, the interval takes in the unshrunk one."""
    draws, centre = posterior.edges[chosen], posterior.unshrunk.centre[chosen]
    own = posterior.edge_interval(level).at(chosen)
    if absolute:
        draws, centre, own = abs(draws), abs(centre), _sizes(own)
    a, b = np.triu_indices(len(chosen), 1)
    pairs, p_greater = _all_pairs(draws, level, posterior.workers)
    error = posterior.unshrunk.error[chosen]
    with np.errstate(invalid="ignore", divide="ignore"):  # an edge can be 0 in every draw
        related = np.nan_to_num(np.atleast_2d(np.corrcoef(draws))[a, b]) if len(a) else np.empty(0)
    variance = error[a] ** 2 + error[b] ** 2 - 2 * related * error[a] * error[b]
    pairs = pairs.taking_in(Normal(centre[a] - centre[b], np.sqrt(variance)).interval(level))
    return Difference(*_within(own, pairs), p_greater)


def _sorted_difference(first: Floats, second: Floats, narrowing: float) -> Floats:
    """The draws are those of independent groups. `narrowing` draws them in where the groups err together."""
    count = min(first.shape[1], second.shape[1])
    ordered = sorted_rows(_thinned(first[:, :count], len(first)) - _thinned(second[:, :count], len(first)))
    middle = ordered[:, ordered.shape[1] // 2, None]
    return middle + narrowing * (ordered - middle)


def measure_between(
    first: Posterior,
    second: Posterior,
    measure: str,
    level: float,
    communities: Integers | None,
    narrowing: float = 1.0,
) -> Interval:
    """Groups of unequal size are biased unequally, which shows as a difference between their gaps."""

    def difference() -> Interval:
        ordered = _sorted_difference(
            first.measure_draws(measure, communities), second.measure_draws(measure, communities), narrowing
        )
        gaps = anchor_gaps(first, measure, communities).minus(anchor_gaps(second, measure, communities))
        _, lower, upper = spanned(ordered, gaps, level)
        a, b = (span(group, measure, level, communities) for group in (first, second))
        return Interval(a.estimate - b.estimate, lower, upper).holding(a.estimate - b.estimate)

    return first.remembered((second, level, narrowing), measure, communities, difference)


def _total_strength(posterior: Posterior) -> tuple[Floats, Gaps]:
    """The draws and gaps of the sum of all edges' sizes, to which each edge's two nodes add half."""
    draws = posterior.measure_draws("strength").sum(axis=0, keepdims=True) / 2
    return draws, Gaps(*(gap.sum(keepdims=True) / 2 for gap in anchor_gaps(posterior, "strength", None)))


def total_strength(posterior: Posterior, level: float) -> Interval:
    draws, gaps = _total_strength(posterior)
    _, lower, upper = spanned(sorted_rows(draws), gaps, level)
    estimate = span(posterior, "strength", level, None).estimate.sum(keepdims=True) / 2
    return Interval(estimate, lower, upper).holding(estimate)


def total_strength_between(first: Posterior, second: Posterior, level: float, narrowing: float = 1.0) -> Interval:
    first_draws, first_gaps = _total_strength(first)
    second_draws, second_gaps = _total_strength(second)
    ordered = _sorted_difference(first_draws, second_draws, narrowing)
    _, lower, upper = spanned(ordered, first_gaps.minus(second_gaps), level)
    estimate = total_strength(first, level).estimate - total_strength(second, level).estimate
    return Interval(estimate, lower, upper).holding(estimate)
