"""What eight chains remember from one sweep to the next.

A symmetric matrix is kept as its diagonal and its edges: the upper triangle, row by row, as `np.triu_indices` lists it.
"""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats
from ...compute.compiling import inner
from ...compute.lanes import LANES, lane_array
from ...compute.variates import new_streams

# Rows of `State.shared`.
SHRINKAGE = 0  # λ, or τ for the horseshoe
DIAGONAL_RATE = 1  # δ: a diagonal entry k has prior density ∝ exp(−δ·k / 2)
SPIKE_ODDS = 2  # the prior odds that an edge is exactly 0
AUXILIARY = 3  # free for the prior
LOG_DET = 4  # log det K

WORK_ROWS = 8


class State(NamedTuple):
    """Lane arrays: the precision K, its inverse C, the scatter S, and the prior's variables."""

    k_edges: Floats
    k_diagonal: Floats
    c_edges: Floats
    c_diagonal: Floats
    s_edges: Floats
    s_diagonal: Floats
    edge_precision: Floats  # given the prior's variables, an edge of K is normal around 0 with this precision
    edge_auxiliary: Floats  # free for the prior
    shared: Floats
    streams: Floats
    work: Floats  # WORK_ROWS × nodes × lanes


@inner
def row_start(node: int, nodes: int) -> int:
    """The edge between `node` and a later node k is at `row_start(node, nodes) + k`."""
    return node * (2 * nodes - node - 3) // 2 - 1


@inner
def edge_index(a: int, b: int, nodes: int) -> int:
    return row_start(a, nodes) + b if a < b else row_start(b, nodes) + a


def unpack(edges: Floats, diagonal: Floats) -> Floats:
    """One matrix a lane."""
    nodes = len(diagonal)
    a, b = np.triu_indices(nodes, 1)
    matrices = np.empty((LANES, nodes, nodes))
    matrices[:, a, b] = matrices[:, b, a] = edges.T
    matrices.reshape(LANES, -1)[:, :: nodes + 1] = diagonal.T
    return matrices


def _pack(matrices: Floats, edges: Floats, diagonal: Floats) -> None:
    a, b = np.triu_indices(len(diagonal), 1)
    edges[:] = matrices[:, a, b].T
    diagonal[:] = np.diagonal(matrices, axis1=1, axis2=2).T


def refresh(state: State) -> None:
    """Recompute C and log det K from K, so that rounding errors do not add up."""
    precision = unpack(state.k_edges, state.k_diagonal)
    _pack(np.linalg.inv(precision), state.c_edges, state.c_diagonal)
    state.shared[LOG_DET] = np.linalg.slogdet(precision)[1]


def dispersed_state(correlations: Floats, weight: float, rng: np.random.Generator) -> State:
    """Chains that start far apart, each at the network of a small simulated sample. S is `weight` × `correlations`."""
    nodes = len(correlations)
    edges = nodes * (nodes - 1) // 2
    state = State(
        k_edges=lane_array(edges),
        k_diagonal=lane_array(nodes),
        c_edges=lane_array(edges),
        c_diagonal=lane_array(nodes),
        s_edges=lane_array(edges),
        s_diagonal=lane_array(nodes),
        edge_precision=lane_array(edges),
        edge_auxiliary=lane_array(edges, 1.0),
        shared=lane_array(LOG_DET + 1),
        streams=new_streams(rng),
        work=lane_array(WORK_ROWS * nodes).reshape(WORK_ROWS, nodes, LANES),
    )
    state.shared[[SHRINKAGE, AUXILIARY]] = 1.0
    _pack(weight * correlations[None], state.s_edges, state.s_diagonal)
    # Pairwise correlations, and those of fewer rows than nodes, are not positive definite.
    ridge = 0.1 - min(np.linalg.eigvalsh(correlations)[0], 0)
    root = np.linalg.cholesky((correlations + ridge * np.eye(nodes)) / (1 + ridge))
    size = 2 * nodes + 10
    simulated = root @ rng.standard_normal((LANES, nodes, size))
    _pack(np.linalg.inv(simulated @ simulated.transpose(0, 2, 1) / size), state.k_edges, state.k_diagonal)
    refresh(state)
    return state
