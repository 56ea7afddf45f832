"""Named nodes and the edges that are drawn between them: what Bayesian and classical results have in common."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from typing import Self

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats, Integers
from ..data.table import check_known
from ..networks.layout import layout
from ..networks.measures import BRIDGE_MEASURES, measures_of
from ..networks.overlap import REDUNDANT, topological_overlap
from ..networks.pairs import Pairs
from ..wording import quoted
from .communities import Communities, assign_communities
from .tables import edge_name, network_table, pair_columns


class Graph(ABC):
    def __init__(
        self,
        nodes: list[str],
        pairs: Pairs,
        descriptions: dict[str, str] | None = None,
        given_communities: dict[str, str] | None = None,
    ) -> None:
        self.nodes = nodes
        self.pairs = pairs
        self.descriptions = descriptions or {}
        self.given_communities = given_communities or {}

    @property
    @abstractmethod
    def weights(self) -> Floats:
        """Each edge's estimate, and 0 where it is not kept."""

    @property
    @abstractmethod
    def affinity(self) -> Floats:
        """For each unordered pair, how near each other a drawing should put its nodes."""

    @property
    @abstractmethod
    def rule_in_words(self) -> str:
        """Why an edge is kept."""

    @abstractmethod
    def edges(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        """With `node_a`, `node_b` and `estimate`, and where there are intervals, `lower` and `upper`."""

    @abstractmethod
    def one_centrality(
        self,
        measure: str | None,
        method: str | None,
        level: float,
        communities: Communities | None,
        relative: bool = False,
    ) -> pd.DataFrame:
        """The rows of `centrality` for one measure."""

    @property
    def places(self) -> Floats:
        """Nodes × (x, y), between −1 and 1."""
        return layout([self.affinity])

    @property
    def has_given_communities(self) -> bool:
        """For every node."""
        return len(self.given_communities) == len(self.nodes)

    @property
    def has_predictability(self) -> bool:
        return False

    def network(self) -> pd.DataFrame:
        """The matrix of the kept edges."""
        return network_table(self.weights, self.nodes, self.directed)

    def redundancy(self) -> pd.DataFrame:
        """The joined pairs, from the likeliest to ask the same thing. Such a pair inflates both nodes' centrality.

        `overlap` is high when two nodes have a strong edge and the same neighbours. Above 0.25 they are `redundant`.
        """
        if self.directed:
            raise ValueError("Redundancy shows in a network without arrows, such as the contemporaneous one.")
        matrix = self.pairs.matrix(self.weights)
        edges = matrix[np.triu_indices(len(matrix), 1)]
        overlap = topological_overlap(matrix)
        table = pd.DataFrame(
            pair_columns(self.nodes) | {"edge": edges, "overlap": overlap, "redundant": overlap > REDUNDANT}
        )
        return table[edges != 0].sort_values("overlap", ascending=False, ignore_index=True)

    @property
    def directed(self) -> bool:
        return self.pairs.directed

    @property
    def weight_name(self) -> str:
        return "slope" if self.directed else "partial correlation"

    def renamed(self, names: Mapping[str, str]) -> Self:
        """The same draws, with other names for the nodes. Its old name describes a node that has no description."""
        if all(names[node] == node for node in self.nodes):
            return self
        other = copy(self)
        other.nodes = [names[node] for node in self.nodes]
        other.descriptions = {names[node]: self.descriptions.get(node, node) for node in self.nodes}
        other.given_communities = {names[node]: label for node, label in self.given_communities.items()}
        return other

    def communities(self, communities: Communities | None = None) -> pd.Series:
        """Each node's community: by "prefix", from the "codebook", found among the kept edges ("detect"), or as given.

        Give {node: label}, {label: nodes}, a label for each node in order, or lists of nodes. The default is the
        codebook's if every node has one there, and else "detect".
        """
        if communities is None:
            communities = "codebook" if self.has_given_communities else defaults.COMMUNITIES
        return assign_communities(communities, self.network(), self.given_communities)

    def community_codes(self, communities: Communities | None) -> Integers | None:
        """Communities as the array layer takes them."""
        return None if communities is None else pd.factorize(self.communities(communities))[0]

    def checked_measure(self, measure: str | None, communities: Communities | None = None) -> str:
        """The measure, or the usual one for None. One that cannot be computed is refused."""
        known = measures_of(self.pairs, bridges=True)
        if measure is None:
            return known[0]
        if measure not in known:
            raise ValueError(f"There is no measure {measure!r}. There are {quoted(known)}.")
        if communities is None and measure in BRIDGE_MEASURES:
            raise ValueError(f'{measure} needs communities, such as communities="prefix" or "detect".')
        return measure

    def node_index(self, node: str) -> int:
        check_known([node], self.nodes, "node")
        return self.nodes.index(node)

    def edge_index(self, a: str, b: str) -> int:
        """The edge's row in `edges()`."""
        first, second = self.node_index(a), self.node_index(b)
        if first == second and not self.directed:
            raise ValueError(f"An edge joins two different nodes, not '{a}' with itself.")
        return self.pairs.index(first, second)

    def edge_names(self, rows: Integers | slice = slice(None)) -> list[str]:
        """For these rows of `edges()`, or all."""
        first, second = (ends[rows] for ends in self.pairs.ends)
        return [edge_name(self.nodes[a], self.nodes[b], self.directed) for a, b in zip(first, second, strict=True)]
