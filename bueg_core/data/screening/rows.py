"""Rows that are no participant: summaries below the table, rows of zeros, and copies."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...compute.arrays import Booleans, Floats, Integers
from ..cells import is_number, trimmed
from ..columns import Column

LAST_ROWS = 10
LOOKED_AT = 12  # columns
MOSTLY = 0.8
SUMMARY_WORD = re.compile(r"(grand )?totals?|sum|mean|average|median|variance|std\.? ?dev\w*\.?|standard deviation")
EXTREME_WORD = re.compile(r"min\.?|max\.?|minimum|maximum")
RECENT_ROWS = 2000
FEWEST_ABOVE = 5
STEPS = 10.0 ** np.arange(7)  # in a unit, at 0 to 6 decimals

FEWEST_ZERO_ITEMS = 4
UNUSED = 0.03
SHORTEST_COPY = 10  # rows in a row
MOST_COPIES = 4  # more are deliberate, as when a table of frequencies is spelled out


def _labels(table: pd.DataFrame, rows: range) -> list[str]:
    """Each row's name, or else its first text, unless other rows have the same."""
    places = [place for place, dtype in enumerate(table.dtypes) if dtype.kind not in "iufbMm"][:2]
    sources = [table.iloc[:, place].array for place in places]
    if table.index.dtype.kind not in "iu":
        sources.insert(0, table.index)
    labels = [""] * len(rows)
    for cells in reversed(sources):
        recent = list(cells[-RECENT_ROWS:])
        uses = Counter(cell for cell in recent if isinstance(cell, str))
        for place, cell in enumerate(recent[len(recent) - len(rows) :]):
            if isinstance(cell, str) and uses[cell] == 1 and not is_number(cell):
                labels[place] = trimmed(cell).casefold().rstrip(":")
    return labels


def _moments(values: Floats, rows: range) -> Floats:
    """Of all rows above each of these: mean, both SDs, variance, sum and count, as 6 × rows × columns."""
    given = np.isfinite(values)
    answers = np.where(given, values, 0)
    n, total, squares = (
        np.cumsum([part[: rows.start].sum(axis=0), *part[rows.start : -1]], axis=0)
        for part in (given, answers, answers**2)
    )
    with np.errstate(invalid="ignore", divide="ignore"):
        spread = squares - total**2 / n
        return np.array([total / n, np.sqrt(spread / (n - 1)), np.sqrt(spread / n), spread / (n - 1), total, n])


def _agrees(cells: Floats, statistics: Floats) -> Booleans:
    """Whether each row holds one of the statistics in most of its columns, up to the rounding that it shows."""
    given = np.isfinite(cells)
    cells = np.where(given, cells, 0)
    scaled = cells * STEPS[:, None, None]
    steps = STEPS[(abs(scaled - scaled.round()) > 1e-6).any(axis=2).sum(axis=0).clip(0, len(STEPS) - 1)]
    close = given & (abs(cells - statistics) * steps[:, None] <= 0.51)
    return np.asarray((close.sum(axis=2) >= MOSTLY * given.sum(axis=1).clip(1)).any(axis=0))


def _could_be_answers(cells: Floats, body: Floats) -> bool:
    """Whether earlier rows have given most of these very values."""
    given = ~np.isnan(cells)
    return given.sum() < 3 or (body == cells).any(axis=0)[given].mean() > 1 - MOSTLY / 2


def _last_summaries(table: pd.DataFrame, values: Floats) -> int:
    """A median could be anyone's answers, so it counts only by its label, or after a row that could not be."""
    count = len(table)
    rows = range(max(count - LAST_ROWS, min(count - 1, FEWEST_ABOVE)), count)
    labels, moments = _labels(table, rows), _moments(values, rows)
    named = np.array([bool(SUMMARY_WORD.fullmatch(label)) for label in labels])
    agreeing = _agrees(values[rows.start :], moments)
    for place, first in enumerate(rows):
        telling = agreeing[place] and not _could_be_answers(values[first], values[:first][-RECENT_ROWS:])
        if named[place] or telling or EXTREME_WORD.fullmatch(labels[place]):
            order = pd.DataFrame(values[:first]).quantile([0, 0.5, 1]).to_numpy()
            statistics = np.vstack([moments[:, place], order])[:, None]
            if (named[place:] | _agrees(values[first:], statistics)).all():
                return count - first
    return 0


