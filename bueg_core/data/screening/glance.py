"""The items' correlations in a few thousand rows, which is all that the tests need."""

from collections.abc import Sequence

import numpy as np

from ...compute.arrays import Floats, Integers
from ...compute.caching import cached_property
from ..columns import Column, side_by_side
from ..sample import filled_scores

ROWS = 4000
RIDGE = 0.001


class Glance:
    """With `as_zero`, a missing answer counts as 0, as it does in many a total."""

    def __init__(self, columns: Sequence[Column], as_zero: bool = False) -> None:
        self.as_zero = as_zero
        count = len(columns[0].values)
        self.rows = slice(None) if count <= ROWS else np.sort(np.random.default_rng(0).choice(count, ROWS, False))
        self.values = self.take(columns, self.rows)
        self.scores = filled_scores(self.values)
        self.correlations = self.scores.T @ self.scores / len(self.scores)

    def take(self, columns: Sequence[Column], rows: slice | Integers) -> Floats:
        values = side_by_side(columns, rows)
        return np.nan_to_num(values) if self.as_zero else values

    @cached_property
    def precision(self) -> Floats:
        return np.linalg.inv(self.correlations + RIDGE * np.eye(len(self.correlations)))

    @cached_property
    def expected(self) -> Floats:
        """Each score as the rest of its row predicts it. The slopes are shrunk, or a cell would predict itself."""
        rows, nodes = self.scores.shape
        precision = np.linalg.inv(self.correlations + (RIDGE + nodes / rows) * np.eye(nodes))
        return self.scores - self.scores @ (precision / np.diagonal(precision))
