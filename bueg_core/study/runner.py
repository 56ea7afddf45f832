"""`run_study`: every replication of every cell, on local cores or on a Dask cluster."""

import os
import zlib
from collections.abc import Generator, Mapping, Sequence
from concurrent.futures import CancelledError
from contextlib import closing
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any, TypeAlias

from .. import defaults
from ..compute.arrays import Floats
from ..compute.compiling import SOURCE_DIGEST
from ..compute.progress import Progress, Report, reporting, silent
from ..compute.workers import parallel_map, single_threaded_algebra
from ..data.files.writing import check_apart
from ..data.limits import MAX_ROWS
from ..data.table import Table, as_list
from ..models.priors import DEFAULT_PRIOR, Prior, checked_prior
from ..networks.summaries import tail
from ..results.settings import whole_number
from ..wording import quoted
from .ledger import cell_key, open_ledger
from .metrics import STUDY_TABLES, Study, summarise
from .populations import population
from .replication import FEWEST_ROWS, GLASSO, Estimator, Task, replicate

Networks: TypeAlias = Table | Sequence[Table] | Mapping[str, Table]
Arm: TypeAlias = Prior | Estimator | str

BATCH = 10  # replications in one Dask task


def _replicate_batch(tasks: list[Task], digest: str) -> list[Floats]:
    if digest != SOURCE_DIGEST:
        raise ValueError("A worker of the cluster has another version of BUEG. Install the same one on all of them.")
    return [replicate(task) for task in tasks]


def _on_cluster(tasks: list[Task], scheduler: str) -> Generator[tuple[int, Floats], None, None]:
    try:
        from distributed import Client, as_completed
    except ImportError:
        raise ValueError('A scheduler needs Dask. Install the "cluster" extra of this package.') from None
    with Client(scheduler, set_as_default=False) as client:
        starts = {
            client.submit(_replicate_batch, tasks[at : at + BATCH], SOURCE_DIGEST, pure=False): at
            for at in range(0, len(tasks), BATCH)
        }
        for future in as_completed(list(starts), loop=client.loop):
            yield from enumerate(future.result(), starts.pop(future))


def run_tasks(tasks: list[Task], workers: int | None, report: Report) -> Generator[tuple[int, Floats], None, None]:
    """Each task's place in the list and its result. Closing it stops the tasks that are under way."""
    done, closed = 0, False

    def pulse() -> None:
        if closed:
            raise CancelledError
        if workers == 1:  # a single worker reports within a task too, so that it can be paused
            report(done, len(tasks))

    try:
        with single_threaded_algebra, closing(parallel_map(partial(replicate, pulse=pulse), tasks, workers)) as results:
            for done, result in enumerate(results, 1):
                yield done - 1, result
                report(done, len(tasks))
    finally:
        closed = True


def _named(networks: Networks) -> dict[str, Any]:
    if isinstance(networks, Mapping):
        return dict(networks)
    sources = [networks] if hasattr(networks, "shape") else as_list(networks)
    names = [
        Path(source).stem if isinstance(source, str | Path) else f"network {number}"
        for number, source in enumerate(sources, 1)
    ]
    if len(set(names)) < len(names):
        raise ValueError(f"Two of the networks {quoted(names)} have the same name. Give each its own.")
    return dict(zip(names, sources, strict=True))


def run_study(
    networks: Networks = (defaults.STUDY_NETWORK,),
    sizes: Sequence[int] = (defaults.STUDY_SIZE,),
    priors: Arm | Sequence[Arm] = (DEFAULT_PRIOR,),
    methods: Sequence[str] = (defaults.METHOD,),
    replications: int = defaults.STUDY_REPLICATIONS,
    robust: bool = defaults.ROBUST,
    burn_in: int = defaults.BURN_IN,
    draws: int | None = None,
    level: float = defaults.LEVEL,
    seed: int = defaults.STUDY_SEED,
    folder: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> Study:
    """Simulate samples from known networks, and measure how well each prior and method recovers them.

    Args:
        networks: Bundled names such as "psych", or {name: source}. A source is a square matrix of partial
            correlations, or a table of rows to resample.
        sizes: The numbers of participants.
        priors: Priors, "ebic_glasso", or `Estimator`s, which carry their own methods and settings.
        methods: Interval methods, as in `Fit.centrality`.
        replications: Samples for each network and size. All estimators see the same ones.
        robust: As in `estimate`, like `burn_in`, `draws`, `workers` and `progress`.
        level: The intervals' level.
        seed: The same seed gives the same tables, wherever and in however many goes the study runs.
        folder: Keeps each finished replication, so that the same call resumes under the same version of BUEG. The
            tables are written there too.
        scheduler: The address of a Dask scheduler whose workers have this package.
    """
    tail(level)
    burn_in = whole_number("burn_in", burn_in, 0)
    draws = None if draws is None else whole_number("draws", draws, 1)
    seed = whole_number("seed", seed, 0)

    def estimator_of(arm: Arm) -> Estimator:
        if isinstance(arm, Estimator):
            return arm
        if arm == GLASSO:
            return Estimator(None)
        return Estimator(checked_prior(arm), tuple(as_list(methods)), robust, burn_in, draws)

    estimators = [estimator_of(arm) for arm in as_list(priors)]
    sources = _named(networks)
    target = Path(folder).expanduser() if folder else None
    if target:
        files = [source for source in sources.values() if isinstance(source, str | os.PathLike)]
        check_apart(files, [target / f"{name}.csv" for name in STUDY_TABLES])
    populations = {name: population(source) for name, source in sources.items()}
    counts = [whole_number("a sample size", n, FEWEST_ROWS, MAX_ROWS) for n in as_list(sizes)]
    cells = [
        (name, Task(populations[name], n, estimator, level, (seed, zlib.crc32(name.encode()), n, 0)))
        for name, n, estimator in product(populations, counts, estimators)
    ]
    if not cells or not all(estimator.outputs for estimator in estimators):
        raise ValueError("A study needs at least one network, size, prior and method.")
    keys = [cell_key(task) for _, task in cells]
    total = len(cells) * whole_number("replications", replications, 1)
    with open_ledger(target) as ledger, reporting(progress, "Replications") as report:
        due = [
            (key, task._replace(entropy=(*task.entropy[:-1], number)))
            for key, (_, task) in zip(keys, cells, strict=True)
            for number in sorted(set(range(replications)) - ledger.finished(key))
        ]
        tasks = [task for _, task in due]
        results = _on_cluster(tasks, scheduler) if scheduler else run_tasks(tasks, workers, silent)
        with closing(results):
            for done, (place, result) in enumerate(results, 1):
                ledger.add(due[place][0], due[place][1].entropy[-1], result)
                report(total - len(due) + done, total)
        study = summarise(
            [(name, task, ledger.results(key, replications)) for key, (name, task) in zip(keys, cells, strict=True)]
        )
    if target:
        study.write(target)
    return study
