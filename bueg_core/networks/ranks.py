"""Each node's place among the others."""

from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats, Integers
from .posterior import Posterior
from .relative import stretched_draws
from .summaries import tail


class Ranks(NamedTuple):
    """Rank 1 is the most central. Ties share both their ranks and the probability of being first."""

    median: Floats
    lower: Integers
    upper: Integers
    p_top: Floats


def _tied_places(ordered: Floats) -> tuple[Integers, Integers]:
    """For draws × nodes in falling order, the first and the last place of the tie that each value is in."""
    nodes = ordered.shape[1]
    place = np.arange(nodes, dtype=np.int16)
    tied = np.pad(ordered[:, 1:] == ordered[:, :-1], ((0, 0), (1, 1)))
    with_previous, with_next = tied[:, :-1], tied[:, 1:]
    first = np.maximum.accumulate(np.where(with_previous, 0, place), axis=1)
    last = np.minimum.accumulate(np.where(with_next, nodes, place)[:, ::-1], axis=1)[:, ::-1]
    return first, last


def _ranks(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Ranks:
    draws = posterior.measure_draws(measure, communities)
    if measure != "betweenness":  # whose ties must stay ties
        draws = stretched_draws(posterior, measure, communities)
    draws = np.ascontiguousarray(draws.T)
    count, nodes = draws.shape
    order = np.argsort(-draws)
    best, worst = _tied_places(np.take_along_axis(draws, order, axis=1))

    def rank_quantiles(places: Integers, *shares: float) -> list[Integers]:
        tally = np.bincount((order * nodes + places).ravel(), minlength=nodes * nodes).reshape(nodes, nodes)
        return [(tally.cumsum(axis=1) < share * count).sum(axis=1) + 1 for share in shares]

    lower, best_median = rank_quantiles(best, tail(level), 0.5)
    upper, worst_median = rank_quantiles(worst, 1 - tail(level), 0.5)
    share_of_first = np.where(best == 0, 1 / (worst + 1.0), 0.0)
    p_top = np.bincount(order.ravel(), share_of_first.ravel(), nodes) / count
    return Ranks((best_median + worst_median) / 2, lower, upper, p_top)


def ranks(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Ranks:
    key = "ranks", level
    return posterior.remembered(key, measure, communities, lambda: _ranks(posterior, measure, level, communities))
