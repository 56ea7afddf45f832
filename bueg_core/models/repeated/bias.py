"""What one set of slopes for all gets wrong, to first order.

Where people differ in their slopes, the part that is their own stays in the residuals, and weakens the edges there.
Those whose answers carry over more also vary more, and so count for too much. And least squares understates the
carry-over in a short series (Pope 1990). Matrices of slopes have a row for each later item.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Booleans, Floats, Integers
from ...data.limits import FEWEST_UNITS
from .regression import Regression

LAGS = 30
LARGEST_ROOT = 0.95  # of the slopes, for which the sums over lags are taken
LARGEST_SHARE = 0.5  # of the residual variance in any direction, that may be put down to people's own slopes


def _by_person(regression: Regression, starts: Integers, directions: Floats) -> Floats:
    """Persons × directions: how well each pair's residual is told by the slopes of that person's other pairs."""
    earlier = regression.earlier
    whitened = earlier @ np.linalg.cholesky(np.linalg.inv(earlier.T @ earlier / len(earlier)))
    residuals = regression.residuals @ directions
    alone = np.add.reduceat(np.square(residuals) * np.square(whitened).sum(axis=1, keepdims=True), starts)
    together = [np.square(np.add.reduceat(column[:, None] * whitened, starts)).sum(axis=1) for column in residuals.T]
    sizes = np.diff(starts, append=len(earlier))
    fitted_away = np.square(sizes / len(earlier)).sum()
    return np.transpose(together) / (1 - fitted_away) - alone


def _best_weights(parts: Floats, target: Floats) -> Floats:
    """Least squares on two columns, with no weight below 0."""
    both = np.linalg.lstsq(parts, target)[0]
    each_alone = np.diag(target @ parts / np.square(parts).sum(axis=0)).clip(0)
    return both if both.min() >= 0 else each_alone[both.argmax()]


class OwnSlopes(NamedTuple):
    """The covariance that people's own slopes add to the residuals, and about one standard error of it."""

    variance: Floats
    error: Floats

    @classmethod
    def none(cls, nodes: int) -> "OwnSlopes":
        return cls(np.zeros((nodes, nodes)), np.zeros((nodes, nodes)))


def own_slopes(
    regressions: Sequence[Regression], starts: Integers, within: Floats, residual: Floats, hidden: float
) -> OwnSlopes:
    """It is fitted as a part that each item has alone, and a part that the items share as their residuals do.

    The means of the completions have soaked up some of it, and `hidden` is the factor that makes up for that.
    """
    sizes = np.diff(starts, append=len(regressions[0].earlier))
    couples = sizes * (sizes - 1.0)
    if np.count_nonzero(couples) < FEWEST_UNITS:
        return OwnSlopes.none(len(within))
    scale = np.sqrt(np.diagonal(within))
    variances, axes = np.linalg.eigh(residual / np.outer(scale, scale))
    directions = axes / scale[:, None] / np.sqrt(variances)
    found = np.mean([_by_person(regression, starts, directions) for regression in regressions], axis=0)
    shares = hidden * found.sum(axis=0) / couples.sum()
    totals = hidden * found.sum(axis=1) / couples.sum()
    error = float(np.linalg.norm(totals - couples * shares.sum() / couples.sum()))
    trust = 1 - (error / max(shares.sum(), error)) ** 2  # as James and Stein's estimate has it
    parts = np.column_stack([1 / variances, np.ones_like(variances)])
    weights = trust * _best_weights(parts, shares)
    alone, shared = weights * min(1, LARGEST_SHARE / max((parts @ weights).max(), 1e-9))
    return OwnSlopes(alone * np.diag(scale**2) + shared * residual, error / np.sum(1 / variances) * np.diag(scale**2))


def lag_shares(follows: Booleans) -> Floats:
    """The share of the pairs that have another pair 1, 2, … places before them, with no break between."""
    places = np.arange(len(follows))
    depth = (places - np.maximum.accumulate(np.where(follows, 0, places)))[follows]
    return 1 - np.cumsum(np.bincount(depth.clip(None, LAGS + 1), minlength=LAGS + 2))[1:-1] / len(depth)


def slope_bias(slopes: Floats, within: Floats, own: Floats, noise: Floats, shares: Floats) -> Floats:
    """`own` is the variance of `OwnSlopes`, `noise` the residuals' over the pairs, `shares` from `lag_shares`."""
    nodes = len(slopes)
    step = slopes.T / max(abs(np.linalg.eigvals(slopes)).max() / LARGEST_ROOT, 1)
    power, total = np.eye(nodes), np.zeros_like(slopes)
    for share in shares:
        following = power @ step
        total += (own / nodes - share * noise) @ (np.trace(following) * power + following @ power)
        power = following
    return total @ np.linalg.inv(within)