def summary_rows(table: pd.DataFrame) -> tuple[int, int]:
    """How many of the first rows hold means, sums and the like, and how many of the last."""
    numeric = [place for place, dtype in enumerate(table.dtypes) if dtype.kind in "iuf"]
    values = table.iloc[:, numeric[:: len(numeric) // LOOKED_AT + 1]].to_numpy(float, na_value=np.nan)
    last = _last_summaries(table, values)
    above = slice(len(table) - last - 1, None, -1)
    return _last_summaries(table.iloc[above], values[above]), last


class ZeroRows(NamedTuple):
    rows: Integers
    columns: list[str]


def zero_rows(items: Sequence[Column]) -> ZeroRows | None:
    """Rows that are 0 throughout the items for which 0 is otherwise almost unused."""

    def share_of_zeros(item: Column) -> float:
        distinct, counts = item.tally
        return counts[0] / counts.sum() if len(distinct) and distinct[0] == 0 else 0

    with_zeros = [item for item in items if 0 < share_of_zeros(item) < 0.5]
    if len(with_zeros) < max(FEWEST_ZERO_ITEMS, len(items) / 2):
        return None
    zeros = np.sum([item.values == 0 for item in with_zeros], axis=0)
    throughout = zeros >= MOSTLY * len(with_zeros)
    if not throughout.any() or throughout.all():
        return None
    elsewhere = zeros[~throughout]
    # On a scale that really starts at 0, rows with a few zeros far outnumber those with nothing else.
    partly = np.count_nonzero(elsewhere >= 2)
    if elsewhere.mean() > UNUSED * len(with_zeros) or (
        partly > throughout.sum() and elsewhere.mean() > 0.01 * len(with_zeros)
    ):
        return None
    return ZeroRows(np.flatnonzero(throughout), [item.name for item in with_zeros])


def _long_runs(flags: Booleans, kinds: Integers) -> Booleans:
    """The stretches of flagged rows that are long, and varied enough not to agree by chance."""
    edges = np.flatnonzero(np.diff(flags, prepend=False, append=False)).reshape(-1, 2)
    found = np.zeros(len(flags), bool)
    for start, stop in edges[np.diff(edges)[:, 0] >= SHORTEST_COPY]:
        found[start:stop] = len(np.unique(kinds[start:stop])) >= MOSTLY * SHORTEST_COPY
    return found


def copied_rows(items: Sequence[Column]) -> Integers:
    """Rows that repeat earlier ones in the same order, or as often as all others do. Single twins can be chance."""
    prints = np.zeros(len(items[0].values))
    for weight, item in zip(np.random.default_rng(0).uniform(1, 2, len(items)), items, strict=True):
        prints += weight * np.where(np.isfinite(item.values), item.values, np.pi)
    kinds, distinct = pd.factorize(prints)
    rows = np.arange(len(kinds))
    if len(kinds) - len(distinct) < SHORTEST_COPY:
        return rows[:0]
    counts = np.bincount(kinds)
    earlier = pd.Series(kinds).groupby(kinds).cumcount().to_numpy()
    if len(distinct) >= 2 * SHORTEST_COPY and (times := np.gcd.reduce(counts)) > 1:
        return rows[earlier >= counts[kinds] // times] if times <= MOST_COPIES else rows[:0]
    lags = rows - rows[earlier == 0][kinds]
    lag = np.bincount(lags[lags > 0]).argmax()
    copies = lag + np.flatnonzero(_long_runs(kinds[lag:] == kinds[:-lag], kinds[lag:]))
    return copies if len(copies) < MOST_COPIES * lag else rows[:0]
