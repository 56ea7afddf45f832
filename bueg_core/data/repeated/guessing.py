"""Which columns could be the day and the time. A guess is only ever offered."""

import re
from collections.abc import Mapping
from contextlib import suppress
from itertools import islice, permutations

import numpy as np
import pandas as pd

from ...compute.arrays import Floats, Integers
from ..columns import Column, Kind
from ..errors import DataError
from ..screening.naming import names_a_person
from .clock import Clock, holds_dates, read_clock

DAY_NAME = re.compile(r"(?<![a-z])(day|date|tag|dag|datum)|day(?![a-z])", re.IGNORECASE)
TIME_NAME = re.compile(
    r"time|beep|wave|occasion|prompt|visit|session|signal|ping|measure|assess|week|month|year|^(t|obs)$", re.IGNORECASE
)
GLANCE = 3000  # rows, of whole persons
LEADING = 6  # columns, which may hold a day and a time under any name
MOST_CANDIDATES = 20
NEARLY_ALL = 0.95
FEWEST_DAYS = 3


class Guesser:
    def __init__(self, cells: pd.DataFrame, columns: Mapping[str, Column], person: str | None) -> None:
        persons = pd.factorize(cells[person])[0] if person else np.zeros(len(cells), int)
        self._rows = np.argsort(persons, kind="stable")[np.count_nonzero(persons < 0) :][:GLANCE]
        self._persons = persons[self._rows]
        named = [name for name in columns if DAY_NAME.search(name) or TIME_NAME.search(name)]
        dated = [name for name, column in columns.items() if column.kind is Kind.DATE]
        self._hinted = {*named, *dated}
        self.clocks: dict[str, Clock] = {}
        for name in islice(dict.fromkeys([*named, *dated, *islice(columns, LEADING)]), MOST_CANDIDATES):
            if name != person and not names_a_person(name) and (columns[name].is_whole or name in self._hinted):
                with suppress(DataError):
                    self._add(columns[name], cells[name])

    def _add(self, column: Column, cells: pd.Series) -> None:
        if holds_dates(cells):
            clock = read_clock(column, cells.iloc[self._rows])
        else:
            whole = read_clock(column, cells)
            clock = whole._replace(values=whole.values[self._rows])
        if np.mean(np.isfinite(clock.values)) > NEARLY_ALL:
            self.clocks[column.name] = clock

    def _steps(self, time: str, day: str | None) -> Floats:
        days = self.clocks[day].days if day else np.zeros(len(self._rows))
        times = self.clocks[time].values
        order: Integers = np.lexsort((times, days, self._persons))
        return np.diff(times[order])[(np.diff(self._persons[order]) == 0) & (np.diff(days[order]) == 0)]

    def tells_apart(self, time: str, day: str | None = None) -> bool:
        """Whether it differs between all rows of a person's day, and behaves as a time does."""
        steps = self._steps(time, day)
        if 3 * len(steps) < len(self._rows) or np.mean(steps != 0) < NEARLY_ALL:
            return False
        if self.clocks[time].in_seconds:
            return True
        commonest = np.unique(steps, return_counts=True)[1].max() / len(steps)
        return bool(np.mean(steps == 1) >= 0.5 or (time in self._hinted and commonest >= 0.3))

    def _marks_days(self, day: str, time: str) -> bool:
        """Along the time, it keeps each value for a while and never comes back to it."""
        order = np.lexsort((self.clocks[time].values, self._persons))
        persons, days = self._persons[order], self.clocks[day].days[order]
        runs = 1 + np.count_nonzero((np.diff(persons) != 0) | (np.diff(days) != 0))
        distinct = len(np.unique(np.column_stack([persons, days]), axis=0))
        return bool(FEWEST_DAYS * len(np.unique(persons)) <= runs <= min(distinct / NEARLY_ALL, len(days) / 1.5))

    def day_for(self, time: str) -> str | None:
        """Timestamps show their own nights."""
        if time not in self.clocks:
            return None
        others = sorted(set(self.clocks) - {time}, key=lambda name: (not DAY_NAME.search(name), name))
        if not self.tells_apart(time):
            return next((day for day in others if self.tells_apart(time, day)), None)
        if self.clocks[time].in_seconds:
            return None
        days = (
            day for day in others if DAY_NAME.search(day) or self.clocks[day].in_seconds or not TIME_NAME.search(day)
        )
        return next((day for day in days if self._marks_days(day, time)), None)

    def guess(self) -> dict[str, str]:
        """The options `day` and `time`, as far as there are such columns.

        A count shows skipped prompts best. One that never skips may only number the rows, and comes after a timestamp.
        """

        def doubtfulness(name: str) -> tuple[bool, bool, bool]:
            return name not in self._hinted, bool((self._steps(name, None) == 1).all()), self.clocks[name].in_seconds

        names = sorted(self.clocks, key=doubtfulness)
        pairs = sorted(permutations(names, 2), key=lambda pair: not DAY_NAME.search(pair[0]))
        for day, time in pairs:
            if DAY_NAME.search(day) and not DAY_NAME.search(time) and self.tells_apart(time, day):
                return {"day": day, "time": time}
        if time := next((name for name in names if self.tells_apart(name)), ""):
            return {"day": found, "time": time} if (found := self.day_for(time)) else {"time": time}
        return next(({"day": day, "time": time} for day, time in pairs if self.tells_apart(time, day)), {})


def diary_of_one(cells: pd.DataFrame, columns: Mapping[str, Column]) -> dict[str, str]:
    """The day and the time, if a table without repeated identifiers has both by their names."""
    named = {name: column for name, column in columns.items() if DAY_NAME.search(name) or TIME_NAME.search(name)}
    timing = Guesser(cells, named, None).guess() if len(named) > 1 and any(map(DAY_NAME.search, named)) else {}
    return timing if len(timing) == 2 and not holds_dates(cells[timing["time"]]) else {}
