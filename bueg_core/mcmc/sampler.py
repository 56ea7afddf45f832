"""What the run loop asks of a model's sampler."""

from typing import NamedTuple, Protocol, TypeVar

import numpy as np

from .draws import Draws, Quantities

Chains = TypeVar("Chains")
"""The state of eight chains: nested named tuples, in which only lane arrays change."""


class Stretch(NamedTuple):
    """The sweeps that one group of eight chains is to make."""

    start: int
    stop: int
    thin: int
    group: int


class Sampler(Protocol[Chains]):
    @property
    def quantities(self) -> Quantities: ...

    @property
    def sweep_work(self) -> int:
        """Roughly the multiply-adds in one sweep."""

    def start(self, rng: np.random.Generator) -> Chains:
        """Eight chains that lie far apart."""

    def advance(self, chains: Chains, stretch: Stretch, draws: Draws) -> None:
        """Make the sweeps, and record them."""

    def refresh(self, chains: Chains) -> None:
        """Recompute whatever gathers rounding errors."""

    def derive(self, draws: Draws, start: int, stop: int) -> None:
        """Fill in the quantities that follow from these stored sweeps. Spare cores do this while the chains run on."""
