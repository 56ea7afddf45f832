"""Columns that follow from others: copies, reversed items, totals and means, also when rounded."""

from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats, Integers
from ..columns import Column, side_by_side
from ..dependence import DETERMINED, NEARLY_DETERMINED
from ..sample import filled_scores
from .glance import RIDGE, Glance

WORTH_A_LOOK = 0.25  # a mean of ratings that is rounded to whole numbers can leave this much
ROUNDING = 0.65  # of a step: half of one, and some error in the slopes
ALMOST_ALL = 0.99
SPARE_ROWS = 3
ROWS_FOR_ROUNDING = 20  # beyond the columns that take part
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
    values = glance.values[~np.isnan(glance.values[:, column])]
    nearest = np.argsort(-abs(glance.correlations[column, basis]), kind="stable")
    partners = basis[nearest[: max(2 * len(values) // 3, 1)]]
    rows = values[:, [*partners, column]]
    complete = _complete(rows)
    found = _regression(filled_scores(complete if len(complete) > 1.2 * len(partners) + SPARE_ROWS else rows))
    if found.left > 2 * WORTH_A_LOOK:
        return basis[:0]
    # Gaps blur the relation, so the rows that have all likely partners must bear it out.
    for least_t in (2, 4):
        partners = partners[found.t > least_t]
        rows = _complete(values[:, [*partners, column]])
        if not len(partners) or len(rows) < len(partners) + 1 + SPARE_ROWS:
            return basis[:0]
        found = _regression(filled_scores(rows))
    return partners if found.left < WORTH_A_LOOK else basis[:0]


def _tie(sources: Sequence[Column], derived: Column) -> Tie | None:
    values = _complete(side_by_side([*sources, derived], slice(None, None, len(derived.values) // CHECKED_ROWS + 1)))
    if len(values) < len(sources) + 1 + SPARE_ROWS:
        return None
    found = _regression(filled_scores(values))
    if found.left < DETERMINED:
        return Tie.EXACT
    if found.left < WORTH_A_LOOK and len(values) >= len(sources) + ROWS_FOR_ROUNDING and len(derived.tally[0]) > 3:
        misses = abs(found.residuals) * values[:, -1].std() / np.diff(derived.tally[0]).min()
        if np.mean(misses < ROUNDING) >= ALMOST_ALL and (len(sources) > 1 or found.left < 4 * NEARLY_DETERMINED):
            return Tie.ROUNDED
    return Tie.NEAR if found.left < NEARLY_DETERMINED else None


def _computed(glance: Glance, members: list[int]) -> int:
    """A total weighs more in a relation than any of its parts. Of two copies, it is the one that was met later."""
    if len(members) == 2:
        return members[-1]
    slopes = _regression(filled_scores(_complete(glance.values[:, members]))).slopes
    return members[int(np.argmax([*abs(slopes), 1.05]))]


def relations(items: Sequence[Column], glance: Glance) -> Iterator[Relation]:
    """All of them: without the derived columns, no other follows from the rest."""
    rows = len(glance.values)
    gaps = np.isnan(glance.values).mean(axis=0)
    left = (1 / np.diagonal(glance.precision) - RIDGE) * rows / max(rows - len(items), 1)
    suspect = (left < WORTH_A_LOOK + gaps + gaps.mean()) | (rows < 2 * len(items))
    if not suspect.any():
        return
    # Raw answers have fewer distinct values than what is computed from them, and tend to stand before it.
    order = sorted(range(len(items)), key=lambda place: (suspect[place], min(len(items[place].tally[0]), rows // 3)))
    basis = order[:1]
    for column in order[1:]:
        partners = _partners(glance, np.array(basis), column).tolist() if suspect[column] else []
        basis.append(column)
        if partners:
            members = [*sorted(partners), column]
            derived = _computed(glance, members)
            sources = [items[place] for place in sorted(members) if place != derived]
            if tie := _tie(sources, items[derived]):
                basis.remove(derived)
                yield Relation(items[derived].name, [source.name for source in sources], tie)
