"""`estimate_repeated`: a diary or a panel in, three networks out."""

from collections.abc import Mapping
from typing import Any, Unpack, cast

import numpy as np

from .. import defaults
from ..compute.arrays import Floats
from ..compute.lanes import LANES
from ..compute.progress import Progress, Report, part_of, reporting
from ..compute.workers import single_threaded_algebra
from ..data.check import Data, examine, series_of
from ..data.dependence import pairwise_correlations
from ..data.errors import DataError
from ..data.limits import FEWEST_UNITS
from ..data.options import Options, Reading
from ..data.repeated.series import Series, within_persons
from ..data.table import Cells, Names, as_names
from ..mcmc.length import check_length, complete, planned_draws
from ..mcmc.run import Run
from ..models.gaussian.evidence import Evidence
from ..models.gaussian.precision import sample_affinity
from ..models.gaussian.sampler import EDGE_DRAW_WORK, SECONDS_PER_WORK
from ..models.priors import DEFAULT_PRIOR, Prior
from ..models.repeated.evidence import SeriesEvidence, SlopeEvidence, weigh_series
from ..models.repeated.model import BETWEEN, CONTEMPORANEOUS, TEMPORAL, model_of, sampler_of
from ..models.repeated.separation import FIRST_SWEEPS, Separator
from ..notice import Notice, Topic
from ..wording import counted
from .descriptives import moments_of
from .repeated import RepeatedFit, RepeatedNetwork, side_by_side
from .settings import DataSettings, Sampling, checked_sampling, recorded, split_options

PARTS = 4  # of the progress: the first run, and one for each network
NETWORK_WORK = 4  # the three networks, in networks of a survey
NOTABLE_OWN_SLOPES = 0.02
NO_ORDINAL = "Repeated measures take the answers as numbers, and allow for their skew. Leave out ordinal."
UNSETTLED = (
    "The persons' means could hardly be told from their carry-over, as happens in short series of items that change "
    "slowly. Trust the self-loops and the between-person network little."
)


def expected_series_seconds(series: Series) -> float:
    """A rough forecast for a default run on a recent processor."""
    sampling = (
        NETWORK_WORK
        * len(series.nodes) ** 2
        * (len(series.nodes) + EDGE_DRAW_WORK)
        * (defaults.DRAWS / LANES + defaults.BURN_IN)
    )
    return (FIRST_SWEEPS * Separator(series).sweep_work + sampling) * SECONDS_PER_WORK


def _affinity(series: Series) -> Floats:
    """From the answers within persons, so that neither the seed nor the prior moves the nodes."""
    correlations = pairwise_correlations(within_persons(series.scores, series.persons))[0]
    return sample_affinity(correlations, len(series.scores))


def _worth(evidence: Evidence | None) -> float:
    """In complete normal rows."""
    return evidence.n / evidence.kappa if evidence else 0


def _estimable(series: Series, evidence: SeriesEvidence, prior: Prior) -> dict[str, SlopeEvidence | Evidence]:
    nodes = len(series.nodes)
    if series.pair_count < prior.fewest_rows(nodes) or _worth(evidence.contemporaneous) < Prior().fewest_rows(nodes):
        raise DataError(
            f"{series.pair_count:,} pairs of occasions are too few for {nodes} items under the {type(prior).__name__} "
            "prior, given the answers that are missing. Choose fewer items."
        )
    found: dict[str, SlopeEvidence | Evidence] = {
        TEMPORAL: evidence.temporal,
        CONTEMPORANEOUS: evidence.contemporaneous,
    }
    is_enough = (
        series.person_count >= prior.fewest_rows(nodes) and _worth(evidence.between) >= Prior().fewest_rows(nodes) / 2
    )
    return found | {BETWEEN: evidence.between} if evidence.between and is_enough else found


def _notices(series: Series, evidence: SeriesEvidence, has_between: bool, prior: Prior) -> list[Notice]:
    notices = [] if evidence.settled else [Notice(Topic.UNCONVERGED, UNSETTLED)]
    persons, nodes = series.person_count, len(series.nodes)
    if not has_between:
        text = "One person has no between-person network."
        if persons > 1:
            text = (
                f"{persons} persons tell too little for a between-person network under the {prior.label.lower()} prior."
            )
        if 1 < persons < FEWEST_UNITS:
            text += (
                " The other two describe these persons, and their intervals do not allow for a new sample of persons."
            )
        notices.append(Notice(Topic.FEW_PERSONS, text))
    elif _worth(evidence.between) < 2 * nodes:
        text = (
            f"The uncertain means of {counted(persons, 'person')} are worth {_worth(evidence.between):.0f} exact ones, "
            "so the prior dominates the between-person network."
        )
        notices.append(Notice(Topic.FEW_PERSONS, text))
    if evidence.own_slopes >= NOTABLE_OWN_SLOPES:
        text = (
            f"People differ in their slopes, which accounts for {evidence.own_slopes:.0%} of the variance within "
            "persons. The networks are those of the average person, and allow for that."
        )
        notices.append(Notice(Topic.OWN_SLOPES, text))
    return series.notices + notices


