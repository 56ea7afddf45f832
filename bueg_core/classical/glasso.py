"""EBICglasso, as qgraph runs it."""

from dataclasses import dataclass, field
from typing import Unpack

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..compute.lanes import LANES
from ..compute.triangle import as_edges
from ..data.check import Data, prepare
from ..data.errors import DataError
from ..data.options import Options, Reading
from ..data.sample import Sample
from ..data.table import Cells, Names
from ..models.gaussian.nesting import design_effects
from ..models.gaussian.precision import partial_correlations
from ..notice import Notice
from ..results.tables import network_table, node_centrality, pair_columns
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


def classical_sample(data: Data, missing: str, **options: Unpack[Options]) -> Sample:
    sample = prepare(data, missing, "pairwise", **options)
    if np.linalg.eigvalsh(sample.correlations)[0] < -1e-8:
        raise DataError(
            "So many answers are missing that the pairwise correlations contradict each other. "
            'Use missing="drop", or `estimate`, which imputes them.'
        )
    return sample


def effective_rows(sample: Sample) -> int:
    """As many independent rows without covariates would be worth the same."""
    design_effect = 1.0 if sample.units is None else max(design_effects(sample)[0].mean(), 1.0)
    return round(sample.free_rows / design_effect)


def check_gamma(gamma: float) -> None:
    if not gamma >= 0:
        raise ValueError(f"gamma must be 0 or more, not {gamma!r}.")


@dataclass(frozen=True, eq=False)
class GlassoFit:
    """A graphical lasso network. It has no intervals; `bootstrap` gives some."""

    nodes: list[str]
    n: int
    penalty: float
    weights: Floats = field(repr=False)
    notices: list[Notice]

    def network(self) -> pd.DataFrame:
        return network_table(self.weights, self.nodes)

    def edges(self) -> pd.DataFrame:
        return pd.DataFrame(pair_columns(self.nodes) | {"estimate": self.weights, "kept": self.weights != 0})

    def centrality(self) -> pd.DataFrame:
        return node_centrality(self.network()).reset_index().melt("node", var_name="measure", value_name="estimate")


def glasso_fit(sample: Sample, gamma: float = defaults.GAMMA, refit: bool = False) -> GlassoFit:
    check_gamma(gamma)
    precision, penalty = select_precision(sample.correlations, effective_rows(sample), gamma)
    if refit:
        precision = maximum_likelihood(sample.correlations, precision != 0)
    return GlassoFit(sample.nodes, sample.n, penalty, partial_correlations(precision) + 0.0, sample.notices)


def ebic_glasso(
    data: Data,
    columns: Names | None = None,
    gamma: float = defaults.GAMMA,
    refit: bool = False,
    missing: str = defaults.CLASSICAL_MISSING,
    missing_values: Cells | None = None,
    levels: Cells | None = None,
    **reading: Unpack[Reading],
) -> GlassoFit:
    """The graphical lasso whose penalty, of 100, has the lowest extended BIC.

    A larger `gamma` gives a sparser network. `refit` estimates the chosen edges again without the penalty. `missing` is
    "pairwise" or "drop", and the other options are those of `estimate`.
    """
    sample = classical_sample(data, missing, columns=columns, missing_values=missing_values, levels=levels, **reading)
    return glasso_fit(sample, gamma, refit)
