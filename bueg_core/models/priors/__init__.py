"""The priors. A kernel names one by its place in PRIORS, since a function as an argument defeats numba's cache."""

from ...compute.compiling import inner
from ..gaussian.state import State
from . import horseshoe, lasso, spike_slab
from .flat import Flat
from .horseshoe import Horseshoe
from .lasso import Lasso
from .prior import Prior, RatePrior
from .spike_slab import SpikeSlab

__all__ = ["PRIORS", "Flat", "Horseshoe", "Lasso", "Prior", "RatePrior", "SpikeSlab", "update_prior"]

PRIORS: tuple[type[Prior], ...] = (SpikeSlab, Lasso, Horseshoe, Flat)


@inner
def update_prior(state: State, kind: int, numbers: tuple[float, float, float]) -> None:
    if kind == 0:
        spike_slab.update(state, *numbers)
    elif kind == 1:
        lasso.update(state, *numbers)
    elif kind == 2:
        horseshoe.update(state)
