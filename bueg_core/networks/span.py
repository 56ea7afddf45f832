"""Span, this project's own interval method. docs/methods.md gives the reasons for each step.

Noise pushes a measure's draws up, and shrinkage pulls them down. The data cannot say how much of each there is, so
the interval spans the measure's values on three anchor networks that err in different directions.
"""

from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.triangle import as_matrix
from .measures import is_connected, is_signed
from .posterior import PRUNING_LEVEL, Posterior
from .summaries import Interval, bonferroni, critical_value, equal_tailed, quantile, tail

LEANING = 0.3  # an edge leans one way when the probabilities of its two signs differ by this much
FAINT = 0.3  # as a share of the typical node's strongest edge
FURTHEST_DROP = 0.43  # closeness's extra drop, as a share of its interval's half-width
TAIL_CUT = 0.6  # at the 95% level, this leaves betweenness a tail of about 1%


class Anchors(NamedTuple):
    """A value on each anchor network: its edges, or how far its measure lies from the median of the draws."""

    mean: Floats
    sparse: Floats
    unshrunk: Floats

    def minus(self, other: "Anchors") -> "Anchors":
        return Anchors(*np.subtract(self, other))

    def at(self, places: Integers) -> "Anchors":
        return Anchors(*(values[places] for values in self))

    @property
    def down(self) -> Floats:
        return np.min(self, axis=0).clip(None, 0)

    @property
    def up(self) -> Floats:
        return np.max(self, axis=0).clip(0)


def anchor_networks(posterior: Posterior) -> Anchors:
    """The posterior mean, a sparse network, and the likely edges without their shrinkage."""
    about = posterior.description
    if posterior.spiked:
        sparse = posterior.edge_quantiles(0.5)[0]
        likely = (sparse != 0) | (abs(about.positive - about.negative) > LEANING)
    else:
        sparse = posterior.pruned
        likely = sparse != 0
    return Anchors(about.mean, sparse, np.where(likely, posterior.unshrunk.centre, 0.0))


def anchor_gaps(posterior: Posterior, measure: str, communities: Integers | None) -> Anchors:
    median = quantile(posterior.sorted_draws(measure, communities), 0.5)
    values = posterior.measure(np.column_stack(anchor_networks(posterior)), measure, communities)
    return Anchors(*(values.T - median))


def spanned(ordered: Floats, gaps: Anchors, level: float) -> Interval:
    """The quantiles of sorted draws, each moved out to the furthest anchor on its side."""
    median, lower, upper = equal_tailed(ordered, level)
    return Interval(median + gaps.mean / 2, lower + gaps.down, upper + gaps.up)


def _closeness(ordered: Floats, gaps: Anchors, level: float) -> Interval:
    """Shortest paths pick the edges that are too large by chance, in the anchors too. So the truth errs low."""
    estimate, lower, _ = spanned(ordered, gaps, level)
    usual = equal_tailed(ordered, PRUNING_LEVEL)
    sd = (usual.upper - usual.lower) / (2 * critical_value(PRUNING_LEVEL))
    further = np.maximum(2 * gaps.down, -FURTHEST_DROP * critical_value(level) * sd)
    return Interval(estimate, lower + further, quantile(ordered, max(level, 0.5)) + gaps.up)


def _betweenness(ordered: Floats, gaps: Anchors, level: float) -> Interval:
    """An anchor's betweenness jumps too much to lean on, so the draws' tails reach further instead."""
    share = tail(level) * (1 - TAIL_CUT * level)
    lower = quantile(ordered, share * (1 - level / 2))
    upper = quantile(ordered, 1 - share) + gaps.mean.clip(0) / 2
    return Interval(quantile(ordered, 0.5), lower, upper)


def may_be_in_pieces(posterior: Posterior) -> bool:
    """Whether the network hangs together, if at all, only by faint edges that chance could give among so many."""
    sizes = abs(posterior.unshrunk.centre)
    large = sizes > FAINT * np.median(as_matrix(sizes).max(axis=1))
    beyond_chance = sizes > posterior.unshrunk.error * bonferroni(PRUNING_LEVEL, len(sizes))
    return bool(posterior.unrelated.any()) or not is_connected(posterior.kept & (large | beyond_chance))


def span(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Interval:
    rule = {"closeness": _closeness, "betweenness": _betweenness}.get(measure, spanned)
    gaps = anchor_gaps(posterior, measure, communities)
    estimate, lower, upper = rule(posterior.sorted_draws(measure, communities), gaps, level)
    may_be_zero = may_be_in_pieces(posterior) if measure == "closeness" else posterior.unrelated
    lower = np.where(may_be_zero, np.minimum(lower, 0), lower)
    upper = np.where(may_be_zero, np.maximum(upper, 0), upper)
    return Interval(estimate, lower if is_signed(measure) else lower.clip(0), upper)