def _fit_series(
    series: Series,
    sampling: Sampling,
    given: dict[str, Any],
    known: SeriesEvidence | None,
    workers: int | None,
    report: Report,
) -> RepeatedFit:
    if sampling.ordinal:
        raise DataError(NO_ORDINAL)
    check_length(sampling.chains, sampling.burn_in + planned_draws(sampling.chains, sampling.draws))
    first_seed, *seeds = np.random.SeedSequence(sampling.seed).spawn(PARTS)
    evidence = known or weigh_series(series, sampling.robust, first_seed, part_of(report, 0, PARTS))
    networks = {}
    for place, (name, own) in enumerate(_estimable(series, evidence, sampling.prior).items()):
        started = Run.start(sampler_of(own, sampling.prior, series.nodes), sampling.chains, seeds[place])
        run, draws, converged = complete(
            started, sampling.burn_in, sampling.draws, workers, part_of(report, place + 1, PARTS)
        )
        settings = sampling.settings(cast(DataSettings, given), draws.sweeps)
        networks[name] = RepeatedNetwork(
            series.codebook, settings, model_of(own, sampling.prior), draws, [], run, workers
        )
        if converged is not None:
            networks[name].converged = converged
    moments = moments_of(series.values)
    assert moments is not None
    return RepeatedFit(
        side_by_side(networks, _affinity(series)),
        given | {name: value for name, value in sampling._asdict().items() if name != "ordinal"},
        series.counts,
        _notices(series, evidence, BETWEEN in networks, sampling.prior),
        moments,
        evidence.between_shares,
        series,
        evidence,
    )


def estimate_repeated_again(
    fit: RepeatedFit, options: Mapping[str, Any], workers: int | None, report: Report
) -> RepeatedFit:
    """What `estimate_repeated` gives on the same data with other sampling options. A new prior needs no first run."""
    sampling, _ = split_options(options)
    assert fit.series
    assert sampling.missing == fit.settings["missing"]
    same_first_run = (sampling.seed, sampling.robust) == (fit.settings["seed"], fit.settings["robust"])
    given = {name: value for name, value in fit.settings.items() if name not in Sampling._fields}
    return _fit_series(fit.series, sampling, given, fit.evidence if same_first_run else None, workers, report)


def estimate_repeated(
    data: Data,
    person: str | None = None,
    day: str | None = None,
    time: str | None = None,
    columns: Names | None = None,
    detrend: bool | None = None,
    prior: Prior = DEFAULT_PRIOR,
    chains: int = defaults.CHAINS,
    burn_in: int = defaults.BURN_IN,
    draws: int | None = None,
    robust: bool = defaults.ROBUST,
    missing: str = defaults.MISSING,
    missing_values: Cells | None = None,
    levels: Cells | None = None,
    seed: int | None = None,
    workers: int | None = None,
    progress: Progress = None,
    **reading: Unpack[Reading],
) -> RepeatedFit:
    """Estimate the temporal, contemporaneous and between-person networks of a diary, a panel or one person's series.

    The arguments that are not explained here are those of `estimate`.

    Args:
        data: A table with a row an occasion, in any order. Or a wide panel, with columns such as sad_t1 and sad_t2.
        person: The column that says who answered. One person's series and a wide panel need none.
        day: The column that tells the days apart. No pair of occasions crosses a night.
        time: A count of the prompts or waves, or a timestamp. No pair crosses a skipped prompt.
        detrend: None removes strong trends and says so. True removes weak ones too, and False keeps all.
        robust: Allow for skewed answers, and for people who differ in their slopes.

    Raises:
        DataError: The data cannot be analysed. Its text names the cause, and the ways out.
    """
    ordinal = cast(dict[str, Any], reading).pop("ordinal", False)
    sampling = checked_sampling(prior, chains, burn_in, draws, robust, ordinal, missing, seed)
    options: Options = {"columns": as_names(columns), "missing_values": missing_values, "levels": levels, **reading}
    timing: Options = {"person": person, "day": day, "time": time, "detrend": detrend}
    with single_threaded_algebra:
        examined = examine(data, **(options | timing | {"repeated": True}))
        series = series_of(examined, missing)
        given = {**timing, **recorded(options, list(examined.codebook.columns))}
        with reporting(progress, "Sampling") as report:
            return _fit_series(series, sampling, given, None, workers, report)
