"""A column of days or times as numbers, and which steps between them are single ones."""

import warnings
from typing import NamedTuple

import numpy as np
import pandas as pd
from pandas.tseries.api import guess_datetime_format

from ...compute.arrays import Booleans, Floats
from ...wording import quoted
from ..cells import is_blank, trimmed
from ..columns import Column, Kind
from ..errors import DataError
from ..scales import DATE

HOUR, DAY = 3600, 86_400
ZONE = r"(?<=:\d\d)(\.\d+)?\s?(?:Z|[+-]\d\d:?(?:\d\d)?|[A-Z]{2,4}T|UTC|GMT)$"  # people wake by the local clock
LONGEST_STEP = 1.5  # times the usual one
SINGLE_SHARE = 0.1  # of the steps, which shows the smallest to be the unit of a count
COUNTED_DATES = {  # the range of such numbers for dates in living memory, and the seconds in their unit
    "Unix seconds": (3e8, 4e9, 1),
    "Unix milliseconds": (3e11, 4e12, 1e-3),
    "SPSS seconds": (1.2e10, 1.6e10, 1),
    "Excel days": (30_000, 70_000, DAY),
}
SHORTER_THAN_A_DAY = 20 * HOUR


class Clock(NamedTuple):
    """With NaN for an empty cell. Dates and times of day are in seconds."""

    values: Floats
    in_seconds: bool

    @property
    def days(self) -> Floats:
        """If it is taken to tell the days."""
        return waking_days(self.values) if self.in_seconds else self.values


def _seconds(stamps: pd.Series) -> Floats:
    return (stamps.dt.tz_localize(None) - pd.Timestamp(0)).dt.total_seconds().to_numpy(float, na_value=np.nan)


def _read_stamps(texts: pd.Series, day_first: bool) -> Floats:
    with warnings.catch_warnings(action="ignore"):  # that the first text can only be read the other way round
        form = guess_datetime_format(texts.iloc[0], day_first) or "mixed"
    form = "ISO8601" if texts.str.match(r"\d{4}-\d\d-\d\d").all() else form
    return _seconds(pd.to_datetime(texts, format=form, dayfirst=day_first, errors="coerce", utc=True))


def _of_texts(name: str, cells: pd.Series) -> Floats:
    """03/04 has two readings. The right one reads every cell, and keeps the dates closest together."""
    places, distinct = pd.factorize(cells)
    texts = pd.Series(map(trimmed, distinct)).str.replace(ZONE, "", regex=True)
    given = ~texts.map(is_blank).to_numpy(bool)
    readings = [_read_stamps(texts[given], day_first) for day_first in (False, True)]
    found = min(readings, key=lambda read: (np.isnan(read).sum(), np.nansum(np.sqrt(np.diff(np.sort(read))))))
    if np.isnan(found).any():
        raise DataError(
            f"'{name}' has {quoted(texts[given][np.isnan(found)], most=3)}, which cannot be read as the other dates "
            "can. Write all in one form, such as 2024-03-31 14:05."
        )
    seconds = np.full(len(distinct) + 1, np.nan)
    seconds[:-1][given] = found
    return seconds[places]


def holds_dates(cells: pd.Series) -> bool:
    if cells.dtype.kind != "O":
        return cells.dtype.kind in "Mm"
    texts = [text for text in map(trimmed, cells.dropna().iloc[:100]) if not is_blank(text)]
    return 2 * sum(bool(DATE.match(text)) for text in texts) > len(texts)


def _of_numbered_labels(column: Column, cells: pd.Series) -> Floats:
    """Such as T1, T2 and T3."""
    places, distinct = pd.factorize(cells)
    parts = pd.Series(map(trimmed, distinct)).str.casefold().str.extract(r"^(\D+?)\W*(\d+)$")
    if parts.isna().any(axis=None) or parts[0].nunique() > 1:
        strange = [odd.text for odd in column.odd] or distinct
        raise DataError(
            f"'{column.name}' has {quoted(strange, most=4)}, whose place in time is not known. Use numbers or dates, "
            "or give the order of its labels as levels."
        )
    return np.append(parts[1].to_numpy(float), np.nan)[places]


def read_clock(column: Column, cells: pd.Series) -> Clock:
    if cells.dtype.kind == "M":
        return Clock(_seconds(cells), True)
    if cells.dtype.kind == "m":
        return Clock(cells.dt.total_seconds().to_numpy(float, na_value=np.nan), True)
    if holds_dates(cells) and not column.entry.levels:
        return Clock(_of_texts(column.name, cells), True)
    if column.text_kind in (Kind.LABELS, Kind.TEXT) or column.odd or np.isinf(column.values).any():
        return Clock(_of_numbered_labels(column, cells), False)
    for low, high, unit in COUNTED_DATES.values():
        if low < column.ends[0] <= column.ends[1] < high:
            return Clock(column.values * unit, True)
    return Clock(column.values, False)


def usual_step(steps: Floats) -> float:
    """Of positive steps, among which there are also those over a skipped prompt."""
    smallest = steps.min()
    multiples = steps / smallest
    if np.allclose(multiples, multiples.round()) and np.mean(multiples < LONGEST_STEP) >= SINGLE_SHARE:
        return float(smallest)
    return float(np.median(steps[steps < 2 * np.quantile(steps, 0.25)]))


def are_single(steps: Floats, usual: float) -> Booleans:
    return steps <= LONGEST_STEP * usual


def waking_days(seconds: Floats) -> Floats:
    """Days that begin when fewest answer, so that a prompt after midnight belongs to the evening before."""
    hours = np.bincount((seconds[~np.isnan(seconds)] % DAY // HOUR).astype(int), minlength=24)
    around = sum(np.roll(hours, shift) / (1 + abs(shift)) for shift in range(-3, 4))
    return (seconds - (np.argmin(around) + 0.5) * HOUR) // DAY


def duration_in_words(seconds: float) -> str:
    size, unit = next(
        each for each in ((DAY, "days"), (HOUR, "hours"), (60, "minutes"), (0, "")) if seconds >= 2 * each[0]
    )
    return f"{seconds / size:.3g} {unit}" if size else f"{seconds:.3g} seconds"
