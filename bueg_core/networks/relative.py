"""Each node against the average node. Most of a measure's uncertainty and bias is common to all nodes, and cancels."""

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.sorting import sorted_rows
from .posterior import PRUNING_LEVEL, Posterior
from .span import Gaps, anchor_gaps, betweenness_interval, may_be_in_pieces, pull_to_average, spanned
from .summaries import Interval, equal_tailed, quantile


def _relative_draws(posterior: Posterior, measure: str, communities: Integers | None) -> Floats:
    """κ is one number for all nodes, so the draws of a node with noisier edges than most are spread further."""
    draws = posterior.measure_draws(measure, communities)
    centred = draws - draws.mean(axis=0)
    extra = np.sqrt(posterior.node_noise / posterior.node_noise.mean()).clip(1) - 1
    return centred + extra[:, None].astype(centred.dtype) * (centred - centred.mean(axis=1, keepdims=True))


def _relative_interval(
    posterior: Posterior, measure: str, level: float, communities: Integers | None, draws: Floats, ordered: Floats
) -> Interval:
    gaps = anchor_gaps(posterior, measure, communities)
    own = quantile(posterior.sorted_draws(measure, communities), 0.5) + gaps.mean / 2
    if measure == "betweenness":  # its anchors are each node's extremes, which have no common part
        found = betweenness_interval(ordered, gaps, level)
    else:
        centred = Gaps(*(gap - gap.mean() for gap in gaps))
        found = spanned(ordered, centred, level).reaching(pull_to_average(draws))
    if measure == "closeness" and may_be_in_pieces(posterior):
        found = found.holding(0.0)
    return found._replace(estimate=own - own.mean()).holding(own - own.mean())


def relative_span(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Interval:
    draws = _relative_draws(posterior, measure, communities)
    return _relative_interval(posterior, measure, level, communities, draws, sorted_rows(draws))


def stretched_draws(posterior: Posterior, measure: str, communities: Integers | None) -> Floats:
    """The relative draws, stretched to fill their 95% interval, so that ranks and differences agree with it."""
    draws = _relative_draws(posterior, measure, communities)
    ordered = sorted_rows(draws)
    drawn = equal_tailed(ordered, PRUNING_LEVEL)
    target = _relative_interval(posterior, measure, PRUNING_LEVEL, communities, draws, ordered)

    def by_node(values: Floats) -> Floats:
        return values[:, None].astype(draws.dtype)

    def stretch(wanted: Floats, given: Floats) -> Floats:
        return by_node(np.divide(wanted, given, out=np.ones_like(given), where=given != 0))

    below = stretch(target.lower - target.estimate, drawn.lower - drawn.estimate)
    above = stretch(target.upper - target.estimate, drawn.upper - drawn.estimate)
    offsets = draws - by_node(drawn.estimate)
    return by_node(target.estimate) + offsets * np.where(offsets < 0, below, above)
