"""Summaries of many parameters' draws, given as parameters × draws."""

from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats
from ..compute.compiling import kernel


class Interval(NamedTuple):
    estimate: Floats
    lower: Floats
    upper: Floats


class Description(NamedTuple):
    mode: Floats
    mean: Floats
    sd: Floats
    positive: Floats  # the share of draws above 0
    negative: Floats


def tail(level: float) -> float:
    """The probability beyond each end of an equal-tailed interval."""
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}.")
    return (1 - level) / 2


def critical_value(level: float) -> float:
    return -NormalDist().inv_cdf(tail(level))


def quantile(ordered: Floats, share: float) -> Floats:
    """As `np.quantile`, for draws that are sorted already."""
    place = share * (ordered.shape[1] - 1)
    below = ordered[:, int(place)].astype(float)
    return below + (place % 1) * (ordered[:, min(int(place) + 1, ordered.shape[1] - 1)] - below)


@kernel
def _describe(ordered: Floats, result: Floats) -> None:
    count = ordered.shape[1]
    half = (count + 1) // 2
    for row in range(len(ordered)):
        draws = ordered[row]
        centre = np.float64(draws[count // 2])
        total = squares = inside = 0.0
        positive = negative = first = 0
        for value in draws:
            total += value - centre
            squares += (value - centre) ** 2
            positive += value > 0
            negative += value < 0
        shortest = draws[half - 1] - draws[0]
        for start in range(count - half + 1):
            if draws[start + half - 1] - draws[start] < shortest:
                first, shortest = start, draws[start + half - 1] - draws[start]
        for value in draws[first : first + half]:
            inside += value
        result[0, row] = inside / half
        result[1, row] = centre + total / count
        result[2, row] = (abs(squares - total * total / count) / max(count - 1, 1)) ** 0.5
        result[3, row] = positive / count
        result[4, row] = negative / count


def describe(ordered: Floats) -> Description:
    """From sorted draws. The mode is the mean of their shortest half."""
    result = np.empty((len(Description._fields), len(ordered)))
    _describe(np.ascontiguousarray(ordered, np.float32), result)
    return Description(*result)


def most_frequent(draws: Floats) -> Floats:
    tallies = (np.unique(row, return_counts=True) for row in draws)
    return np.array([values[counts.argmax()] for values, counts in tallies], float)
