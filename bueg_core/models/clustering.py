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
    """Items × clusters: each item's loading on its own cluster's principal axis, and 0 on the others."""
    result = np.zeros((len(labels), labels.max() + 1))
    for label in range(labels.max() + 1):
        members = np.flatnonzero(labels == label)
        block = correlations[np.ix_(members, members)]
        for _ in range(AXIS_STEPS):
            values, vectors = np.linalg.eigh(block)
            own = (vectors[:, -1] * np.sqrt(values[-1])).clip(-LARGEST_LOADING, LARGEST_LOADING)
            np.fill_diagonal(block, own**2)
        result[members, label] = own
    return result


def factor_correlations(correlations: Floats) -> Floats:
    """Those of a model with a factor for each eigenvalue above 1, in which each item loads on one factor."""
    count = max(int((np.linalg.eigvalsh(correlations) > 1).sum()), 1)
    pattern = loadings(correlations, cluster_items(correlations, count))
    weights = pattern / np.square(pattern).sum(axis=0)
    related = weights.T @ correlations @ weights  # the factors' correlations, by least squares
    np.fill_diagonal(related, 1)
    values, vectors = np.linalg.eigh(related)
    common = pattern @ (vectors * values.clip(0)) @ vectors.T @ pattern.T
    return common + np.diag(1 - np.square(pattern).sum(axis=1))
