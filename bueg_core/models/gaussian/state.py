"""What eight chains remember from one sweep to the next."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats
from ...compute.lanes import LANES, lane_array
from ...compute.triangle import Symmetric, edge_count, pack, unpack
from ...compute.variates import new_streams
from ..priors.variables import Variables, new_variables

START_RIDGE = 0.1
SPARE_START_ROWS = 10


class Work(NamedTuple):
    """Lane arrays with a row a node, which column.py explains, and a matrix. Nothing in them outlives a sweep."""

    w: Floats
    column: Floats  # column j of the inverse
    variance: Floats
    noise: Floats
    bar: Floats
    u: Floats
    change: Floats
    beta: Floats
    scale: Floats  # for recording a sweep
    strength: Floats
    trial: Symmetric  # for rescale.py


class State(NamedTuple):
    k: Symmetric  # the precision
    c: Symmetric  # its inverse
    s: Symmetric  # the scatter
    log_det: Floats  # of K
    prior: Variables
    streams: Floats
    work: Work


def refresh(state: State) -> None:
    """Recompute C and log det K from K, so that rounding errors do not add up."""
    precision = unpack(state.k)
    inverse = pack(np.linalg.inv(precision))
    state.c.edges[:] = inverse.edges
    state.c.diagonal[:] = inverse.diagonal
    state.log_det[:] = np.linalg.slogdet(precision)[1]


def _blank(nodes: int) -> Symmetric:
    return Symmetric(lane_array(edge_count(nodes)), lane_array(nodes))


def _simulated_precisions(correlations: Floats, rng: np.random.Generator) -> Floats:
    nodes = len(correlations)
    # Pairwise correlations, and those of fewer rows than nodes, are not positive definite.
    ridge = START_RIDGE - min(np.linalg.eigvalsh(correlations)[0], 0)
    root = np.linalg.cholesky((correlations + ridge * np.eye(nodes)) / (1 + ridge))
    size = 2 * nodes + SPARE_START_ROWS
    simulated = root @ rng.standard_normal((LANES, nodes, size))
    return np.linalg.inv(simulated @ simulated.transpose(0, 2, 1) / size)


def dispersed_state(correlations: Floats, weight: float, shrinkage: float, rng: np.random.Generator) -> State:
    """Chains that start far apart, each at the network of a small simulated sample. S is `weight` × `correlations`."""
    nodes = len(correlations)
    streams = new_streams(rng)
    vectors = {name: lane_array(nodes) for name in Work._fields if name != "trial"}
    state = State(
        k=pack(_simulated_precisions(correlations, rng)),
        c=_blank(nodes),
        s=pack(weight * correlations[None]),
        log_det=lane_array(1),
        prior=new_variables(edge_count(nodes), shrinkage),
        streams=streams,
        work=Work(**vectors, trial=_blank(nodes)),
    )
    refresh(state)
    return state
