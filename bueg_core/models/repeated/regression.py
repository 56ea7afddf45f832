"""One completion of the data as a regression of each occasion on the one before, and its sandwich."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats, Integers
from ...compute.triangle import as_edges
from ...data.repeated.series import Series


class Regression(NamedTuple):
    """A row a pair, less its person's mean."""

    earlier: Floats
    residuals: Floats

    @classmethod
    def of(cls, series: Series, moving: Floats) -> "Regression":
        later = np.flatnonzero(series.follows)
        earlier, outcomes = moving[later - 1], moving[later]
        return cls(earlier, outcomes - earlier @ np.linalg.solve(earlier.T @ earlier, earlier.T @ outcomes))


def unit_starts(units: Integers) -> Integers:
    """Where each run of equal numbers begins."""
    return np.flatnonzero(np.diff(units, prepend=-1))


def _unexplained_by_the_rest(values: Floats) -> Floats:
    """Each column's residuals on all others, with variance 1."""
    residuals = values @ np.linalg.inv(values.T @ values)
    return residuals / residuals.std(axis=0)


def slope_ratios(regression: Regression, starts: Integers) -> Floats:
    """Sandwich variance over normal-theory variance, from a row's item to a column's. Units begin at `starts`."""
    causes = _unexplained_by_the_rest(regression.earlier)
    residuals = regression.residuals / regression.residuals.std(axis=0)
    sums = (np.add.reduceat(cause[:, None] * residuals, starts) for cause in causes.T)
    return np.array([np.square(own).sum(axis=0) for own in sums]) / len(causes)


def edge_ratios(regression: Regression, starts: Integers) -> tuple[Floats, Floats]:
    """The same for the residuals' partial correlations, and for each node's log unexplained variance."""
    own = _unexplained_by_the_rest(regression.residuals)
    count = len(own)
    r = own.T @ own / count
    squares = np.add.reduceat(np.square(own), starts)
    variance = np.empty_like(r)
    for node, column in enumerate(own.T):
        influence = np.add.reduceat(column[:, None] * own, starts) - r[node] / 2 * (squares + squares[:, [node]])
        variance[node] = np.square(influence).sum(axis=0) / count
    whole = regression.residuals / regression.residuals.std(axis=0)
    explained = (1 - np.mean(own * whole, axis=0) ** 2).clip(1e-9)
    contrast = np.square(squares - np.add.reduceat(np.square(whole), starts)).sum(axis=0) / count
    return as_edges(variance) / (1 - as_edges(r) ** 2) ** 2, contrast / (4 * explained)
