"""Columns that follow from others: copies, reversed items, totals and means, also when rounded."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Booleans, Floats, Integers
from ..columns import Column
from ..dependence import DETERMINED, NEARLY_DETERMINED
from ..sample import filled_scores
from .glance import RIDGE, Glance

WORTH_A_LOOK = 0.25  # a mean of ratings that is rounded to whole numbers can leave this much
ROUNDING = 0.65  # of a step: half of one, and some error in the slopes
ALMOST_ALL = 0.99
SPARE_ROWS = 3
ROWS_FOR_ROUNDING = 20  # beyond the columns that take part
LEAST_T = 1.5, 2.5, 4  # for a partner to stay, in each of three regressions
PARTNER_ROWS = 1000
CHECKED_ROWS = 20_000


class Tie(Enum):
    EXACT = auto()
    ROUNDED = auto()
    NEAR = auto()


class Relation(NamedTuple):
    derived: str
    sources: list[str]
    tie: Tie


class Regression(NamedTuple):
    """Of the last column on the others, all standardised."""

    slopes: Floats
    t: Floats
    left: float  # the share of its variance
    residuals: Floats


def _regression(scores: Floats) -> Regression:
    rows, predictors = len(scores), scores.shape[1] - 1
    products = scores.T @ scores / rows
    inverse = np.linalg.inv(products[:-1, :-1] + 1e-9 * np.eye(predictors))
    slopes = inverse @ products[:-1, -1]
    residuals = scores[:, -1] - scores[:, :-1] @ slopes
    left = float(residuals @ residuals / max(rows - predictors - 1, 1)) if products[-1, -1] else 1.0
    return Regression(slopes, abs(slopes) / np.sqrt(max(left, 1e-10) * np.diagonal(inverse) / rows), left, residuals)


def _complete(values: Floats) -> Floats:
    return values[~np.isnan(values).any(axis=1)]


def _partners(glance: Glance, basis: Integers, column: int) -> Integers:
    """Those of the basis that take part in predicting the column closely, or none."""
    values = glance.values[~np.isnan(glance.values[:, column])][: max(PARTNER_ROWS, 4 * len(basis))]
    nearest = np.argsort(-abs(glance.correlations[column, basis]), kind="stable")
    partners = basis[nearest[: max(2 * len(values) // 3, 1)]]
    for least_t in LEAST_T:
        rows = values[:, [*partners, column]]
        complete = _complete(rows)  # gaps blur a relation, so these are better where there are enough
        found = _regression(filled_scores(complete if len(complete) > 2 * len(partners) + SPARE_ROWS else rows))
        partners = partners[found.t > least_t]
        if found.left > 2 * WORTH_A_LOOK or not len(partners):
            return basis[:0]
    return partners


def _tie_of(values: Floats, derived: Column, sources: int) -> Tie | None:
    """`values` are complete rows, with the derived column last."""
    if len(values) < values.shape[1] + SPARE_ROWS:
        return None
    found = _regression(filled_scores(values))
    if found.left < DETERMINED:
        return Tie.EXACT
    enough = len(values) >= values.shape[1] + ROWS_FOR_ROUNDING and len(derived.tally[0]) > 3
    if enough and found.left < (WORTH_A_LOOK if sources > 1 else 4 * NEARLY_DETERMINED):
        misses = abs(found.residuals) * values[:, -1].std() / np.diff(derived.tally[0]).min()
        if np.mean(misses < ROUNDING) >= ALMOST_ALL:
            return Tie.ROUNDED
    return Tie.NEAR if found.left < NEARLY_DETERMINED else None


def _tie(sources: Sequence[Column], derived: Column, glance: Glance) -> Tie | None:
    """As the mean of whichever sources a row has, or else as any linear function of them all."""
    values = glance.take([*sources, derived], slice(None, None, len(derived.values) // CHECKED_ROWS + 1))
    means = np.ma.masked_invalid(values[:, :-1]).mean(axis=1).filled(np.nan)
    of_means = _tie_of(_complete(np.column_stack([means, values[:, -1]])), derived, len(sources))
    if of_means in (Tie.EXACT, Tie.ROUNDED):
        return of_means
    return _tie_of(_complete(values), derived, len(sources)) or of_means


def _computed(glance: Glance, members: list[int]) -> int:
    """A total weighs more in a relation than any of its parts. Of two copies, it is the one that was met later."""
    if len(members) == 2:
        return members[-1]
    values = glance.values[:, members]
    if len(complete := _complete(values)) > 2 * len(members):
        values = complete
    slopes = _regression(filled_scores(values)).slopes
    return members[int(np.argmax([*abs(slopes), 1.05]))]


def _suspects(items: Sequence[Column], glance: Glance) -> Booleans:
    """Those of which all others leave no more than their rounding and their gaps could explain."""
    rows = len(glance.values)
    if rows < len(items) + ROWS_FOR_ROUNDING:
        return np.ones(len(items), bool)
    left = (1 / np.diagonal(glance.precision) - RIDGE) * rows / (rows - len(items))
    gaps = np.isnan(glance.values).mean(axis=0)
    blur = gaps + gaps.mean()
    suspect = left < WORTH_A_LOOK + blur
    for place in np.flatnonzero(suspect).tolist():
        rounding = np.diff(items[place].tally[0]).min() ** 2 / 12 / max(np.nanvar(glance.values[:, place]), 1e-300)
        suspect[place] = left[place] < 2 * max(rounding, NEARLY_DETERMINED) + blur[place]
    return suspect


def _relations(items: Sequence[Column], glance: Glance) -> Iterator[Relation]:
    suspect = _suspects(items, glance)
    basis = np.flatnonzero(~suspect).tolist()

    def relation_of(column: int) -> Iterator[Relation]:
        others = np.array([place for place in basis if place != column], int)
        if len(others) and (partners := _partners(glance, others, column).tolist()):
            members = [*sorted(partners), column]
            derived = _computed(glance, members)
            sources = [items[place] for place in sorted(members) if place != derived]
            if tie := _tie(sources, items[derived], glance):
                basis.remove(derived)
                yield Relation(items[derived].name, [source.name for source in sources], tie)

    # Raw answers have fewer distinct values than what is computed from them, and tend to stand before it.
    many = len(glance.values) // 3
    order = sorted(np.flatnonzero(suspect).tolist(), key=lambda place: min(len(items[place].tally[0]), many))
    for column in order:
        basis.append(column)
        yield from relation_of(column)
    if len(basis) + ROWS_FOR_ROUNDING <= len(glance.values):
        for column in order[:-1]:  # a coarsely rounded mean shows only against all its sources, which may come later
            if column in basis and items[column].is_whole:
                yield from relation_of(column)


def relations(items: Sequence[Column], glance: Glance) -> list[Relation]:
    """All of them: without the derived columns, no other follows from the rest."""
    found = list(_relations(items, glance))
    gone = {relation.derived for relation in found if relation.tie is not Tie.NEAR}
    rest = [item for item in items if item.name not in gone]
    if len(rest) > 2 and np.isnan(glance.values).any():
        sums = [relation for relation in _relations(rest, Glance(rest, as_zero=True)) if relation.tie is Tie.EXACT]
        found = [relation for relation in found if relation.derived not in {total.derived for total in sums}] + sums
    return found
