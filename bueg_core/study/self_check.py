"""`check_coverage`: a small study on networks like the user's own."""

from collections.abc import Iterable, Sequence
from itertools import product

import pandas as pd

from .. import defaults
from ..compute.progress import Progress, reporting
from ..data.limits import MAX_ROWS
from ..data.table import as_list
from ..networks.methods import COMPARED_METHODS
from ..results.fit import Fit
from ..results.settings import whole_number
from .metrics import holds, split_results
from .replication import FEWEST_ROWS, Estimator, Task
from .runner import run_tasks
from .truths import SPARSE, information_kept, truths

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

    The prior made none of the truths, so the check can fail. `truth` is "rows" for the fit's own rows, resampled,
    "sparse" for a network of their significant edges alone, and "factors" for a factor model fitted to them. Each
    gets `replications` studies under the fit's settings, with its ordinal categories, missing answers and nesting.
    `n` is the fit's own by default; give several to see how many participants a width needs.
    """
    sizes = [whole_number("n", size, FEWEST_ROWS, MAX_ROWS) for size in as_list(fit.n if n is None else n)]
    numbers = range(whole_number("replications", replications, 1))
    seed = whole_number("seed", seed, 0)
    populations = truths(fit, seed)
    ordinal = populations[SPARSE].thresholds is not None
    estimator = Estimator(
        fit.settings["prior"], tuple(as_list(methods)), fit.settings["robust"], BURN_IN, DRAWS, ordinal
    )
    share = information_kept(fit)
    cells = list(product(sizes, populations, numbers))
    tasks = [
        Task(populations[truth], round(share * size), estimator, level, (seed, size, number))
        for size, truth, number in cells
    ]
    rows = []
    with reporting(progress, "Replications") as report:
        for place, result in run_tasks(tasks, workers, report):
            size, truth, _ = cells[place]
            _, intervals = split_results(tasks[place], result[None])
            for (method, measure), (_, lower, upper) in zip(estimator.outputs, intervals, strict=True):
                covered = holds(lower, upper, populations[truth].centralities[measure])
                rows.append((size, truth, measure, method, covered.mean(), (upper - lower).mean()))
    table = pd.DataFrame(rows, columns=["n", "truth", "measure", "method", "coverage", "width"])
    return table.groupby(["n", "truth", "measure", "method"], sort=False, as_index=False).mean()
