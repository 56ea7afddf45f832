"""Wang's (2012) block Gibbs sampler for the graphical lasso, written as it reads."""

import numpy as np


def lasso_draws(correlations, rows, penalty, sweeps, rng):
    """Partial correlations, sweeps × edges."""
    p, n = len(correlations), rows - 1
    S, K, upper, draws = n * correlations, np.linalg.inv(correlations), np.triu_indices(p, 1), []
    for _ in range(sweeps):
        inverse_tau = np.zeros((p, p))
        inverse_tau[upper] = rng.wald(penalty / abs(K[upper]), penalty**2)
        inverse_tau += inverse_tau.T
        for j in range(p):
            rest = np.delete(np.arange(p), j)
            A = np.linalg.inv(K[np.ix_(rest, rest)])
            C = np.linalg.inv((S[j, j] + penalty) * A + np.diag(inverse_tau[j, rest]))
            beta = -C @ S[j, rest] + np.linalg.cholesky(C) @ rng.standard_normal(p - 1)
            K[j, rest] = K[rest, j] = beta
            K[j, j] = rng.gamma(n / 2 + 1, 2 / (S[j, j] + penalty)) + beta @ A @ beta
        draws.append(-K[upper] / np.sqrt(np.outer(np.diag(K), np.diag(K)))[upper])
    return np.array(draws)
