"""How far two groups' edges err together, because the same people or schools are in both."""

import numpy as np

from ...compute.arrays import Floats, Integers
from ...data.sample import Sample, filled_scores
from .precision import ridge_precision

MOST_OVERLAP = 0.95


def _residuals(sample: Sample, marginal: bool) -> Floats:
    """Each node's standardised residuals on all others, or for the correlations, on none."""
    scores = filled_scores(sample.residuals())
    residuals = scores if marginal else scores @ ridge_precision(scores.T @ scores / sample.n, sample.n)
    return residuals / residuals.std(axis=0)


def _influences(residuals: Floats, node: int) -> Floats:
    """Rows × the node's edges to later nodes: how far each row moves each edge."""
    own, others = residuals[:, node, None], residuals[:, node + 1 :]
    products = own * others
    return products - products.mean(axis=0) * (own**2 + others**2) / 2


def error_overlap(
    first: Sample, first_people: Integers, second: Sample, second_people: Integers, marginal: bool = False
) -> Floats:
    """For each edge or correlation, how its errors in two samples correlate. People are numbered alike in both."""
    from scipy.sparse import coo_array

    count = max(first_people.max(), second_people.max()) + 1
    groups = []
    for sample, people in ((first, first_people), (second, second_people)):
        by_person = coo_array((np.ones(sample.n), (people, np.arange(sample.n))), shape=(count, sample.n)).tocsr()
        groups.append((_residuals(sample, marginal), by_person))
    found = []
    for node in range(len(first.nodes) - 1):
        a, b = (by_person @ _influences(residuals, node) for residuals, by_person in groups)
        found.append((a * b).sum(axis=0) / np.sqrt(np.square(a).sum(axis=0) * np.square(b).sum(axis=0)).clip(1e-12))
    overlap = np.concatenate(found)
    return overlap.clip(None, min(overlap.mean(), MOST_OVERLAP))  # one edge's own is too noisy to trust above the mean
