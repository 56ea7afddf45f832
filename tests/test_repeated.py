"""The statistics of repeated measures, against least squares, maximum likelihood and known truths."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

import bueg_core as bueg
from benchmarks.repeated_coverage import replication
from bueg_core.compute.progress import silent
from bueg_core.data.check import examine, series_of
from bueg_core.mcmc.length import lengthen
from bueg_core.mcmc.run import Run
from bueg_core.models.gaussian.precision import partial_correlations
from bueg_core.models.repeated.evidence import SlopeEvidence
from bueg_core.models.repeated.separation import Separator
from bueg_core.models.repeated.slopes import SlopeSampler
from bueg_core.study.diaries import Process
from tests.naive.panel import maximum_likelihood

WHEN = {"person": "id", "day": "day", "time": "prompt"}


def simulated(nodes, *design, seed=1, **options):
    rng = np.random.default_rng(seed)
    process = Process.random(nodes, rng)
    return process, process.draw(*design, rng, **options)


def estimated(table, **options):
    return bueg.estimate_repeated(table, **WHEN | {"seed": 1, "draws": 400} | options)


def edges_of(covariance):
    return partial_correlations(np.linalg.inv(covariance))


def test_one_long_series_agrees_with_least_squares():
    _, table = simulated(4, 1, 1, 4000)
    scores = stats.zscore(table.iloc[:, 3:].to_numpy())
    design = np.column_stack([scores[:-1], np.ones(3999)])
    slopes = np.linalg.lstsq(design, scores[1:])[0]
    shocks = np.cov((scores[1:] - design @ slopes).T)
    errors = np.sqrt(np.outer(np.diag(np.linalg.inv(design.T @ design))[:4], np.diag(shocks)))
    fit = bueg.estimate_repeated(table.iloc[:, 3:], prior=bueg.Flat(), robust=False, seed=1)
    assert (fit.between, fit.pairs) == (None, 3999)
    np.testing.assert_allclose(fit.temporal.edges()["mean"], slopes[:4].ravel(), atol=0.002)
    np.testing.assert_allclose(fit.temporal.edges()["sd"], errors.ravel(), rtol=0.05)
    np.testing.assert_allclose(fit.contemporaneous.edges()["mean"], edges_of(shocks), atol=0.002)
    explained = fit.temporal.predictability()["estimate"]
    np.testing.assert_allclose(explained, 1 - np.diag(shocks), atol=0.004)


def test_a_panel_with_gaps_agrees_with_maximum_likelihood():
    """Whether the second item is answered at two waves depends on the first, so ignoring the gaps would be wrong."""
    _, table = simulated(3, 1200, 1, 4, seed=2)
    table.loc[(table["v1"] > 0.3) & table["prompt"].isin([1, 3]), "v2"] = np.nan
    slopes, shocks, between = maximum_likelihood(table.iloc[:, 3:].to_numpy().reshape(1200, 4, 3))
    fit = estimated(table, prior=bueg.Flat(), robust=False, draws=1000)
    for network, exact in zip(
        fit.networks.values(), (slopes.ravel(), edges_of(shocks), edges_of(between)), strict=True
    ):
        edges = network.edges()
        assert (abs(edges["mean"] - exact) < 0.3 * edges["sd"]).all(), network.name


def test_stand_ins_give_the_posterior_of_the_persons_they_stand_for():
    _, table = simulated(2, 60, 1, 5, seed=3)
    table.loc[:30:4, "v1"] = np.nan
    series = series_of(examine(table, **WHEN), "impute")
    real, few = (lengthen(Run.start(Separator(series, way), 8, 1), 200, 4000, 1, silent) for way in (False, True))
    assert len(few.groups[0].chains.real) < len(real.groups[0].chains.real) / 3
    for name in ("slopes", "residual", "between"):
        one, other = (run.draws.pooled(name, 200) for run in (real, few))
        assert (abs(one.mean(axis=1) - other.mean(axis=1)) < 0.1 * one.std(axis=1)).all()
        np.testing.assert_allclose(one.std(axis=1), other.std(axis=1), rtol=0.06)


def test_slopes_under_a_fixed_lasso_match_importance_sampling():
    earlier, residual = np.array([[1, 0.6], [0.6, 1]]), np.array([[1, -0.5], [-0.5, 1]])
    slopes, errors = np.array([[0.3, 0.15], [-0.05, 0.2]]), np.array([[0.1, 0.08], [0.12, 0.09]])
    sampler = SlopeSampler(SlopeEvidence(100, slopes, errors, earlier, residual, 1.0), bueg.Lasso(fixed=15))
    draws = lengthen(Run.start(sampler, 8, 1), 100, 4000, 1, silent).draws.pooled("edges", 100)
    covariance = np.kron([[1, -0.6], [-0.6, 1]], residual) * np.outer(errors, errors)
    proposals = np.random.default_rng(1).multivariate_normal(slopes.ravel(), covariance, 200_000)
    weights = np.exp(-15 * abs(proposals[:, 1:3]).sum(axis=1))
    np.testing.assert_allclose(draws[1:3].mean(axis=1), np.average(proposals[:, 1:3], 0, weights), atol=0.002)
    np.testing.assert_allclose(draws[[0, 3]].mean(axis=1), [0.3, 0.2], atol=0.002)


def test_peoples_own_slopes_bias_neither_self_loops_nor_edges():
    process, table = simulated(10, 400, 1, 30, spread=0.08)
    truth = process.networks()

    def biases(fit):
        true = truth["contemporaneous"]
        shrinkage = fit.contemporaneous.edges()["estimate"] @ true / (true @ true) - 1
        return abs(np.diag(fit.temporal.network(pruned=False) - process.slopes).mean()), abs(shrinkage)

    allowing, ignoring = estimated(table), estimated(table, robust=False)
    assert (np.array(biases(allowing)) < [0.01, 0.03]).all()
    assert (np.array(biases(ignoring)) > [0.02, 0.06]).all()
    assert any("differ in their slopes" in notice for notice in allowing.notices)


@pytest.mark.parametrize(("design", "count"), [("1 × 150", 24), ("50 × 10 × 5", 8), ("500 × 4", 8)])
def test_intervals_hold_on_skewed_answers(design, count):
    rng = np.random.default_rng(5)
    totals = pd.DataFrame([row for _ in range(count) for row in replication(6, design, "skewed", rng)]).groupby(0).sum()
    shares = totals[1] / totals[2]
    assert abs(shares.pop("bias")) < 0.02
    assert shares.min() >= 0.88, shares


@pytest.fixture(scope="module")
def diary():
    table = simulated(3, 30, 4, 5, skipped=0.2)[1]
    table.loc[::9, "v2"] = np.nan
    return table, estimated(table)


@settings(max_examples=6)
@given(st.integers(0, 10**6), st.floats(1e-3, 1e3), st.floats(-1e3, 1e3))
def test_order_names_and_scales_change_nothing(diary, seed, scale, shift):
    table, fit = diary
    names = np.random.default_rng(seed).permutation(31)
    other = table.assign(id=[f"p{names[person]}" for person in table["id"]], v1=table["v1"] * scale + shift)
    again = estimated(other.sample(frac=1, random_state=seed), columns=fit.nodes)
    assert again.pairs == fit.pairs
    pd.testing.assert_frame_equal(again.edges().iloc[:, :6], fit.edges().iloc[:, :6], atol=0.01)


def test_trends_are_named_and_removed():
    process, table = simulated(3, 60, 1, 40)
    elapsed = table["prompt"] / 40
    own = np.random.default_rng(1).standard_normal(61)[table["id"]]
    for trend, words in (
        (2 * elapsed, "a trend over the study in 'v1'"),
        (2 * own * elapsed, "between persons in 'v1'"),
    ):
        removed, kept = (estimated(table.assign(v1=table["v1"] + trend), detrend=way) for way in (None, False))
        assert removed.temporal.network().iloc[0, 0] == pytest.approx(process.slopes[0, 0], abs=0.05)
        assert kept.temporal.network().iloc[0, 0] > process.slopes[0, 0] + 0.12
        assert all(any(words in notice for notice in fit.notices) for fit in (removed, kept))
    assert not any("trend" in notice for notice in estimated(table).notices)


def test_covariates_are_removed_within_and_between_persons(diary):
    table, fit = diary
    rng = np.random.default_rng(1)
    weather, age = rng.standard_normal(len(table)), rng.standard_normal(31)[table["id"]]
    both = table.assign(weather=weather, age=age)
    shifted = both.assign(v1=table["v1"] + 2 * weather + 3 * age, v3=table["v3"] + 2 * weather - 3 * age)
    plain, moved = (estimated(own, adjust=["weather", "age"]).edges()["estimate"] for own in (both, shifted))
    np.testing.assert_allclose(moved, plain, atol=0.02)
    np.testing.assert_allclose(plain[:12], fit.edges()["estimate"][:12], atol=0.04)
