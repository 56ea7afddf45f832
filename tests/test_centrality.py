import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats
from scipy.spatial.distance import squareform

import bueg_core as bueg
from bueg_core.data.examples import load_network
from bueg_core.networks.measures import MEASURES
from bueg_core.networks.summaries import bonferroni
from tests.naive import centrality as naive
from tests.paths import REFERENCE


@pytest.mark.parametrize("name", ["psych", "bfi_dense", "ring", "split"])
def test_matches_qgraph(name):
    weights = pd.read_csv(REFERENCE / "network_ring.csv", index_col=0) if name == "ring" else load_network(name)
    theirs = pd.read_csv(REFERENCE / "qgraph_centrality.csv").query("network == @name").set_index("node")
    pd.testing.assert_frame_equal(
        bueg.node_centrality(weights), theirs[list(MEASURES)].astype(float), atol=1e-8, rtol=0
    )


@given(st.integers(2, 14), st.floats(0.1, 1), st.booleans(), st.integers(0, 10**6))
def test_matches_networkx_with_ties_and_in_pieces(nodes, density, tied, seed):
    rng, count = np.random.default_rng(seed), nodes * (nodes - 1) // 2
    sizes = rng.choice([0.1, 0.15, 0.3], count) if tied else rng.uniform(0.01, 0.5, count)
    weights = squareform(sizes * rng.choice([-1, 1], count) * (rng.random(count) < density))
    expected = naive.centralities(weights)
    if tied:  # whole-number lengths, since networkx would miss ties that rounding hides
        expected[:, 2] = naive.centralities(weights, length=lambda weight: round(3 / abs(weight)))[:, 2]
    np.testing.assert_allclose(bueg.node_centrality(weights), expected, atol=1e-10)


@pytest.mark.parametrize(
    "weights", [np.ones((2, 3)), np.array([[0, 1], [0.5, 0]]), np.array([[0, np.nan], [np.nan, 0]])]
)
def test_a_matrix_that_is_no_network_is_refused(weights):
    with pytest.raises(bueg.DataError):
        bueg.node_centrality(weights)


@pytest.mark.parametrize("prior", [bueg.SpikeSlab(), bueg.Horseshoe()])
def test_every_draw_has_its_own_centralities(clean, prior):
    posterior = bueg.estimate(clean, prior=prior, draws=300, seed=1).posterior
    for draw in range(0, 2400, 31):
        expected = naive.centralities(squareform(posterior.edges[:, draw].astype(float)))
        found = np.column_stack([posterior.measure_draws(measure)[:, draw] for measure in MEASURES])
        np.testing.assert_allclose(found, expected, atol=1e-6)


@pytest.fixture(scope="module")
def lasso(bfi):
    return bueg.estimate(bfi.iloc[:, :8], prior=bueg.Lasso(), draws=250, seed=1)


def half_sample_mode(draws):
    ordered, half = np.sort(draws), (len(draws) + 1) // 2
    return min((ordered[start : start + half] for start in range(len(draws) - half + 1)), key=np.ptp).mean()


def test_edges_are_modes_and_quantiles_and_pruning_ignores_the_level(lasso):
    draws, edges = lasso.posterior.edges, lasso.edges(0.62)
    np.testing.assert_allclose(edges["estimate"], [half_sample_mode(row) for row in draws], atol=1e-6)
    np.testing.assert_allclose(edges[["lower", "upper"]].T, np.quantile(draws, [0.19, 0.81], axis=1), atol=1e-6)
    low, high = np.quantile(draws, [0.025, 0.975], axis=1)
    np.testing.assert_array_equal(edges["kept"], low * high > 0)
    np.testing.assert_allclose(squareform(lasso.network()), edges["estimate"] * edges["kept"])


def test_simple_and_shift_follow_algorithms_1_and_2(lasso):
    pruned = naive.centralities(lasso.network().to_numpy())
    for place, measure in enumerate(MEASURES):
        simple, shift = (lasso.centrality(method).set_index("measure").loc[measure] for method in ("simple", "shift"))
        draws = lasso.posterior.measure_draws(measure)
        modes = [pd.Series(row).mode()[0] if measure == "betweenness" else half_sample_mode(row) for row in draws]
        np.testing.assert_allclose(simple["estimate"], modes, atol=1e-6)
        np.testing.assert_allclose(simple[["lower", "upper"]].T, np.quantile(draws, [0.025, 0.975], axis=1), atol=1e-6)
        np.testing.assert_allclose(shift["estimate"], pruned[:, place], atol=1e-9)
        np.testing.assert_allclose(shift["lower"] - shift["estimate"], simple["lower"] - simple["estimate"], atol=1e-9)
    assert list(lasso.centrality("paper")["method"][::8]) == ["shift", "shift", "simple", "shift"]


@pytest.mark.parametrize(
    ("ending", "between", "within"),
    [("", 1, 1), ("_between_paths", 1, 0), ("_within_paths", 0, 1), ("_independent", 0, 0)],
)
def test_edge_weights_follow_algorithms_3_and_4(lasso, ending, between, within):
    table = lasso.centrality(f"edge_weights{ending}")
    draws = np.array([squareform(draw) for draw in lasso.posterior.edges.T.astype(float)])
    closeness = [naive.closeness_sd(lasso.network(), draws, node, between, within) for node in range(8)]
    np.testing.assert_allclose(
        (table["upper"] - table["estimate"]) / 1.959964, [*draws.sum(axis=2).std(axis=0), *closeness], rtol=1e-4
    )


@pytest.mark.parametrize("prior", [bueg.SpikeSlab(), bueg.Lasso(), bueg.Horseshoe(), bueg.Flat()])
def test_span_holds_its_estimate_and_grows_with_the_level(clean, prior):
    fit = bueg.estimate(clean, prior=prior, seed=1)
    tables = [fit.centrality(level=level, communities=[1, 1, 1, 2, 2, 2]) for level in (0.5, 0.9, 0.99)]
    assert (np.diff([table["lower"] for table in tables], axis=0) <= 1e-12).all()
    assert (np.diff([table["upper"] for table in tables], axis=0) >= -1e-12).all()
    assert tables[0].eval("lower <= estimate <= upper").all()
    assert set(tables[0]["method"]) == {"span"}


def test_an_unrelated_column_is_named_and_takes_closeness_down_to_zero(bfi):
    fit = bueg.estimate(bfi.assign(noise=np.random.default_rng(1).normal(size=len(bfi))), seed=1)
    table = fit.centrality().set_index(["measure", "node"])
    assert (table.loc["closeness", "lower"] == 0).all()
    assert table.loc[("strength", "noise"), "lower"] == 0
    assert any("'noise'" in notice and "disconnected" in notice for notice in fit.notices)


def test_the_critical_value_allows_for_the_number_of_tests():
    assert bonferroni(0.95, 300) == pytest.approx(stats.norm.isf(0.025 / 300))
