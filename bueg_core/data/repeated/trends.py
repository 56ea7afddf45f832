"""Trends over the study, which would pass for carry-over, and the covariates' effects."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Booleans, Floats, Integers
from ...notice import Notice, Topic
from ...wording import listed
from ..codebook import KEEP, REMOVE
from ..sample import orthonormal
from .series import person_means, sums_by, within_persons

MOST_WAVES = 12  # up to so many times each get a mean of their own, and more get a curve
FEWEST_FOR_OWN = 12  # occasions, for a person's own trend
STRONG_COMMON = 0.015  # of an item's variance within persons; it raises a self-loop by about two thirds of that
STRONG_OWN = 0.06
COMMON_CHANCE, OWN_CHANCE = 8.0, 3.0  # standard deviations of a test's statistic
LARGEST_CARRY_OVER = 0.8


class Trend(NamedTuple):
    values: Floats  # occasions × items
    shares: Floats  # of each item's variance within persons
    strong: Booleans


def fitted_within(values: Floats, design: Floats, persons: Integers) -> Floats:
    """What the design accounts for, by a regression within persons over each item's answers."""
    fitted = np.empty_like(values)
    for node, column in enumerate(values.T):
        given = ~np.isnan(column)
        moving = within_persons(np.column_stack([column, design])[given], persons[given])
        terms = moving[:, 1:]
        spread, axes = np.linalg.eigh(terms.T @ terms)
        real = axes[:, spread > 1e-9 * len(terms)] / np.sqrt(spread[spread > 1e-9 * len(terms)])
        fitted[:, node] = design @ (real @ ((terms @ real).T @ moving[:, 0]))
    return fitted


def adjusted(values: Floats, design: Floats, persons: Integers) -> Floats:
    """A covariate has one effect within persons, and another between them."""
    left = values - fitted_within(values, design, persons)
    between = orthonormal(person_means(design, persons))
    if 2 * between.shape[1] >= len(between):
        return left
    return left - (between @ (between.T @ person_means(left, persons) / len(between)))[persons]


def _moving(values: Floats, persons: Integers) -> Floats:
    return np.nan_to_num(within_persons(values, persons))


def _common(values: Floats, persons: Integers, positions: Floats, follows: Booleans) -> Trend:
    waves = np.unique(positions)
    if len(waves) <= MOST_WAVES:
        design = orthonormal((positions[:, None] == waves[1:]).astype(float))
    else:
        first = np.minimum.reduceat(positions, np.flatnonzero(np.diff(persons, prepend=-1)))
        elapsed = (positions - first[persons]) / np.ptp(positions)
        design = orthonormal(np.column_stack([elapsed, elapsed**2]))
    fitted = fitted_within(values, design, persons)
    left = _moving(values - fitted, persons)
    whole, rest = np.square(_moving(values, persons)).sum(axis=0), np.square(left).sum(axis=0).clip(1e-300)
    later = np.flatnonzero(follows)
    carry_over = (np.sum(left[later] * left[later - 1], axis=0) / rest * len(left) / len(later)).clip(
        0, LARGEST_CARRY_OVER
    )
    by_chance = rest / (len(left) - persons[-1] - 1) * (1 + carry_over) / (1 - carry_over)
    terms, shares = design.shape[1], 1 - rest / whole
    significant = whole - rest > by_chance * (terms + COMMON_CHANCE * np.sqrt(2 * terms))
    return Trend(fitted, shares, significant & (shares > STRONG_COMMON))


def _unit_within(term: Floats, persons: Integers) -> Floats:
    return term / np.sqrt(np.bincount(persons, term * term)).clip(1e-12)[persons]


def _own(values: Floats, persons: Integers, positions: Floats) -> Trend:
    """Chance gives a series a slope about as often as a bend. So slopes are cut back until they vary as bends do.

    Taking them out altogether would lower the self-loops, as centring on a person's mean does.
    """
    is_long = (np.bincount(persons) >= FEWEST_FOR_OWN)[persons]
    slope = _unit_within(is_long * within_persons(positions[:, None], persons)[:, 0], persons)
    bend = within_persons(np.square(slope)[:, None], persons)[:, 0]
    bend = _unit_within(bend - slope * np.bincount(persons, slope * bend)[persons], persons)
    moving = _moving(values, persons)
    slopes, bends = (sums_by(persons, term[:, None] * moving) for term in (slope, bend))
    found, by_chance = np.square(slopes).sum(axis=0).clip(1e-300), np.square(bends).sum(axis=0)
    cut = 1 - np.sqrt((by_chance / found).clip(None, 1))
    shares = (found - by_chance).clip(0) / np.square(moving).sum(axis=0).clip(1e-300)
    significant = found > by_chance * np.exp(2 * OWN_CHANCE / np.sqrt(max(len(np.unique(persons[is_long])), 1)))
    return Trend(slope[:, None] * (cut * slopes)[persons], shares, significant & (shares > STRONG_OWN))


def _named(trend: Trend, nodes: list[str]) -> str:
    order = np.argsort(-trend.shares)
    return listed((f"'{nodes[node]}' ({trend.shares[node]:.0%})" for node in order if trend.strong[node]), most=5)


def without_trends(
    values: Floats, nodes: list[str], persons: Integers, positions: Floats, follows: Booleans, wish: str | None
) -> tuple[Floats, list[Notice]]:
    """Strong ones go unless the user's `wish` is to keep them, and weak ones only at their wish."""
    common = _common(values, persons, positions, follows)
    own = _own(values - common.values, persons, positions)
    kinds = {"a trend over the study": common, "trends that differ between persons": own}
    removed = {kind: trend for kind, trend in kinds.items() if wish == REMOVE or (wish is None and trend.strong.any())}
    notices = []
    if strong := [f"{kind} in {_named(trend, nodes)}" for kind, trend in kinds.items() if trend.strong.any()]:
        found = f"The data have {'; and '.join(strong)}. Those are shares of the variance within persons."
        way_out = (
            "The trends are kept, and pass for carry-over. To remove them, set detrend, or Trends on the Data page."
            if wish == KEEP
            else "The trends would pass for carry-over. To keep them, set detrend, or Trends on the Data page."
        )
        notices.append(Notice(Topic.TRENDS, f"{found} {way_out}"))
    if removed:
        notices.append(Notice(Topic.DETRENDED, f"Removed {listed(removed)} from every item."))
    return values - sum(trend.values for trend in removed.values()), notices
