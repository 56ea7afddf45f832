"""Covariates and nesting, against least squares and against known truths."""

import numpy as np
import pandas as pd
import pytest
from scipy.spatial.distance import squareform

import bueg_core as bueg
from bueg_core.data.check import prepare
from bueg_core.data.sampling import resampled
from bueg_core.study.networks import of_network
from tests.reporting import methods_paragraph

TRUTH = of_network(bueg.random_network(6, 0.5, seed=3))
FLAT = {"prior": bueg.Flat(), "seed": 1, "draws": 400}


def confounded(rows, seed=1):
    rng = np.random.default_rng(seed)
    age, site = rng.normal(size=rows), rng.integers(4, size=rows)
    values = (
        TRUTH.draw(rows, rng) + age[:, None] * rng.uniform(0.5, 1, 6) + (site % 2)[:, None] * rng.uniform(0, 1.5, 6)
    )
    return pd.DataFrame(values, columns=TRUTH.nodes).assign(age=40 + 9 * age, site=site), rng


def schools(count, size, alike, seed):
    rng = np.random.default_rng(seed)
    school = rng.permutation(np.repeat(np.arange(count), size))
    values = np.sqrt(1 - alike) * TRUTH.draw(count * size, rng) + np.sqrt(alike) * TRUTH.draw(count, rng)[school]
    return pd.DataFrame(values, columns=TRUTH.nodes).assign(school=school)


def test_adjusting_is_least_squares_with_fewer_rows():
    table, _ = confounded(80)
    design = np.c_[table["age"], pd.get_dummies(table["site"])].astype(float)
    items = table[TRUTH.nodes]
    residuals = items - design @ np.linalg.lstsq(design, items)[0]
    fit = bueg.estimate(table, adjust=["age", "site"], robust=False, **FLAT)
    twin = bueg.estimate(bueg.Correlations(residuals.corr(), 80 - 4), **FLAT)
    assert fit.n == 80
    np.testing.assert_allclose(fit.edges()[["lower", "upper"]], twin.edges()[["lower", "upper"]], atol=1e-4)
    assert "age (linear) and site (categorical)" in methods_paragraph(fit)
    as_text = table.assign(site=table["site"].map(dict(enumerate("dcba"))))
    np.testing.assert_allclose(prepare(as_text, adjust=["age", "site"]).correlations, residuals.corr(), atol=1e-10)


@pytest.mark.parametrize("ordinal", [False, True])
def test_adjusting_recovers_the_truth_when_answers_are_missing_by_the_covariate(ordinal):
    table, rng = confounded(6000)
    items = table[TRUTH.nodes]
    if ordinal:
        items = ((items - items.mean()) / items.std()).apply(np.digitize, bins=[-0.8, -0.1, 0.5, 1.2])
    gaps = rng.random(items.shape) < np.where(table["age"] > 40, 0.35, 0)[:, None]
    table[TRUTH.nodes] = items.mask(gaps)
    fit = bueg.estimate(table, adjust=["age", "site"], ordinal=ordinal, **FLAT | {"draws": 60, "burn_in": 80})
    assert np.sqrt(np.mean((fit.edges()["mean"] - TRUTH.edges) ** 2)) < 0.035  # sampling alone gives 0.02
    assert abs(squareform(bueg.ebic_glasso(table, TRUTH.nodes).network()) - TRUTH.edges).max() > 0.15


def test_rows_without_a_covariate_are_dropped_with_a_notice():
    table, _ = confounded(80)
    sample = prepare(
        table.assign(age=table["age"].mask(table.index < 3, -99)), adjust=["age", "site"], missing_values=[-99]
    )
    assert sample.n == 77
    assert "Dropped 3 rows with no value for a covariate: 3 in 'age'." in sample.notices


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"adjust": "copy"}, "determine 'V1'"),
        ({"adjust": "name"}, "79 terms"),
        ({"nested_in": "site"}, "10 units or more"),
        ({"adjust": "site", "nested_in": "site"}, "Choose one"),
        ({"adjust": "agee"}, "Did you mean 'age'"),
    ],
)
def test_impossible_designs_are_refused(options, words):
    table, _ = confounded(80)
    with pytest.raises(bueg.DataError, match=words):
        bueg.estimate(table.assign(copy=table["V1"], name=[f"n{i}" for i in range(80)]), TRUTH.nodes, **options)


@pytest.mark.parametrize(("count", "size", "alike"), [(150, 20, 0.3), (900, 3, 0.7), (150, 20, 0)])
def test_the_design_effect_is_that_of_theory(count, size, alike):
    """A product of two normal scores correlates within a unit by the square of their own correlation."""
    fits = [bueg.estimate(schools(count, size, alike, seed), nested_in="school", **FLAT) for seed in range(4)]
    assert np.mean([fit.evidence.design_effect for fit in fits]) == pytest.approx(1 + (size - 1) * alike**2, rel=0.12)


def test_nested_intervals_hold_where_plain_ones_do_not():
    def coverage(**options):
        edges = [bueg.estimate(schools(40, 20, 0.3, seed), **options, **FLAT).edges() for seed in range(25)]
        return np.mean([(table["lower"] < TRUTH.edges) & (table["upper"] > TRUTH.edges) for table in edges])

    assert coverage(nested_in="school") > 0.92
    assert coverage(ignore=["repeats"]) < 0.85


def test_resampling_takes_whole_units_and_the_check_simulates_them():
    table = schools(40, 20, 0.3, 1)
    sample = resampled(prepare(table, nested_in="school"), 800, np.random.default_rng(1))
    origin = table.set_index("V1")["school"][sample.values[:, 0]]
    assert set(origin.groupby(sample.units).agg(lambda unit: (unit.nunique(), len(unit)))) == {(1, 20)}
    fit = bueg.estimate(table, nested_in="school", seed=1)
    assert "800 rows nested in school" in methods_paragraph(fit)
    own = fit.centrality().query("measure == 'expected_influence'").eval("upper - lower").mean()
    found = bueg.check_coverage(fit, replications=8, methods="span").query("measure == 'expected_influence'")
    assert list(found["width"]) == pytest.approx([own] * 3, rel=0.2)
