"""Which community each node belongs to."""

import re
from collections.abc import Iterable, Mapping
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from ..data.errors import DataError
from ..data.table import as_list, check_known
from ..wording import quoted

Communities: TypeAlias = str | Mapping[Any, object] | Iterable[object]
""" "prefix", "detect", {node: label}, {label: nodes}, a label for each node in order, or lists of nodes."""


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
    if not all(map(pd.api.types.is_list_like, communities.values())):
        return {str(node): label for node, label in communities.items()}
    members = pd.Series({label: as_list(group) for label, group in communities.items()}).explode().dropna().astype(str)
    if members.duplicated().any():
        raise DataError(f"{quoted(members[members.duplicated()])} is in two communities. Put each node in one.")
    return dict(zip(members, members.index, strict=True))


def assign_communities(communities: Communities, network: pd.DataFrame) -> pd.Series:
    nodes = list(network.index)
    if not isinstance(communities, str):
        labels = _given(communities, nodes)
    elif communities in ("prefix", "detect"):
        labels = {node: prefix(node) for node in nodes} if communities == "prefix" else _detected(network)
    else:
        raise ValueError(f'communities must be "prefix", "detect", a mapping or a list, not {communities!r}.')
    check_known(labels, nodes, "node")
    if homeless := [node for node in nodes if pd.isna(labels.get(node))]:
        raise DataError(f"No community is given for {quoted(homeless)}. Put each node in one.")
    return pd.Series([labels[node] for node in nodes], index=nodes, name="community")
