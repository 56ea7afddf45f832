import numpy as np
import pandas as pd
import pytest
from scipy import optimize
from sklearn.covariance import graphical_lasso

import bueg_core as bueg
from bueg_core.classical.polychoric import polychoric
from bueg_core.data.examples import load_network
from bueg_core.models.gaussian.precision import partial_correlations
from bueg_core.study.populations import population
from tests.paths import REFERENCE


@pytest.mark.parametrize(("name", "rows"), [("complete", None), ("first300", 300)])
def test_ebic_glasso_matches_qgraph(bfi, name, rows):
    ours, theirs = (
        bueg.ebic_glasso(bfi[:rows]).network(),
        pd.read_csv(REFERENCE / f"ebicglasso_bfi_{name}.csv", index_col=0),
    )
    np.testing.assert_array_equal(ours != 0, theirs != 0)
    np.testing.assert_allclose(ours, theirs, atol=1e-4)


def test_refit_on_pairwise_correlations_gives_the_psych_network():
    np.testing.assert_allclose(
        bueg.ebic_glasso(bueg.load_example("bfi"), refit=True).network(), load_network("psych"), atol=1e-4
    )


@pytest.mark.parametrize(("network", "n"), [("factors", 200), ("small_world", 60), ("hubs", 5000)])
def test_the_solver_matches_scikit_learn(network, n):
    rows = population(network).draw(n, np.random.default_rng(1))
    fit = bueg.ebic_glasso(rows, gamma=0)
    _, precision = graphical_lasso(np.corrcoef(rows.T), fit.penalty, tol=1e-8, enet_tol=1e-10, max_iter=1000)
    np.testing.assert_allclose(fit.weights, partial_correlations(precision), atol=1e-4)


def test_bootstrap_spreads_like_a_naive_one_and_repeats(clean):
    rng = np.random.default_rng(1)
    naive = np.array(
        [
            bueg.ebic_glasso(clean.sample(80, replace=True, random_state=rng), missing_values=[]).weights
            for _ in range(300)
        ]
    )
    one, two = (bueg.bootstrap(clean, 1000, seed=1, workers=workers) for workers in (1, 2))
    pd.testing.assert_frame_equal(one.centrality(), two.centrality())
    np.testing.assert_allclose(one.edges(0.8)[["lower", "upper"]].T, np.quantile(naive, [0.1, 0.9], axis=0), atol=0.04)


def test_stability_is_high_for_clear_differences_and_zero_for_none():
    rng = np.random.default_rng(1)
    ring = pd.read_csv(REFERENCE / "network_ring.csv", index_col=0)
    clear, level = (
        bueg.bootstrap(population(source).draw(5000, rng), 2, seed=1).stability(300)["strength"]
        for source in ("hubs", ring)
    )
    assert clear == 0.75
    assert level < 0.3


def test_confirm_matches_a_general_optimiser(clean):
    edges = [(0, 1), (1, 2), (2, 3), (0, 3), (3, 4), (4, 5)]  # with a cycle, so there is no closed form
    correlations, (a, b) = clean.corr().to_numpy(), np.transpose(edges)

    def discrepancy(values):
        omega = np.zeros((6, 6))
        omega[a, b] = omega[b, a] = values[:6]
        sigma = np.diag(values[6:]) @ np.linalg.inv(np.eye(6) - omega) @ np.diag(values[6:])
        return (
            np.trace(correlations @ np.linalg.inv(sigma))
            - np.linalg.slogdet(correlations @ np.linalg.inv(sigma))[1]
            - 6
        )

    best = optimize.minimize(discrepancy, [0.2] * 6 + [0.7] * 6, method="Nelder-Mead", options={"maxfev": 3000})
    best = optimize.minimize(discrepancy, best.x, tol=1e-9)
    hessian = optimize.approx_fprime(best.x, lambda x: optimize.approx_fprime(x, discrepancy, 1e-5), 1e-5)
    fit = bueg.confirm(clean, [(clean.columns[i], clean.columns[j]) for i, j in edges])
    assert (fit.df, fit.chi_square) == (9, pytest.approx(80 * best.fun, abs=1e-5))
    np.testing.assert_allclose(fit.network().to_numpy()[a, b], best.x[:6], atol=1e-4)
    errors = np.sqrt(np.diagonal(np.linalg.inv(40 * hessian)))[:6]
    np.testing.assert_allclose(fit.edges()["se"], errors[np.lexsort((b, a))], rtol=0.01)


def test_the_three_node_chain_has_one_degree_of_freedom():
    chain = bueg.load_example("chain")
    right, wrong = (
        bueg.confirm(chain, [("stress", "insomnia"), (middle, "fatigue")]) for middle in ("insomnia", "stress")
    )
    partial = partial_correlations(np.linalg.inv(chain.corr()))[1]
    assert (right.df, right.chi_square) == (1, pytest.approx(-300 * np.log(1 - partial**2)))
    assert right.cfi > 0.98 > wrong.cfi
    assert wrong.rmsea == pytest.approx(((wrong.chi_square - 1) / 300) ** 0.5)
    assert wrong.bic - right.bic == pytest.approx(wrong.chi_square - right.chi_square)
    assert bueg.confirm(chain, bueg.estimate(chain, seed=1)).chi_square == right.chi_square


def test_polychoric_and_spearman_correlations(bfi):
    reference = pd.read_csv(REFERENCE / "polychoric_bfi_complete.csv", index_col=0)
    np.testing.assert_allclose(bueg.correlate(bfi, "polychoric").matrix, reference, atol=0.0005)
    np.testing.assert_allclose(bueg.correlate(bfi, "spearman").matrix, bfi.corr("spearman"), atol=1e-10)
    for correlation, matrix in (("polychoric", reference), ("spearman", bfi.corr("spearman"))):
        expected = bueg.ebic_glasso(bueg.Correlations(matrix, len(bfi))).network()
        np.testing.assert_allclose(bueg.ebic_glasso(bfi, correlation=correlation).network(), expected, atol=0.001)


@pytest.mark.parametrize("r", [-0.95, -0.4, 0.0, 0.7, 0.97])
def test_polychoric_correlations_find_the_truth_with_two_or_many_categories_and_gaps(r):
    rng = np.random.default_rng(1)
    latent = rng.multivariate_normal([0, 0], [[1, r], [r, 1]], 40_000)
    binary = np.where(rng.random(40_000) < 0.2, np.nan, latent[:, 0] > 0.5)
    for other in (np.exp(latent[:, 1]), np.digitize(latent[:, 1], [-0.3, 0.4, 1.5])):
        assert polychoric(np.column_stack([binary, other]), np.eye(2))[0, 1] == pytest.approx(r, abs=0.02)


def test_every_classical_result_has_bridges_plots_and_tables(bfi, tmp_path):
    rows = bfi.iloc[:500, :10]
    glasso = bueg.ebic_glasso(rows)
    for result in (glasso, bueg.bootstrap(rows, 20, correlation="polychoric"), bueg.confirm(rows, glasso)):
        bridges = result.centrality(communities="prefix").query("measure == 'bridge_strength'")["estimate"]
        np.testing.assert_allclose(bridges[:5], result.network().abs().iloc[:5, 5:].sum(axis=1), atol=1e-6)
        plots = bueg.plots
        plots.save(plots.network(result) + plots.centrality(result) + plots.edges(result), tmp_path / "a.svg")
        bueg.write_tables(result, tmp_path)
        np.testing.assert_allclose(pd.read_csv(tmp_path / "edges.csv")["estimate"], result.edges()["estimate"])
