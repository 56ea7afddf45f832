"""Each row's person, day and time, and from those the pairs of consecutive occasions."""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Booleans, Floats, Integers
from ...notice import Notice, Topic
from ...wording import counted, listed
from ..answers import categories
from ..cells import Cell
from ..codebook import Codebook, Role
from ..columns import Kind
from ..doubts import Choice, Doubt, DoubtError
from ..errors import DataError
from ..examined import Rows
from .clock import (
    SHORTER_THAN_A_DAY,
    Clock,
    are_single,
    duration_in_words,
    holds_dates,
    read_clock,
    usual_step,
    waking_days,
)

MOST_NAMED = 3  # duplicates
MOST_DUPLICATES = 0.1  # of the rows; more mean that a day or a time is missing
MANY_GAPS = 0.2
IN_FILE_ORDER = "No time is given, so the rows count as consecutive occasions, in the order of the file."


class Timeline(NamedTuple):
    """A value for each row of the table. `persons` are places in `names`, and −1 or NaN marks an empty cell."""

    persons: Integers
    names: list[Cell]
    days: Floats
    times: Floats
    in_seconds: bool

    @property
    def is_known(self) -> Booleans:
        return (self.persons >= 0) & ~np.isnan(self.days) & ~np.isnan(self.times)

    def in_order(self, rows: Integers) -> Integers:
        """Days that are numbered out of order do no harm, since no pair crosses them."""
        return np.lexsort((self.times[rows], self.days[rows], self.persons[rows]))

    def same_day(self, rows: Integers) -> Booleans:
        """For each row but the first, whether the one before has its person and its day."""
        return (np.diff(self.persons[rows]) == 0) & (np.diff(self.days[rows]) == 0)


def only(book: Codebook, role: Role) -> str | None:
    names = book.named(role)
    if len(names) > 1:
        raise DataError(f"One column can be the {role}, and not {listed(names)} together. Choose one.")
    return names[0] if names else None


def _days(rows: Rows, name: str) -> Floats:
    """Labels will do, since days need only be told apart."""
    column, cells = rows.columns[name], rows.cells[name]
    if column.kind in (Kind.LABELS, Kind.TEXT, Kind.CONSTANT) and not holds_dates(cells):
        places = categories(cells, column.entry.missing_values or ())[0]
        return np.where(places < 0, np.nan, places)
    return read_clock(column, cells).days


def timeline_of(rows: Rows, notices: list[Notice]) -> Timeline:
    person, day, time = (only(rows.codebook, role) for role in (Role.PERSON, Role.DAY, Role.TIME))
    count = len(rows.kept)
    persons, names = np.zeros(count, int), list[Cell]([""])
    if person:
        persons, names = categories(rows.cells[person], rows.codebook[person].missing_values or ())
    no_days, in_file = np.zeros(count), np.empty(count)
    in_file[np.argsort(persons, kind="stable")] = np.arange(count)
    times = read_clock(rows.columns[time], rows.cells[time]) if time else Clock(in_file, False)
    found = Timeline(persons, names, _days(rows, day) if day else no_days, *times)
    known = np.flatnonzero(found.is_known)
    sharing_a_day = found.same_day(known[found.in_order(known)]).sum()
    if day and sharing_a_day <= (0 if time else MOST_DUPLICATES * len(known)):
        notices.append(Notice(Topic.PAIRS, f"Each day has one occasion, so '{day}' counts the occasions."))
        return Timeline(persons, names, no_days, *read_clock(rows.columns[day], rows.cells[day]))
    if not time:
        notices.append(Notice(Topic.PAIRS, IN_FILE_ORDER))
    return found


