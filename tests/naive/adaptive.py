"""The adaptive prior's posterior for three nodes, by importance sampling from the prior as docs/methods.md gives it."""

import numpy as np
from scipy import stats

SIZES = np.array([-0.32, -0.13, -0.05, 0, 0.05, 0.13, 0.32])
FIRST, SECOND = np.triu_indices(3, 1)


def prior_edges(prior, count, rng):
    """Edges on the scale of partial correlations, and λ."""
    rate = np.full(count, prior.fixed) if prior.fixed else rng.gamma(prior.shape, 1 / prior.rate, count)
    cluster, key = rng.integers(2, size=(count, 3)), rng.choice([-1, 1], (count, 3))
    within = rng.dirichlet([0.2, 0.2, 0.2, 4, 4, 5, 1.5], count)
    halves = rng.dirichlet([8, 6, 1.5, 0.5], count) / [1, 2, 2, 2]
    between = halves[:, [3, 2, 1, 0, 1, 2, 3]]
    together = cluster[:, FIRST] == cluster[:, SECOND]
    weights = np.where(together[..., None], within[:, None], between[:, None])
    size = SIZES[(weights.cumsum(axis=2)[..., :-1] < rng.random((count, 3, 1))).sum(axis=2)]
    small = rng.normal(0, np.sqrt(2) / (rate[:, None] + 40), (count, 3)) * (rng.random((count, 3)) > 0.25)
    keyed = np.where(size == 0, small, rng.normal(size, abs(size) / 2))
    return keyed * key[:, FIRST] * key[:, SECOND], rate


def posterior(correlations, rows, prior, count, rng):
    """Partial correlations and λ, with their weights."""
    ridge = 0.15 * 3 / rows
    scale = np.sqrt(np.diag(np.linalg.inv((1 - ridge) * correlations + ridge * np.eye(3))))
    edges, rate = prior_edges(prior, count, rng)
    diagonal_law = stats.gamma(rows / 5, scale=5 / rows * scale**2)
    diagonal = diagonal_law.rvs((count, 3), random_state=rng)
    K = diagonal[:, :, None] * np.eye(3)
    K[:, FIRST, SECOND] = K[:, SECOND, FIRST] = -edges * scale[FIRST] * scale[SECOND]
    valid = (np.linalg.det(K) > 0) & (np.linalg.det(K[:, :2, :2]) > 0)
    K, diagonal = K[valid], diagonal[valid]
    log_weight = (rows - 1) / 2 * (np.linalg.slogdet(K)[1] - np.einsum("dij,ij->d", K, correlations))
    log_weight -= diagonal_law.logpdf(diagonal).sum(axis=1)
    partial = -K[:, FIRST, SECOND] / np.sqrt(diagonal[:, FIRST] * diagonal[:, SECOND])
    return partial, rate[valid], np.exp(log_weight - log_weight.max())
