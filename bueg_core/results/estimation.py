"""`estimate`: data in, a Fit out."""

from collections.abc import Mapping
from typing import Any, Unpack, cast

from .. import defaults
from ..compute.progress import Progress, Report, reporting
from ..compute.workers import single_threaded_algebra
from ..data.check import Data, examine, sample_of
from ..data.options import Options, Reading
from ..data.sample import Sample
from ..data.table import Cells, Names, as_names
from ..models.gaussian.model import sample_posterior
from ..models.priors import DEFAULT_PRIOR, Prior
from .fit import Fit
from .settings import DataSettings, Sampling, checked_sampling, recorded, split_options


def fit_sample(sample: Sample, sampling: Sampling, given: DataSettings, workers: int | None, report: Report) -> Fit:
    """For callers that check the data once, and fit them several times."""
    model, run, converged = sample_posterior(
        sample,
        sampling.prior,
        chains=sampling.chains,
        burn_in=sampling.burn_in,
        draws=sampling.draws,
        robust=sampling.robust,
        ordinal=sampling.ordinal,
        seed=sampling.seed,
        workers=workers,
        report=report,
    )
    settings = sampling.settings(given, run.draws.sweeps)
    fit = Fit(sample.codebook, settings, model, run.draws, sample.notices, run, workers)
    if converged is not None:
        fit.converged = converged
    return fit


def estimate_again(fit: Fit, options: Mapping[str, Any], workers: int | None, report: Report) -> Fit:
    """What `estimate` gives on the same data with other sampling options, without another check of the data."""
    sampling, _ = split_options(options)
    assert fit.sample and sampling.missing == fit.settings["missing"]
    given = cast(DataSettings, {name: value for name, value in fit.settings.items() if name not in Sampling._fields})
    return fit_sample(fit.sample, sampling, given, workers, report)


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
    **reading: Unpack[Reading],
) -> Fit:
    """Estimate a network of partial correlations, with its uncertainty.

    Args:
        data: A table with a row a participant, the path of its file, or `Correlations(matrix, n=...)`.
        columns: The nodes. By default, every column of answers; `fit.notices` names the others.
        prior: `Adaptive()`, `SpikeSlab()`, `Lasso()`, `Horseshoe()` or `Flat()`.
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
        reading: `codebook=` from `bueg.check`, `adjust=` for covariates, `nested_in=` for a school or a person, and
            the other options that `bueg.check` explains.

    Raises:
        DataError: The data cannot be analysed. Its text names every cause, and the ways out.
    """
    sampling = checked_sampling(prior, chains, burn_in, draws, robust, ordinal, missing, seed)
    given: Options = {"columns": as_names(columns), "missing_values": missing_values, "levels": levels, **reading}
    with single_threaded_algebra:
        examined = examine(data, **given)
        sample = sample_of(examined, missing)
        with reporting(progress, "Sampling") as report:
            return fit_sample(sample, sampling, recorded(given, list(examined.codebook.columns)), workers, report)
