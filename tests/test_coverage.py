"""Intervals hold often enough, and not too often. A 95% interval that always holds cannot show the second, so 80%
intervals are tested beside them."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import squareform
from scipy.stats import rankdata

import bueg_core as bueg
from bueg_core.study.populations import population
from tests.monte_carlo import assert_covers, binomial_tolerance
from tests.naive.centrality import centralities
from tests.naive.span import MEASURES

REPLICATIONS = 80
# The least coverage at 95%, and the most at 80%.
LIMITS = {
    "edges": (0.92, 0.88),
    "strength": (0.92, 0.97),
    "betweenness": (0.92, 0.97),
    "expected_influence": (0.92, 0.90),
    "relative": (0.92, 0.92),
    "ranks": (0.92, 0.92),
    "differences": (0.92, 0.92),
    "predictability": (0.92, 0.90),
}


def share_held(table, truth):
    return np.mean((table["lower"].to_numpy() <= truth + 1e-9) & (truth - 1e-9 <= table["upper"].to_numpy()))


def shares_held(fit, truth, level):
    true = dict(zip(MEASURES, centralities(squareform(truth.edges)).T, strict=True))
    central = fit.centrality(level=level).set_index("measure")
    large, (a, b) = abs(truth.edges) > 0.1, np.triu_indices(len(truth.nodes), 1)
    return {measure: share_held(central.loc[measure], true[measure]) for measure in MEASURES} | {
        "closeness_width": central.loc["closeness"].eval("upper - lower").mean() / true["closeness"].mean(),
        "edges": share_held(fit.edges(level)[large], truth.edges[large]),
        "relative": share_held(
            fit.centrality(level=level, relative=True).query("measure == 'strength'"),
            true["strength"] - true["strength"].mean(),
        ),
        "ranks": share_held(fit.ranks(level=level), rankdata(-true["strength"])),
        "differences": share_held(fit.differences(level=level), true["strength"][a] - true["strength"][b]),
        "predictability": share_held(fit.predictability(level), 1 - 1 / np.diagonal(truth.precision)),
    }


@pytest.fixture(scope="module", params=["psych", "msq_rows"])
def shares(request):
    truth, rng = population(request.param), np.random.default_rng(1)
    fits = (bueg.estimate(truth.draw(600, rng), draws=200, missing_values=[], seed=1) for _ in range(REPLICATIONS))
    rows = [shares_held(fit, truth, level) | {"level": level} for fit in fits for level in (0.8, 0.95)]
    return pd.DataFrame(rows).set_index("level")


@pytest.mark.parametrize("quantity", LIMITS)
def test_the_default_holds_and_is_not_far_too_wide(shares, quantity):
    least, most = LIMITS[quantity]
    assert_covers(shares.loc[0.95, quantity], least, 1)
    assert_covers(shares.loc[0.8, quantity], 0.75, most)


def test_closeness_holds_and_is_not_far_too_wide(shares):
    """Its rival networks take it above 97% at any level, so its width has the upper limit."""
    assert_covers(shares.loc[0.95, "closeness"], 0.92, 1)
    assert shares.loc[0.95, "closeness_width"].mean() < 1.2


def test_the_papers_shift_covers_as_published():
    paper = bueg.Estimator(bueg.Lasso(), ("shift",), robust=False, burn_in=100, draws=250)
    table = bueg.run_study(["psych"], [900], [paper], replications=400).centrality.set_index("measure")
    assert table.loc["strength", "coverage"] == pytest.approx(0.661, abs=binomial_tolerance(0.661, 400))


def test_closeness_and_betweenness_hold_on_correlated_factors():
    truth, rng = population("two_factors"), np.random.default_rng(1)
    fits = (bueg.estimate(truth.draw(900, rng), draws=200, seed=1) for _ in range(REPLICATIONS))
    shares = pd.DataFrame(shares_held(fit, truth, 0.95) for fit in fits)
    assert_covers(shares["closeness"], 0.92, 1)
    assert shares["closeness_width"].mean() < 3.5
    assert_covers(shares["betweenness"], 0.92, 0.995)


def test_the_network_is_nearer_the_truth_than_ebicglassos():
    edges = bueg.run_study(
        ["factors", "rhd"], [300], [bueg.Adaptive(), "ebic_glasso"], replications=15, draws=200
    ).edges
    ours, theirs = (edges[edges["estimator"] == name].reset_index() for name in ("Adaptive", "ebic_glasso"))
    assert (ours["squared_error"] < 0.85 * theirs["squared_error"]).all()
    assert (ours["wrong_share"] < 0.1).all()
