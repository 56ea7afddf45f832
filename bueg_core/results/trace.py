"""One parameter's chains."""

from dataclasses import dataclass

import numpy as np

from ..compute.arrays import Floats, Integers
from ..mcmc.convergence import Diagnosis, bulk_diagnostics
from ..mcmc.draws import stored_count


@dataclass(frozen=True)
class Trace:
    """`values` is stored sweeps × chains, with the burn-in."""

    name: str
    values: Floats
    thin: int
    burn_in: int

    @property
    def sweeps(self) -> Integers:
        return np.arange(len(self.values)) * self.thin

    @property
    def kept(self) -> Floats:
        return self.values[stored_count(self.burn_in, self.thin) :]

    def diagnostics(self) -> Diagnosis:
        """After the burn-in."""
        return bulk_diagnostics(self.kept)
