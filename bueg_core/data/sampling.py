"""A Sample from rows that need no check, as a simulation or a bootstrap makes them."""

import numpy as np

from ..compute.arrays import Floats, Integers
from .dependence import pairwise_correlations
from .sample import Sample, adjusted, orthonormal, standardise


def of_rows(nodes: list[str], values: Floats, design: Floats | None = None, units: Integers | None = None) -> Sample:
    correlations = pairwise_correlations(values if design is None else adjusted(standardise(values), design))[0]
    np.fill_diagonal(correlations, 1.0)
    return Sample(nodes, len(values), values, correlations, design=design, units=units)


def whole_units(units: Integers, count: int, rng: np.random.Generator, again: bool = True) -> tuple[Integers, Integers]:
    """About `count` rows, from units drawn at random, and each row's place among the drawn units."""
    sizes = np.bincount(units)
    drawn = rng.choice(len(sizes), max(round(count / sizes.mean()), 2), replace=again)
    places = np.repeat(np.arange(len(drawn)), sizes[drawn])
    within = np.arange(len(places)) - (np.cumsum(sizes[drawn]) - sizes[drawn])[places]
    return np.argsort(units, kind="stable")[(np.cumsum(sizes) - sizes)[drawn][places] + within], places


def resampled(sample: Sample, count: int, rng: np.random.Generator, again: bool = True) -> Sample:
    """Rows drawn at random, with replacement if `again`. Nested rows are drawn a unit at a time.

    A column can come out constant, and then has no correlations.
    """
    assert sample.values is not None
    units = None
    if sample.units is not None:
        rows, units = whole_units(sample.units, count, rng, again)
    else:
        rows = rng.integers(sample.n, size=count) if again else rng.choice(sample.n, count, replace=False)
    design = None if sample.design is None else orthonormal(sample.design[rows])
    with np.errstate(invalid="ignore", divide="ignore"):
        return of_rows(sample.nodes, sample.values.take(rows, axis=0), design, units)
