"""The first run, which tells each person's mean from what moves around it. It has no prior that shrinks an edge."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats
from ...compute.lanes import LANES
from ...compute.progress import Report
from ...data.errors import DataError
from ...data.repeated.series import Series
from ...mcmc.convergence import judge
from ...mcmc.draws import Draws, Quantities
from ...mcmc.length import lengthen
from ...mcmc.run import Run
from ...mcmc.sampler import Stretch
from ..gaussian.sampler import CELL_DRAW_WORK
from ..gaussian.state import refresh
from . import sweeps
from .state import Chains, Gaps, start_chains

FIRST_SWEEPS = 200
MOST_SWEEPS = 6400
BURN_IN_SHARE = 0.2
ENOUGH_EFFECTIVE = 200  # the Monte Carlo error is then at most 7% of a standard error
R_HAT_LIMIT = 1.05
RAN_OFF = (
    "The data hold too little to tell the persons' means from their changes: some items all but determine each other, "
    "or themselves from one occasion to the next. Leave out such items, or a column that only counts the time."
)


class Group(NamedTuple):
    chains: Chains
    gaps: Gaps | None


@dataclass(frozen=True)
class Separator:
    series: Series
    stand_ins: bool = False

    @property
    def quantities(self) -> Quantities:
        nodes = len(self.series.nodes)
        squares = dict.fromkeys(("slopes", "within", "residual", "between"), nodes * nodes)
        return Quantities(stored=squares, monitored={"self_loops": nodes}, judged=("self_loops",))

    @property
    def sweep_work(self) -> int:
        nodes = len(self.series.nodes)
        return 8 * nodes * (nodes**2 + nodes * self.series.person_count + self.series.missing_cells) + CELL_DRAW_WORK

    def start(self, rng: np.random.Generator) -> Group:
        return Group(*start_chains(self.series, self.stand_ins, rng))

    def advance(self, group: Group, stretch: Stretch, draws: Draws) -> None:
        sweeps.advance(*group, stretch, sweeps.Records(**draws.stored, **draws.monitors))
        if not np.isfinite(group.chains.slopes).all():
            raise DataError(RAN_OFF)

    def refresh(self, group: Group) -> None:
        for state in group.chains.innovations, group.chains.openings, group.chains.between:
            refresh(state)

    def derive(self, draws: Draws, start: int, stop: int) -> None:
        """Nothing follows from the sweeps."""


class Completion(NamedTuple):
    """One draw of all that is unknown about the data."""

    means: Floats  # persons × nodes
    moving: Floats  # occasions × nodes, less their person's mean


@dataclass(frozen=True)
class Separation:
    series: Series
    run: Run[Group]
    of_real_persons: Group
    burn_in: int
    settled: bool

    def squares(self, name: str) -> Floats:
        """Draws × nodes × nodes of one of `sweeps.Records`."""
        nodes = len(self.series.nodes)
        return self.run.draws.pooled(name, self.burn_in).T.reshape(-1, nodes, nodes)

    def completions(self, most: int) -> list[Completion]:
        """Those of the chains' last sweeps."""
        chains, gaps = self.of_real_persons
        scores, found = self.series.scores, []
        for lane in range(min(most, LANES)):
            means = chains.means[:, lane].reshape(-1, scores.shape[1])[np.argsort(chains.real)]
            answers = gaps.answers[:, lane].reshape(scores.shape) if gaps else scores
            found.append(Completion(means, answers - means[self.series.persons]))
        return found


def _is_settled(run: Run[Group], burn_in: int) -> bool:
    """The self-loops are the slowest, since they compete with the means."""
    found = judge(run.draws, run.sampler.quantities, burn_in, 1)
    return all(each.ess_bulk >= ENOUGH_EFFECTIVE and each.r_hat < R_HAT_LIMIT for each in found)


def separate(series: Series, seed: np.random.SeedSequence, report: Report) -> Separation:
    """A short run does for most diaries. Short series need a long one, which doubles until it has settled."""
    length, burn_in = FIRST_SWEEPS, int(BURN_IN_SHARE * FIRST_SWEEPS)
    run = lengthen(Run.start(Separator(series), LANES, seed), burn_in, length - burn_in, 1, report)
    of_real_persons, settled = run.groups[0], _is_settled(run, burn_in)
    if not settled:
        run = Run.start(Separator(series, stand_ins=True), LANES, seed.spawn(1)[0])
    while not settled and length < MOST_SWEEPS:
        length *= 2
        burn_in = int(BURN_IN_SHARE * length)
        run = lengthen(run, burn_in, length - burn_in, 1, report)
        settled = _is_settled(run, burn_in)
    return Separation(series, run, of_real_persons, burn_in, settled)
