"""Fit a given network like a structural equation model: Σ = Δ(I − Ω)⁻¹Δ with all other edges fixed at 0."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias, Unpack

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Booleans, Floats
from ..compute.triangle import as_edges, as_matrix, edge_count
from ..data.check import Data
from ..data.correlations import check_positive_definite
from ..data.errors import DataError
from ..data.options import Reading
from ..data.table import Cells, Names, check_known
from ..models.gaussian.precision import partial_correlations
from ..networks.summaries import Normal
from ..notice import Notice
from ..results.network import Network
from ..results.tables import network_table, pair_columns, read_network
from .glasso import GlassoFit, classical_sample, effective_rows
from .solver import maximum_likelihood, misfit

MOST_FREE_EDGES = 5000

Edges: TypeAlias = Network | GlassoFit | pd.DataFrame | np.ndarray | Iterable[Sequence[str]]


@dataclass(frozen=True, eq=False)
class ConfirmatoryFit:
    """`df` is the number of edges fixed at 0. The likelihood is that of the standardised columns."""

    nodes: list[str]
    n: int
    chi_square: float
    df: int
    p_value: float
    rmsea: float
    cfi: float
    bic: float
    notices: list[Notice]
    weights: Floats = field(repr=False)
    errors: Floats = field(repr=False)

    def network(self) -> pd.DataFrame:
        return network_table(self.weights, self.nodes)

    def edges(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        """The free edges, with standard errors and Wald intervals."""
        estimate, lower, upper = Normal(self.weights, self.errors).interval(level)
        columns = {"estimate": estimate, "se": self.errors, "lower": lower, "upper": upper}
        return pd.DataFrame(pair_columns(self.nodes) | columns)[self.errors > 0].reset_index(drop=True)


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
    **reading: Unpack[Reading],
) -> ConfirmatoryFit:
    """Maximum likelihood with only `edges` free: pairs of nodes, a matrix, or a fit whose kept edges to take.

    The test is valid only for edges chosen without these data. `missing` is "drop" or "pairwise", and the other options
    are those of `estimate`.
    """
    from scipy.special import chdtrc

    sample = classical_sample(data, missing, columns=columns, missing_values=missing_values, levels=levels, **reading)
    nodes, n, correlations = len(sample.nodes), effective_rows(sample), sample.correlations
    if n <= nodes:
        raise DataError(f"A confirmatory fit needs more rows than nodes, and there are {n} for {nodes}.")
    check_positive_definite(sample.nodes, correlations)
    free = _free_edges(edges, sample.nodes)
    count, pairs = int(free.sum()) // 2, edge_count(nodes)
    if count > MOST_FREE_EDGES:
        raise DataError(f"The limit is {MOST_FREE_EDGES:,} free edges, and there are {count:,}.")
    precision = maximum_likelihood(correlations, free)
    deviance, log_det = float(misfit(precision, correlations)), np.linalg.slogdet(correlations)[1]
    chi_square, df = max(float(n * (deviance - log_det - nodes)), 0.0), pairs - count
    excess = max(chi_square - df, 0.0) if df else 0.0
    return ConfirmatoryFit(
        nodes=sample.nodes,
        n=sample.n,
        chi_square=chi_square,
        df=df,
        p_value=float(chdtrc(df, chi_square)) if df else np.nan,
        rmsea=(excess / (df * n)) ** 0.5 if df else 0.0,
        cfi=float(1 - excess / max(-n * log_det - pairs, excess)) if excess else 1.0,
        bic=float(n * (deviance + nodes * np.log(2 * np.pi)) + (count + nodes) * np.log(n)),
        notices=sample.notices,
        weights=partial_correlations(precision) + 0.0,
        errors=_standard_errors(precision, free, n),
    )
