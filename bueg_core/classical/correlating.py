"""The correlations that the classical methods start from."""

from dataclasses import replace
from typing import Unpack

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..data.check import Data, prepare
from ..data.codebook import KINDS, PEARSON, POLYCHORIC, SPEARMAN
from ..data.codebook_file import one_of
from ..data.correlations import Correlations
from ..data.errors import DataError
from ..data.options import Options
from ..data.sample import Sample
from ..data.sampling import of_rows
from ..models.gaussian.nesting import design_effects
from ..models.gaussian.precision import possible_correlations
from ..notice import Notice, Topic
from .polychoric import polychoric

LEAST_EIGENVALUE = 0.01  # of mended correlations
MENDED = Notice(
    Topic.PAIRWISE,
    "The polychoric correlations contradicted each other, and were moved to the nearest ones that do not. That makes "
    "for a dense and unstable network, so compare it with that of Spearman correlations.",
)


def correlations_of(sample: Sample, kind: str) -> Floats:
    """A matrix's own, or those of the rows, pair by pair."""
    if sample.values is None or kind == PEARSON:
        return sample.correlations
    if kind == SPEARMAN:
        return of_rows(sample.nodes, pd.DataFrame(sample.values).rank().to_numpy(), sample.design).correlations
    return polychoric(sample.values, sample.correlations)


def _with_kind(sample: Sample, correlation: str | None) -> Sample:
    """Its codebook says which kind its correlations are."""
    own = sample.codebook.kind or PEARSON
    kind = own if correlation is None else one_of(correlation, KINDS, "kind of correlation")
    if sample.values is None and kind != own:
        raise DataError(f"A matrix cannot be turned into {kind} correlations. If it has those, give that as its kind.")
    if kind == POLYCHORIC and sample.design is not None:
        raise DataError("Polychoric correlations take no covariates. Use Spearman's, or `estimate` with ordinal=True.")
    return replace(sample, correlations=correlations_of(sample, kind), codebook=replace(sample.codebook, kind=kind))


def correlated(sample: Sample, correlation: str | None = None) -> Sample:
    """With correlations of this kind that do not contradict each other."""
    sample = _with_kind(sample, correlation)
    lowest = np.linalg.eigvalsh(sample.correlations)[0]
    if lowest < 1e-8 and sample.codebook.kind == POLYCHORIC:
        mended = possible_correlations(sample.correlations, LEAST_EIGENVALUE)
        return replace(sample, correlations=mended, notices=[*sample.notices, MENDED])
    if lowest < -1e-8:
        raise DataError(
            "So many answers are missing that the pairwise correlations contradict each other. "
            'Use missing="drop", or `estimate`, which imputes them.'
        )
    return sample


def classical_sample(data: Data, missing: str, correlation: str | None, **options: Unpack[Options]) -> Sample:
    return correlated(prepare(data, missing, "pairwise", **options), correlation)


def effective_rows(sample: Sample) -> int:
    """As many independent rows without covariates would be worth the same."""
    design_effect = 1.0 if sample.units is None else max(design_effects(sample)[0].mean(), 1.0)
    return round(sample.free_rows / design_effect)


def correlate(
    data: Data, correlation: str | None = None, missing: str = defaults.CLASSICAL_MISSING, **options: Unpack[Options]
) -> Correlations:
    """The items' "pearson", "spearman" or "polychoric" correlations, as `.matrix`. The options are `ebic_glasso`'s."""
    sample = _with_kind(prepare(data, missing, "pairwise", **options), correlation)
    matrix = pd.DataFrame(sample.correlations, sample.nodes, sample.nodes)
    return Correlations(matrix, sample.n, kind=sample.codebook.kind)
