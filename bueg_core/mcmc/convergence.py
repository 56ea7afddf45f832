"""R-hat and effective sample sizes, after Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021).

arviz-stats gives the same numbers, but takes two seconds to import, and every run checks its own convergence.
"""

from collections.abc import Iterator
from functools import lru_cache
from statistics import NormalDist
from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.compiling import kernel
from ..compute.workers import parallel_map
from .draws import Draws, Quantities

R_HAT_LIMIT = 1.01
ESS_FLOOR = 400
FEWEST_SWEEPS = 8
STILL = 1e-20  # a smaller variance is that of a value that never moves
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
    order = values.argsort()
    half = len(values) // 2  # split chains come in pairs, so the count is even
    distances = abs(values - values[order[half - 1 : half + 1]].mean())
    outwards = np.empty_like(order)
    _merge_outwards(distances, order, half, outwards)
    return _scored(values, order).reshape(chains.shape), _scored(distances, outwards).reshape(chains.shape)


def _split(trace: Floats) -> Floats:
    """Half-chains × sweeps, from sweeps × chains."""
    half = len(trace) // 2
    return np.concatenate([trace[:half].T, trace[-half:].T]).astype(float, order="C")


def _spread(chains: Floats) -> tuple[Floats, float, float]:
    """The centred chains, the variance within chains, and the estimate of the whole variance."""
    means = chains.mean(axis=1, keepdims=True)
    centred = chains - means
    squares = float(np.einsum("ij,ij->", centred, centred)) / chains.size
    length = chains.shape[1]
    return centred, squares * length / (length - 1), squares + float(means.var(ddof=1))


def _r_hat(chains: Floats) -> float:
    _, within, whole = _spread(chains)
    if within > STILL:
        return (whole / within) ** 0.5
    return np.inf if whole > STILL else np.nan


def _effective_size(chains: Floats) -> float:
    """Geyer's initial monotone sequence."""
    centred, within, whole = _spread(chains)
    if whole < STILL:
        return float(chains.size)
    length = chains.shape[1]
    padded = 1 << (2 * length - 1).bit_length()
    spectrum = np.fft.rfft(centred.astype(np.float32), padded)
    covariances = np.fft.irfft((spectrum.real**2 + spectrum.imag**2).sum(axis=0), padded)[: length - 2] / chains.size
    correlations = 1 - (within - covariances.astype(float)) / whole
    correlations[0] = 1
    pairs = np.minimum.accumulate(correlations[:-1:2] + correlations[1::2])
    count = int(np.count_nonzero(pairs > 0))
    time = 2 * pairs[:count].sum() - 1 + (max(correlations[2 * count], 0) if count < len(pairs) else 0)
    return float(chains.size / max(time, 1 / np.log10(chains.size)))


def bulk_diagnostics(trace: Floats) -> Diagnosis:
    """Of sweeps × chains."""
    if len(trace) < FEWEST_SWEEPS:
        return Diagnosis(np.nan, np.nan)
    bulk, folded = _rank_normalised(_split(trace))
    return Diagnosis(float(np.fmax(_r_hat(bulk), _r_hat(folded))), _effective_size(bulk))


def tail_size(trace: Floats) -> float:
    """The smaller effective size of the 5% and the 95% point."""
    if len(trace) < FEWEST_SWEEPS:
        return np.nan
    chains = _split(trace)
    return min(_effective_size((chains <= point).astype(float)) for point in np.quantile(trace, TAILS))


def judge(draws: Draws, quantities: Quantities, burn_in: int, workers: int | None) -> Iterator[Diagnosis]:
    """Each entry of each judged quantity, in order."""
    traces = (trace[burn_in:] for name in quantities.judged for trace in draws.monitors[name])
    return parallel_map(bulk_diagnostics, traces, workers)


def all_converged(draws: Draws, quantities: Quantities, burn_in: int, workers: int | None) -> bool:
    return all(diagnosis.converged for diagnosis in judge(draws, quantities, burn_in, workers))
