import numpy as np
import pytest
from hypothesis import given
from hypothesis.extra.numpy import array_shapes, arrays
from numba import njit
from scipy import special as exact
from scipy import stats

import bueg_core as bueg
from bueg_core.compute import special, variates
from bueg_core.compute.lanes import DOUBLE, SINGLE, precise, rows, splat
from bueg_core.compute.sorting import order_of, sorted_rows
from bueg_core.models.gaussian.state import safe_precision
from bueg_core.models.priors.adaptive.reflection import reflected_gamma


@njit(error_model="numpy")
def evaluate(values, result):
    count = len(values)
    for i in range(count):
        x = rows(values)[i]
        rows(result)[i] = special.log(x)
        rows(result)[count + i] = special.exp(x)
        rows(result)[2 * count + i] = special.normal_cdf(x)
        rows(result)[3 * count + i] = special.normal_quantile(x)


@pytest.mark.parametrize(
    ("place", "truth", "grid", "tolerance"),
    [
        (0, np.log, np.geomspace(1e-35, 1e35, 8000), 1e-11),
        (1, np.exp, np.linspace(-59, 80, 8000), 1e-5),
        (2, exact.ndtr, np.linspace(-10, 9, 8000), 1e-5),
        (3, exact.ndtri, exact.expit(np.linspace(-24, 16, 8000)), 3e-7),
    ],
)
def test_special_functions_match_scipy(place, truth, grid, tolerance):
    result = np.empty((4, len(grid)))
    evaluate(grid.reshape(-1, 8), result)
    np.testing.assert_allclose(result[place], truth(grid), rtol=tolerance)


@njit(error_model="numpy")
def draw(streams, result):
    count, state = result.shape[1], rows(streams)
    for i in range(count):
        rows(result)[i] = variates.uniform(state)
        rows(result)[count + i] = variates.normal(state)
        rows(result)[2 * count + i] = variates.gamma(splat(0.3), state)
        rows(result)[3 * count + i] = variates.gamma_above_one(splat(40.0), state)
        rows(result)[4 * count + i] = variates.laplace_precision(splat(3.0), splat(-0.2), state)
        rows(result)[5 * count + i] = variates.truncated_normal(splat(-0.5), splat(1.0), state)
        rows(result)[6 * count + i] = variates.truncated_normal(splat(5.0), splat(30.0), state)


def test_variates_follow_their_distributions_in_independent_lanes():
    result = np.empty((7, 20_000, 8))
    draw(variates.new_streams(np.random.default_rng(1)), result)
    laws = [stats.uniform, stats.norm, stats.gamma(0.3), stats.gamma(40), stats.invgauss(15 / 9, scale=9)]
    for values, law in zip(result, [*laws, stats.truncnorm(-0.5, 1), stats.truncnorm(5, 30)], strict=True):
        assert stats.kstest(values.ravel(), law.cdf).pvalue > 0.001
        assert abs(np.corrcoef(values.T) - np.eye(8)).max() < 0.035


@pytest.mark.parametrize("nodes", [2, 5, 12])
@pytest.mark.parametrize("prior", [bueg.Adaptive(), bueg.Horseshoe()], ids=["adaptive", "horseshoe"])
def test_single_precision_gives_the_posterior_of_double(bfi, nodes, prior, monkeypatch):
    rows_given, options = bfi.iloc[:40, :nodes], {"prior": prior, "seed": 1, "draws": 3000}
    single = bueg.estimate(rows_given, **options)
    monkeypatch.setattr("bueg_core.models.gaussian.state.MOST_GAIN", 0)
    double = bueg.estimate(rows_given, **options)
    assert [fit.run.groups[0].state.k.edges.itemsize for fit in (single, double)] == [4, 8]
    assert (abs(single.edges()["mean"] - double.edges()["mean"]) < 0.06 * double.edges()["sd"]).all()
    np.testing.assert_allclose(single.edges()["sd"], double.edges()["sd"], rtol=0.06)


def test_items_that_nearly_determine_each_other_get_double_precision():
    close = np.array([[1, 0.995], [0.995, 1]])
    assert [safe_precision(*case) for case in ((close, 300), (np.eye(2), 10**6), (np.eye(2), 300))] == [
        DOUBLE,
        DOUBLE,
        SINGLE,
    ]


@njit(error_model="numpy")
def reflect(streams, shape, result):
    value = precise(shape)
    for i in range(len(result)):
        rows(result)[i] = value = reflected_gamma(value, splat(shape), rows(streams))


@pytest.mark.parametrize("shape", [0.5, 7.0, 40_000.0])
def test_reflections_keep_their_gamma_distribution(shape):
    result = np.empty((200_000, 8))
    reflect(variates.new_streams(np.random.default_rng(1)), shape, result)
    assert stats.kstest(result[100::101].ravel(), stats.gamma(shape).cdf).pvalue > 0.001
    assert shape < 1 or np.corrcoef(result[1:, 0], result[:-1, 0])[0, 1] < -0.7


@given(arrays(np.float32, array_shapes(min_dims=2, max_dims=2, max_side=40), elements={"allow_nan": False}))
def test_sorting_matches_numpy(values):
    np.testing.assert_array_equal(sorted_rows(values), np.sort(values))
    order = order_of(values[0])
    np.testing.assert_array_equal(values[0][order], np.sort(values[0]))
    assert sorted(order) == list(range(values.shape[1]))
