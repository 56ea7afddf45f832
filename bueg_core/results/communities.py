"""Which community each node belongs to."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..data.errors import DataError
from ..data.options import community_of_each
from ..data.table import as_list
from ..wording import quoted

Communities: TypeAlias = str | Mapping[Any, object] | Iterable[object]
""" "prefix", "detect", "codebook", {node: label}, {label: nodes}, a label for each node in order, or lists of nodes."""


def prefix(name: str) -> str:
    """ "A" of "A1", "phq" of "phq_3r", and "sleep" of "sleep_hours"."""
    numbered = re.fullmatch(r"(.*?[^\W_])[\W_]*(?<!\d)\d+[\W_]?[^\W\d]?", name)
    return numbered.group(1) if numbered else re.split(r"[_. ]", name)[0] or name


def _detected(network: pd.DataFrame) -> dict[str, object]:
    import networkx as nx

    sizes = network.abs().to_numpy()
    graph = nx.from_numpy_array(np.maximum(sizes, sizes.T))  # a community has no direction
    groups = sorted(nx.community.louvain_communities(graph, seed=0), key=min) if graph.edges else [{i} for i in graph]
    return {network.index[node]: number for number, group in enumerate(groups, 1) for node in group}


def _given(communities: Communities, nodes: list[str]) -> dict[str, object]:
    if isinstance(communities, pd.Series) and not isinstance(communities.index, pd.RangeIndex):
        communities = communities.to_dict()
    if not isinstance(communities, Mapping):
        items = as_list(communities)
        if not all(map(pd.api.types.is_list_like, items)):
            if len(items) != len(nodes):
                raise DataError(f"There are {len(items)} community labels for {len(nodes)} nodes. Give one for each.")
            return dict(zip(nodes, items, strict=True))
        communities = dict(enumerate(items, 1))
    return community_of_each(communities, nodes, "node")


def by_prefix(nodes: list[str]) -> dict[str, str] | None:
    """None where most nodes would be a community by themselves."""
    labels = {node: prefix(node) for node in nodes}
    sizes = Counter(labels.values())
    return labels if 2 * sum(size == 1 for size in sizes.values()) < len(nodes) else None


def _named(kind: str, network: pd.DataFrame, of_codebook: Mapping[str, str]) -> Mapping[str, object]:
    nodes = list(network.index)
    if kind == "detect":
        return _detected(network)
    if kind == "codebook":
        return of_codebook
    if kind != "prefix":
        raise ValueError(f'communities must be "prefix", "detect", "codebook", a mapping or a list, not {kind!r}.')
    if (labels := by_prefix(nodes)) is None:
        raise DataError(
            f"Most of the names {quoted(nodes, most=4)} share no prefix, so each would be a community by itself. "
            "Give the communities yourself, or have them detected."
        )
    return labels


def assign_communities(communities: Communities, network: pd.DataFrame, of_codebook: Mapping[str, str]) -> pd.Series:
    nodes = list(network.index)
    labels = _named(communities, network, of_codebook) if isinstance(communities, str) else _given(communities, nodes)
    if homeless := [node for node in nodes if pd.isna(labels.get(node))]:
        raise DataError(f"No community is given for {quoted(homeless)}. Put each node in one.")
    return pd.Series([labels[node] for node in nodes], index=nodes, name="community")
