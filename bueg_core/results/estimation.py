"""`estimate`: data in, a Fit out."""

from .. import defaults
from ..compute.progress import Progress, reporting
from ..data.check import Data, prepare
from ..data.table import Cells, Names, as_names, by_column
from ..mcmc.length import MAX_CHAINS
from ..models.gaussian.model import sample_posterior
from ..models.priors import DEFAULT_PRIOR, Prior, checked_prior
from .fit import Fit
from .settings import Settings, checked_seed, whole_number


def estimate(
    data: Data,
    columns: Names | None = None,
    prior: Prior = DEFAULT_PRIOR,
    chains: int = defaults.CHAINS,
    burn_in: int = defaults.BURN_IN,
    draws: int | None = None,
    robust: bool = defaults.ROBUST,
    ordinal: bool = defaults.ORDINAL,
    missing: str = defaults.MISSING,
    missing_values: Cells | None = None,
    levels: Cells | None = None,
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
    prior = checked_prior(prior)
    seed = checked_seed(seed)
    chains = whole_number("chains", chains, 1, MAX_CHAINS)
    burn_in = whole_number("burn_in", burn_in, 0)
    draws = None if draws is None else whole_number("draws", draws, 1)
    columns = as_names(columns)
    sample = prepare(data, columns, missing, missing_values, levels)
    with reporting(progress, "Sampling") as report:
        model, run, converged = sample_posterior(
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
    fit = Fit(sample.nodes, settings, model, run.draws, sample.descriptions, sample.notices, run, workers)
    if converged is not None:
        fit.converged = converged
    return fit
