"""Rows that are no participant: summaries below the table, rows of zeros, and copies."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...compute.arrays import Booleans, Floats, Integers
from ..cells import meaning
from ..columns import Column

LAST_ROWS = 10
LOOKED_AT = 12  # columns
MOSTLY = 0.8
SUMMARY_WORD = re.compile(r"(grand )?totals?|sum|mean|average|median|variance|std\.? ?dev\w*\.?|standard deviation")
EXTREME_WORD = re.compile(r"min\.?|max\.?|minimum|maximum")
RECENT_ROWS = 2000

FEWEST_ZERO_ITEMS = 4
UNUSED = 0.03
SHORTEST_COPY = 10  # rows in a row
MOST_COPIES = 4  # more are deliberate, as when a table of frequencies is spelled out


def _numbers(cells: pd.Series) -> Floats:
    return cells.to_numpy(float, na_value=np.nan) if cells.dtype.kind in "iuf" else np.full(len(cells), np.nan)


def _label(table: pd.DataFrame, row: int) -> str:
    """A row's name, or its first text, unless the table above has the same."""
    texts = [table.index, *(table.iloc[:, place] for place in np.flatnonzero(table.dtypes.map(_holds_text))[:2])]
    for cells in map(pd.Series, texts):
        text = meaning(cells.iloc[row]) if isinstance(cells.iloc[row], str) else None
        if isinstance(text, str) and (cells.iloc[-20 * LAST_ROWS :] == cells.iloc[row]).sum() == 1:
            return text.casefold().rstrip(":")
    return ""


def _holds_text(dtype: np.dtype) -> bool:
    return dtype.kind not in "iufbMm"


def _agrees(cells: Floats, statistic: Floats) -> bool:
    """In most columns, up to the rounding that the row shows."""
    given = ~np.isnan(cells)
    decimals = next((places for places in range(6) if np.allclose(cells[given], cells[given].round(places), 0)), 6)
    return bool(np.mean(abs(cells - statistic)[given] <= 0.51 * 10.0**-decimals) >= MOSTLY)


def _summarises(cells: Floats, body: Floats, has_company: bool) -> bool:
    """Whether a row holds a statistic of the rows above. A median could be anyone's answers, so it needs company."""
    body = np.ma.masked_invalid(body)
    statistics = [body.mean(0), body.std(0, ddof=1), body.std(0), body.var(0, ddof=1), body.sum(0), body.count(0)]
    if has_company:
        statistics += [body.min(0), body.max(0), np.ma.median(body, 0)]
    return any(_agrees(cells, np.ma.filled(statistic, np.nan)) for statistic in statistics)


def _could_be_answers(cells: Floats, body: Floats) -> bool:
    """Whether earlier rows have given most of these very values."""
    given = ~np.isnan(cells)
    return given.sum() < 3 or (body == cells).any(axis=0)[given].mean() > 1 - MOSTLY / 2


def summary_rows(table: pd.DataFrame) -> int:
    """How many of the last rows hold means, sums and the like."""
    count = len(table)
    numeric = np.flatnonzero([dtype.kind in "iuf" for dtype in table.dtypes])
    places = numeric[np.linspace(0, len(numeric) - 1, min(len(numeric), LOOKED_AT)).astype(int)]
    values = np.array([_numbers(table.iloc[:, place]) for place in places]).reshape(len(places), count).T
    candidates = range(max(count - LAST_ROWS, min(count, 5)), count)
    named = table.index.dtype.kind not in "iu" or any(map(_holds_text, table.dtypes))
    labels = {row: _label(table, row) if named else "" for row in candidates}

    def is_summary(row: int, first: int) -> bool:
        if SUMMARY_WORD.fullmatch(labels[row]):
            return True
        cells, body = values[row], values[:first]
        has_company = row > first or bool(EXTREME_WORD.fullmatch(labels[row]))
        if np.isnan(cells).all() or (not has_company and _could_be_answers(cells, body[-RECENT_ROWS:])):
            return False
        return _summarises(cells, body, has_company)

    return next(
        (count - first for first in candidates if all(is_summary(row, first) for row in range(first, count))), 0
    )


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
