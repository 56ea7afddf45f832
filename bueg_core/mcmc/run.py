"""The run loop: chains in groups of eight, advanced in chunks that can report progress and be cancelled."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar, cast

import numpy as np

from ..compute.lanes import LANES, lane_array, lane_groups
from ..compute.workers import parallel_map
from .draws import Draws
from .sampler import Chains, Sampler, Stretch

Item = TypeVar("Item")
Seed = int | Sequence[int] | np.random.SeedSequence

REFRESH_EVERY = 256
CHUNK_WORK = 20_000_000  # multiply-adds between two reports: about 10 ms


@dataclass(frozen=True)
class Run(Generic[Chains]):
    """Chains and their draws so far. A sweep's draws depend on the seed alone, not on how the run was cut up."""

    sampler: Sampler[Chains]
    chains: int
    chunk: int
    groups: list[Chains]
    draws: Draws
    seed: Seed

    @classmethod
    def start(cls, sampler: Sampler[Chains], chains: int, seed: Seed) -> "Run[Chains]":
        generators = np.random.default_rng(copy(seed)).spawn(lane_groups(chains))
        groups = [sampler.start(rng) for rng in generators]
        chunk = max(CHUNK_WORK // sampler.sweep_work, 1)
        return cls(sampler, chains, chunk, groups, Draws.blank(sampler.quantities, 0, chains), seed)

    def restarted(self) -> "Run[Chains]":
        return Run.start(self.sampler, self.chains, self.seed)

    @property
    def lanes(self) -> int:
        """The chains that run, of which the first `chains` are kept."""
        return len(self.groups) * LANES

    def continued(self, sweeps: int, workers: int | None, on_chunk: Callable[[Draws, int], None]) -> "Run[Chains]":
        """This run, taken on to `sweeps` sweeps. `on_chunk` gets the growing draws and the number of sweeps in them."""
        all_lanes = Draws.blank(self.sampler.quantities, sweeps, self.lanes)
        all_lanes.copy_from(self.draws)
        draws = all_lanes.first_chains(self.chains)
        start = self.draws.sweeps
        groups = [_copied(group) for group in self.groups] if start else self.groups

        def step(start: int, stop: int, group: int) -> None:
            self.sampler.advance(groups[group], Stretch(start, stop, draws.thin, group), all_lanes)
            if stop % REFRESH_EVERY == 0:
                self.sampler.refresh(groups[group])

        while start < sweeps:
            next_refresh = (start // REFRESH_EVERY + 1) * REFRESH_EVERY
            stop = min(start + self.chunk, next_refresh, sweeps)
            list(parallel_map(partial(step, start, stop), range(len(groups)), workers if len(groups) > 1 else 1))
            on_chunk(draws, stop)
            start = stop
        return replace(self, groups=groups, draws=draws)


def _copied(item: Item) -> Item:
    """A copy of every lane array in nested tuples. Nothing else in them changes during a run."""
    if isinstance(item, tuple):
        return type(item)(*map(_copied, item))
    if isinstance(item, np.ndarray) and item.ndim > 1 and item.shape[-1] == LANES:
        return cast(Item, lane_array(item.size // LANES, item.reshape(-1, LANES), item.dtype.type).reshape(item.shape))
    return item
