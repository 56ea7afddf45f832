"""Diaries and panels with a known truth."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..compute.triangle import as_matrix, edge_count
from ..models.gaussian.precision import as_correlations, partial_correlations
from ..models.repeated.model import BETWEEN, CONTEMPORANEOUS, TEMPORAL

SETTLING = 40  # occasions before a day's first, so that it starts from the process's own spread
LARGEST_ROOT = 0.95


def _stationary(slopes: Floats, shocks: Floats) -> Floats:
    nodes = len(slopes)
    return np.linalg.solve(np.eye(nodes**2) - np.kron(slopes.T, slopes.T), shocks.ravel()).reshape(nodes, nodes)


def _skewed(values: Floats, skew: float) -> Floats:
    """Log-normal, for values of variance 1. A `skew` of 0.6 gives a skewness of 2.3."""
    return np.expm1(skew * values) / skew if skew else values


def _skewed_covariance(covariance: Floats, skew: float) -> Floats:
    return _skewed(skew * covariance, skew) / skew if skew else covariance


@dataclass(frozen=True)
class Process:
    """Slopes lead from a row's item to a column's. The items have variance 1 within persons."""

    slopes: Floats
    shocks: Floats  # their covariance
    between: Floats  # the correlations of the persons' means
    between_sd: float = 0.8
    skew: float = 0.0

    @classmethod
    def of(cls, slopes: Floats, contemporaneous: Floats, between: Floats, **more: float) -> "Process":
        """The two undirected networks are given as their edges."""
        shocks, means = (np.linalg.inv(np.eye(len(slopes)) - as_matrix(edges)) for edges in (contemporaneous, between))
        sd = np.sqrt(np.diagonal(_stationary(slopes, shocks)))
        return cls(slopes * sd[:, None] / sd, shocks / np.outer(sd, sd), as_correlations(means), **more)

    @classmethod
    def random(cls, nodes: int, rng: np.random.Generator, **more: float) -> "Process":
        def sparse(count: int, share: float, smallest: float, largest: float) -> Floats:
            signs = np.where(rng.random(count) < 0.3, -1, 1)
            return signs * rng.uniform(smallest, largest, count) * (rng.random(count) < share)

        def network() -> Floats:
            edges = sparse(edge_count(nodes), 0.35, 0.08, 0.4)
            return edges / max(np.linalg.eigvalsh(as_matrix(edges))[-1] / 0.85, 1)

        slopes = sparse(nodes * nodes, 0.2, 0.05, 0.22).reshape(nodes, nodes)
        np.fill_diagonal(slopes, rng.uniform(0.1, 0.5, nodes))
        return cls.of(slopes, network(), network(), **more)

    def networks(self) -> dict[str, Floats]:
        """Each one's true edges, in the order of its table. Skew changes them."""
        within = _stationary(self.slopes, self.shocks)
        same, lagged, between = (
            _skewed_covariance(own, self.skew) for own in (within, within @ self.slopes, self.between)
        )
        slopes = np.linalg.solve(same, lagged)
        return {
            TEMPORAL: slopes.ravel(),
            CONTEMPORANEOUS: partial_correlations(np.linalg.inv(same - lagged.T @ slopes)),
            BETWEEN: partial_correlations(np.linalg.inv(between)),
        }

    def draw(
        self, persons: int, days: int, prompts: int, rng: np.random.Generator, spread: float = 0.0, skipped: float = 0.0
    ) -> pd.DataFrame:
        """With columns id, day and prompt. `spread` is the SD of people's own slopes around the common ones."""
        nodes = len(self.slopes)
        own = self.slopes + spread * rng.standard_normal((persons, nodes, nodes))
        own /= (abs(np.linalg.eigvals(own)).max(axis=1) / LARGEST_ROOT).clip(1)[:, None, None]
        root, now = np.linalg.cholesky(self.shocks).T, np.zeros((persons, days, nodes))
        moving = np.empty((persons, days, prompts, nodes))
        for prompt in range(-SETTLING, prompts):
            now = moving[:, :, max(prompt, 0)] = now @ own + rng.standard_normal(now.shape) @ root
        means = rng.standard_normal((persons, 1, 1, nodes)) @ np.linalg.cholesky(self.between).T
        answers = self.between_sd * _skewed(means, self.skew) + _skewed(moving, self.skew)
        when = pd.DataFrame(np.indices((persons, days, prompts)).reshape(3, -1).T + 1, columns=["id", "day", "prompt"])
        table = when.join(pd.DataFrame(answers.reshape(-1, nodes), columns=[f"v{node + 1}" for node in range(nodes)]))
        return table[rng.random(len(table)) >= skipped].reset_index(drop=True)
