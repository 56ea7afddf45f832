"""Does a column behave like an item, or like a counter, a timing, a weight or a code?"""

from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Booleans, Integers
from ..columns import Column
from ..sample import filled_scores
from . import naming
from .glance import ROWS, Glance

RANGE_TOLERANCE = 0.26  # of the span: an item may leave an end of the scale unused
RELATED = 0.2
CHANCE = 3.5  # standard errors
MANY_STRANGERS = 3
MOST_COMPARED = 1000
IN_BLOCKS = 0.4  # of the changes from row to row that chance would give
COUNTING = 0.7  # of the rows
ENOUGH_COMPANY = 4


def is_designed(column: Column) -> bool:
    """Whether its values count up or come in blocks, as no answers do."""
    if not column.is_whole or len(column.values) < 10:
        return False
    steps = np.diff(column.values[:ROWS])
    shares = column.tally[1] / column.tally[1].sum()
    in_blocks = np.mean(steps != 0) < IN_BLOCKS * (1 - np.square(shares).sum())
    return bool(in_blocks or np.mean(steps == 1) > COUNTING or is_balanced(column))


def is_balanced(column: Column) -> bool:
    counts = column.tally[1]
    return bool(counts[0] > 1 and (counts == counts[0]).all())


def companions(columns: Sequence[Column]) -> Integers:
    """For each, how many others have about its range, and whole numbers if it has."""
    scales = np.array([(*column.ends, column.is_whole) for column in columns]).reshape(-1, 3)
    low, high, whole = scales.T
    other_low, other_high, other_whole = scales[:: len(columns) // MOST_COMPARED + 1].T[:, :, None]
    with np.errstate(invalid="ignore"):
        room = RANGE_TOLERANCE * np.maximum(high - low, other_high - other_low)
        alike = (abs(low - other_low) <= room) & (abs(high - other_high) <= room)
    return (alike & (whole == other_whole)).sum(axis=0) - 1


class Strangers(NamedTuple):
    """Columns that are not on the items' scale."""

    bookkeeping: list[str]  # named so and unrelated to the items, so the other edges are the same without them
    doubtful: list[str]
    unrelated: list[str]  # too few to doubt: age may well be meant as a node


def _related(glance: Glance, place: int, items: Booleans) -> bool:
    """Judged on ranks, since timings and weights have long tails."""
    values = glance.values[:, place]
    ranks = np.where(np.isnan(values), np.nan, np.searchsorted(np.sort(values), values))
    others = glance.scores[:, items & (np.arange(len(items)) != place)]
    largest = abs(filled_scores(ranks[:, None]).T @ others).max(initial=0) / len(values)
    return bool(largest > max(RELATED, CHANCE / np.sqrt(len(values))))


def _has_own_categories(column: Column) -> bool:
    named = naming.hints_at_categories(column.name) or len(column.entry.labels or ()) >= len(column.tally[0])
    return named and column.is_whole and len(column.tally[0]) > 2 and not column.entry.levels


def _outside_a_questionnaire(columns: Sequence[Column], glance: Glance, usual: Booleans) -> list[str]:
    """Where many items have one rating scale and hang together: the columns that are like them in no way at all."""
    scales = Counter(column.ends for column in columns if column.is_rating)
    if max(scales.values(), default=0) < max(ENOUGH_COMPANY, len(columns) / 3) or usual.all():
        return []
    (low, high), _ = scales.most_common(1)[0]
    on_scale = np.array([column.ends == (low, high) for column in columns])
    strongest = abs(glance.correlations - np.eye(len(columns)))[np.ix_(on_scale, on_scale)].max(axis=1)
    if np.median(strongest) < max(RELATED, CHANCE / np.sqrt(len(glance.values))):
        return []
    stems = {naming.stem(column.name) for column in compress(columns, on_scale)}
    return [
        column.name
        for place, column in enumerate(columns)
        if not (
            usual[place]
            or naming.stem(column.name) in stems
            or (column.is_rating and column.ends[0] == low and column.ends[1] < high)
        )
        and not _related(glance, place, on_scale)
    ]


def strangers(columns: Sequence[Column], glance: Glance, undecided: set[str]) -> Strangers:
    """Among the `undecided`, whose role the user has not given."""
    company = companions(columns)
    usual = company >= min(max(company.max() // 2, 1), ENOUGH_COMPANY)
    has_scale = 3 * usual.sum() > len(columns) and company.max() >= 2
    items = usual if has_scale else np.ones_like(usual)
    named = set(filter(naming.names_bookkeeping, undecided))
    is_export = len(set(map(naming.stem, named))) > MANY_STRANGERS
    bookkeeping, doubtful = [], []
    for place, column in enumerate(columns):
        name, apart = column.name, not usual[place]
        exported = is_export and (apart or not column.is_rating or len(column.tally[0]) < 3)
        if name in named and (exported or is_designed(column) or (apart and not _related(glance, place, items))):
            bookkeeping.append(name)
        elif name in undecided and has_scale and apart:
            hinted = naming.hints_at_bookkeeping(name) and not _related(glance, place, items)
            if name in named or hinted or _has_own_categories(column):
                doubtful.append(name)
    outside = _outside_a_questionnaire(columns, glance, usual)
    unrelated = [name for name in outside if name in undecided and name not in bookkeeping + doubtful]
    if doubtful or (len(unrelated) > 1 and len(unrelated + bookkeeping) >= MANY_STRANGERS):
        return Strangers(bookkeeping, doubtful + unrelated, [])
    return Strangers(bookkeeping, [], unrelated)