def _duplicates_doubt(rows: Rows, earlier: Integers, later: Integers) -> Doubt:
    columns = [name for role in (Role.PERSON, Role.DAY, Role.TIME) for name in rows.codebook.named(role)]
    cases = []
    for first, second in zip(earlier[:MOST_NAMED], later, strict=False):
        occasion = ", ".join(f"{name} {rows.cells[name].iloc[first]}" for name in columns)
        cases.append(f"rows {first + 1:,} and {second + 1:,} ({occasion})")
    cause = (
        f"{counted(len(later), 'row')} {'is a duplicate' if len(later) == 1 else 'are duplicates'} of another's "
        f"occasion, as in {listed(cases)}. Correct the file, or name the person, day and time that tell them apart."
    )
    keeping = Choice("Keep the first of each", {"drop_rows": ["duplicates"]})
    return Doubt(
        "duplicates", cause, tuple(columns), (keeping,) if len(later) <= MOST_DUPLICATES * len(rows.kept) else ()
    )


def usable_rows(rows: Rows, timeline: Timeline, answered: Booleans, notices: list[Notice]) -> Booleans:
    """Those with a place in time that no other row with answers has."""
    usable = rows.kept & (timeline.is_known | ~answered)
    if lacking := int(np.count_nonzero(rows.kept & ~usable)):
        text = f"Dropped {counted(lacking, 'row')} with no person, day or time."
        notices.append(Notice(Topic.ROWS_LEFT_OUT, text))
    ordered = np.flatnonzero(usable & answered)
    ordered = ordered[timeline.in_order(ordered)]
    again = np.flatnonzero(timeline.same_day(ordered) & (np.diff(timeline.times[ordered]) == 0))
    if len(again) and "duplicates" not in rows.codebook.drop_rows:
        raise DoubtError([_duplicates_doubt(rows, ordered[again], ordered[again + 1])])
    if len(again):
        usable[ordered[again + 1]] = False
        text = f"Dropped {counted(len(again), 'row')} whose occasion an earlier row of the file has too."
        notices.append(Notice(Topic.ROWS_LEFT_OUT, text))
    return usable


def pair_up(timeline: Timeline, ordered: Integers, notices: list[Notice]) -> Booleans:
    """For each of these rows, whether it follows the one before it."""
    same_person, same_day = np.diff(timeline.persons[ordered]) == 0, timeline.same_day(ordered)
    times = timeline.times[ordered]
    steps = np.diff(times)
    usual = usual_step(steps[same_day]) if same_day.any() else np.inf
    if timeline.in_seconds and usual < SHORTER_THAN_A_DAY and not timeline.days[ordered].any():
        same_day &= np.diff(waking_days(times)) == 0
        usual = usual_step(steps[same_day]) if same_day.any() else np.inf
    follows = same_day & are_single(steps, usual)
    breaks = {"night": np.count_nonzero(same_person & ~same_day), "gap": np.count_nonzero(same_day & ~follows)}
    text = f"Used {counted(int(follows.sum()), 'pair')} of consecutive occasions"
    if timeline.in_seconds:
        text += f", which lie about {duration_in_words(usual)} apart"
    elif usual != 1:
        text += f", whose times differ by about {usual:.4g}"
    crossed = " or ".join(f"the {counted(int(count), kind)}" for kind, count in breaks.items() if count)
    text += f". No pair crosses {crossed}." if crossed else "."
    is_count = usual == 1 and len(np.unique(times)) > np.ptp(times) / 2
    if breaks["gap"] > MANY_GAPS * len(steps) and not is_count:
        text += " If the schedule itself is uneven, and all its steps should count, give the time as 1, 2, 3 and so on."
    notices.append(Notice(Topic.PAIRS, text))
    return np.append(False, follows)


def positions(timeline: Timeline, ordered: Integers) -> Floats:
    """Where these rows lie along the study, for trends. Times that start again each day are parts of a day."""
    persons, days, times = timeline.persons[ordered], timeline.days[ordered], timeline.times[ordered]
    by_time = np.lexsort((times, persons))
    changes = np.count_nonzero((np.diff(persons[by_time]) != 0) | (np.diff(days[by_time]) != 0))
    runs_through = changes <= 1.2 * np.count_nonzero(~timeline.same_day(ordered))
    return times if runs_through else days + (times - times.min()) / (2 * np.ptp(times))
