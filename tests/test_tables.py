"""The values of every public table, against a naive twin, an exact result or a known truth."""

from itertools import combinations

import numpy as np
import pandas as pd
import pytest
from scipy import stats
from scipy.spatial.distance import squareform

import bueg_core as bueg
from bueg_core.study.networks import Population
from bueg_core.study.populations import population
from tests.naive.centrality import centralities
from tests.naive.span import MEASURES, Twin, ends, widened

BOUNDS = ["estimate", "lower", "upper"]
CASES = {
    "skewed": lambda: bueg.load_example("symptoms") ** 2,
    "connected": lambda: bueg.load_example("bfi").dropna().iloc[:900, :10],
    "unrelated": lambda: bueg.load_example("chain").assign(noise=np.random.default_rng(1).normal(size=300)),
}


@pytest.fixture(
    scope="module", params=[(case, prior) for case in CASES for prior in ("Adaptive", "SpikeSlab", "Lasso")], ids=str
)
def pair(request):
    case, prior = request.param
    fit = bueg.estimate(CASES[case](), prior=getattr(bueg, prior)(), draws=251, missing_values=[], seed=1)
    return fit, Twin(fit)


def test_edges(pair):
    fit, twin = pair
    table = fit.edges(0.8)
    assert list(zip(table["node_a"], table["node_b"], strict=True)) == list(combinations(fit.nodes, 2))
    expected = [
        twin.estimates,
        *twin.edge_bounds(0.8),
        twin.edges.mean(axis=0),
        twin.edges.std(axis=0, ddof=1),
        twin.p_sign,
    ]
    np.testing.assert_allclose(table[[*BOUNDS, "mean", "sd", "p_sign"]].T, expected, atol=1e-6)
    np.testing.assert_array_equal(table["kept"], twin.kept)
    np.testing.assert_allclose(fit.network(), squareform(twin.estimates * twin.kept), atol=1e-6)
    np.testing.assert_allclose(fit.network(pruned=False), squareform(twin.estimates), atol=1e-6)


@pytest.mark.parametrize("measure", MEASURES)
def test_span(pair, measure):
    fit, twin = pair
    table = fit.centrality().query("measure == @measure")
    assert list(table["node"]) == fit.nodes
    np.testing.assert_allclose(table[BOUNDS], twin.centrality(measure), atol=1e-6)
    drawn = centralities(squareform(twin.estimates * twin.kept))[:, MEASURES.index(measure)]
    np.testing.assert_allclose(table["drawn"], drawn, atol=1e-6)


@pytest.mark.parametrize("measure", ["strength", "closeness", "expected_influence"])
def test_relative(pair, measure):
    fit, twin = pair
    table = fit.centrality(relative=True).query("measure == @measure")
    own = fit.centrality().query("measure == @measure")
    np.testing.assert_allclose(table[BOUNDS], twin.relative(measure), atol=1e-5)
    np.testing.assert_allclose(table["drawn"], own["drawn"] - own["drawn"].mean(), atol=1e-9)


@pytest.mark.parametrize("measure", ["strength", "closeness", "expected_influence"])
def test_ranks(pair, measure):
    fit, twin = pair
    if measure == "closeness" and not twin.draws[measure].all():  # tied at 0; test_questions.py tests ties
        assert fit.ranks(measure)["p_top"].sum() == pytest.approx(1)
        return
    np.testing.assert_allclose(fit.ranks(measure).drop(columns="node"), twin.ranks(measure), atol=0.0011)


@pytest.mark.parametrize("measure", ["strength", "expected_influence"])
def test_differences(pair, measure):
    fit, twin = pair
    table, expected = fit.differences(measure), twin.differences(measure)
    np.testing.assert_allclose(table[BOUNDS], expected[:, :3], atol=1e-5)
    np.testing.assert_allclose(table["p_greater"], expected[:, 3], atol=0.0011)


def test_edge_differences(pair):
    fit, twin = pair
    expected = [twin.edge_difference(a, b) for a, b in combinations(np.flatnonzero(twin.kept), 2)]
    np.testing.assert_allclose(fit.edge_differences()[[*BOUNDS, "p_greater"]], expected, atol=1e-5)


def test_predictability_has_the_textbook_interval():
    """Olkin and Finn (1995): R² has the variance 4R²(1 − R²)² / N."""
    truth, n = population("small_world"), 20_000
    explained = 1 - 1 / np.diagonal(truth.precision)
    fit = bueg.estimate(bueg.Correlations(np.linalg.inv(truth.precision), n), seed=1)
    error = 2 * np.sqrt(explained / n) * (1 - explained)
    for level in (0.8, 0.95):
        table = fit.predictability(level)
        lower, upper = stats.norm.interval(level, explained, error)
        assert (abs(table[BOUNDS].to_numpy().T - [explained, lower, upper]) < 0.25 * error).all()


def test_predictability_takes_in_the_adjusted_r_squared():
    rows = bueg.load_example("chain")[:60]
    fit = bueg.estimate(rows, prior=bueg.Lasso(fixed=60), robust=False, seed=1)
    residual = np.linalg.lstsq(stats.zscore(rows.iloc[:, [0, 2]]), stats.zscore(rows.iloc[:, 1]))[1][0] / 60
    adjusted, row = 1 - residual * 59 / 57, fit.predictability().iloc[1]
    assert row["estimate"] < adjusted / 2
    error = np.sqrt((4 * adjusted + 4 / 57) / 60)
    assert row["upper"] == pytest.approx(1 - (1 - adjusted) * np.exp(-1.959964 * error))


