"""Span, this project's own interval method. docs/methods.md gives the reasons for each step.

Noise pushes a measure's draws up, and shrinkage pulls them down. The data cannot say how much of each there is, so
the interval spans the measure's values on three anchor networks that err in different directions.
"""

import numpy as np

from ..compute.arrays import Floats, Integers
from .measures import as_matrix, is_connected, is_signed, measure_networks
from .posterior import PRUNING_LEVEL, Posterior
from .summaries import Interval, critical_value, quantile, tail

LEANING = 0.3  # an edge leans one way when the probabilities of its two signs differ by this much
FAINT = 0.3  # as a share of the typical node's strongest edge


def anchor_networks(posterior: Posterior) -> Floats:
    """Edges × 3: the posterior mean, a sparse network, and the likely edges without their shrinkage."""
    about = posterior.description
    sparse = posterior.edge_quantiles(0.5)[0] if posterior.spiked else posterior.pruned
    likely = (sparse != 0) | (posterior.spiked & (abs(about.positive - about.negative) > LEANING))
    return np.column_stack([about.mean, sparse, np.where(likely, posterior.unshrunk[0], 0.0)])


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
    further = np.maximum(2 * gaps.min(axis=1), -0.43 * critical_value(level) * sd)
    return Interval(estimate, lower + further, quantile(ordered, max(level, 0.5)) + gaps.max(axis=1))


def _betweenness(ordered: Floats, gaps: Floats, level: float) -> Interval:
    """An anchor's betweenness jumps too much to lean on, so the draws' tails reach further instead."""
    share = tail(level) * (1 - 0.6 * level)  # about 1% at the 95% level
    upper = quantile(ordered, 1 - share) + gaps[:, 1].clip(0) / 2
    return Interval(quantile(ordered, 0.5), quantile(ordered, share * (1 - level / 2)), upper)


def may_be_in_pieces(posterior: Posterior) -> bool:
    """Whether the network hangs together, if at all, only by faint edges that chance could give among so many."""
    centre, error = posterior.unshrunk
    large = abs(centre) > FAINT * np.median(abs(as_matrix(centre)).max(axis=1))
    beyond_chance = abs(centre) > error * critical_value(1 - (1 - PRUNING_LEVEL) / len(centre))
    return bool(posterior.unrelated.any()) or not is_connected(posterior.kept & (large | beyond_chance))


def span(posterior: Posterior, measure: str, level: float, communities: Integers | None) -> Interval:
    rule = {"closeness": _closeness, "betweenness": _betweenness}.get(measure, spanned)
    gaps = anchor_gaps(posterior, measure, communities)
    estimate, lower, upper = rule(posterior.sorted_draws(measure, communities), gaps, level)
    zero = may_be_in_pieces(posterior) if measure == "closeness" else posterior.unrelated
    lower, upper = np.where(zero, np.minimum(lower, 0), lower), np.where(zero, np.maximum(upper, 0), upper)
    return Interval(estimate, lower if is_signed(measure) else lower.clip(0), upper)
