"""Labelled tables from arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..data.errors import DataError
from ..data.table import as_table
from ..networks.measures import MEASURES, as_edges, as_matrix, measure_networks


def pair_columns(names: Sequence[str], kind: str = "node") -> dict[str, np.ndarray]:
    """The two name columns of a table with a row a pair."""
    a, b = np.triu_indices(len(names), 1)
    labels = np.array(names, object)
    return {f"{kind}_a": labels[a], f"{kind}_b": labels[b]}


def edge_name(a: str, b: str) -> str:
    return f"{a} – {b}"


def edge_names(nodes: Sequence[str]) -> list[str]:
    return list(map(edge_name, *pair_columns(nodes).values()))


def network_table(edges: Floats, nodes: Sequence[str]) -> pd.DataFrame:
    return pd.DataFrame(as_matrix(edges), index=nodes, columns=nodes)


def read_network(weights: Any) -> tuple[list[str], Floats]:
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
    if abs(matrix - matrix.T).max() > 1e-3 * abs(matrix).max():
        raise DataError("A network's matrix must be symmetric, since edges have no direction.")
    return list(table.columns), as_edges((matrix + matrix.T) / 2)


def node_centrality(weights: Any) -> pd.DataFrame:
    """Strength, closeness, betweenness and expected influence of a weighted network, as qgraph defines them."""
    nodes, edges = read_network(weights)
    return pd.DataFrame(
        {name: measure_networks(edges[:, None], name)[:, 0] for name in MEASURES}, index=pd.Index(nodes, name="node")
    )
