"""What a run leaves behind, by name, and how much of it is kept."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats
from ..compute.compiling import inner
from ..compute.lanes import LANES, Lanes, rows

DTYPE = np.float32
USUAL_CAP = 58_000_000  # bytes of all draws, unless that leaves no room for ENOUGH_STORED. It keeps a saved fit small
ENOUGH_STORED = 6400
MEMORY_CAP = 320_000_000  # bytes of stored draws, except that thinning always leaves room for FEWEST_STORED
FEWEST_STORED = 4000


class Quantities(NamedTuple):
    """The names of what a model draws, each with its number of entries."""

    stored: dict[str, int]  # at every `thin`-th sweep from the first
    monitored: dict[str, int]  # at every sweep
    judged: tuple[str, ...]  # the monitored ones that must converge


def by_name(stacked: Floats, sizes: dict[str, int]) -> dict[str, Floats]:
    """Views of one array that holds these quantities in order."""
    ends = np.cumsum(list(sizes.values()))
    return dict(zip(sizes, np.split(stacked, ends[:-1]), strict=True))


@dataclass(frozen=True)
class Draws:
    """Each array is entries × sweeps × chains, burn-in included. Those in `stored` have every `thin`-th sweep."""

    stored: dict[str, Floats]
    monitors: dict[str, Floats]
    sweeps: int
    thin: int = 1

    @classmethod
    def blank(cls, quantities: Quantities, sweeps: int, chains: int) -> "Draws":
        thin = thinning(quantities, sweeps, chains)
        stored = np.empty((sum(quantities.stored.values()), stored_count(sweeps, thin), chains), DTYPE)
        monitors = np.empty((sum(quantities.monitored.values()), sweeps, chains), DTYPE)
        return cls(by_name(stored, quantities.stored), by_name(monitors, quantities.monitored), sweeps, thin)

    def copy_from(self, shorter: "Draws") -> None:
        """Take the first sweeps from a run that thins no more than this one."""
        thinned = {name: values[:, :: self.thin // shorter.thin] for name, values in shorter.stored.items()}
        for own, earlier in ((self.stored, thinned), (self.monitors, shorter.monitors)):
            for name, values in earlier.items():
                _, sweeps, chains = values.shape
                own[name][:, :sweeps, :chains] = values

    def first_chains(self, chains: int) -> "Draws":
        stored = {name: values[:, :, :chains] for name, values in self.stored.items()}
        monitors = {name: values[:, :, :chains] for name, values in self.monitors.items()}
        return Draws(stored, monitors, self.sweeps, self.thin)

    def first_sweeps(self, sweeps: int) -> "Draws":
        if sweeps == self.sweeps:
            return self
        stored = {name: values[:, : stored_count(sweeps, self.thin)] for name, values in self.stored.items()}
        return Draws(stored, {name: values[:, :sweeps] for name, values in self.monitors.items()}, sweeps, self.thin)

    def __contains__(self, name: str) -> bool:
        return name in self.stored or name in self.monitors

    def after(self, name: str, burn_in: int) -> Floats:
        """Entries × stored sweeps × chains. A monitor is thinned too, so that all quantities match draw by draw."""
        values = self.stored[name] if name in self.stored else self.monitors[name][:, :: self.thin]
        return values[:, stored_count(burn_in, self.thin) :]

    def pooled(self, name: str, burn_in: int) -> Floats:
        """Entries × draws."""
        values = self.after(name, burn_in)
        return values.reshape(len(values), -1)


@inner
def record(draws: Floats, entry: int, sweep: int, group: int, value: Lanes) -> None:
    """Write one value of each chain in a group of eight."""
    _, sweeps, chains = draws.shape
    rows(draws)[(entry * sweeps + sweep) * (chains // LANES) + group] = value


def stored_count(sweeps: int, thin: int) -> int:
    """How many of the first `sweeps` sweeps are stored."""
    return len(range(0, sweeps, thin))


def thinning(quantities: Quantities, sweeps: int, chains: int) -> int:
    """The smallest power of two that keeps the draws within their room. A longer run can then thin further."""
    size = np.dtype(DTYPE).itemsize
    draw_bytes = size * sum(quantities.stored.values())
    monitor_bytes = size * sum(quantities.monitored.values()) * sweeps * chains
    usual = max((USUAL_CAP - monitor_bytes) // draw_bytes, ENOUGH_STORED)
    room = min(usual, max(MEMORY_CAP // draw_bytes, FEWEST_STORED)) // chains
    thin = 1
    while stored_count(sweeps, thin) > room:
        thin *= 2
    return thin
