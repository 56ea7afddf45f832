"""What a run leaves behind, and how much of it is kept."""

from dataclasses import dataclass

from ..compute.arrays import Floats

MEMORY_CAP = 320_000_000  # bytes of stored draws, except that thinning always leaves room for FEWEST_STORED
FEWEST_STORED = 4000


@dataclass(frozen=True)
class Draws:
    """float32 arrays of parameters × sweeps × chains, burn-in included.

    `stored` holds, at every `thin`-th sweep from the first, the edges and then each node's predictability, closeness
    and betweenness. The sampler leaves those last two for the centrality layer to fill.
    `monitors` holds each node's strength, log det K and the prior's global scale, at every sweep.
    """

    stored: Floats
    monitors: Floats
    thin: int

    @property
    def nodes(self) -> int:
        return len(self.monitors) - 2

    @property
    def sweeps(self) -> int:
        return int(self.monitors.shape[1])

    @property
    def edges(self) -> Floats:
        return self.stored[: -3 * self.nodes]

    @property
    def predictability(self) -> Floats:
        return self.stored[-3 * self.nodes : -2 * self.nodes]

    @property
    def paths(self) -> Floats:
        return self.stored[-2 * self.nodes :]

    @property
    def shrinkage(self) -> Floats:
        return self.monitors[-1]


def stored_parameters(nodes: int) -> int:
    return nodes * (nodes - 1) // 2 + 3 * nodes


def stored_count(sweeps: int, thin: int) -> int:
    """How many of the first `sweeps` sweeps are stored."""
    return -(-sweeps // thin)


def thinning(nodes: int, sweeps: int, chains: int) -> int:
    """The smallest power of two that keeps the draws under the cap. A longer run can then thin further."""
    room = max(MEMORY_CAP // (4 * stored_parameters(nodes)), FEWEST_STORED) // chains
    return 1 << (stored_count(sweeps, room) - 1).bit_length()
