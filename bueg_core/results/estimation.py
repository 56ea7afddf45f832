"""`estimate`: data in, a Fit out."""

from typing import Any

from ..compute.progress import Progress, reporting
from ..data.check import prepare
from ..data.table import as_list, by_column
from ..models.priors import Prior, SpikeSlab
from .fit import Fit
from .sampling import sample_posterior
from .settings import DEFAULT_BURN_IN, MAX_CHAINS, Settings, checked_prior, checked_seed, whole_number

DEFAULT_PRIOR = SpikeSlab()


def estimate(
    data: Any,
    columns: Any = None,
    prior: Prior = DEFAULT_PRIOR,
    chains: int = 8,
    burn_in: int = DEFAULT_BURN_IN,
    draws: int | None = None,
    robust: bool = True,
    ordinal: bool = False,
    missing: str = "impute",
    missing_values: Any = None,
    levels: Any = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
) -> Fit:
    """Estimate a network of partial correlations, with its uncertainty.

    Args:
        data: A DataFrame or array with a row a participant, or `Correlations(matrix, n=...)`.
        columns: The nodes. By default, every column of answers; `fit.notices` names the others.
        prior: `SpikeSlab()`, `Lasso()`, `Horseshoe()` or `Flat()`.
        chains: They run eight at a time, so fewer than eight save nothing.
        burn_in: Sweeps to set aside at the start of each chain. `Fit.with_burn_in` changes it afterwards.
        draws: Draws to keep in each chain. None gives 10,000 in all, and up to ten times that to converge.
        robust: Widen the intervals as far as skewed or heavy-tailed answers require.
        ordinal: Use only the order of each column's answers, through a Gaussian copula.
        missing: "impute" draws missing answers inside the sampler, and "drop" drops their rows.
        missing_values: Codes that mean no answer: a list for all columns, or {column: list}.
        levels: The order of labelled answers, lowest first: a list for all columns, or {column: list}.
        seed: The same seed gives the same draws, whatever `workers` is. None picks one and records it.
        workers: Threads to use. None uses all cores.
        progress: None shows a bar on long runs, True always and False never. A function is called with the sweeps
            done and planned, and cancels the run by raising an exception.

    Raises:
        DataError: The data cannot be analysed. Its text names the cause and the way out.
    """
    prior, seed = checked_prior(prior), checked_seed(seed)
    chains, burn_in = whole_number("chains", chains, 1, MAX_CHAINS), whole_number("burn_in", burn_in, 0)
    draws = None if draws is None else whole_number("draws", draws, 1)
    columns = None if columns is None else [str(name) for name in as_list(columns)]
    sample = prepare(data, columns, missing, missing_values, levels)
    with reporting(progress, "Sampling") as report:
        run, evidence, converged = sample_posterior(
            sample,
            prior,
            chains=chains,
            burn_in=burn_in,
            draws=draws,
            robust=robust,
            ordinal=ordinal,
            seed=seed,
            workers=workers,
            report=report,
        )
    settings = Settings(
        columns=columns,
        prior=prior,
        chains=chains,
        burn_in=burn_in,
        draws=run.draws.sweeps - burn_in,
        robust=bool(robust),
        ordinal=bool(ordinal),
        missing=missing,
        missing_values=by_column(missing_values),
        levels=by_column(levels),
        seed=seed,
    )
    fit = Fit(sample.nodes, settings, run.draws, evidence, sample.descriptions, sample.notices, run, workers)
    if converged is not None:
        fit.converged = converged
    return fit
