"""Draws and tables in other forms: for ArviZ, for networkx, and for a notebook."""

from collections.abc import Iterable
from html import escape
from typing import TYPE_CHECKING, Any

import pandas as pd

from ..compute.arrays import Floats

if TYPE_CHECKING:
    import networkx as nx
    from xarray import DataTree


def tree_of(draws: dict[str, Floats], dimensions: dict[str, str], labels: dict[str, list[str]]) -> "DataTree":
    """Draws are entries × sweeps × chains, with the name of their first dimension, or else sweeps × chains."""
    from arviz_base import from_dict

    posterior: dict[Any, Any] = {name: values.T for name, values in draws.items()}
    dims: dict[Any, Any] = {name: [dimension] for name, dimension in dimensions.items()}
    return from_dict({"posterior": posterior}, coords={**labels}, dims=dims)


def graph_of(edges: pd.DataFrame, centrality: pd.DataFrame, descriptions: dict[str, str], directed: bool) -> "nx.Graph":
    import networkx as nx

    nodes = centrality.pivot(index="node", columns="measure", values="estimate").loc[centrality["node"].unique()]
    graph = nx.DiGraph() if directed else nx.Graph()
    graph.add_nodes_from(nodes.to_dict("index").items())
    values = edges.rename(columns={"estimate": "weight"})[["weight", "lower", "upper", "p_sign"]]
    graph.add_edges_from(zip(edges["node_a"], edges["node_b"], values.to_dict("records"), strict=True))
    nx.set_node_attributes(graph, descriptions, "description")
    return graph


def summary_html(title: str, paragraphs: Iterable[str], table: pd.DataFrame, notices: Iterable[str]) -> str:
    """With all text escaped."""
    text = "".join(f"<p>{escape(paragraph)}</p>" for paragraph in paragraphs)
    rows = table.to_html(index=False, float_format="{:.2f}".format, border=0)
    items = "".join(f"<li>{escape(notice)}</li>" for notice in notices)
    return f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(title)}</b>{text}{rows}<ul>{items}</ul></div>'
