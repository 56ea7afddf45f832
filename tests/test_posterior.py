"""The sampler against independent answers."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.cluster.hierarchy import cut_tree, linkage
from scipy.spatial.distance import squareform

import bueg_core as bueg
from bueg_core.mcmc.convergence import bulk_diagnostics
from bueg_core.models.clustering import cluster_items, factor_clusters, factor_correlations
from bueg_core.models.gaussian.precision import partial_correlations
from bueg_core.models.gaussian.sandwich import sandwich_ratios
from tests.naive import adaptive
from tests.naive.sampler import lasso_draws
from tests.paths import REFERENCE

PRIORS = [bueg.Adaptive(), bueg.SpikeSlab(), bueg.Lasso(), bueg.Horseshoe(), bueg.Flat()]


def monte_carlo_error(fit):
    sizes = [bulk_diagnostics(trace[fit.settings["burn_in"] :])[1] for trace in fit.draws.stored["edges"]]
    return fit.edges()["sd"].to_numpy() / np.sqrt(sizes)


@pytest.mark.parametrize(
    ("prior", "name", "scale"), [(bueg.Lasso(), "lasso", 2.93), (bueg.Horseshoe(), "horseshoe", 0.176)]
)
def test_matches_bayesggm(bfi, prior, name, scale):
    columns = [f"{trait}{item}" for trait in "AN" for item in range(1, 6)]
    fit = bueg.estimate(bfi[:120], columns, prior, draws=2500, robust=False, seed=1)
    ours, theirs = fit.edges(), pd.read_csv(REFERENCE / f"posterior_bfi120_{name}.csv")
    assert list(ours["node_a"] + ours["node_b"]) == list(theirs["node_a"] + theirs["node_b"])
    for column, tolerance in {"mean": 0.01, "sd": 0.006, "lower": 0.03, "upper": 0.03}.items():
        np.testing.assert_allclose(ours[column], theirs[column], atol=tolerance)
    assert fit.shrinkage_trace().kept.mean() == pytest.approx(scale, rel=0.03)


def test_flat_is_wishart(bfi):
    rows = bfi.iloc[:60, :5]
    fit = bueg.estimate(rows, prior=bueg.Flat(), draws=5000, robust=False, seed=1)
    exact = stats.wishart(59 + 5 + 1, np.linalg.inv(59 * rows.corr())).rvs(40_000, random_state=1)
    ours = np.vstack(
        [
            fit.posterior.edges,
            fit.draws.pooled("log_det", 250),
            fit.draws.pooled("predictability", 250),
        ]
    )
    explained = 1 - 1 / np.diagonal(exact * np.linalg.inv(exact), axis1=1, axis2=2)
    theirs = np.column_stack([partial_correlations(exact), np.linalg.slogdet(exact)[1], explained]).T
    for mine, other in zip(ours, theirs, strict=True):
        assert stats.ks_2samp(mine, other).statistic < 0.015


def test_fixed_lasso_matches_the_block_sampler(bfi):
    rows = bfi.iloc[:50, :4]
    naive = lasso_draws(rows.corr().to_numpy(), 50, 5.0, 6000, np.random.default_rng(1))
    edges = bueg.estimate(rows, prior=bueg.Lasso(fixed=5), robust=False, seed=1).edges()
    np.testing.assert_allclose(edges["mean"], naive.mean(axis=0), atol=0.008)
    np.testing.assert_allclose(edges["sd"], naive.std(axis=0), atol=0.006)


@pytest.mark.parametrize("prior", [bueg.SpikeSlab(shape=3, rate=0.5), bueg.SpikeSlab(fixed=2)])
def test_spike_and_slab_matches_integration_over_all_graphs(prior):
    correlations, n, count = np.array([[1, 0.45, 0.1], [0.45, 1, -0.2], [0.1, -0.2, 1]]), 39, 300_000
    rng, upper, weights, edges = np.random.default_rng(1), np.triu_indices(3, 1), [], []
    diagonal_law, edge_law = stats.gamma(9, scale=0.15), stats.norm(0, 0.4)
    for graph in map(np.array, product([0, 1], repeat=3)):
        diagonal, off = (
            diagonal_law.rvs((count, 3), random_state=rng),
            edge_law.rvs((count, 3), random_state=rng) * graph,
        )
        rate = prior.fixed or rng.gamma(prior.shape, 1 / prior.rate, (count, 1))
        slab = np.log(rate / 2) - 4 * np.log1p(rate * abs(off) / 3)  # Laplace(λg), with g ~ Gamma(3, 3) integrated out
        K = diagonal[:, :, None] * np.eye(3)
        K[:, upper[0], upper[1]] = K[:, upper[1], upper[0]] = off
        valid = np.linalg.eigvalsh(K)[:, 0] > 0
        likelihood = n / 2 * (np.linalg.slogdet(K)[1] - np.einsum("dij,ij->d", K, correlations) + 3)
        log_weight = likelihood + ((slab - edge_law.logpdf(off)) * graph).sum(1) - diagonal_law.logpdf(diagonal).sum(1)
        weights.append(valid * np.exp(np.where(valid, log_weight, 0)) * (3 if graph.sum() in (0, 3) else 1))
        edges.append(partial_correlations(K))
    weights, edges = np.concatenate(weights), np.concatenate(edges)
    draws = bueg.estimate(bueg.Correlations(correlations, n + 1), prior=prior, draws=20_000, seed=1).posterior.edges
    np.testing.assert_allclose((draws == 0).mean(axis=1), np.average(edges == 0, 0, weights), atol=0.012)
    np.testing.assert_allclose(draws.mean(axis=1), np.average(edges, 0, weights), atol=0.005)


@pytest.mark.parametrize("prior", [bueg.Adaptive(), bueg.Adaptive(shape=3, rate=0.4), bueg.Adaptive(fixed=8)])
def test_adaptive_matches_importance_sampling_from_its_prior(prior):
    correlations = np.array([[1, 0.4, -0.25], [0.4, 1, -0.3], [-0.25, -0.3, 1]])
    edges, rate, weights = adaptive.posterior(correlations, 60, prior, 1_500_000, np.random.default_rng(1))
    fit = bueg.estimate(bueg.Correlations(correlations, 60), prior=prior, draws=40_000, seed=1)
    draws = fit.posterior.edges
    for summary, tolerance in [(lambda x: x == 0, 0.004), (lambda x: x, 0.003), (np.square, 0.0015)]:
        np.testing.assert_allclose(summary(draws).mean(axis=1), np.average(summary(edges), 0, weights), atol=tolerance)
    assert np.log(fit.shrinkage_trace().kept).mean() == pytest.approx(np.average(np.log(rate), 0, weights), abs=0.025)


def test_adaptive_finds_the_clusters_and_the_reversed_items():
    rng, home, key = np.random.default_rng(1), np.arange(12) % 3, np.array([1, 1, -1, -1] * 3)
    rows = (rng.standard_normal((600, 3))[:, home] + rng.standard_normal((600, 12))) * key
    mixture = bueg.estimate(rows, prior=bueg.Adaptive(), seed=1).run.groups[0].mixture
    same_home = home[:, None] == home
    for cluster, found in zip(mixture.cluster.T, mixture.key.T, strict=True):
        np.testing.assert_array_equal(cluster[:, None] == cluster, same_home)
        np.testing.assert_array_equal(np.outer(found, found)[same_home], np.outer(key, key)[same_home])


@given(st.integers(2, 20), st.integers(0, 10**6))
def test_clusters_start_as_scipys_average_linkage(nodes, seed):
    rng = np.random.default_rng(seed)
    correlations, count = np.corrcoef(rng.standard_normal((nodes, 30))), rng.integers(1, nodes + 1)
    ours = cluster_items(correlations, count)
    theirs = cut_tree(linkage(squareform(1 - abs(correlations), checks=False), "average"), count)[:, 0]
    np.testing.assert_array_equal(ours[:, None] == ours, theirs[:, None] == theirs)


def test_an_exact_factor_model_is_its_own_fit():
    loadings = np.repeat(np.eye(3), 5, axis=0) * np.random.default_rng(1).choice([-0.8, 0.6, 0.7], (15, 1))
    correlations = loadings @ (0.3 + 0.7 * np.eye(3)) @ loadings.T
    np.fill_diagonal(correlations, 1)
    np.testing.assert_allclose(
        factor_correlations(correlations, factor_clusters(correlations)), correlations, atol=0.003
    )


@pytest.mark.parametrize("prior", PRIORS)
def test_order_and_units_of_columns_change_nothing(bfi, prior):
    rows = bfi.iloc[:300, :8]
    other = (rows * np.geomspace(1e-4, 1e6, 8) + 1e3).iloc[:, ::-1]
    first, second = (
        bueg.estimate(data, prior=prior, seed=seed, missing_values=[]) for seed, data in enumerate([rows, other])
    )
    edges = first.edges()
    again = second.edges()["mean"].to_numpy()[
        [second.edge_index(a, b) for a, b in zip(edges["node_a"], edges["node_b"], strict=True)]
    ]
    assert (abs(edges["mean"] - again) < 4.5 * np.sqrt(2) * monte_carlo_error(first) + 1e-4).all()
    assert first.kappa == pytest.approx(second.kappa)


def test_sandwich_ratio_is_the_kurtosis_of_an_elliptical_population():
    rng = np.random.default_rng(1)
    rows = (rng.standard_normal((400_000, 4)) + rng.standard_normal((400_000, 1))) * np.sqrt(
        rng.gamma(2, size=(400_000, 1))
    )
    for ratios in sandwich_ratios(stats.zscore(rows), np.corrcoef(rows.T)):
        np.testing.assert_allclose(ratios, 1.5, rtol=0.05)


def test_robust_widens_by_the_root_of_kappa():
    rows = bueg.load_example("symptoms") ** 2
    robust, plain = (
        bueg.estimate(rows, prior=bueg.Flat(), robust=flag, seed=1, missing_values=[]) for flag in (True, False)
    )
    assert plain.kappa == 1
    assert robust.kappa > 1.1
    assert (robust.edges()["sd"] / plain.edges()["sd"]).mean() == pytest.approx(robust.kappa**0.5, rel=0.02)
    assert any("κ" in notice for notice in robust.notices)
