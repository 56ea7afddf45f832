"""What eight chains remember from one sweep to the next."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats
from ...compute.lanes import DOUBLE, LANES, SINGLE, Precision, lane_array
from ...compute.triangle import Symmetric, edge_count, pack, unpack
from ...compute.variates import new_streams, wide_array
from ..priors.variables import Variables, new_variables

START_RIDGE = 0.1
SPARE_START_ROWS = 10
MOST_INFLATION = 50  # of an item's variance over what the others leave of it
MOST_GAIN = 500_000  # times 1e-7, the error of a log likelihood


class Work(NamedTuple):
    """Lane arrays with a row a node, which column.py explains, and a matrix. Nothing in them outlives a sweep."""

    w: Floats
    column: Floats  # column j of the inverse
    pull: Floats  # of the data, as far as it is known before the column's draws
    prior_pull: Floats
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
    log_det: Floats  # of K, always in double precision
    prior: Variables
    streams: Floats
    wide_streams: Floats
    work: Work


def refresh(state: State) -> None:
    """Recompute C and log det K from K, so that rounding errors do not add up."""
    precision = unpack(state.k)
    inverse = pack(np.linalg.inv(precision), DOUBLE)
    state.c.edges[:] = inverse.edges
    state.c.diagonal[:] = inverse.diagonal
    state.log_det[:] = np.linalg.slogdet(precision)[1]


def _blank(nodes: int, precision: Precision) -> Symmetric:
    return Symmetric(lane_array(edge_count(nodes), 0.0, precision), lane_array(nodes, 0.0, precision))


def safe_precision(correlations: Floats, weight: float) -> Precision:
    """Single precision takes half the time or less. It is safe while its errors are far below the sampler's own noise.

    They grow with how well the items determine each other, and the likelihood multiplies them by its weight.
    """
    nodes = len(correlations)
    ridge = 0 if weight > nodes + SPARE_START_ROWS else START_RIDGE
    values, vectors = np.linalg.eigh(correlations)
    inflation = (np.square(vectors) / (values + ridge).clip(1e-9)).sum(axis=1).max()
    return SINGLE if inflation < MOST_INFLATION and weight * inflation * np.sqrt(nodes) < MOST_GAIN else DOUBLE


def _simulated_precisions(correlations: Floats, rng: np.random.Generator) -> Floats:
    nodes = len(correlations)
    # Pairwise correlations, and those of fewer rows than nodes, are not positive definite.
    ridge = START_RIDGE - min(np.linalg.eigvalsh(correlations)[0], 0)
    root = np.linalg.cholesky((correlations + ridge * np.eye(nodes)) / (1 + ridge))
    size = 2 * nodes + SPARE_START_ROWS
    simulated = root @ rng.standard_normal((LANES, nodes, size))
    return np.linalg.inv(simulated @ simulated.transpose(0, 2, 1) / size)


def dispersed_state(
    correlations: Floats, weight: float, shrinkage: float, rng: np.random.Generator, precision: Precision = DOUBLE
) -> State:
    """Chains that start far apart, each at the network of a small simulated sample. S is `weight` × `correlations`."""
    nodes = len(correlations)
    vectors = {name: lane_array(nodes, 0.0, precision) for name in Work._fields if name not in ("noise", "trial")}
    state = State(
        k=pack(_simulated_precisions(correlations, rng), precision),
        c=_blank(nodes, precision),
        s=pack(weight * correlations[None], precision),
        log_det=lane_array(1),
        prior=new_variables(edge_count(nodes), shrinkage, precision),
        streams=new_streams(rng),
        wide_streams=new_streams(rng),
        work=Work(**vectors, noise=wide_array(nodes), trial=_blank(nodes, precision)),
    )
    refresh(state)
    return state
