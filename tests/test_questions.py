"""Ranks, differences, communities, predictability, groups and priors."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import squareform
from scipy.stats import rankdata

import bueg_core as bueg
from bueg_core.networks.measures import MEASURES
from bueg_core.results.communities import prefix
from bueg_core.study.networks import Population
from bueg_core.study.populations import population


@pytest.fixture(scope="module")
def known():
    truth = population("small_world")
    return truth, bueg.estimate(truth.draw(50_000, np.random.default_rng(1)), seed=1)


def test_a_large_sample_finds_the_true_ranks_differences_and_predictability(known):
    truth, fit = known
    strength, (a, b) = truth.centralities["strength"], np.triu_indices(12, 1)
    assert abs(fit.ranks()["median"] - rankdata(-strength)).max() <= 1
    assert fit.ranks()["p_top"].idxmax() == strength.argmax()
    np.testing.assert_allclose(fit.differences()["estimate"], strength[a] - strength[b], atol=0.04)
    np.testing.assert_allclose(fit.predictability()["estimate"], 1 - 1 / np.diagonal(truth.precision), atol=0.012)
    row = fit.edge_differences([("V1", "V2"), ("V3", "V2")]).iloc[0]
    assert row["lower"] < truth.edges[0] - truth.edges[11] < row["upper"] < row["lower"] + 0.04


def test_tied_ranks_match_scipy(clean):
    fit = bueg.estimate(clean, seed=1)
    draws, table = fit.posterior.measure_draws("betweenness"), fit.ranks("betweenness")
    for column, method, share in [("lower", "min", 0.025), ("upper", "max", 0.975)]:
        np.testing.assert_array_equal(
            table[column], np.quantile(rankdata(-draws, method, axis=0), share, axis=1, method="inverted_cdf")
        )
    top = draws == draws.max(axis=0)
    np.testing.assert_allclose(table["p_top"], (top / top.sum(axis=0)).mean(axis=1))


@pytest.mark.parametrize("measure", MEASURES)
def test_nodes_whose_intervals_do_not_overlap_differ(bfi_fit, measure):
    own, pairs = bfi_fit.centrality().query("measure == @measure").set_index("node"), bfi_fit.differences(measure)
    a, b = (own.loc[pairs[side]].reset_index() for side in ("node_a", "node_b"))
    assert (a["lower"] > b["upper"]).any() or measure == "closeness"
    assert (pairs["lower"][a["lower"] > b["upper"]] > 0).all()
    assert (pairs["upper"][a["upper"] < b["lower"]] < 0).all()
    assert bfi_fit.ranks(measure)["p_top"].sum() == pytest.approx(1)


def test_bridge_measures_count_edges_to_other_communities(known):
    truth, fit = known
    labels = np.arange(12) // 4
    across, table = (
        squareform(truth.edges) * (labels[:, None] != labels),
        fit.centrality(communities=labels).set_index("measure"),
    )
    np.testing.assert_allclose(table.loc["bridge_strength", "estimate"], abs(across).sum(axis=1), atol=0.03)
    np.testing.assert_allclose(table.loc["bridge_expected_influence", "estimate"], across.sum(axis=1), atol=0.03)


def test_communities_in_every_form(bfi_fit):
    traits = {trait: [f"{trait}{item}" for item in range(1, 6)] for trait in "ACENO"}
    expected = np.repeat(range(5), 5)
    for form in ("prefix", traits, list(traits.values()), {node: node[0] for node in bfi_fit.nodes}, list(expected)):
        np.testing.assert_array_equal(pd.factorize(bfi_fit.communities(form))[0], expected)
    found = bfi_fit.communities("detect")
    assert found[traits["N"]].nunique() == found[traits["C"]].nunique() == 1 < found[["N1", "C1"]].nunique()
    with pytest.raises(bueg.DataError, match="'C1'"):
        bfi_fit.communities({"A": traits["A"]})
    assert [prefix(name) for name in ("PHQ9_10", "gad.2r", "sleep_hours", "age", "12")] == [
        "PHQ9",
        "gad",
        "sleep",
        "age",
        "12",
    ]


def test_groups_differ_in_the_edge_that_differs():
    truth, rng = population("small_world"), np.random.default_rng(1)
    changed = Population(truth.nodes, truth.edges - 0.25 * (np.arange(66) == 5))
    rows = np.vstack([truth.draw(900, rng), truth.draw(400, rng), changed.draw(900, rng), truth.draw(2, rng)])
    table = pd.DataFrame(rows).assign(arm=np.repeat(["a", "A ", "b", "c", None], [450, 450, 400, 900, 2]))
    comparison = bueg.compare_groups(table, by="arm", seed=1)
    edges = comparison.edges().groupby(["group_a", "group_b"])
    assert {group: fit.n for group, fit in comparison.fits.items()} == {"a": 900, "b": 400, "c": 900}
    assert edges.get_group(("a", "b"))["differs"].mean() < 0.07
    assert edges.get_group(("a", "c")).iloc[5][["differs", "estimate"]].tolist() == [True, pytest.approx(0.25, abs=0.1)]
    assert comparison.summary(fdr=False).iloc[0][["tested", "by_chance"]].tolist() == [198, 9.9]
    assert any("2 rows with no value" in notice for notice in comparison.notices)


def test_a_group_that_cannot_be_estimated_is_named(clean):
    with pytest.raises(bueg.DataError, match="Where arm is 2"):
        bueg.compare_groups(clean.assign(arm=[1] * 77 + [2] * 3), "arm")
    with pytest.raises(bueg.DataError, match="2 to 12"):
        bueg.compare_groups(clean, "sleep_hours")


def test_prior_sensitivity_marks_what_changes(clean):
    found = bueg.prior_sensitivity(clean, seed=1)
    edges = found.edges().set_index(["node_a", "node_b"])
    assert len(found.priors) == 11
    assert list(edges["Lasso"]) == list(squareform(bueg.estimate(clean, prior=bueg.Lasso(), seed=1).network()))
    assert list(edges["changes"]) == [0 < count < 11 for count in (edges[list(found.priors)] != 0).sum(axis=1)]
    assert sorted(found.ranks()["Flat"]) == [1, 2, 3, 4, 5, 6]
    assert "Flat" not in bueg.prior_sensitivity(clean[:40], draws=100).priors
