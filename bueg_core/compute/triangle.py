"""Symmetric matrices as their edges: the upper triangle, row by row, as `np.triu_indices` lists it."""

from functools import lru_cache
from math import isqrt
from typing import NamedTuple

import numpy as np

from .arrays import Floats, Integers
from .compiling import shared
from .lanes import LANES, Precision, lane_array


@shared
def row_start(node: int, nodes: int) -> int:
    """The edge between `node` and a later node k is at `row_start(node, nodes) + k`."""
    return node * (2 * nodes - node - 3) // 2 - 1


@shared
def edge_index(a: int, b: int, nodes: int) -> int:
    return row_start(a, nodes) + b if a < b else row_start(b, nodes) + a


def edge_count(nodes: int) -> int:
    return nodes * (nodes - 1) // 2


def node_count(edges: int) -> int:
    return (1 + isqrt(1 + 8 * edges)) // 2


@lru_cache(maxsize=8)
def edge_ends(nodes: int) -> tuple[Integers, Integers]:
    """Each edge's first node, and its second. All callers share them."""
    first, second = np.triu_indices(nodes, 1)
    first.flags.writeable = second.flags.writeable = False
    return first, second


def as_matrix(edges: Floats) -> Floats:
    """With 0 on the diagonal."""
    nodes = node_count(len(edges))
    matrix = np.zeros((nodes, nodes))
    matrix[edge_ends(nodes)] = edges
    return matrix + matrix.T


def as_edges(matrix: Floats) -> Floats:
    return matrix[edge_ends(len(matrix))]


class Symmetric(NamedTuple):
    """A symmetric matrix in each lane."""

    edges: Floats
    diagonal: Floats


def pack(matrices: Floats, precision: Precision) -> Symmetric:
    """From lanes × nodes × nodes. A stack of one matrix goes to all lanes."""
    nodes = matrices.shape[-1]
    a, b = edge_ends(nodes)
    edges = lane_array(edge_count(nodes), matrices[:, a, b].T, precision)
    return Symmetric(edges, lane_array(nodes, np.diagonal(matrices, axis1=1, axis2=2).T, precision))


def unpack(packed: Symmetric) -> Floats:
    """Lanes × nodes × nodes."""
    nodes = len(packed.diagonal)
    a, b = edge_ends(nodes)
    matrices = np.empty((LANES, nodes, nodes))
    matrices[:, a, b] = matrices[:, b, a] = packed.edges.T
    matrices[:, np.arange(nodes), np.arange(nodes)] = packed.diagonal.T
    return matrices
