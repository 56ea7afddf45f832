"""What results ask of a model."""

from typing import Protocol

from ..mcmc.draws import Draws, Quantities
from ..networks.posterior import Posterior


class Model(Protocol):
    """It holds no participant's answers, so a saved fit has one too. Its `Sampler` has the answers."""

    @property
    def quantities(self) -> Quantities: ...

    def networks(self, draws: Draws, burn_in: int, workers: int | None) -> dict[str, Posterior]:
        """One network or more, by name."""
