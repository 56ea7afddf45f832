"""Groups of items that correlate highly, and the factor model that they suggest."""

import numpy as np

from ..compute.arrays import Floats, Integers

LARGEST_LOADING = 0.97  # every item keeps some variance of its own
AXIS_STEPS = 6


def cluster_items(correlations: Floats, count: int) -> Integers:
    """Each item's cluster, from 0, by average linkage. SciPy's takes longer to import than a whole fit takes to run."""
    labels = np.arange(len(correlations))
    sizes = np.ones(len(labels))
    closeness = abs(correlations)
    np.fill_diagonal(closeness, -np.inf)
    for _ in range(len(labels) - count):
        kept, merged = np.unravel_index(closeness.argmax(), closeness.shape)
        average = np.average(closeness[[kept, merged]], axis=0, weights=sizes[[kept, merged]])
        closeness[kept] = closeness[:, kept] = average
        closeness[merged] = closeness[:, merged] = -np.inf
        sizes[kept] += sizes[merged]
        labels[labels == merged] = kept
    return np.unique(labels, return_inverse=True)[1]


def loadings(correlations: Floats, labels: Integers) -> Floats:
    """Items × clusters, for a matrix or each of a stack: the loadings on the own cluster's principal axis, else 0."""
    result = np.zeros((*correlations.shape[:-1], labels.max() + 1))
    for label in range(labels.max() + 1):
        members = np.flatnonzero(labels == label)
        block = correlations[..., members[:, None], members]
        for _ in range(AXIS_STEPS):
            values, vectors = np.linalg.eigh(block)
            own = (vectors[..., -1] * np.sqrt(values[..., -1:])).clip(-LARGEST_LOADING, LARGEST_LOADING)
            block = _with_diagonal(block, own**2)
        result[..., members, label] = own
    return result


def _with_diagonal(matrices: Floats, diagonal: Floats | float) -> Floats:
    result = matrices.copy()
    places = np.arange(result.shape[-1])
    result[..., places, places] = diagonal
    return result


def factor_clusters(correlations: Floats) -> Integers:
    """A cluster for each eigenvalue above 1."""
    return cluster_items(correlations, max(int((np.linalg.eigvalsh(correlations) > 1).sum()), 1))


def factor_correlations(correlations: Floats, labels: Integers) -> Floats:
    """Those of a model in which each item loads on its own cluster's factor alone, for a matrix or each of a stack."""
    pattern = loadings(correlations, labels)
    weights = pattern / np.square(pattern).sum(axis=-2, keepdims=True)
    related = _with_diagonal(weights.mT @ correlations @ weights, 1.0)  # the factors' correlations, by least squares
    values, vectors = np.linalg.eigh(related)
    common = pattern @ (vectors * values.clip(0)[..., None, :]) @ vectors.mT @ pattern.mT
    unique = 1 - np.square(pattern).sum(axis=-1)
    return _with_diagonal(common, np.diagonal(common, axis1=-2, axis2=-1) + unique)
