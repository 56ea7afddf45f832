"""Values that lie far from the rest of their column: missing codes, slips of the hand, and absurd answers.

Each test gives a surprise, which is about minus the log of the chance that an honest column looks so.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats, Integers
from ..columns import LONGEST_SCALE, Column

CODE = re.compile(r"9*[789]|99+6|66+|77+|88+")
PLAIN_CODES = (-99, -999, -9999)  # also among answers that can be negative
SURPRISING = 8.0
FAR_OUT = 6.0  # less, since Hill's estimate overstates all but the heaviest tails
USUAL_CODE = 2.5  # the head start of a value such as 8, and one more for 9 or 99
BELOW_ZERO = 1.0  # and of the only negative value
LEAST_TAIL_GAP = 0.2  # in logs of the distance from the median
SHARED_BY = 4  # columns that end on the same answer
MOST_CODES = 4  # at either end
LARGEST_SHARE = 0.4  # of a column's cells that codes can fill
RARE_SHARE = 0.1  # and that other far values can
MATERIAL = 0.05  # of a column's variance
TAIL_CELLS = 50
FEWEST_TAIL_CELLS = 10
LIGHTEST_TAILS = 0.25, 0.35  # so that one cell is 4.5 to 8 times as far out as the next, at least
PRIOR_TAIL = 0.5  # a tail with few values is taken to be about as heavy as a log-normal's
PRIOR_CELLS = 2
WIDEST_GAP = 20


class Tally(NamedTuple):
    """Distinct values in order, and their counts."""

    values: Floats
    counts: Integers

    def part(self, chosen: slice | np.ndarray) -> "Tally":
        return Tally(self.values[chosen], self.counts[chosen])

    def mirrored(self) -> "Tally":
        return Tally(-self.values[::-1], self.counts[::-1])

    def between(self, above: float, up_to: float) -> int:
        first, end = np.searchsorted(self.values, [above, up_to], side="right")
        return int(self.counts[first:end].sum())


def is_usual_code(value: float) -> bool:
    """Such as 7, 8, 9, 77, 98, 999 and 9997, the same below zero, and −1 to −6."""
    return float(value).is_integer() and (-6 <= value < 0 or bool(CODE.fullmatch(str(abs(int(value))))))


def _median(tally: Tally) -> float:
    return float(tally.values[np.searchsorted(np.cumsum(tally.counts), tally.counts.sum() / 2)])


def _tail_weight(logs: Floats, cells: Integers, total: int) -> float:
    """Hill's estimate, from the logs of the distances from the median in falling order, and their counts."""
    size = min(max(total // 6, FEWEST_TAIL_CELLS), TAIL_CELLS) + 1
    tail = np.repeat(logs[:size], cells[:size].clip(0, size))[:size]
    excess = tail - tail[-1]
    return float(excess.sum() + PRIOR_CELLS * PRIOR_TAIL) / (np.count_nonzero(excess) + PRIOR_CELLS)


def _beyond_any_tail(tally: Tally) -> Floats:
    """Those that leave a wider gap than a power-law tail would, with its weight judged from the next values."""
    values, counts = tally
    total = counts.sum()
    reach = abs(values - _median(tally))
    order = np.argsort(-reach, kind="stable")
    reach, cells = reach[order], counts[order]
    logs = np.log(reach + np.diff(values).min())  # one step more, so that 0, 1 and 2 are not far apart
    beyond = np.cumsum(cells)
    gaps = (logs[:-1] - logs[1:] >= np.log(2)) & (beyond[:-1] <= LARGEST_SHARE * total) & (reach[1:] > 0)
    for last in np.flatnonzero(gaps)[::-1]:
        far = values[order[: last + 1]]
        squares = cells * reach**2
        matters = squares[: last + 1].sum() > MATERIAL * squares.sum()
        gap = logs[last] - logs[last + 1]
        # Many far cells are more surprising than one, but a second kind of participant is not a fault.
        times = min(beyond[last], MOST_CODES) ** 0.25 if beyond[last] <= RARE_SHARE * total else 0.5
        weight = _tail_weight(logs[last + 1 :], cells[last + 1 :], total)
        weight = max(weight, np.clip(2 * weight, *LIGHTEST_TAILS))  # a tail can look light by chance
        if matters and times * gap / weight > FAR_OUT:
            return far
    return values[:0]


def _surprise_in_a_tail(core: Tally, code: float, cells: int) -> float:
    """Of finding so many cells at exactly this value, in the upper tail of a wide column."""
    step, median = np.diff(core.values).min(), _median(core)
    upper = core.part(core.values >= median).mirrored()
    logs = np.log(-upper.values - median + step)
    weight = _tail_weight(logs, upper.counts, core.counts.sum())
    reach = code - median + step
    each = (np.log(reach) - logs[0]) / weight + np.log(max(weight * reach / step, 1))
    apart = np.log(reach) - logs[0] > LEAST_TAIL_GAP or code - core.values[-1] > WIDEST_GAP * step
    return float(cells * each - math.lgamma(cells + 1)) if apart else 0.0


def _abruptness(tally: Tally, top: float, step: float) -> float:
    """The surprise of finding nothing just above `top`. A scale ends abruptly, and a count thins out."""
    last, before = tally.between(top - step, top), tally.between(top - 2 * step, top - step)
    return float(last * np.log1p(min(last / (before + 1), 1) / 2))


def _pooled(tallies: Sequence[Tally]) -> Tally:
    values, places = np.unique(np.concatenate([tally.values for tally in tallies]), return_inverse=True)
    return Tally(values, np.bincount(places, np.concatenate([tally.counts for tally in tallies])).astype(int))


def _surprise_past_a_scale(core: Tally, code: float, cells: int, ratings: Sequence[Tally]) -> float:
    """Judged with all columns that start where this one does, and have few answers between its end and the code."""
    low, top, step = core.values[0], core.values[-1], np.diff(core.values).min()
    middle, room = _median(core), max((top - low) / 4, 2)
    alike = [
        tally.part(tally.values >= low)
        for tally in ratings
        if low in tally.values[:MOST_CODES]
        and abs(_median(tally.part(tally.values < code)) - middle) <= room
        and tally.between(top, code - 1) <= RARE_SHARE * tally.counts.sum()
    ]
    pool = _pooled(alike or [core])
    end = pool.values[pool.values < code][-1]  # other items may use an answer that nobody gave to this one
    skipped = min((code - end) / step - 1, WIDEST_GAP)
    if skipped < 1:
        return 0.0
    cells = max(cells, pool.between(code - 1, code))
    shared = sum(tally.between(end - 1, end) > 0 for tally in alike) >= SHARED_BY
    return _abruptness(pool, end, step) + (cells + shared) * float(np.log1p(skipped))


def _is_rating(tally: Tally) -> bool:
    """Whole numbers in a short run, of which few go unused."""
    span = tally.values[-1] - tally.values[0]
    return span <= LONGEST_SCALE and span < len(tally.values) + 2 and not (tally.values % 1).any()


def _beyond_a_gap(tally: Tally, ratings: Sequence[Tally], sign: int) -> Floats:
    """Whole numbers at the top, set apart from where the answers end. `sign` is −1 for mirrored tallies."""
    values, counts = tally
    for first in range(max(len(values) - MOST_CODES, 2), len(values)) if values[-1].is_integer() else ():
        top, far = values[first - 1], values[first:]
        if far[0] - top <= 1 or (far % 1).any():
            continue
        core, cells = tally.part(slice(first)), int(counts[first:].max())
        below_zero = sign < 0 and top <= 0 < far[0]
        plain_code = bool(np.isin(sign * far, PLAIN_CODES).all())
        codes = all(map(is_usual_code, sign * far)) and (sign > 0 or below_zero or plain_code)
        share = counts[first:].sum() / counts.sum()
        # One code can fill any share, as after a skipped question. Several would rather be the far end of a scale.
        if share > (LARGEST_SHARE if codes else RARE_SHARE) and not (
            codes and (len(far) == 1 or far[0] - top > LONGEST_SCALE)
        ):
            continue
        if _is_rating(core):
            head_start = codes * (USUAL_CODE + (abs(far[-1]) % 10 == 9))
            wide_enough = codes or far[0] - top > 2 * np.diff(core.values).min()  # or it is an unused answer
            surprise = _surprise_past_a_scale(core, far[0], cells, ratings) + head_start if wide_enough else 0
        else:
            is_zero = sign < 0 and far.tolist() == [0]
            likeliest = far[counts[first:].argmax()]
            head_start = below_zero * BELOW_ZERO - USUAL_CODE * (abs(likeliest) != 1 and abs(likeliest) % 10 != 9)
            head_start += plain_code * USUAL_CODE
            surprise = _surprise_in_a_tail(core, likeliest, cells) + head_start if codes or is_zero else 0
        if surprise > SURPRISING:
            return far
    return values[:0]


def _minus_one(ratings: dict[str, Tally]) -> Iterator[str]:
    """A rare −1 just below a scale on which 0 is common. A scale with a real −1 would be about symmetric."""
    from_zero = {
        name: tally
        for name, tally in ratings.items()
        if tally.values[0] in (-1, 0)
        and tally.values[-1] > 1
        and tally.between(-1, 0) > RARE_SHARE * tally.counts.sum()
    }
    if any(tally.values[0] == -1 for tally in from_zero.values()):
        pool = _pooled(list(from_zero.values()))
        zeros = pool.between(-1, 0)
        if zeros >= 20 and zeros > 3 * pool.counts[0] and 2 * zeros > pool.counts.max():
            yield from (name for name, tally in from_zero.items() if tally.values[0] == -1)


def _heaped_below_zero(column: Column) -> bool:
    """Whether a slider or a count has more cells at −1, and nowhere below, than at its next few answers."""
    if column.ends[0] != -1 or column.ends[1] < WIDEST_GAP or not column.is_whole:
        return False
    tally = Tally(*column.tally)
    return bool(tally.counts[0] >= 4 + tally.between(0, 3))


def _strays(tally: Tally, ratings: Sequence[Tally], mirrored: Sequence[Tally]) -> list[float]:
    infinite = np.isinf(tally.values)
    found = tally.values[infinite].tolist()
    tally = tally.part(~infinite)
    tests = (
        _beyond_any_tail,
        lambda tally: -_beyond_a_gap(tally.mirrored(), mirrored, -1),
        lambda tally: _beyond_a_gap(tally, ratings, 1),
    )
    for test in tests:
        if len(tally.values) > 2 and len(far := test(tally)):
            found += far.tolist()
            tally = tally.part(~np.isin(tally.values, far))
    return found


def _is_unbroken(column: Column) -> bool:
    return column.is_whole and column.ends[1] - column.ends[0] < len(column.tally[0])


def _also_in(column: Column, codes: Sequence[float]) -> list[float]:
    """The codes of other columns that stand apart at the ends of this one's rating scale too."""
    values = column.tally[0]
    coded = np.isin(values, codes)
    core = values[~coded]
    if not coded.any() or not len(core) or (core % 1).any() or core[-1] - core[0] > LONGEST_SCALE:
        return []
    far = values[coded & ((values < core[0]) | (values > core[-1]))]
    gaps = np.maximum(core[0] - far, far - core[-1])
    return far.tolist() if (gaps > 1).all() else []


def codes_among_categories(columns: Sequence[Column]) -> dict[str, list[float]]:
    """Categories can have any numbers, so only the usual codes are in doubt."""
    found = {name: [*filter(is_usual_code, values)] for name, values in far_values(columns).items()}
    return {name: codes for name, codes in found.items() if codes}


def far_values(columns: Sequence[Column]) -> dict[str, list[float]]:
    """By column, for those that have any."""
    tallies = {column.name: Tally(*column.tally) for column in columns}
    ratings = {
        column.name: tallies[column.name]
        for column in columns
        if column.is_whole and 1 < len(column.tally[0]) <= LONGEST_SCALE + 1 + MOST_CODES
    }
    broken = [column.name for column in columns if not _is_unbroken(column)]
    mirrored = [tally.mirrored() for tally in ratings.values()] if broken else []
    found = {name: _strays(tallies[name], list(ratings.values()), mirrored) for name in broken}
    for name in [*_minus_one(ratings), *(column.name for column in columns if _heaped_below_zero(column))]:
        found.setdefault(name, []).append(-1.0)
    if codes := [value for name, values in found.items() if name in ratings for value in values]:
        for column in columns:
            found.setdefault(column.name, []).extend(_also_in(column, codes))
    return {column.name: sorted(set(found[column.name])) for column in columns if found.get(column.name)}
