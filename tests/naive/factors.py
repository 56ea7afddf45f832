"""Span's rival networks, one matrix and one cluster at a time."""

import numpy as np
from scipy import linalg
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform


def network_of(covariance):
    K = np.linalg.inv(covariance)
    return squareform(-K / np.sqrt(np.outer(np.diag(K), np.diag(K))), checks=False)


def factor_network(correlations, labels):
    L = np.zeros((len(labels), labels.max() + 1))
    for factor in range(labels.max() + 1):
        block = correlations[np.ix_(labels == factor, labels == factor)]
        for _ in range(6):
            vectors, values, _ = np.linalg.svd(block + np.eye(len(block)))
            own = np.clip(vectors[:, 0] * np.sqrt(values[0] - 1), -0.97, 0.97)
            np.fill_diagonal(block, own**2)
        L[labels == factor, factor] = own
    related = np.linalg.pinv(L) @ correlations @ np.linalg.pinv(L).T
    np.fill_diagonal(related, 1)
    related = (related + linalg.sqrtm(related @ related)) / 2  # without its negative eigenvalues
    return network_of(L @ related @ L.T + np.diag(1 - (L**2).sum(axis=1)))


def factor_networks(correlations, rows):
    nodes, count = len(correlations), (np.linalg.eigvalsh(correlations) > 1).sum()
    labels = cut_tree(linkage(squareform(1 - abs(correlations), checks=False), "average"), count)[:, 0]
    networks = [factor_network(correlations, labels)]
    for noise in np.random.default_rng(1).standard_normal((8, nodes, nodes))[1:]:
        root = linalg.sqrtm(correlations) @ (np.eye(nodes) + (noise + noise.T) / np.sqrt(8 * rows))
        covariance = root @ root.T
        networks.append(factor_network(covariance / np.sqrt(np.outer(*[np.diag(covariance)] * 2)), labels))
    return np.array(networks)
