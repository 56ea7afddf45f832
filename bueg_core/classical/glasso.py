"""EBICglasso, as qgraph runs it."""

from typing import Unpack

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..compute.lanes import LANES
from ..compute.triangle import as_edges
from ..data.check import Data
from ..data.options import Reading
from ..data.sample import Sample
from ..data.table import Cells, Names
from ..models.gaussian.precision import partial_correlations
from ..results.tables import pair_columns
from .correlating import classical_sample, effective_rows
from .point import PointNetwork
from .solver import maximum_likelihood, misfit, penalised_precisions

PENALTY_SHARES = np.geomspace(1, 0.01, 100)
SEARCH_TOLERANCE = 1e-4
FINAL_TOLERANCE = 1e-7


def _ebic(precisions: Floats, correlations: Floats, n: int, gamma: float) -> Floats:
    nodes = len(correlations)
    edges = (np.count_nonzero(precisions.reshape(len(precisions), -1), axis=1) - nodes) / 2
    return n * misfit(precisions, correlations) + edges * (np.log(n) + 4 * gamma * np.log(nodes))


def select_precision(
    correlations: Floats, n: int, gamma: float = defaults.GAMMA, polish: bool = True
) -> tuple[Floats, float]:
    """The precision with the lowest EBIC, and its penalty. `polish` solves the best few again, more exactly."""
    penalties = max(abs(as_edges(correlations)).max(), 1e-12) * PENALTY_SHARES
    precisions = penalised_precisions(correlations, penalties, SEARCH_TOLERANCE)
    scores = _ebic(precisions, correlations, n, gamma)
    if polish:
        penalties = penalties[np.sort(np.argsort(scores)[:LANES])]
        precisions = penalised_precisions(correlations, penalties, FINAL_TOLERANCE)
        scores = _ebic(precisions, correlations, n, gamma)
    best = np.nanargmin(scores)
    return precisions[best], float(penalties[best])


def glasso_edges(correlations: Floats, n: int) -> Floats:
    """EBICglasso's network, from correlations that need no check."""
    return partial_correlations(select_precision(correlations, n)[0])


def check_gamma(gamma: float) -> None:
    if not gamma >= 0:
        raise ValueError(f"gamma must be 0 or more, not {gamma!r}.")


class GlassoFit(PointNetwork):
    """A graphical lasso network. It has no intervals; `bootstrap` gives some."""

    def __init__(self, sample: Sample, gamma: float = defaults.GAMMA, refit: bool = False) -> None:
        check_gamma(gamma)
        precision, self.penalty = select_precision(sample.correlations, effective_rows(sample), gamma)
        if refit:
            precision = maximum_likelihood(sample.correlations, precision != 0)
        super().__init__(sample, partial_correlations(precision))
        self.gamma, self.refit = gamma, refit

    @property
    def rule_in_words(self) -> str:
        return f"EBICglasso, γ = {self.gamma:g}"

    def edges(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        return pd.DataFrame(pair_columns(self.nodes) | {"estimate": self.weights, "kept": self.weights != 0})


def ebic_glasso(
    data: Data,
    columns: Names | None = None,
    gamma: float = defaults.GAMMA,
    refit: bool = False,
    missing: str = defaults.CLASSICAL_MISSING,
    missing_values: Cells | None = None,
    levels: Cells | None = None,
    correlation: str | None = None,
    **reading: Unpack[Reading],
) -> GlassoFit:
    """The graphical lasso whose penalty, of 100, has the lowest extended BIC.

    A larger `gamma` gives a sparser network. `refit` estimates the chosen edges again without the penalty. `missing` is
    "pairwise" or "drop", and `correlation` is "pearson", "spearman" or "polychoric". The other options
    are those of `estimate`.
    """
    sample = classical_sample(
        data, missing, correlation, columns=columns, missing_values=missing_values, levels=levels, **reading
    )
    return GlassoFit(sample, gamma, refit)
