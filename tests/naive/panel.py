"""The random-intercept cross-lagged model by maximum likelihood, with a person's series as one normal vector."""

import numpy as np
from scipy.linalg import block_diag
from scipy.optimize import minimize


def covariance(slopes, shocks, first, between, waves):
    """`slopes` lead from a row's item to a column's."""
    nodes = len(slopes)
    carrying = np.linalg.inv(np.eye(nodes * waves) - np.kron(np.eye(waves, k=-1), slopes.T))
    return carrying @ block_diag(first, *[shocks] * (waves - 1)) @ carrying.T + np.kron(
        np.ones((waves, waves)), between
    )


def maximum_likelihood(answers):
    """From persons × waves × items with NaN for no answer: the standardised slopes, and the two covariances."""
    _, waves, nodes = answers.shape
    rows = answers.reshape(len(answers), -1)
    patterns, kind = np.unique(~np.isnan(rows), axis=0, return_inverse=True)
    parts = [(given, rows[kind == number][:, given]) for number, given in enumerate(patterns) if given.any()]
    lower = np.tril_indices(nodes)

    def unpacked(values):
        roots = np.zeros((3, nodes, nodes))
        roots[:, *lower] = values[nodes + nodes**2 :].reshape(3, -1)
        return values[nodes : nodes + nodes**2].reshape(nodes, nodes), *(roots @ roots.mT)

    def deviance(values):
        whole, total = covariance(*unpacked(values), waves), 0
        for given, own in parts:
            part, centred = whole[np.ix_(given, given)], own - np.tile(values[:nodes], waves)[given]
            total += len(own) * np.linalg.slogdet(part)[1] + np.sum(np.linalg.inv(part) * (centred.T @ centred))
        return total / len(rows)

    start = np.concatenate([np.zeros(nodes + nodes**2), *[0.8 * np.eye(nodes)[lower]] * 3])
    slopes, shocks, first, between = unpacked(minimize(deviance, start).x)
    sd = np.sqrt(np.diagonal(covariance(slopes, shocks, first, 0 * between, waves)).reshape(waves, nodes).mean(axis=0))
    return slopes * sd[:, None] / sd, shocks, between
