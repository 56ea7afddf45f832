"""Which two nodes each edge of a network joins."""

from dataclasses import dataclass

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from ..compute.caching import cached_property
from ..compute.triangle import as_matrix, edge_index, node_count


@dataclass(frozen=True)
class Pairs:
    """Undirected edges are a matrix's upper triangle. Directed ones are all its cells, with self-loops on the diagonal,
    and each leads from its row's node to its column's. Both are listed row by row."""

    nodes: int
    directed: bool = False

    @classmethod
    def of_undirected(cls, edges: Floats | Booleans) -> "Pairs":
        return cls(node_count(len(edges)))

    @cached_property
    def ends(self) -> tuple[Integers, Integers]:
        """Each edge's first node, and its second."""
        if self.directed:
            return np.divmod(np.arange(self.nodes**2), self.nodes)
        return np.triu_indices(self.nodes, 1)

    def index(self, first: int, second: int) -> int:
        return first * self.nodes + second if self.directed else edge_index(first, second, self.nodes)

    def matrix(self, edges: Floats) -> Floats:
        return edges.reshape(self.nodes, self.nodes) if self.directed else as_matrix(edges)

    @cached_property
    def _numbers(self) -> Integers:
        """Each edge's number in its own cell, and −1 on the diagonal and in cells that have none."""
        numbers = np.full((self.nodes, self.nodes), -1)
        numbers[self.ends] = np.arange(len(self.ends[0]))
        np.fill_diagonal(numbers, -1)
        return numbers

    def leaving(self, node: int) -> Integers:
        """The edges whose first node this is, without a self-loop."""
        return self._numbers[node][self._numbers[node] >= 0]

    def arriving(self, node: int) -> Integers:
        """The edges whose second node this is, without a self-loop."""
        return self._numbers[:, node][self._numbers[:, node] >= 0]