def test_predictability_allows_for_the_overfit_of_heavy_tails():
    rows = bueg.load_example("symptoms")[:120] ** 2
    fit = bueg.estimate(rows, prior=bueg.Lasso(fixed=100), missing_values=[], draws=100, seed=1)
    p = len(fit.nodes)
    left = 119 / (120 - p) / np.diag(np.linalg.inv(rows.corr())) * (1 + (fit.kappa - 1) * (p - 1) / 120)
    variance = 4 * (1 - left).clip(0) * fit.evidence.node_inflation + 2 * (p - 1) / (120 - p)
    assert fit.kappa > 1.1
    np.testing.assert_allclose(fit.predictability()["upper"], 1 - left * np.exp(-1.959964 * np.sqrt(variance / 120)))


@pytest.fixture(scope="module")
def groups():
    """Group a has the network of group b, with every edge half as large again."""
    strong, rng = population("small_world"), np.random.default_rng(1)
    weak = Population(strong.nodes, strong.edges / 1.5)
    rows = pd.DataFrame(np.vstack([strong.draw(20_000, rng), weak.draw(8000, rng)]))
    return strong, weak, bueg.compare_groups(rows.assign(arm=["a"] * 20_000 + ["b"] * 8000), "arm", draws=250, seed=1)


def test_group_tables_are_the_first_group_minus_the_second(groups):
    strong, weak, comparison = groups
    central = comparison.centrality().set_index("measure")
    assert set(central["group_a"]) == {"a"}
    np.testing.assert_allclose(comparison.edges()["estimate"], strong.edges - weak.edges, atol=0.05)
    truth = centralities(squareform(strong.edges)) - centralities(squareform(weak.edges))
    for measure, tolerance in {"strength": 0.08, "closeness": 0.0015, "expected_influence": 0.08}.items():
        np.testing.assert_allclose(central.loc[measure, "estimate"], truth[:, MEASURES.index(measure)], atol=tolerance)
    assert (central.loc[["strength", "closeness"], "lower"] > 0).all()
    total = comparison.total_strength().iloc[0]
    assert 0 < total["lower"] < abs(strong.edges).sum() - abs(weak.edges).sum() < total["upper"]
    flagged = [comparison.edges()["differs"].sum(), central["differs"].sum(), 1]
    assert comparison.summary()[["tested", "flagged"]].T.to_numpy().tolist() == [[66, 48, 1], flagged]


def test_group_intervals(groups):
    comparison = groups[2]
    a, b = map(Twin, comparison.fits.values())
    edges = comparison.edges(0.9, fdr=False)
    np.testing.assert_array_equal(edges["differs"], edges["lower"] * edges["upper"] > 0)
    np.testing.assert_array_equal(edges["differs"], edges["p_value"] < 0.1)

    draws, gaps = a.draws["strength"] - b.draws["strength"], a.gaps("strength") - b.gaps("strength")
    expected = np.array([widened(draws[:, node], gaps[node], 0.95) for node in range(12)])
    expected[:, 0] = a.centrality("strength")[:, 0] - b.centrality("strength")[:, 0]
    np.testing.assert_allclose(comparison.centrality().head(12)[BOUNDS], expected, atol=1e-5)

    totals = [abs(twin.edges).sum(axis=1) for twin in (a, b)]
    expected = widened(totals[0] - totals[1], gaps.sum(axis=0) / 2, 0.95)
    total = comparison.total_strength().iloc[0]
    np.testing.assert_allclose(total[["lower", "upper"]].astype(float), expected[1:], atol=1e-5)
    own = [twin.centrality("strength")[:, 0].sum() / 2 for twin in (a, b)]
    np.testing.assert_allclose(
        [total["strength_a"], total["strength_b"], total["estimate"]], [*own, own[0] - own[1]], atol=1e-4
    )
    np.testing.assert_allclose(comparison.describe()["total_strength"], own, atol=1e-4)


def test_sensitivity_ranks_put_the_most_central_node_first(clean):
    priors = {"weak": bueg.Lasso(fixed=1), "strong": bueg.Lasso(fixed=40)}
    table = bueg.prior_sensitivity(clean, priors, seed=1).ranks("expected_influence")
    for label, prior in priors.items():
        own = bueg.estimate(clean, prior=prior, seed=1).centrality().query("measure == 'expected_influence'")
        np.testing.assert_array_equal(table[label], stats.rankdata(-own["estimate"]))
    moved = (abs(table["weak"] - table["strong"]) >= 3) | ((table["weak"] == 1) != (table["strong"] == 1))
    np.testing.assert_array_equal(table["changes"], moved)


def test_classical_centralities(clean):
    resampled = bueg.bootstrap(clean, 40, seed=1)
    table = resampled.centrality(0.8)
    draws = [centralities(squareform(edges)).T.ravel() for edges in resampled.networks.T]
    np.testing.assert_allclose(table["estimate"], centralities(resampled.network().to_numpy()).T.ravel())
    np.testing.assert_allclose(table[["lower", "upper"]].T, ends(draws, 0.8))
    np.testing.assert_allclose(resampled.edges()["p_kept"], np.count_nonzero(resampled.networks, axis=1) / 40)


def test_confirm_gives_wald_intervals():
    table = bueg.confirm(bueg.load_example("chain"), [("stress", "insomnia"), ("insomnia", "fatigue")]).edges(0.9)
    np.testing.assert_allclose(table[["lower", "upper"]].T, stats.norm.interval(0.9, table["estimate"], table["se"]))
