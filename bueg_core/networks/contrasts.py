"""Ranks and differences, which carry span's allowance for bias."""

from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.workers import parallel_map
from .measures import as_matrix
from .posterior import Posterior
from .span import anchor_gaps, anchor_networks, span, spanned
from .summaries import Interval, critical_value, quantile, tail

MOST_CELLS = 20_000_000  # pairs × draws; with more pairs, the draws are thinned
FEWEST_DRAWS = 1000
BLOCK_CELLS = 400_000


class Difference(NamedTuple):
    estimate: Floats
    lower: Floats
    upper: Floats
    p_greater: Floats


def _thinned(draws: Floats, rows: int) -> Floats:
    step = min(max(rows * draws.shape[1] // MOST_CELLS, 1), max(draws.shape[1] // FEWEST_DRAWS, 1))
    return np.ascontiguousarray(draws[:, :: step - 1 + step % 2])  # an odd step visits every chain


def _corrected(draws: Floats, gaps: Floats) -> Floats:
    """Draws moved by a share of the gap to the posterior-mean network. It runs from 0 to 1, for all nodes at once."""
    return draws + np.outer(gaps[:, 1], np.linspace(0, 1, draws.shape[1])).astype(draws.dtype)


def _by_own_skew(posterior: Posterior, draws: Floats) -> Floats:
    """κ is one number for all nodes, so the draws of a node with noisier edges than most are spread further."""
    noise = as_matrix(posterior.evidence.edge_inflation).sum(axis=1, keepdims=True)
    extra = np.sqrt(noise / noise.mean()).clip(1) - 1
    return draws + (extra * (draws - draws.mean(axis=1, keepdims=True))).astype(draws.dtype)


def _share_positive(draws: Floats) -> Floats:
    return 0.5 + np.sign(draws).mean(axis=1, dtype=float) / 2


def _gaps(posterior: Posterior, measure: str, communities: Integers | None) -> Floats:
    gaps = anchor_gaps(posterior, measure, communities)
    if measure == "closeness" and not posterior.connected:
        return gaps[:, :2]  # a sparse anchor in pieces gives every node 0, which says nothing of their order
    return gaps


def ranks(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> tuple[Interval, Floats]:
    """Each node's rank, where 1 is the most central, and its probability of being first. Ties share both."""
    draws = posterior.measure_draws(measure, communities)
    if measure != "betweenness":  # whose ties must stay ties
        draws = _corrected(_by_own_skew(posterior, draws), anchor_gaps(posterior, measure, communities))
    draws = np.ascontiguousarray(draws.T)
    count, nodes = draws.shape
    order = np.argsort(-draws)
    ordered, place = np.take_along_axis(draws, order, axis=1), np.arange(nodes, dtype=np.int16)
    tied = np.pad(ordered[:, 1:] == ordered[:, :-1], ((0, 0), (1, 1)))
    best = np.maximum.accumulate(np.where(tied[:, :-1], 0, place), axis=1)
    worst = np.minimum.accumulate(np.where(tied[:, 1:], nodes, place)[:, ::-1], axis=1)[:, ::-1]

    def rank_quantiles(places: Integers, *shares: float) -> list[Floats]:
        tally = np.bincount((order * nodes + places).ravel(), minlength=nodes * nodes).reshape(nodes, nodes)
        return [(tally.cumsum(axis=1) < share * count).sum(axis=1) + 1 for share in shares]

    lower, best_median = rank_quantiles(best, tail(level), 0.5)
    upper, worst_median = rank_quantiles(worst, 1 - tail(level), 0.5)
    top = np.bincount(order.ravel(), ((best == 0) / (worst + 1.0)).ravel(), nodes) / count
    return Interval((best_median + worst_median) / 2, lower, upper), top


def _all_pairs(draws: Floats, gaps: Floats, level: float, workers: int | None) -> Floats:
    """The lower and upper bound of each pair's difference, and the probability that it is positive."""
    a, b = np.triu_indices(len(draws), 1)
    draws = _thinned(draws, len(a))
    corrected, step = _corrected(draws, gaps), max(BLOCK_CELLS // draws.shape[1], 1)

    def block(start: int) -> Floats:
        i, j = a[start : start + step], b[start : start + step]
        _, lower, upper = spanned(np.sort(draws[i] - draws[j]), gaps[i] - gaps[j], level)
        return np.array([lower, upper, _share_positive(corrected[i] - corrected[j])])

    return np.hstack([np.empty((3, 0)), *parallel_map(block, range(0, len(a), step), workers)])


def _within(own: Interval, lower: Floats, upper: Floats, share: Floats) -> Difference:
    """No wider than the two intervals allow, so that those that do not overlap always differ."""
    a, b = np.triu_indices(len(own.estimate), 1)
    least, most, estimate = own.lower[a] - own.upper[b], own.upper[a] - own.lower[b], own.estimate[a] - own.estimate[b]
    return Difference(
        estimate, np.minimum(lower.clip(least, most), estimate), np.maximum(upper.clip(least, most), estimate), share
    )


def node_differences(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Difference:
    draws, gaps = posterior.measure_draws(measure, communities), _gaps(posterior, measure, communities)
    return _within(span(posterior, measure, level, communities), *_all_pairs(draws, gaps, level, posterior.workers))


def edge_differences(posterior: Posterior, chosen: Integers, level: float) -> Difference:
    """Between all pairs of the chosen edges. As for one edge, the interval takes in the unshrunk one."""
    draws, (a, b) = posterior.edges[chosen], np.triu_indices(len(chosen), 1)
    lower, upper, share = _all_pairs(draws, np.zeros((len(chosen), 2)), level, posterior.workers)
    centre, error = (part[chosen] for part in posterior.unshrunk)
    with np.errstate(invalid="ignore", divide="ignore"):
        related = np.nan_to_num(np.atleast_2d(np.corrcoef(draws))[a, b]) if len(a) else np.empty(0)
    reach = critical_value(level) * np.sqrt(error[a] ** 2 + error[b] ** 2 - 2 * related * error[a] * error[b])
    lower, upper = np.minimum(lower, centre[a] - centre[b] - reach), np.maximum(upper, centre[a] - centre[b] + reach)
    return _within(Interval(*(part[chosen] for part in posterior.edge_interval(level))), lower, upper, share)


def _sorted_difference(first: Floats, second: Floats) -> Floats:
    count = min(first.shape[1], second.shape[1])
    return np.sort(_thinned(first[:, :count], len(first)) - _thinned(second[:, :count], len(first)))


def edges_between(first: Posterior, second: Posterior, level: float) -> Interval:
    """Each edge in one group minus the same edge in an independent one."""
    ordered = _sorted_difference(first.edges, second.edges)
    centre = first.unshrunk[0] - second.unshrunk[0]
    reach = critical_value(level) * np.hypot(first.unshrunk[1], second.unshrunk[1])
    lower = np.minimum(quantile(ordered, tail(level)), centre - reach)
    upper = np.maximum(quantile(ordered, 1 - tail(level)), centre + reach)
    return Interval(first.description.mean - second.description.mean, lower, upper)


def _between(draws: list[Floats], gaps: list[Floats], level: float) -> Interval:
    """Groups of unequal size are biased unequally, which shows as a difference between their gaps."""
    return spanned(_sorted_difference(*draws), gaps[0] - gaps[1], level)


def measure_between(
    first: Posterior, second: Posterior, measure: str, level: float, communities: Integers | None
) -> Interval:
    groups = first, second
    draws = [group.measure_draws(measure, communities) for group in groups]
    _, lower, upper = _between(draws, [anchor_gaps(group, measure, communities) for group in groups], level)
    a, b = (span(group, measure, level, communities) for group in groups)
    estimate = a.estimate - b.estimate
    return Interval(estimate, np.minimum(lower, estimate), np.maximum(upper, estimate))


def total_strength_between(first: Posterior, second: Posterior, level: float) -> Interval:
    """Total strength is the sum of all edges' sizes."""
    draws = [group.measure_draws("strength").sum(axis=0, keepdims=True) / 2 for group in (first, second)]
    gaps = [
        np.append(0, abs(anchor_networks(group)).sum(axis=0) - np.median(total))[None]
        for group, total in zip((first, second), draws, strict=True)
    ]
    return _between(draws, gaps, level)
