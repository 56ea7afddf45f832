"""Which two nodes each edge of a network joins."""

from dataclasses import dataclass

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from ..compute.caching import cached_property
from ..compute.triangle import as_matrix, edge_ends, edge_index, node_count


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
        return edge_ends(self.nodes)

    def index(self, first: int, second: int) -> int:
        return first * self.nodes + second if self.directed else edge_index(first, second, self.nodes)

    def matrix(self, edges: Floats) -> Floats:
        return edges.reshape(self.nodes, self.nodes) if self.directed else as_matrix(edges)

    def _by_node(self, end: Integers) -> list[Integers]:
        first, second = self.ends
        joining = np.flatnonzero(first != second)
        ordered = joining[np.argsort(end[joining], kind="stable")]
        return np.split(ordered, np.searchsorted(end[ordered], np.arange(1, self.nodes)))

    @cached_property
    def leaving(self) -> list[Integers]:
        """For each node, the edges whose first node it is, without a self-loop."""
        return self._by_node(self.ends[0])

    @cached_property
    def arriving(self) -> list[Integers]:
        """For each node, the edges whose second node it is, without a self-loop."""
        return self._by_node(self.ends[1])
