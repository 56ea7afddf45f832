"""Which edges are kept, the evidence for each, and one story in every table, figure and text."""

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from scipy import integrate, stats
from scipy.spatial.distance import squareform

import bueg_core as bueg
from bueg_app.cli import main
from bueg_core.data.examples import BUNDLED
from bueg_core.notice import Topic
from bueg_core.report.findings import headline, reconciliation
from bueg_core.study.populations import population
from tests.paths import INPUTS
from tests.reporting import methods_paragraph, report_html


@pytest.fixture(scope="module")
def fit(bfi):
    return bueg.estimate(bfi[:300], seed=1)


@given(st.floats(0.51, 0.999))
def test_evidence_follows_the_draws_at_any_certainty(fit, certainty):
    draws, table = fit.posterior.edges, fit.edges(certainty=certainty)
    sure = np.maximum((draws > 0).mean(axis=1), (draws < 0).mean(axis=1)) >= certainty
    alone = stats.norm(*fit.posterior.unshrunk)
    small = np.minimum((abs(draws.astype(float)) < 0.1).mean(axis=1), 2 * (alone.cdf(0.1) - alone.cdf(-0.1)))
    np.testing.assert_allclose(table["p_negligible"], small, atol=1e-12)
    np.testing.assert_array_equal(table["kept"], sure)
    expected = np.where(sure, "present", np.where(small >= certainty, "negligible", "undecided"))
    np.testing.assert_array_equal(table["evidence"], expected)
    np.testing.assert_allclose(squareform(fit.network(certainty=certainty)), table["mean"] * sure)
    assert fit.certainty == 0.9


def test_six_rows_leave_every_edge_undecided():
    fit = bueg.estimate(np.random.default_rng(1).normal(size=(6, 3)), missing_values=[], seed=1)
    assert set(fit.edges(certainty=0.8)["evidence"]) == {"undecided"}


@pytest.mark.parametrize("certainty", [0, 0.5, 1, 90, "high", np.nan])
def test_an_impossible_certainty_is_refused(fit, certainty):
    with pytest.raises(ValueError, match="certainty"):
        fit.edges(certainty=certainty)


def test_the_bayes_factor_matches_numerical_integration(fit):
    centre, error = fit.posterior.unshrunk
    for edge in range(0, 300, 23):
        likelihood = stats.norm(centre[edge], error[edge]).pdf
        marginal = integrate.quad(lambda x, f=likelihood: f(x) * stats.norm.pdf(x, 0, 0.25), -1, 1, points=[0])[0]
        assert fit.edges()["bayes_factor"][edge] == pytest.approx(marginal / likelihood(0), rel=1e-6)


@pytest.mark.parametrize("r", [0.01, 0.08, 0.13])
@pytest.mark.parametrize("prior", [bueg.Adaptive(), bueg.Lasso()])
def test_the_bayes_factor_is_near_that_of_the_exact_likelihood_under_any_prior(r, prior):
    def likelihood(rho):  # Jeffreys's, for 500 rows
        return (1 - rho**2) ** (499 / 2) / (1 - rho * r) ** (500 - 1.5)

    exact = integrate.quad(lambda rho: likelihood(rho) * stats.norm.pdf(rho, 0, 0.25), -0.9, 0.9, points=[r])[0]
    found = bueg.estimate(bueg.Correlations(np.array([[1, r], [r, 1]]), 500), prior=prior, seed=1).edges()
    assert found["bayes_factor"][0] == pytest.approx(exact, rel=0.15)


def pairs_drawn(chart, layer):
    places = list(zip(chart.layers["nodes"].data["x"], chart.layers["nodes"].data["y"], strict=True))
    data = chart.layers[layer].data
    ends = zip(data["x0"], data["y0"], data["x1"], data["y1"], strict=True)
    return {(places.index((x0, y0)), places.index((x1, y1))) for x0, y0, x1, y1 in ends}


