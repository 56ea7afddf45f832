"""Take a checked sample to a converged run whose draws have their closeness and betweenness."""

from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future
from typing import Any

import numpy as np

from ..compute.lanes import LANES
from ..compute.progress import Report
from ..compute.workers import parallel_map, pool, worker_count
from ..data.errors import DataError
from ..data.limits import MAX_LATENT_CELLS
from ..data.sample import Sample
from ..mcmc.convergence import bulk_diagnostics, has_converged
from ..mcmc.draws import Draws, stored_count, thinning
from ..mcmc.run import Run, sweep_work
from ..models.gaussian.evidence import PILOT_SWEEPS, Evidence, weigh
from ..models.priors import Prior
from ..networks.paths import path_measures
from .settings import DEFAULT_BURN_IN, DEFAULT_DRAWS, LONGEST_EXTENSION, MAX_SWEEPS, check_length

SECONDS_PER_WORK = 1.2e-9
FEWEST_KEPT = 100  # stored draws after burn-in, where thinning applies


def _fill_paths(draws: Draws, start: int, stop: int) -> None:
    edges = draws.edges[:, start:stop]
    measures = path_measures(edges.reshape(len(edges), -1), draws.nodes, ties=False)
    draws.paths[:, start:stop] = measures.reshape(2 * draws.nodes, *edges.shape[1:])


def lengthen(run: Run, burn_in: int, kept: int, workers: int | None, report: Report) -> Run:
    """Sample on to `burn_in + kept` sweeps. Other cores find each chunk's shortest paths meanwhile."""
    sweeps = burn_in + kept
    check_length(run.chains, sweeps)
    thin = thinning(run.draws.nodes, sweeps, len(run.groups) * LANES)
    if thin > 1 and kept // thin * run.chains < FEWEST_KEPT:
        raise ValueError(
            "At this size the burn-in would take up nearly all stored draws. Lower burn_in or raise draws."
        )
    helpers, filled = worker_count(workers) - 1, stored_count(run.draws.sweeps, thin)
    running: deque[Future[None]] = deque()

    def measure(draws: Draws, sweep: int) -> None:
        nonlocal filled
        start, filled = filled, stored_count(sweep, thin)
        while running and running[0].done():
            running.popleft().result()
        if start < filled and len(running) < 2 * helpers and sweep < sweeps:
            running.append(pool().submit(_fill_paths, draws, start, filled))
        elif start < filled:
            _fill_paths(draws, start, filled)
        report(sweep, sweeps)

    try:
        longer = run.continued(sweeps, workers, measure)
    except np.linalg.LinAlgError:
        raise _ran_off() from None
    for future in running:
        future.result()
    if not np.isfinite(longer.draws.monitors[:, -1]).all():
        raise _ran_off()
    return longer


def _ran_off() -> DataError:
    return DataError(
        "The data hold too little to keep the network finite: some columns all but determine each other. "
        "Use the Lasso prior, fewer columns or more rows."
    )


def monitor_diagnostics(draws: Draws, burn_in: int, workers: int | None) -> Iterator[tuple[float, float]]:
    """R-hat and effective size of log det K and of every node's strength."""
    return parallel_map(bulk_diagnostics, draws.monitors[-2::-1, burn_in:], workers)


def all_converged(draws: Draws, burn_in: int, workers: int | None) -> bool:
    return all(has_converged(*pair) for pair in monitor_diagnostics(draws, burn_in, workers))


def check_sample(sample: Sample, prior: Prior, ordinal: bool, chains: int) -> None:
    nodes = len(sample.nodes)
    if sample.n < (fewest := prior.fewest_rows(nodes)):
        way_out = (
            "Use a prior that shrinks, such as the default"
            if fewest > Prior().fewest_rows(nodes)
            else "Collect more rows"
        )
        raise DataError(
            f"The {type(prior).__name__} prior needs {fewest:,} rows for {nodes} nodes, and there are {sample.n:,}. "
            f"{way_out}, or choose fewer columns."
        )
    if ordinal and sample.values is None:
        raise DataError("Ordinal estimation needs the participants' rows, which a correlation matrix does not have.")
    if (sample.n * nodes if ordinal else sample.missing_cells) * -(-chains // LANES) > MAX_LATENT_CELLS:
        raise DataError(
            f"The limit is {MAX_LATENT_CELLS:,} {'ordinal' if ordinal else 'missing'} answers for every eight chains. "
            "Analyse a random sample of the rows."
        )


def expected_seconds(sample: Sample, ordinal: bool) -> float:
    """A rough forecast for a default run on a recent processor."""
    return sweep_work(sample, ordinal) * (DEFAULT_DRAWS / LANES + DEFAULT_BURN_IN) * SECONDS_PER_WORK


def sample_posterior(
    sample: Sample,
    prior: Prior,
    *,
    chains: int = LANES,
    burn_in: int,
    draws: int | None,
    robust: bool,
    ordinal: bool = False,
    seed: Any,
    workers: int | None,
    report: Report,
) -> tuple[Run, Evidence, bool | None]:
    """Also says whether the run converged, if it had to check: with `draws=None` it doubles until then, or its cap."""
    check_sample(sample, prior, ordinal, chains)
    kept = draws or -(-DEFAULT_DRAWS // chains)
    check_length(chains, burn_in + kept)
    pilot_seed, main_seed = np.random.SeedSequence(seed).spawn(2)
    pilot = PILOT_SWEEPS if ordinal or sample.missing_cells else 0

    def report_all(done: int, planned: int) -> None:
        report(pilot + done, pilot + planned)

    evidence = weigh(sample, robust, ordinal, pilot_seed, lambda done, _: report(done, pilot + burn_in + kept))
    run = lengthen(
        Run.start(sample, prior, chains, evidence.kappa, ordinal, main_seed), burn_in, kept, workers, report_all
    )
    if draws:
        return run, evidence, None
    cap = min(LONGEST_EXTENSION * kept, MAX_SWEEPS // chains - burn_in)
    while not (converged := all_converged(run.draws, burn_in, workers)) and kept < cap:
        kept = min(2 * kept, cap)
        run = lengthen(run, burn_in, kept, workers, report_all)
    return run, evidence, converged
