"""The graphical horseshoe of Li, Craig and Bhadra (2019), as the paper uses it."""

from ...compute.compiling import inner
from ...compute.lanes import Rows, rows, splat, sqrt
from ...compute.triangle import Symmetric
from ...compute.variates import exponential, gamma
from .prior import Prior
from .variables import Update, Variables


class Horseshoe(Prior):
    """Normal edges whose own scales, and their shared scale τ, are half-Cauchy."""

    update = Update.HORSESHOE
    label = "Horseshoe"
    phrase = "the graphical horseshoe prior (Li et al., 2019)"
    shrinkage = "τ"


@inner
def update(k: Symmetric, variables: Variables, streams: Rows) -> None:
    """Their inverse-gamma steps, on the reciprocals: `local` is 1/λ², `overall` 1/τ², the auxiliaries 1/ν and 1/ξ."""
    count = len(k.edges)
    edges = rows(k.edges)
    precision = rows(variables.edge_precision)
    auxiliary = rows(variables.edge_auxiliary)
    tau = rows(variables.shrinkage)[0]
    overall = 1.0 / (tau * tau)
    total = rows(variables.auxiliary)[0]
    for edge in range(count):
        half_square = 0.5 * edges[edge] * edges[edge]
        local = exponential(streams) / (auxiliary[edge] + half_square * overall)
        auxiliary[edge] = exponential(streams) / (1.0 + local)
        precision[edge] = local
        total += half_square * local
    overall = gamma(splat((count + 1) / 2), streams) / total
    rows(variables.auxiliary)[0] = exponential(streams) / (1.0 + overall)
    rows(variables.shrinkage)[0] = 1.0 / sqrt(overall)
    for edge in range(count):
        precision[edge] *= overall