def pairs_where(flags):
    return {tuple(pair) for pair in np.transpose(np.triu_indices(25, 1))[np.asarray(flags)].tolist()}


@pytest.mark.parametrize("prior", [bueg.Adaptive(), bueg.Lasso()])
@pytest.mark.parametrize("certainty", [None, 0.99])
def test_every_output_has_exactly_the_kept_edges(bfi, prior, certainty, tmp_path):
    fit = bueg.estimate(bfi[:300], prior=prior, draws=300, seed=1).with_certainty(certainty)
    edges = fit.edges()
    count = edges["kept"].sum()
    plain, full = (bueg.plots.network(fit, undecided=flag).chart for flag in (False, True))
    assert pairs_drawn(plain, "edges") == pairs_drawn(full, "edges") == pairs_where(edges["kept"])
    assert pairs_drawn(plain, "undecided") == set()
    assert pairs_drawn(full, "undecided") == pairs_where(edges["evidence"] == "undecided") != set()
    assert fit.to_networkx().number_of_edges() == count
    assert f"{count} edges kept" in report_html(fit)
    assert f"{count} of 300 edges kept" in repr(fit)
    assert ("0.99 or more" in methods_paragraph(fit)) == (certainty == 0.99)
    bueg.save(fit, tmp_path / "a.bueg")
    for other in (bueg.load(tmp_path / "a.bueg"), fit.with_burn_in(250)):
        pd.testing.assert_frame_equal(other.edges(), edges)


def test_the_notice_of_unjoined_nodes_follows_the_drawn_network(bfi):
    fit = bueg.estimate(bfi[:900], seed=1)
    for certainty, apart in [(0.6, False), (0.99999, True)]:
        view = fit.with_certainty(certainty)
        assert (Topic.DRAWN_APART in [notice.topic for notice in view.notices]) == apart
        assert (view.centrality().query("measure == 'closeness'")["drawn"] == 0).all() == apart


@pytest.mark.parametrize("seed", range(6))
def test_the_text_explains_wherever_the_headline_and_the_plots_differ(seed):
    fit = bueg.estimate(population("psych").draw(200, np.random.default_rng(seed)), draws=200, seed=1)
    table, first = fit.centrality().head(25).set_index("node"), headline(fit).split()[0]
    text = " ".join(reconciliation(fit))
    assert first == fit.ranks().set_index("node")["p_top"].idxmax()
    assert (f"{table['estimate'].idxmax()} has the highest estimate" in text) == (table["estimate"].idxmax() != first)
    assert (f"drawn network {table['drawn'].idxmax()} has" in text) == (table["drawn"].idxmax() != first)


def test_the_main_bridge_between_ocd_and_depression_is_kept():
    fit = bueg.estimate(BUNDLED / "ocd_depression.csv", ordinal=True, draws=1000, seed=1)
    across = fit.network().iloc[:16, 16:].stack()
    assert across.idxmax() == ("sad", "obdistress")
    assert across.max() > 0.1


def test_the_command_line_takes_the_certainty_and_prints_relative_values(clean, tmp_path):
    arguments = ["fit", str(INPUTS / "clean.csv"), "--seed", "1", "--certainty", "0.6", "--relative"]
    result = CliRunner().invoke(main, [*arguments, "--out", str(tmp_path)])
    fit = bueg.estimate(clean, seed=1)
    assert fit.edges()["kept"].sum() < fit.edges(certainty=0.6)["kept"].sum()
    np.testing.assert_allclose(pd.read_csv(tmp_path / "network.csv", index_col=0), fit.network(certainty=0.6))
    assert "60% certain" in (tmp_path / "settings.csv").read_text(encoding="utf-8-sig")
    assert f"{fit.centrality(relative=True)['estimate'][0]:.4g}" in result.output


def test_the_headline_names_no_winner_among_nodes_that_must_be_equal(clean):
    assert headline(bueg.estimate(clean.iloc[:, :2], seed=1)).startswith("No node is likelier")
