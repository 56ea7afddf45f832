"""The graphical horseshoe of Li, Craig and Bhadra (2019), as the paper uses it."""

from ...compute.compiling import inner
from ...compute.lanes import rows, splat, sqrt
from ...compute.variates import exponential, gamma
from ..gaussian.state import AUXILIARY, SHRINKAGE, State
from .prior import Prior


class Horseshoe(Prior):
    """Normal edges whose own scales, and their shared scale τ, are half-Cauchy."""

    label = "Horseshoe"
    phrase = "the graphical horseshoe prior (Li et al., 2019)"
    shrinkage = "τ"


@inner
def update(state: State) -> None:
    """Their inverse-gamma steps, on the reciprocals: `local` is 1/λ², `overall` 1/τ², the auxiliaries 1/ν and 1/ξ."""
    count, streams, shared = len(state.k_edges), rows(state.streams), rows(state.shared)
    precision, auxiliary = rows(state.edge_precision), rows(state.edge_auxiliary)
    overall = 1.0 / (shared[SHRINKAGE] * shared[SHRINKAGE])
    total = shared[AUXILIARY]
    for edge in range(count):
        half_square = 0.5 * rows(state.k_edges)[edge] * rows(state.k_edges)[edge]
        local = exponential(streams) / (auxiliary[edge] + half_square * overall)
        auxiliary[edge] = exponential(streams) / (1.0 + local)
        precision[edge] = local
        total += half_square * local
    overall = gamma(splat((count + 1) / 2), streams) / total
    shared[AUXILIARY] = exponential(streams) / (1.0 + overall)
    shared[SHRINKAGE] = 1.0 / sqrt(overall)
    for edge in range(count):
        precision[edge] *= overall
