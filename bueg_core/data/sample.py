"""The checked numbers that the estimators see."""

from dataclasses import dataclass, field

import numpy as np

from ..compute.arrays import Floats
from ..compute.caching import cached_property
from ..notice import Notice


@dataclass(frozen=True)
class Sample:
    """Data that passed the check.

    `values` has a row a participant, on the answers' own scale, with NaN for a missing answer. It is None when only
    a correlation matrix was given. `correlations` is pairwise where answers are missing.
    """

    nodes: list[str]
    n: int
    values: Floats | None
    correlations: Floats
    descriptions: dict[str, str] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)

    @classmethod
    def of_rows(cls, values: Floats, nodes: list[str]) -> "Sample":
        """Complete rows that need no check, as a simulation makes them."""
        return cls(nodes, len(values), values, np.asarray(np.corrcoef(values, rowvar=False)))

    @cached_property
    def missing_cells(self) -> int:
        return 0 if self.values is None else int(np.count_nonzero(np.isnan(self.values)))

    def standardised(self) -> Floats:
        assert self.values is not None
        return standardise(self.values)


def standardise(values: Floats) -> Floats:
    """Columns with mean 0 and variance 1 over their answers. NaN stays."""
    mean = values.mean(axis=0)
    if np.isnan(mean).any():
        given = ~np.isnan(values)
        centred = values - values.mean(axis=0, where=given)
        centred /= np.sqrt(np.square(centred).mean(axis=0, where=given))
    else:
        centred = values - mean
        centred /= np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(values))
    return centred
