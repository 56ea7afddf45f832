"""What the data say of the three networks without a prior, and how precisely.

A variance is that of complete normal data, plus what the unknown means and answers add by Rubin's rules, plus the
excess that a sandwich by person finds.
"""

from dataclasses import dataclass

import numpy as np

from ...compute.arrays import Floats, Integers
from ...compute.progress import Report
from ...data.limits import FEWEST_UNITS
from ...data.repeated.series import Series
from ...data.sample import standardise
from ...mcmc.run import Seed
from ..gaussian.evidence import Evidence, information_lost
from ..gaussian.nesting import few_units
from ..gaussian.precision import as_correlations
from ..gaussian.sandwich import sandwich_ratios
from .bias import lag_shares, own_slopes_variance, slope_bias
from .regression import Regression, edge_ratios, slope_ratios, unit_starts
from .separation import Completion, Separation, separate

BLOCK = 4  # pairs that make a unit of the sandwich, where the persons are too few for that
SANDWICH_CELLS = 500_000  # a small sample takes several completions
MOST_LOOKS = 400  # sweeps whose partial correlations show the information that is lost
HIDING = 1.0


@dataclass(frozen=True)
class SlopeEvidence:
    """Slopes lead from a row's item to a column's, and are in SDs within persons. `n` counts the pairs."""

    n: int
    slopes: Floats
    errors: Floats
    earlier: Floats  # the items' correlations within persons
    residual: Floats  # and those of the residuals
    kappa: float  # the errors' mean variance, as a multiple of that for complete normal data with known means


@dataclass(frozen=True)
class SeriesEvidence:
    temporal: SlopeEvidence
    contemporaneous: Evidence
    between: Evidence | None  # for too few persons
    between_shares: Floats  # of each item's variance
    own_slopes: float  # the share of the variance within persons that is due to their own slopes
    settled: bool


def _inflation(ratios: Floats, loss: Floats) -> Floats:
    """One estimate's own ratio is too noisy to trust below the mean.

    The excess of a completion moves the estimates further than it would those of complete data, since the unknown
    means follow it.
    """
    excess = ratios.clip(max(ratios.mean(), 1)) - 1
    return (1 + loss) * (1 + excess * (1 + loss))


def _units(series: Series) -> Integers:
    """Of each pair."""
    persons = series.persons[series.follows]
    if len(np.unique(persons)) >= FEWEST_UNITS:
        return np.unique(persons, return_inverse=True)[1]
    return np.arange(len(persons)) // BLOCK


def _network_evidence(n: int, scatter: Floats, looks: Floats, ratios: tuple[Floats, Floats]) -> Evidence:
    losses = information_lost(as_correlations(looks[:: max(len(looks) // MOST_LOOKS, 1)].astype(float)), n)
    edges, nodes = map(_inflation, ratios, losses)
    return Evidence(n, as_correlations(scatter), float(edges.mean()), edges, nodes)


def _mean_ratios(found: list[tuple[Floats, Floats]], factor: float = 1.0) -> tuple[Floats, Floats]:
    edges, nodes = (factor * np.mean(part, axis=0) for part in zip(*found, strict=True))
    return edges, nodes


def _between(separation: Separation, completions: list[Completion], robust: bool) -> Evidence | None:
    count = separation.series.person_count
    if count < FEWEST_UNITS:
        return None
    means = [standardise(completion.means) for completion in completions]
    ratios = _mean_ratios([sandwich_ratios(scores, scores.T @ scores / count) for scores in means], float(robust))
    looks = separation.squares("between")
    return _network_evidence(count, looks.mean(axis=0, dtype=float), looks, ratios)


def weigh_series(series: Series, robust: bool, seed: Seed, report: Report) -> SeriesEvidence:
    """Without `robust`, no sandwich counts, and all people have the same slopes."""
    separation = separate(series, seed, report)
    pairs, nodes, units = series.pair_count, len(series.nodes), _units(series)
    starts = unit_starts(units)
    completions = separation.completions(max(SANDWICH_CELLS // series.scores.size, 1))
    regressions = [Regression.of(series, completion.moving) for completion in completions]
    for_units = robust * few_units(units) * len(starts) / (len(starts) - 1)

    fitted, scatters = separation.squares("slopes"), separation.squares("residual")
    slopes, residual = fitted.mean(axis=0, dtype=float), scatters.mean(axis=0, dtype=float) / pairs
    within = separation.squares("within").mean(axis=0, dtype=float) / len(series.scores)
    complete = np.outer(np.diagonal(residual), np.diagonal(np.linalg.inv(within))) / (pairs - nodes - 1)
    loss = fitted.var(axis=0, dtype=float) / complete
    ratios = for_units * np.mean([slope_ratios(regression, starts) for regression in regressions], axis=0)
    inflation = _inflation(ratios.T, loss)

    own = np.zeros_like(residual)
    if robust and series.person_count >= FEWEST_UNITS:
        by_person = unit_starts(series.persons[series.follows])
        own = own_slopes_variance(regressions, by_person, within, residual, (1 + loss.mean()) ** HIDING)
    slopes -= slope_bias(slopes, within, own, residual * (1 + loss.mean()) / pairs, lag_shares(series.follows))

    sd = np.sqrt(np.diagonal(within))
    in_sds = sd[:, None] / sd
    temporal = SlopeEvidence(
        n=pairs,
        slopes=slopes.T * in_sds,
        errors=np.sqrt(complete * inflation).T * in_sds,
        earlier=as_correlations(within),
        residual=as_correlations(residual),
        kappa=float(inflation.mean()),
    )
    of_edges = _mean_ratios([edge_ratios(regression, starts) for regression in regressions], for_units)
    between = np.diagonal(separation.squares("between").mean(axis=0, dtype=float)) / max(series.person_count - 1, 1)
    return SeriesEvidence(
        temporal,
        _network_evidence(pairs, residual - own, scatters, of_edges),
        _between(separation, completions, robust),
        between_shares=between / (between + sd**2),
        own_slopes=float(np.mean(np.diagonal(own) / sd**2)),
        settled=separation.settled,
    )
