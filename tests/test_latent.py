"""Missing and ordinal answers."""

import numpy as np
import pandas as pd
import pytest

import bueg_core as bueg
from bueg_core.models.gaussian.precision import implied_precision
from bueg_core.study.populations import population
from tests.paths import REFERENCE


def test_imputation_matches_the_closed_form_when_gaps_depend_on_another_column():
    """With one incomplete column, Anderson's (1957) factored likelihood gives the exact estimate."""
    rng = np.random.default_rng(1)
    x = rng.standard_normal(3000)
    y = 0.6 * x + 0.8 * rng.standard_normal(3000)
    seen = x < 0.3
    slope, intercept = np.polyfit(x[seen], y[seen], 1)
    exact = slope * x.std() / np.hypot(slope * x.std(), np.std(y[seen] - slope * x[seen] - intercept))
    rows = np.column_stack([x, np.where(seen, y, np.nan)])
    imputed, dropped = (bueg.estimate(rows, prior=bueg.Flat(), missing=way, seed=1) for way in ("impute", "drop"))
    assert imputed.edges()["mean"][0] == pytest.approx(exact, abs=0.004)
    assert dropped.edges()["mean"][0] < exact - 0.1
    assert (imputed.n, dropped.n) == (3000, seen.sum())
    assert f"Dropped {(~seen).sum():,} rows" in dropped.notices[0]


@pytest.mark.parametrize("prior", [bueg.SpikeSlab(), bueg.Lasso(), bueg.Horseshoe(), bueg.Flat()])
def test_a_fifth_missing_shrinks_no_edge_but_widens_them(prior):
    truth, rng = population("psych"), np.random.default_rng(1)
    rows = truth.draw(900, rng)
    gappy = np.where(rng.random(rows.shape) < 0.2, np.nan, rows)
    before, after = (
        bueg.estimate(data, prior=prior, draws=300, seed=1).edges()[abs(truth.edges) > 0.1] for data in (rows, gappy)
    )
    assert abs((after["mean"].abs() - before["mean"].abs()).mean()) < 0.015
    assert 1.15 < (after["sd"] / before["sd"]).mean() < 1.5


def test_ordinal_gives_the_polychoric_correlations(bfi):
    fit = bueg.estimate(bfi, ordinal=True, burn_in=50, draws=150, seed=1)
    implied = np.linalg.inv(implied_precision(fit.posterior.description.mean))
    np.testing.assert_allclose(implied, pd.read_csv(REFERENCE / "polychoric_bfi_complete.csv", index_col=0), atol=0.03)
    assert fit.kappa == 1


def test_ordinal_recovers_latent_edges_from_mixed_columns_with_gaps():
    truth, rng = population("small_world"), np.random.default_rng(1)
    latent = truth.draw(3000, rng)
    rows = np.column_stack([latent[:, :4] > 0.5, np.digitize(latent[:, 4:9], [0.2, 0.9, 1.5]), np.exp(latent[:, 9:])])
    rows[rng.random(rows.shape) < 0.05] = np.nan
    large = abs(truth.edges) > 0.1
    ordinal, plain = (bueg.estimate(rows, ordinal=flag, draws=250, seed=1).edges()[large] for flag in (True, False))
    assert ((ordinal["lower"] < truth.edges[large]) & (truth.edges[large] < ordinal["upper"])).mean() > 0.85
    assert ordinal["mean"].abs().mean() == pytest.approx(abs(truth.edges[large]).mean(), rel=0.05)
    assert plain["mean"].abs().mean() < 0.8 * abs(truth.edges[large]).mean()


def test_an_edge_with_half_its_answers_missing_has_the_error_of_half_the_rows():
    rows = np.random.default_rng(1).standard_normal((4000, 2))
    rows[2000:, 1] = np.nan
    assert bueg.estimate(rows, seed=1).posterior.unshrunk.error[0] == pytest.approx(2000**-0.5, rel=0.1)


def test_ordinal_thresholds_stay_right_when_gaps_depend_on_another_column():
    """With the observed shares as thresholds, the edge comes out near .56."""
    rng = np.random.default_rng(1)
    latent = rng.multivariate_normal([0, 0], [[1, 0.6], [0.6, 1]], 20_000)
    rows = np.digitize(latent, [-1, -0.3, 0.3, 1]).astype(float)
    rows[rows[:, 0] >= 3, 1] = np.nan
    fit = bueg.estimate(rows, ordinal=True, burn_in=40, draws=60, seed=1)
    assert fit.edges()["estimate"][0] == pytest.approx(0.6, abs=0.015)
    np.testing.assert_allclose(fit.run.sampler.scales[1].thresholds()[1:-1], [-1, -0.3, 0.3, 1], atol=0.04)
