"""Fit a given network like a structural equation model: Σ = Δ(I − Ω)⁻¹Δ with all other edges fixed at 0."""

from collections.abc import Iterable, Sequence
from typing import TypeAlias, Unpack

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Booleans, Floats
from ..compute.triangle import as_edges, as_matrix, edge_count
from ..data.check import Data
from ..data.codebook import POLYCHORIC
from ..data.correlations import check_positive_definite
from ..data.errors import DataError
from ..data.options import Reading
from ..data.sample import Sample
from ..data.table import Cells, Names, check_known
from ..models.gaussian.precision import partial_correlations
from ..models.gaussian.sandwich import USUAL_COARSENESS, polychoric_ratios
from ..networks.summaries import Normal
from ..results.graph import Graph
from ..results.tables import pair_columns, read_network
from .correlating import classical_sample, effective_rows
from .point import PointNetwork
from .polychoric import coarseness
from .solver import maximum_likelihood, misfit

MOST_FREE_EDGES = 5000
INDICES = ("chi_square", "df", "p_value", "rmsea", "cfi", "bic")

Edges: TypeAlias = Graph | pd.DataFrame | np.ndarray | Iterable[Sequence[str]]


class ConfirmatoryFit(PointNetwork):
    """`df` is the number of edges fixed at 0. The likelihood is that of the standardised columns."""

    def __init__(self, sample: Sample, free: Booleans, n: int) -> None:
        from scipy.special import chdtrc

        nodes, count, correlations = len(free), int(free.sum()) // 2, sample.correlations
        precision = maximum_likelihood(correlations, free)
        super().__init__(sample, partial_correlations(precision))
        deviance, log_det = float(misfit(precision, correlations)), np.linalg.slogdet(correlations)[1]
        self.chi_square = max(float(n * (deviance - log_det - nodes)), 0.0)
        self.df = df = edge_count(nodes) - count
        excess = max(self.chi_square - df, 0.0) if df else 0.0
        self.p_value = float(chdtrc(df, self.chi_square)) if df else np.nan
        self.rmsea = (excess / (df * n)) ** 0.5 if df else 0.0
        self.cfi = float(1 - excess / max(-n * log_det - edge_count(nodes), excess)) if excess else 1.0
        self.bic = float(n * (deviance + nodes * np.log(2 * np.pi)) + (count + nodes) * np.log(n))
        self.errors = _standard_errors(precision, free, n)

    @property
    def rule_in_words(self) -> str:
        return "left free in the confirmatory model"

    def edges(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        """The free edges, with standard errors and Wald intervals."""
        estimate, lower, upper = Normal(self.weights, self.errors).interval(level)
        columns = {"estimate": estimate, "se": self.errors, "lower": lower, "upper": upper}
        return pd.DataFrame(pair_columns(self.nodes) | columns)[self.errors > 0].reset_index(drop=True)

    def indices(self) -> pd.DataFrame:
        """The test and the fit indices, in one row."""
        return pd.DataFrame([{name: getattr(self, name) for name in INDICES}])

    def __repr__(self) -> str:
        return f"{super().__repr__()}\n{self.indices().to_string(index=False)}"


def _worth(sample: Sample) -> int:
    """The independent normal rows that would give as exact correlations."""
    if sample.codebook.kind != POLYCHORIC:
        return effective_rows(sample)
    noise = USUAL_COARSENESS if sample.values is None else coarseness(sample.values)
    return round(effective_rows(sample) / polychoric_ratios(sample.correlations, sample.n, noise)[0].mean())


def _free_edges(edges: Edges, nodes: list[str]) -> Booleans:
    if hasattr(edges, "network"):
        edges = edges.network()
    if isinstance(edges, pd.DataFrame) and "node_a" in edges:
        edges = (edges[edges["kept"]] if "kept" in edges else edges)[["node_a", "node_b"]].to_numpy().tolist()
    elif isinstance(edges, pd.DataFrame | np.ndarray) and edges.shape[0] == edges.shape[1]:
        names, weights = read_network(edges)
        names = names if isinstance(edges, pd.DataFrame) else nodes
        if len(names) != len(edges):
            raise DataError(f"The matrix of edges has {len(edges)} nodes, and the data have {len(nodes)}.")
        edges = [(names[a], names[b]) for a, b in np.argwhere(as_matrix(weights))]
    free, place = np.zeros((len(nodes),) * 2, bool), {node: index for index, node in enumerate(nodes)}
    for pair in edges:
        if isinstance(pair, str) or len(ends := [*map(str, pair)]) != 2 or ends[0] == ends[1]:
            raise DataError(f'An edge is a pair of two different nodes, such as ("A1", "A2"), not {pair!r}.')
        if not place.keys() >= set(ends):
            check_known(ends, nodes, "node")
        free[place[ends[0]], place[ends[1]]] = True
    return free | free.T


def _standard_errors(precision: Floats, free: Booleans, n: int) -> Floats:
    """The delta method on the inverse Fisher information of K's free entries."""
    nodes, sigma = len(precision), np.linalg.inv(precision)
    first, second = np.nonzero(np.triu(free))
    a, b = np.concatenate([np.arange(nodes), first]), np.concatenate([np.arange(nodes), second])
    weight = np.where(a == b, 0.5, 1.0)
    information = sigma[np.ix_(a, a)] * sigma[np.ix_(b, b)] + sigma[np.ix_(a, b)] * sigma[np.ix_(b, a)]
    covariance = np.linalg.inv(n * information * np.outer(weight, weight))
    diagonal = np.diagonal(precision)
    scale = np.sqrt(diagonal[first] * diagonal[second])
    half = precision[first, second] / scale / 2
    places = np.array([nodes + np.arange(len(first)), first, second])
    slopes = np.array([-1 / scale, half / diagonal[first], half / diagonal[second]])
    errors = np.zeros((nodes, nodes))
    errors[first, second] = np.sqrt(np.einsum("ie,ije,je->e", slopes, covariance[places[:, None], places], slopes))
    return as_edges(errors)


def confirm(
    data: Data,
    edges: Edges,
    columns: Names | None = None,
    missing: str = "drop",
    missing_values: Cells | None = None,
    levels: Cells | None = None,
    correlation: str | None = None,
    **reading: Unpack[Reading],
) -> ConfirmatoryFit:
    """Maximum likelihood with only `edges` free: pairs of nodes, a matrix, or a fit whose kept edges to take.

    The test is valid only for edges chosen without these data. `missing` is "drop" or "pairwise", and the other options
    are those of `ebic_glasso`. For polychoric correlations, the rows count for fewer.
    """
    sample = classical_sample(
        data, missing, correlation, columns=columns, missing_values=missing_values, levels=levels, **reading
    )
    nodes, n, correlations = len(sample.nodes), _worth(sample), sample.correlations
    if n <= nodes:
        raise DataError(f"A confirmatory fit needs more rows than nodes, and there are {n} for {nodes}.")
    check_positive_definite(sample.nodes, correlations)
    free = _free_edges(edges, sample.nodes)
    if (count := int(free.sum()) // 2) > MOST_FREE_EDGES:
        raise DataError(f"The limit is {MOST_FREE_EDGES:,} free edges, and there are {count:,}.")
    return ConfirmatoryFit(sample, free, n)
