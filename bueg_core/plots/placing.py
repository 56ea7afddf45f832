"""The nodes' places, as users ask for them and give them."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..compute.triangle import as_edges, as_matrix
from ..networks import layout as layouts
from ..results.comparison import Comparison
from ..results.graph import Graph
from ..results.repeated import RepeatedFit
from ..wording import quoted

Places: TypeAlias = pd.DataFrame | Mapping[str, Sequence[float]] | Floats
"""An x and a y for each node, by its name or in the nodes' order."""


def _graphs(result: Graph | Comparison | RepeatedFit) -> list[Graph]:
    if isinstance(result, Graph):
        return [result]
    return [*result.fits.values()] if isinstance(result, Comparison) else [*result.networks.values()]


def layout(*results: Graph | Comparison | RepeatedFit) -> pd.DataFrame:
    """One layout for all these networks, as a table of `x` and `y` that `places=` takes. It has the nodes of all."""
    if not results:
        raise ValueError("Give the results to lay out.")
    if len(results) == 1:
        return pd.DataFrame(results[0].places, results[0].nodes, ["x", "y"])
    graphs = [graph for result in results for graph in _graphs(result)]
    nodes = list(dict.fromkeys(node for graph in graphs for node in graph.nodes))

    def among_all(graph: Graph, edges: Floats) -> Floats:
        own = pd.DataFrame(as_matrix(edges), graph.nodes, graph.nodes)
        return as_edges(own.reindex(index=nodes, columns=nodes, fill_value=0.0).to_numpy())

    affinities = [among_all(graph, graph.affinity) for graph in graphs]
    drawn = [among_all(graph, graph.affinity if graph.directed else graph.weights) for graph in graphs]
    return pd.DataFrame(layouts.layout(affinities, drawn), nodes, ["x", "y"])


def placed(nodes: Sequence[str], places: Places) -> Floats:
    """Any units will do. Places that lie around 0 and between −1 and 1 are taken as they are."""
    table = (
        pd.DataFrame.from_dict(dict(places), orient="index") if isinstance(places, Mapping) else pd.DataFrame(places)
    )
    if table.shape[1] != 2 or not np.isfinite(found := table.to_numpy(float)).all():
        raise ValueError("places needs two numbers for each node, its x and its y.")
    if abs(found).max() > 1 or found.min() >= 0:
        found = layouts.filling(found)
    if isinstance(table.index, pd.RangeIndex) and len(table) == len(nodes):
        return found
    rows = table.index.astype(str).get_indexer(pd.Index(nodes))
    if (rows < 0).any():
        raise ValueError(f"places has no position for {quoted(np.array(nodes)[rows < 0])}.")
    return found[rows]
