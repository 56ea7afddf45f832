"""What the data say of the three networks without a prior, and how precisely.

A variance is that of complete normal data, plus what the unknown means and answers add by Rubin's rules, plus the
excess that a sandwich by person finds.
"""

from dataclasses import dataclass

import numpy as np

from ...compute.arrays import Floats, Integers
from ...compute.progress import Report
from ...compute.triangle import as_edges
from ...data.errors import DataError
from ...data.limits import FEWEST_UNITS
from ...data.repeated.series import Series
from ...data.sample import standardise
from ..gaussian.evidence import Evidence, information_lost
from ..gaussian.nesting import few_units
from ..gaussian.precision import as_correlations, partial_correlations
from ..gaussian.sandwich import sandwich_ratios
from .bias import OwnSlopes, lag_shares, own_slopes, slope_bias
from .regression import Regression, edge_ratios, slope_ratios, unit_starts
from .separation import RAN_OFF, Completion, Separation, separate

BLOCK = 4  # pairs that make a unit of the sandwich, where the persons are too few for that
SANDWICH_CELLS = 500_000  # a small sample takes several completions
EXPLOSIVE = 1.5  # the slopes' largest root, which is below 1 in a stable process
MOST_LOOKS = 400  # sweeps whose partial correlations show the information that is lost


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


def _inflations(n: int, scatters: Floats, ratios: tuple[Floats, Floats]) -> tuple[Floats, Floats]:
    """Of the edges and of the nodes, from the scatters of many completions."""
    looks = scatters[:: max(len(scatters) // MOST_LOOKS, 1)].astype(float)
    edges, nodes = map(_inflation, ratios, information_lost(as_correlations(looks), n))
    return edges, nodes


def _contemporaneous(pairs: int, residual: Floats, own: OwnSlopes, edges: Floats, nodes: Floats) -> Evidence:
    """Without the variance of people's own slopes. Its noise stays, and so does the doubt about its size."""
    left = residual - own.variance
    precision = np.linalg.inv(left)
    sharper = np.diagonal(precision) / np.diagonal(np.linalg.inv(residual))
    partial = partial_correlations(precision)
    doubt = (partial - partial_correlations(np.linalg.inv(left + own.error))) / (1 - partial**2)
    edges = edges * as_edges(np.outer(sharper, sharper)) + pairs * doubt**2
    return Evidence(pairs, as_correlations(left), float(edges.mean()), edges, nodes * sharper**2)


def _mean_ratios(found: list[tuple[Floats, Floats]], factor: float = 1.0) -> tuple[Floats, Floats]:
    edges, nodes = (factor * np.mean(part, axis=0) for part in zip(*found, strict=True))
    return edges, nodes


def _between(separation: Separation, completions: list[Completion], robust: bool) -> Evidence | None:
    count = separation.series.person_count
    if count < FEWEST_UNITS:
        return None
    means = [standardise(completion.means) for completion in completions]
    ratios = _mean_ratios([sandwich_ratios(scores, scores.T @ scores / count) for scores in means], float(robust))
    scatters = separation.squares("between")
    edges, nodes = _inflations(count, scatters, ratios)
    return Evidence(count, as_correlations(scatters.mean(axis=0, dtype=float)), float(edges.mean()), edges, nodes)


def weigh_series(series: Series, robust: bool, seed: np.random.SeedSequence, report: Report) -> SeriesEvidence:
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
    np.fill_diagonal(inflation, np.maximum(np.diagonal(inflation), _inflation(np.diagonal(ratios), np.diagonal(loss))))

    by_person, unknown = unit_starts(series.persons[series.follows]), 1 + float(loss.mean())
    own = own_slopes(regressions, by_person, within, residual, unknown) if robust else OwnSlopes.none(nodes)
    shares = lag_shares(series.follows)
    inflation += slope_bias(slopes, within, own.error, 0 * residual, shares) ** 2 / complete
    slopes -= slope_bias(slopes, within, own.variance, residual * unknown / pairs, shares)
    if abs(np.linalg.eigvals(slopes)).max() > EXPLOSIVE:
        raise DataError(RAN_OFF)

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
        _contemporaneous(pairs, residual, own, *_inflations(pairs, scatters, of_edges)),
        _between(separation, completions, robust),
        between_shares=between / (between + sd**2),
        own_slopes=float(np.mean(np.diagonal(own.variance) / sd**2)),
        settled=separation.settled,
    )
