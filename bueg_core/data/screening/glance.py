"""The items' correlations in a few thousand rows, which is all that the tests need."""

from collections.abc import Sequence

import numpy as np

from ...compute.arrays import Floats
from ...compute.caching import cached_property
from ..columns import Column, side_by_side
from ..sample import filled_scores

ROWS = 4000
RIDGE = 0.001


class Glance:
    def __init__(self, columns: Sequence[Column]) -> None:
        count = len(columns[0].values)
        self.rows = slice(None) if count <= ROWS else np.sort(np.random.default_rng(0).choice(count, ROWS, False))
        self.values = side_by_side(columns, self.rows)
        self.scores = filled_scores(self.values)
        self.correlations = self.scores.T @ self.scores / len(self.scores)

    @cached_property
    def precision(self) -> Floats:
        return np.linalg.inv(self.correlations + RIDGE * np.eye(len(self.correlations)))

    @cached_property
    def expected(self) -> Floats:
        """Each score as the rest of its row predicts it. The slopes are shrunk, or a cell would predict itself."""
        rows, nodes = self.scores.shape
        precision = np.linalg.inv(self.correlations + (RIDGE + nodes / rows) * np.eye(nodes))
        return self.scores - self.scores @ (precision / np.diagonal(precision))
