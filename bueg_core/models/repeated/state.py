"""What eight chains of the first run remember. Square arrays are stored whole, row by row.

A pair is an occasion and the one that follows it. An opening is an occasion that follows none.
"""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Booleans, Floats, Integers
from ...compute.lanes import lane_array
from ...data.repeated.series import Series, person_means
from ..gaussian.state import State, dispersed_state
from .persons import Persons, cast_of

LEAST_BETWEEN = 0.05  # of the within-person variance, in the prior's guess at the variance between persons


class Sums(NamedTuple):
    """Lane arrays of the completed answers. The first three have a row a person and node, and the rest are square.

    A square that ends in `_half` gives the sum of the outer products once its transpose is added.
    """

    earlier: Floats
    later: Floats
    opening: Floats
    earlier_half: Floats
    later_half: Floats
    opening_half: Floats
    later_by_earlier: Floats


class Gaps(NamedTuple):
    """The missing answers."""

    answers: Floats  # lanes, a row an occasion and node
    occasion: Integers
    node: Integers
    person: Integers
    follows: Booleans  # for each occasion, and False once more at the end


class Work(NamedTuple):
    """Lane arrays that no sweep hands on. K is the innovations' precision, and B has a row for each later item."""

    k: Floats
    k_opening: Floats
    k_between: Floats
    k_b: Floats  # KB
    b_k: Floats  # its transpose
    b_k_b: Floats  # BᵀKB
    from_earlier: Floats  # what a person's sum of earlier answers adds to their mean, times its precision
    from_later: Floats
    factor: Floats
    earlier_by_mean: Floats
    later_by_mean: Floats
    opening_by_mean: Floats
    earlier: Floats  # the scatters around the persons' means
    later: Floats
    opening: Floats
    later_by_earlier: Floats
    residual: Floats
    between: Floats  # the scatter of those means
    fitted: Floats  # the least-squares slopes
    square: Floats
    vector: Floats  # this and the rest have a row a node
    pull: Floats


class Chains(NamedTuple):
    innovations: State
    openings: State
    between: State
    slopes: Floats  # lanes, B's transpose: from a row's item to a column's
    means: Floats  # lanes, a row a person and node
    average: Floats  # lanes, of the persons' means
    persons: Persons
    real: Integers  # as in `Cast`
    opening_prior: Floats  # scatters, as from one made-up row more than there are nodes
    between_prior: Floats
    sums: Sums
    work: Work


def _in_lanes(values: Floats) -> Floats:
    return lane_array(values.size, values.reshape(-1, 1))


def _sums(series: Series, filled: Floats, by_person: Floats) -> Sums:
    later = np.flatnonzero(series.follows)
    halves = [part.T @ part / 2 for part in (filled[later - 1], filled[later], filled[~series.follows])]
    return Sums(*map(_in_lanes, [*by_person.swapaxes(0, 1), *halves, filled[later].T @ filled[later - 1]]))


def _between_guess(series: Series, means: Floats, within: Floats) -> Floats:
    """The covariance of the plain means, less the noise in them. With few persons it leans on `within`."""
    centred = means - means.mean(axis=0)
    noise = within * np.mean(1 / np.bincount(series.persons))
    values, vectors = np.linalg.eigh(centred.T @ centred / len(means) - 2 * noise)
    return (vectors * values.clip(0)) @ vectors.T + within * (LEAST_BETWEEN + 1 / len(means))


def start_chains(series: Series, stand_ins: bool, rng: np.random.Generator) -> tuple[Chains, Gaps | None]:
    """Missing answers start at their person's mean, and slopes at 0."""
    scores, persons, count = series.scores, series.persons, series.person_count
    nodes = scores.shape[1]
    means = person_means(scores, persons)
    filled = np.where(np.isnan(scores), means[persons], scores)
    moving = filled - means[persons]
    within = moving.T @ moving / (len(scores) - count)
    between = _between_guess(series, means, within)
    cast = cast_of(series, filled, stand_ins)
    chains = Chains(
        innovations=dispersed_state(within, 1.0, 1.0, rng),
        openings=dispersed_state(within, 1.0, 1.0, rng),
        between=dispersed_state(between, 1.0, 1.0, rng),
        slopes=lane_array(nodes * nodes),
        means=_in_lanes(means[cast.real]),
        average=_in_lanes(means.mean(axis=0)),
        persons=cast.persons,
        real=cast.real,
        opening_prior=(nodes + 1) * within.ravel(),
        between_prior=(nodes + 1) * between.ravel(),
        sums=_sums(series, filled, cast.sums),
        work=Work(*(lane_array(nodes if name in ("vector", "pull") else nodes * nodes) for name in Work._fields)),
    )
    occasion, node = map(np.ascontiguousarray, np.nonzero(np.isnan(scores)))
    if not len(node):
        return chains, None
    places = np.empty(count + 1, int)
    places[cast.real] = np.arange(len(cast.real))
    return chains, Gaps(_in_lanes(filled), occasion, node, places[persons[occasion]], np.append(series.follows, False))
