"""Span, this project's own interval method. docs/methods.md gives the reasons for each step.

Noise pushes a measure's draws up, and shrinkage pulls them down. The data cannot say how much of each there is, so
the interval spans the measure's values on three anchor networks that err in different directions.
"""

import numpy as np

from ..data.arrays import Booleans, Floats, Integers
from .measures import is_signed, measure_networks
from .posterior import Posterior
from .summaries import Interval, critical_value, quantile, tail

BETWEENNESS_TAIL = 0.4  # as a share of the usual tail


def anchor_networks(posterior: Posterior) -> Floats:
    """Edges × 3: the posterior mean, a sparse network, and that network's edges without shrinkage."""
    sparse = posterior.edge_quantiles(0.5)[0] if posterior.spiked else posterior.pruned
    return np.column_stack([posterior.description.mean, sparse, np.where(sparse != 0, posterior.unshrunk[0], 0.0)])


def anchor_gaps(posterior: Posterior, measure: str, communities: Integers | None) -> Floats:
    """Nodes × 4: 0, and then how far each anchor's measure lies from the median of the draws."""
    median = quantile(posterior.sorted_draws(measure, communities), 0.5)[:, None]
    return np.hstack([median, measure_networks(anchor_networks(posterior), measure, communities)]) - median


def spanned(ordered: Floats, gaps: Floats, level: float) -> Interval:
    """The quantiles of sorted draws, each moved out to the furthest anchor on its side."""
    return Interval(
        quantile(ordered, 0.5) + gaps[:, 1] / 2,
        quantile(ordered, tail(level)) + gaps.min(axis=1),
        quantile(ordered, 1 - tail(level)) + gaps.max(axis=1),
    )


def _closeness(ordered: Floats, gaps: Floats, level: float) -> Interval:
    """Shortest paths pick the edges that are too large by chance, in the anchors too. So the truth errs low."""
    estimate, lower, _ = spanned(ordered, gaps, level)
    sd = (quantile(ordered, 0.975) - quantile(ordered, 0.025)) / (2 * critical_value(0.95))
    further = np.maximum(2 * gaps.min(axis=1), -0.45 * critical_value(level) * sd)
    return Interval(estimate, lower + further, quantile(ordered, max(level, 0.5)) + gaps.max(axis=1))


def _betweenness(ordered: Floats, gaps: Floats, level: float) -> Interval:
    """An anchor's betweenness jumps too much to lean on, so the draws' tails reach further instead."""
    share = tail(level) * (1 - level * (1 - BETWEENNESS_TAIL))
    upper = quantile(ordered, 1 - share) + gaps[:, 1].clip(0) / 2
    return Interval(quantile(ordered, 0.5), quantile(ordered, share), upper)


def may_be_zero(posterior: Posterior, measure: str) -> Booleans:
    """Where a node may have no edge at all, or for closeness, where the network may be in pieces."""
    if measure == "closeness":
        return np.full(posterior.nodes, posterior.unrelated.any() or not posterior.connected)
    return posterior.unrelated


def span(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Interval:
    rule = {"closeness": _closeness, "betweenness": _betweenness}.get(measure, spanned)
    gaps = anchor_gaps(posterior, measure, communities)
    estimate, lower, upper = rule(posterior.sorted_draws(measure, communities), gaps, level)
    zero = may_be_zero(posterior, measure)
    lower, upper = np.where(zero, np.minimum(lower, 0), lower), np.where(zero, np.maximum(upper, 0), upper)
    return Interval(estimate, lower if is_signed(measure) else lower.clip(0), upper)
