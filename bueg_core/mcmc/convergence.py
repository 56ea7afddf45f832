"""R-hat and effective sample sizes, after Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021).

arviz-stats gives the same numbers, but takes two seconds to import, and every run checks its own convergence.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.compiling import kernel, summing_kernel
from ..compute.sorting import order_of
from ..compute.workers import parallel_map
from .draws import Draws, Quantities

R_HAT_LIMIT = 1.01
ESS_FLOOR = 400
FEWEST_SWEEPS = 8
STILL = 1e-20  # a smaller variance is that of a value that never moves
MOST_LAGS = 10_000
TAILS = (0.05, 0.95)


class Diagnosis(NamedTuple):
    """R-hat is NaN for a value that never moves."""

    r_hat: float
    ess_bulk: float

    @property
    def converged(self) -> bool:
        return self.ess_bulk >= ESS_FLOOR and not self.r_hat >= R_HAT_LIMIT


@lru_cache(maxsize=4)
def _normal_scores(count: int) -> Floats:
    """The score of each rank from 1 to `count`, in half steps for ties."""
    shares = (np.arange(2, 2 * count + 1) / 2 - 3 / 8) / (count + 1 / 4)
    return np.fromiter(map(NormalDist().inv_cdf, shares.tolist()), float)


@kernel
def _assign_scores(values: Floats, order: Integers, scores: Floats, result: Floats) -> None:
    first = 0
    for last in range(len(order)):
        if last + 1 == len(order) or values[order[last + 1]] != values[order[first]]:
            for place in range(first, last + 1):
                result[order[place]] = scores[first + last]
            first = last + 1


@kernel
def _merge_outwards(distances: Floats, order: Integers, below: int, result: Integers) -> None:
    """The order by distance from the median, from the order by value, whose first `below` lie under it."""
    left = below - 1
    right = below
    for place in range(len(order)):
        if right == len(order) or (left >= 0 and distances[order[left]] <= distances[order[right]]):
            result[place] = order[left]
            left -= 1
        else:
            result[place] = order[right]
            right += 1


def _scored(values: Floats, order: Integers) -> Floats:
    result = np.empty(len(values))
    _assign_scores(values, order, _normal_scores(len(values)), result)
    return result


def _rank_normalised(chains: Floats) -> tuple[Floats, Floats]:
    """The scores of the draws, and of their distances from the median. One sort serves both."""
    values = chains.ravel()
    order = order_of(values)
    half = len(values) // 2  # split chains come in pairs, so the count is even
    distances = abs(values - values[order[half - 1 : half + 1]].mean())
    outwards = np.empty_like(order)
    _merge_outwards(distances, order, half, outwards)
    return _scored(values, order).reshape(chains.shape), _scored(distances, outwards).reshape(chains.shape)


def _split(trace: Floats) -> Floats:
    """Half-chains × sweeps, from sweeps × chains."""
    half = len(trace) // 2
    return np.concatenate([trace[:half].T, trace[-half:].T]).astype(float, order="C")


@summing_kernel
def _centre(chains: Floats) -> tuple[float, float]:
    """In place. Returns the variance within chains, and the estimate of the whole variance."""
    count, length = chains.shape
    squares = of_means = of_squared_means = 0.0
    for chain in range(count):
        mean = 0.0
        for sweep in range(length):
            mean += chains[chain, sweep] / length
        for sweep in range(length):
            chains[chain, sweep] -= mean
            squares += chains[chain, sweep] ** 2 / chains.size
        of_means += mean
        of_squared_means += mean * mean
    between = max(of_squared_means - of_means * of_means / count, 0.0) / (count - 1)
    return squares * length / (length - 1), squares + between


@summing_kernel
def _autocorrelation_time(centred: Floats, within: float, whole: float) -> float:
    """Geyer's initial monotone sequence. It mostly ends within a few lags, which makes this quicker than an FFT."""
    count, length = centred.shape
    time, smallest = -1.0, np.inf
    for lag in range(0, min(length - 3, MOST_LAGS), 2):
        even = odd = 0.0
        for chain in range(count):
            own, later, next_later = centred[chain], centred[chain, lag:], centred[chain, lag + 1 :]
            for sweep in range(len(next_later)):
                even += own[sweep] * later[sweep]
                odd += own[sweep] * next_later[sweep]
            even += own[len(next_later)] * own[-1]
        first = 1 - (within - even / centred.size) / whole if lag else 1.0
        smallest = min(smallest, first + 1 - (within - odd / centred.size) / whole)
        if smallest <= 0:
            return time + max(first, 0.0)
        time += 2 * smallest
    return time


def _r_hat(within: float, whole: float) -> float:
    if within > STILL:
        return (whole / within) ** 0.5
    return np.inf if whole > STILL else np.nan


def _effective_size(centred: Floats, within: float, whole: float) -> float:
    time = _autocorrelation_time(centred, within, whole) if whole > STILL else 1.0
    return centred.size / max(time, 1 / math.log10(centred.size))


def bulk_diagnostics(trace: Floats) -> Diagnosis:
    """Of sweeps × chains."""
    if len(trace) < FEWEST_SWEEPS:
        return Diagnosis(np.nan, np.nan)
    bulk, folded = _rank_normalised(_split(trace))
    spread = _centre(bulk)
    return Diagnosis(float(np.fmax(_r_hat(*spread), _r_hat(*_centre(folded)))), _effective_size(bulk, *spread))


def tail_size(trace: Floats) -> float:
    """The smaller effective size of the 5% and the 95% point."""
    if len(trace) < FEWEST_SWEEPS:
        return np.nan
    chains = _split(trace)
    indicators = [(chains <= point).astype(float) for point in np.quantile(trace, TAILS)]
    return min(_effective_size(below, *_centre(below)) for below in indicators)


def judge(draws: Draws, quantities: Quantities, burn_in: int, workers: int | None) -> Iterator[Diagnosis]:
    """Each entry of each judged quantity, in order."""
    traces = (trace[burn_in:] for name in quantities.judged for trace in draws.monitors[name])
    return parallel_map(bulk_diagnostics, traces, workers)


def worst_of(draws: Draws, quantities: Quantities, burn_in: int, workers: int | None) -> Diagnosis:
    r_hats, sizes = zip(*judge(draws, quantities, burn_in, workers), strict=True)
    return Diagnosis(float(np.fmax.reduce(r_hats)), float(np.min(sizes)))
