"""The run loop: chains in groups of eight, advanced in chunks that can report progress and be cancelled."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..compute.arrays import Floats
from ..compute.lanes import LANES, lane_array
from ..compute.workers import parallel_map
from ..data.sample import Sample
from ..models.gaussian.missing import Gaps, find_gaps
from ..models.gaussian.ordinal import Answers, bound_answers
from ..models.gaussian.state import State, dispersed_state, refresh
from ..models.gaussian.sweeps import advance
from ..models.priors import PRIORS, Prior
from .draws import Draws, stored_count, stored_parameters, thinning

REFRESH_EVERY = 256
CHUNK_WORK = 8_000_000  # multiply-adds between two reports: about 10 ms


class Group(NamedTuple):
    """Eight chains."""

    state: State
    gaps: Gaps | None
    answers: Answers | None


def sweep_work(sample: Sample, ordinal: bool) -> int:
    """Roughly the multiply-adds in one sweep."""
    nodes = len(sample.nodes)
    cells = 0 if sample.values is None else sample.values.size if ordinal else sample.missing_cells
    return nodes**2 * (nodes + 25) + cells * (nodes + 50)


@dataclass(frozen=True)
class Run:
    """Chains and their draws so far. A sweep's draws depend on the seed alone, not on how the run was cut up."""

    prior: Prior
    weight: float  # the likelihood's degrees of freedom
    chains: int
    chunk: int
    groups: list[Group]
    draws: Draws

    @classmethod
    def start(cls, sample: Sample, prior: Prior, chains: int, kappa: float, ordinal: bool, seed: Any) -> "Run":
        nodes, weight = len(sample.nodes), (sample.n - 1) / kappa
        groups = [
            Group(
                dispersed_state(sample.correlations, weight, rng),
                find_gaps(sample.standardised()) if sample.missing_cells and not ordinal else None,
                bound_answers(sample.values) if sample.values is not None and ordinal else None,
            )
            for rng in np.random.default_rng(seed).spawn(-(-chains // LANES))
        ]
        stored, monitors = (np.empty((size, 0, chains), np.float32) for size in (stored_parameters(nodes), nodes + 2))
        none = Draws(stored, monitors, 1)
        return cls(prior, weight, chains, max(CHUNK_WORK // sweep_work(sample, ordinal), 1), groups, none)

    def continued(self, sweeps: int, workers: int | None, on_chunk: Callable[[Draws, int], None]) -> "Run":
        """This run, taken on to `sweeps` sweeps. `on_chunk` gets the growing draws and the number of sweeps in them."""
        old, width = self.draws, len(self.groups) * LANES
        thin = thinning(old.nodes, sweeps, width)
        stored = _lengthened(old.stored[:, :: thin // old.thin], stored_count(sweeps, thin), width)
        monitors = _lengthened(old.monitors, sweeps, width)
        draws = Draws(stored[:, :, : self.chains], monitors[:, :, : self.chains], thin)
        groups = [_copied(group) for group in self.groups] if old.sweeps else self.groups
        prior = PRIORS.index(type(self.prior)), self.prior.spiked, self.prior.numbers()

        def step(start: int, stop: int, index: int) -> None:
            advance(*groups[index], self.weight, prior, (start, stop, thin), stored, monitors, index)
            if stop % REFRESH_EVERY == 0:
                refresh(groups[index].state)

        start = old.sweeps
        while start < sweeps:
            stop = min(start + self.chunk, (start // REFRESH_EVERY + 1) * REFRESH_EVERY, sweeps)
            list(parallel_map(partial(step, start, stop), range(len(groups)), workers if len(groups) > 1 else 1))
            on_chunk(draws, stop)
            start = stop
        return replace(self, groups=groups, draws=draws)


def _lengthened(old: Floats, length: int, width: int) -> Floats:
    new = np.empty((len(old), length, width), np.float32)
    new[:, : old.shape[1], : old.shape[2]] = old
    return new


def _copied(item: Any) -> Any:
    """A copy of every lane array in nested tuples. Nothing else in them changes during a run."""
    if isinstance(item, tuple):
        return type(item)(*map(_copied, item))
    if isinstance(item, np.ndarray) and item.ndim > 1 and item.shape[-1] == LANES:
        return lane_array(item.size // LANES, item.reshape(-1, LANES)).reshape(item.shape)
    return item
