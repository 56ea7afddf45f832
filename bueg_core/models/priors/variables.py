"""What a prior's kernel reads and writes."""

from enum import IntEnum, auto
from typing import NamedTuple

from ...compute.arrays import Floats
from ...compute.lanes import Precision, lane_array


class Update(IntEnum):
    """A kernel is named by a number, since a function as an argument defeats numba's cache."""

    FLAT = auto()
    LASSO = auto()
    HORSESHOE = auto()
    SPIKE_SLAB = auto()
    ADAPTIVE = auto()


class Recipe(NamedTuple):
    """A prior's settings, as kernels take them. λ is `fixed`, or Gamma(shape, rate) where that is 0."""

    update: int  # of Update, which itself would slow down every call
    spiked: bool
    shape: float = 0.0
    rate: float = 0.0
    fixed: float = 0.0
    zeros: float = 1.0  # the Beta prior on the share of zeros, as counts of edges
    others: float = 1.0


class Variables(NamedTuple):
    """Lane arrays. The first three have a row an edge, and the others one row."""

    edge_precision: Floats  # given these variables, an edge of K is normal with this precision
    edge_pull: Floats  # and this mean times the precision
    edge_auxiliary: Floats  # free for the prior
    shrinkage: Floats  # λ, or τ for the horseshoe
    diagonal_rate: Floats  # δ: a diagonal entry k has prior density ∝ exp(−δ·k / 2)
    spike_odds: Floats  # the prior odds that an edge is exactly 0
    auxiliary: Floats  # free for the prior


def new_variables(edges: int, shrinkage: float, precision: Precision) -> Variables:
    return Variables(
        edge_precision=lane_array(edges, 0.0, precision),
        edge_pull=lane_array(edges, 0.0, precision),
        edge_auxiliary=lane_array(edges, 1.0, precision),
        shrinkage=lane_array(1, shrinkage, precision),
        diagonal_rate=lane_array(1, 0.0, precision),
        spike_odds=lane_array(1, 0.0, precision),
        auxiliary=lane_array(1, 1.0, precision),
    )
