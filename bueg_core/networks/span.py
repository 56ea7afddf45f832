"""Span, this project's own interval method. docs/methods.md gives the reasons at length.

Noise pushes a measure's draws up, and shrinkage pulls them down. The data cannot say how much of each there is, so
the interval spans what two anchor networks give, which err in opposite directions.
"""

from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats, Integers
from .measures import is_connected, is_signed
from .posterior import Posterior
from .summaries import Interval, equal_tailed, quantile, tail

BETWEENNESS_TAIL = 0.4  # of the usual tail: one edge can reroute many paths, which the draws' bulk does not show


class Gaps(NamedTuple):
    """How far the truth would lie from the median of a measure's draws, if it were like each of three networks."""

    mean: Floats  # the posterior mean, which places the estimate
    low: Floats  # the anchor that tends to err low
    high: Floats

    def minus(self, other: "Gaps") -> "Gaps":
        return Gaps(*np.subtract(self, other))

    @property
    def down(self) -> Floats:
        return np.minimum(self.low, self.high).clip(None, 0)

    @property
    def up(self) -> Floats:
        return np.maximum(self.low, self.high).clip(0)


def _anchor_gaps(posterior: Posterior, measure: str, communities: Integers | None) -> Gaps:
    def measured(networks: Floats) -> Floats:
        return posterior.measure(networks, measure, communities)

    about = posterior.description
    median = quantile(posterior.sorted_draws(measure, communities), 0.5)
    sparse = posterior.edge_quantiles(0.5)[0] if posterior.spiked else posterior.pruned
    # Each edge gets back its shrinkage as far as its sign is known, since the rest would be noise.
    restored = about.mean + abs(about.positive - about.negative) * (posterior.unshrunk.centre - about.mean)
    of_mean, of_sparse, of_restored = measured(np.column_stack([about.mean, sparse, restored])).T
    if measure == "betweenness":
        of_rivals = measured(posterior.rivals)
        return Gaps(np.zeros_like(median), of_rivals.min(axis=1) - median, of_rivals.max(axis=1) - median)
    if measure == "closeness":
        weakest = np.minimum(abs(posterior.rivals), abs(about.mean)[:, None])
        return Gaps(of_mean - median, measured(weakest).min(axis=1) - median, of_restored - median)
    # A sum gets back its shrinkage on top of what its doubtful edges may hold, which the draws have already.
    return Gaps(of_mean - median, of_sparse - median, of_restored - of_mean)


def anchor_gaps(posterior: Posterior, measure: str, communities: Integers | None) -> Gaps:
    return posterior.remembered("gaps", measure, communities, lambda: _anchor_gaps(posterior, measure, communities))


def spanned(ordered: Floats, gaps: Gaps, level: float) -> Interval:
    """The quantiles of sorted draws, each moved out to the furthest anchor on its side."""
    median, lower, upper = equal_tailed(ordered, level)
    return Interval(median + gaps.mean / 2, lower + gaps.down, upper + gaps.up)


def _one_sided(level: float) -> float:
    """The level at which each end of an equal-tailed interval is a one-sided bound of this level.

    The truth cannot be near both anchors, so an end that has moved to one needs no more (Imbens and Manski 2004).
    """
    return max(1 - 4 * tail(level), float(np.finfo(float).eps))


def pull_to_average(draws: Floats) -> Floats:
    """How much further from the average node each node may lie.

    Posterior means lie closer together than the true values do, by Louis's (1984) factor. To move an interval's middle
    that far, its outer end moves twice as far.
    """
    centred = draws - draws.mean(axis=0)
    means = centred.mean(axis=1, dtype=float)
    if np.ptp(means) == 0:
        return np.zeros_like(means)
    return 2 * means * (np.sqrt(1 + centred.var(axis=1, dtype=float).mean() / means.var()) - 1)


def _unsigned_sum(ordered: Floats, gaps: Gaps, pull: Floats, level: float) -> Interval:
    """The sparse anchor has already taken weak nodes down, so the pull only takes strong ones up."""
    found = spanned(ordered, gaps, _one_sided(level)).reaching(pull.clip(0))
    return found._replace(lower=found.lower.clip(0)).taking_in(equal_tailed(ordered, level))


def _closeness(ordered: Floats, gaps: Gaps, level: float) -> Interval:
    """Its errors are proportional to it, so the ends move by ratios."""
    median, lower, upper = equal_tailed(ordered, level)
    per_median = np.divide(1, median, out=np.zeros_like(median), where=median > 0)
    moved_down = equal_tailed(ordered, _one_sided(level)).lower * (1 + gaps.down * per_median)
    moved_up = upper * (1 + gaps.up * per_median)
    return Interval(median + gaps.mean / 2, np.minimum(lower, moved_down), moved_up).holding(median + gaps.up)


def betweenness_interval(ordered: Floats, gaps: Gaps, level: float) -> Interval:
    drawn = equal_tailed(ordered, 1 - 2 * BETWEENNESS_TAIL * tail(level))
    return drawn.holding(drawn.estimate + gaps.down).holding(drawn.estimate + gaps.up)


def may_be_in_pieces(posterior: Posterior) -> bool:
    return not is_connected(posterior.linked)


def span(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Interval:
    ordered = posterior.sorted_draws(measure, communities)
    gaps = anchor_gaps(posterior, measure, communities)
    if measure == "betweenness":
        found = betweenness_interval(ordered, gaps, level)
    elif measure == "closeness":
        found = _closeness(ordered, gaps, level)
        if may_be_in_pieces(posterior):
            found = found.holding(0.0)
    elif is_signed(measure):
        found = spanned(ordered, gaps, level).reaching(pull_to_average(posterior.measure_draws(measure, communities)))
    else:
        found = _unsigned_sum(ordered, gaps, pull_to_average(posterior.measure_draws(measure, communities)), level)
    return found.holding(found.estimate)
