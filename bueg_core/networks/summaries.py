"""Summaries of many parameters' draws, given as parameters × draws."""

import math
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from ..compute.compiling import summing_kernel

NEGLIGIBLE = 0.1


class Interval(NamedTuple):
    estimate: Floats
    lower: Floats
    upper: Floats

    @property
    def excludes_zero(self) -> Booleans:
        return (self.lower > 0) | (self.upper < 0)

    def at(self, places: Integers | int) -> "Interval":
        return Interval(self.estimate[places], self.lower[places], self.upper[places])

    def holding(self, value: Floats | float) -> "Interval":
        return Interval(self.estimate, np.minimum(self.lower, value), np.maximum(self.upper, value))

    def reaching(self, further: Floats) -> "Interval":
        """A negative value moves the lower end, and a positive one the upper."""
        return Interval(self.estimate, self.lower + further.clip(None, 0), self.upper + further.clip(0))

    def taking_in(self, other: "Interval") -> "Interval":
        return Interval(self.estimate, np.minimum(self.lower, other.lower), np.maximum(self.upper, other.upper))


class Normal(NamedTuple):
    """Estimates with their standard errors."""

    centre: Floats
    error: Floats

    def interval(self, level: float) -> Interval:
        reach = critical_value(level) * self.error
        return Interval(self.centre, self.centre - reach, self.centre + reach)

    def within(self, size: float) -> Floats:
        """The probability of lying between minus and plus this size."""
        scale = math.sqrt(2) * self.error.clip(np.finfo(np.float32).tiny)
        erf = np.vectorize(math.erf, otypes=[float])
        return (erf((size - self.centre) / scale) + erf((size + self.centre) / scale)) / 2


class Description(NamedTuple):
    mode: Floats
    mean: Floats
    sd: Floats
    positive: Floats  # the share of draws above 0
    negative: Floats
    negligible: Floats  # the share below NEGLIGIBLE in size

    @property
    def p_sign(self) -> Floats:
        return np.maximum(self.positive, self.negative)


def tail(level: float) -> float:
    """The probability beyond each end of an equal-tailed interval."""
    if not 0 < level < 1:
        raise ValueError(f"level must lie between 0 and 1, such as 0.95, not {level!r}.")
    return (1 - level) / 2


def critical_value(level: float) -> float:
    return -NormalDist().inv_cdf(tail(level))


def bonferroni(level: float, tests: int) -> float:
    """The critical value that holds this level over all the tests together."""
    return critical_value(1 - (1 - level) / tests)


def quantile(ordered: Floats, share: float) -> Floats:
    """As `np.quantile`, for draws that are sorted already."""
    place = share * (ordered.shape[1] - 1)
    below = ordered[:, math.floor(place)].astype(float)
    above = ordered[:, math.ceil(place)]
    return below + (place % 1) * (above - below)


def equal_tailed(ordered: Floats, level: float) -> Interval:
    """Around the median of sorted draws."""
    return Interval(quantile(ordered, 0.5), quantile(ordered, tail(level)), quantile(ordered, 1 - tail(level)))


@summing_kernel
def _describe(ordered: Floats, result: Description) -> None:
    count = ordered.shape[1]
    half = (count + 1) // 2
    for row in range(len(ordered)):
        draws = ordered[row]
        centre = np.float64(draws[count // 2])
        total = squares = inside = 0.0
        first = 0
        for place in range(count):
            total += draws[place] - centre
            squares += (draws[place] - centre) ** 2
        shortest = draws[half - 1] - draws[0]
        for start in range(count - half + 1):
            if draws[start + half - 1] - draws[start] < shortest:
                first, shortest = start, draws[start + half - 1] - draws[start]
        for place in range(half):
            inside += draws[first:][place]
        result.mode[row] = inside / half
        result.mean[row] = centre + total / count
        result.sd[row] = (abs(squares - total * total / count) / max(count - 1, 1)) ** 0.5
        result.positive[row] = (count - np.searchsorted(draws, 0, "right")) / count
        result.negative[row] = np.searchsorted(draws, 0, "left") / count
        small = np.searchsorted(draws, NEGLIGIBLE, "left") - np.searchsorted(draws, -NEGLIGIBLE, "right")
        result.negligible[row] = small / count


def describe(ordered: Floats) -> Description:
    """From sorted draws. The mode is the mean of their shortest half."""
    result = Description(*(np.empty(len(ordered)) for _ in Description._fields))
    _describe(np.ascontiguousarray(ordered, np.float32), result)
    return result


def most_frequent(draws: Floats) -> Floats:
    tallies = (np.unique(row, return_counts=True) for row in draws)
    return np.array([values[counts.argmax()] for values, counts in tallies], float)
