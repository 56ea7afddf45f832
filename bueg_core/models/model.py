"""What results ask of a model."""

from typing import Protocol

from ..mcmc.draws import Draws, Quantities
from ..networks.posterior import Posterior
from .priors import Prior


class Model(Protocol):
    """Of one network. It holds no participant's answers, so a saved fit has one too. Its `Sampler` has the answers."""

    @property
    def prior(self) -> Prior: ...

    @property
    def quantities(self) -> Quantities: ...

    def posterior(self, draws: Draws, burn_in: int, workers: int | None) -> Posterior: ...
