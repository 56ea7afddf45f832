import numpy as np
import pytest
from numba import njit
from scipy import special as exact
from scipy import stats

from bueg_core.compute import special, variates
from bueg_core.compute.lanes import rows, splat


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
        (0, np.log, np.geomspace(1e-290, 1e290, 8000), 1e-11),
        (1, np.exp, np.linspace(-690, 690, 8000), 1e-11),
        (2, exact.ndtr, np.linspace(-30, 9, 8000), 2e-7),
        (3, exact.ndtri, exact.expit(np.linspace(-24, 20, 8000)), 3e-7),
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
