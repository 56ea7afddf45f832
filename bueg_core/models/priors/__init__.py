"""The priors on a precision matrix K."""

from ... import defaults
from ...compute.compiling import inner
from ...compute.lanes import Rows
from ...compute.triangle import Symmetric
from . import horseshoe, lasso, spike_slab
from .adaptive import Adaptive
from .flat import Flat
from .horseshoe import Horseshoe
from .lasso import Lasso
from .prior import Prior, RatePrior
from .spike_slab import SpikeSlab
from .variables import Recipe, Update, Variables

__all__ = [
    "DEFAULT_PRIOR",
    "PRIORS",
    "Adaptive",
    "Flat",
    "Horseshoe",
    "Lasso",
    "Prior",
    "RatePrior",
    "SpikeSlab",
    "checked_prior",
    "kind_of",
    "update_prior",
]

PRIORS: dict[str, type[Prior]] = {kind.__name__: kind for kind in (Adaptive, SpikeSlab, Lasso, Horseshoe, Flat)}
DEFAULT_PRIOR = PRIORS[defaults.PRIOR]()


def checked_prior(prior: object) -> Prior:
    """Any other would have no kernel."""
    if not (isinstance(prior, Prior) and isinstance(prior, tuple(PRIORS.values()))):
        raise ValueError(f"prior must be one of {', '.join(f'bueg.{name}()' for name in PRIORS)}, not {prior!r}.")
    return prior


def kind_of(prior: Prior) -> type[Prior]:
    """The listed prior that this one is, or derives from."""
    return next(kind for kind in PRIORS.values() if isinstance(prior, kind))


@inner
def update_prior(recipe: Recipe, k: Symmetric, variables: Variables, streams: Rows) -> None:
    """Redraw the prior's variables, given K. The adaptive prior needs the likelihood too, and has its own steps."""
    if recipe.update == Update.SPIKE_SLAB:
        spike_slab.update(recipe, k, variables, streams)
    elif recipe.update == Update.LASSO:
        lasso.update(recipe, k, variables, streams)
    elif recipe.update == Update.HORSESHOE:
        horseshoe.update(k, variables, streams)
    elif recipe.update != Update.FLAT:
        raise ValueError("This prior has no kernel.")
