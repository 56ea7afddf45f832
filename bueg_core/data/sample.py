"""The checked numbers that the estimators see."""

from dataclasses import dataclass, field

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.caching import cached_property
from ..notice import Notice
from .codebook import Codebook, sample_in_words


@dataclass(frozen=True)
class Sample:
    """Data that passed the check.

    `values` has a row a participant, on the answers' own scale, with NaN for a missing answer. It is None when only
    a correlation matrix was given. `correlations` is pairwise where answers are missing, and is that of what the
    covariates leave. `design` has the covariates as uncorrelated columns of mean 0 and variance 1. `units` numbers
    each row's person or school from 0, and `rows` has their places in the table.
    """

    nodes: list[str]
    n: int
    values: Floats | None
    correlations: Floats
    notices: list[Notice] = field(default_factory=list)
    codebook: Codebook = field(default_factory=Codebook)
    design: Floats | None = None
    units: Integers | None = None
    rows: Integers | None = None

    @cached_property
    def missing_cells(self) -> int:
        return 0 if self.values is None else int(np.count_nonzero(np.isnan(self.values)))

    @property
    def free_rows(self) -> int:
        """Each column of the design uses up one."""
        return self.n - (0 if self.design is None else self.design.shape[1])

    @property
    def sample_in_words(self) -> str:
        return sample_in_words(self.n, self.codebook)

    def standardised(self) -> Floats:
        assert self.values is not None
        return standardise(self.values)

    def residuals(self) -> Floats:
        """What the covariates leave of the answers, standardised."""
        return adjusted(self.standardised(), self.design)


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


def filled_scores(values: Floats) -> Floats:
    """Standardised, with 0 for no answer and throughout a column that does not vary."""
    given = np.isfinite(values)
    centred = np.where(given, values, 0.0)
    centred -= centred.sum(axis=0) / given.sum(axis=0).clip(1)
    centred *= given
    spread = np.sqrt(np.einsum("ij,ij->j", centred, centred) / len(values))
    return centred / np.where(spread > 0, spread, 1)


def orthonormal(covariates: Floats) -> Floats:
    """A design that spans the same as these columns and a constant do."""
    centred = covariates - covariates.mean(axis=0)
    centred /= np.where((spread := centred.std(axis=0)) > 0, spread, 1)
    variances, directions = np.linalg.eigh(centred.T @ centred / len(centred))
    real = variances > 1e-9
    return centred @ (directions[:, real] / np.sqrt(variances[real]))


def unexplained(scores: Floats, design: Floats) -> Floats:
    """Each column's residuals from a regression on the design, over the rows that answer it."""
    residuals = scores - design @ (design.T @ scores / len(scores))
    for node in np.flatnonzero(np.isnan(residuals[0])):
        given = ~np.isnan(scores[:, node])
        own = orthonormal(design[given])
        residuals[given, node] = scores[given, node] - own @ (own.T @ scores[given, node] / len(own))
    return residuals


def adjusted(scores: Floats, design: Floats | None) -> Floats:
    """From standardised scores to their standardised residuals."""
    return scores if design is None else standardise(unexplained(scores, design))
