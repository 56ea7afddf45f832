"""Labelled tables from arrays."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..compute.triangle import as_edges
from ..data.errors import DataError
from ..data.table import Table, as_table
from ..networks.measures import MEASURES, measure_network
from ..networks.pairs import Pairs

ASYMMETRY = 1e-3  # as much as rounding can explain, as a share of the largest edge


def pair_columns(names: Sequence[str], kind: str = "node", directed: bool = False) -> dict[str, np.ndarray]:
    """The two name columns of a table with a row a pair."""
    first, second = Pairs(len(names), directed).ends
    labels = np.array(names, object)
    return {f"{kind}_a": labels[first], f"{kind}_b": labels[second]}


def edge_name(a: str, b: str, directed: bool = False) -> str:
    return f"{a} → {b}" if directed else f"{a} – {b}"


def network_table(edges: Floats, nodes: Sequence[str], directed: bool = False) -> pd.DataFrame:
    return pd.DataFrame(Pairs(len(nodes), directed).matrix(edges), index=nodes, columns=nodes, copy=True)


def read_network(weights: Table) -> tuple[list[str], Floats]:
    """The names and edges of a symmetric matrix. Its diagonal is ignored."""
    table = as_table(weights)
    if set(map(str, table.index)) == set(table.columns):
        table = table.rename(index=str).loc[table.columns]
    matrix = table.apply(pd.to_numeric, errors="coerce").to_numpy(float, copy=True)
    if matrix.shape[0] != matrix.shape[1] or len(matrix) < 2:
        raise DataError(
            f"A network is a square matrix of two nodes or more, not {matrix.shape[0]} × {matrix.shape[1]}."
        )
    np.fill_diagonal(matrix, 0)
    if not np.isfinite(matrix).all():
        raise DataError("A network's matrix needs a number in every cell, with 0 for no edge.")
    if abs(matrix - matrix.T).max() > ASYMMETRY * abs(matrix).max():
        raise DataError("A network's matrix must be symmetric, since edges have no direction.")
    return list(table.columns), as_edges((matrix + matrix.T) / 2)


def node_centrality(weights: Table) -> pd.DataFrame:
    """Strength, closeness, betweenness and expected influence of a weighted network, as qgraph defines them."""
    nodes, edges = read_network(weights)
    return pd.DataFrame({name: measure_network(edges, name) for name in MEASURES}, index=pd.Index(nodes, name="node"))
