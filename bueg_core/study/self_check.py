"""`check_coverage`: a small study on networks like the user's own."""

from collections.abc import Iterable, Sequence
from itertools import product

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.progress import Progress, reporting
from ..data.limits import MAX_ROWS
from ..data.table import as_list
from ..networks.methods import COMPARED_METHODS
from ..results.fit import Fit
from ..results.settings import whole_number
from .metrics import holds, split_results
from .networks import Population
from .replication import FEWEST_ROWS, Estimator, Task
from .runner import run_tasks

BURN_IN = 100
DRAWS = 300


def check_coverage(
    fit: Fit,
    n: int | Iterable[int] | None = None,
    replications: int = defaults.CHECK_REPLICATIONS,
    methods: str | Sequence[str] = COMPARED_METHODS,
    level: float = defaults.LEVEL,
    seed: int = defaults.STUDY_SEED,
    workers: int | None = None,
    progress: Progress = None,
) -> pd.DataFrame:
    """How often each method's intervals hold, and how wide they are, in studies like this one.

    Each replication takes one of the fit's unpruned draws as the truth, since the pruned network would flatter the
    shift method. It simulates `n` complete rows as heavy-tailed as the fit's κ says, and uses the fit's prior.
    `n` is the fit's own by default; give several to see how many participants a width needs.
    """
    sizes = [whole_number("n", size, FEWEST_ROWS, MAX_ROWS) for size in as_list(fit.n if n is None else n)]
    estimator = Estimator(fit.settings["prior"], tuple(as_list(methods)), fit.settings["robust"], BURN_IN, DRAWS)
    draws = fit.posterior.edges
    picks = np.random.default_rng(seed).integers(draws.shape[1], size=whole_number("replications", replications, 1))
    truths = [Population(fit.nodes, draws[:, pick].astype(float), kappa=fit.kappa) for pick in picks]
    tasks = [
        Task(truth, size, estimator, level, (seed, size, number))
        for size, (number, truth) in product(sizes, enumerate(truths))
    ]
    rows = []
    with reporting(progress, "Replications") as report:
        for place, result in run_tasks(tasks, workers, report):
            task = tasks[place]
            for (method, measure), (_, lower, upper) in zip(
                estimator.outputs, split_results(task, result[None])[1], strict=True
            ):
                covered = holds(lower, upper, task.population.centralities[measure])
                rows.append((task.n, measure, method, covered.mean(), (upper - lower).mean()))
    table = pd.DataFrame(rows, columns=["n", "measure", "method", "coverage", "width"])
    return table.groupby(["n", "measure", "method"], sort=False, as_index=False).mean()
