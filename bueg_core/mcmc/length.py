"""How long a run is: as asked, or until it has converged."""

import math
from collections import deque
from concurrent.futures import Future
from typing import Generic, NamedTuple

import numpy as np

from .. import defaults
from ..compute.progress import Report
from ..compute.workers import pool, worker_count
from .convergence import ESS_FLOOR, R_HAT_LIMIT, Diagnosis, worst_of
from .draws import Draws, stored_count, thinning
from .run import Run
from .sampler import Chains

MAX_CHAINS = 64
MAX_SWEEPS = 2_000_000  # over all chains, with burn-in
LONGEST_EXTENSION = 10  # times the default
GROWTH = 1.25, 2.0  # the least and the most, from one check to the next
SPARE = 1.15
ROUND = 50
FEWEST_KEPT = 100  # stored draws after burn-in, where thinning applies
WAITING_PER_HELPER = 2


def check_length(chains: int, sweeps: int) -> None:
    if chains * sweeps > MAX_SWEEPS:
        raise ValueError(
            f"{chains} chains of {sweeps:,} sweeps are past the limit of {MAX_SWEEPS:,} in all. Lower burn_in or draws."
        )


def planned_draws(chains: int, draws: int | None) -> int:
    """The draws in each chain before any extension."""
    return draws or math.ceil(defaults.DRAWS / chains)


def lengthen(run: Run[Chains], burn_in: int, kept: int, workers: int | None, report: Report) -> Run[Chains]:
    """Sample on to `burn_in + kept` sweeps. Other cores derive what follows from each chunk meanwhile."""
    sweeps = burn_in + kept
    check_length(run.chains, sweeps)
    thin = thinning(run.sampler.quantities, sweeps, run.lanes)
    if thin > 1 and kept // thin * run.chains < FEWEST_KEPT:
        raise ValueError(
            "At this size the burn-in would take up nearly all stored draws. Lower burn_in or raise draws."
        )
    helpers = worker_count(workers) - 1
    derived = stored_count(run.draws.sweeps, thin)
    running: deque[Future[None]] = deque()

    def derive(draws: Draws, sweep: int) -> None:
        nonlocal derived
        while running and running[0].done():
            running.popleft().result()
        stop = stored_count(sweep, thin)
        helper_is_free = len(running) < WAITING_PER_HELPER * helpers
        if derived < stop and helper_is_free and sweep < sweeps:
            running.append(pool().submit(run.sampler.derive, draws, derived, stop))
        elif derived < stop:
            run.sampler.derive(draws, derived, stop)
        derived = stop
        report(sweep, sweeps)

    longer = run.continued(sweeps, workers, derive)
    for future in running:
        future.result()
    return longer


class Completed(NamedTuple, Generic[Chains]):
    run: Run[Chains]
    draws: Draws  # the run's own, or their first sweeps where it was already longer than needed
    converged: bool | None  # None where the length was given, so that nothing was checked


def reach(run: Run[Chains], burn_in: int, kept: int, workers: int | None, report: Report) -> tuple[Run[Chains], Draws]:
    """The very draws that a new run of this length would give, at the least cost."""
    sweeps = burn_in + kept
    if sweeps <= run.draws.sweeps and thinning(run.sampler.quantities, sweeps, run.lanes) == run.draws.thin:
        return run, run.draws.first_sweeps(sweeps)
    longer = lengthen(run if sweeps > run.draws.sweeps else run.restarted(), burn_in, kept, workers, report)
    return longer, longer.draws


def _longer(kept: int, worst: Diagnosis) -> int:
    """R-hat's excess falls in proportion to the length, and the effective size grows so."""
    shortfall = np.fmax((worst.r_hat - 1) / (R_HAT_LIMIT - 1), ESS_FLOOR / worst.ess_bulk)
    return math.ceil(kept * np.clip(np.nan_to_num(SPARE * shortfall, nan=2), *GROWTH) / ROUND) * ROUND


def complete(
    run: Run[Chains], burn_in: int, draws: int | None, workers: int | None, report: Report
) -> Completed[Chains]:
    """With `draws=None`, the run goes on until it has converged or meets its cap.

    Monitors have every sweep, so a run that is already longer can be judged at each length without a new start.
    """
    kept, converged = planned_draws(run.chains, draws), None
    cap = min(LONGEST_EXTENSION * kept, MAX_SWEEPS // run.chains - burn_in)
    while not draws:
        if burn_in + kept > run.draws.sweeps:
            run = lengthen(run, burn_in, kept, workers, report)
        worst = worst_of(run.draws.first_sweeps(burn_in + kept), run.sampler.quantities, burn_in, workers)
        if (converged := worst.converged) or kept >= cap:
            break
        kept = min(_longer(kept, worst), cap)
    return Completed(*reach(run, burn_in, kept, workers, report), converged)
