"""Compiles the samplers that the tests use: python tests/compile_kernels.py surveys|diaries

A process that compiles one variant has done most of the work for the next. Left to the tests, each worker and each
server would start from nothing.
"""

import sys

import bueg_core as bueg

BRIEF = {"burn_in": 10, "draws": 10, "progress": False}


def fit_each_way(data, **options):
    for prior in (bueg.Adaptive(), bueg.Lasso()):
        for rows in (data, data.dropna()):
            fit = bueg.estimate(rows, prior=prior, **BRIEF, **options)
            _ = fit.centrality(), fit.places, fit.converged


def surveys():
    data = bueg.load_example("bfi")
    fit_each_way(data)
    fit_each_way(data, ordinal=True)
    bueg.ebic_glasso(data, correlation="polychoric")


def diaries():
    diary = bueg.load_example("emotion_diary")
    with_gaps = diary.copy()
    with_gaps.iloc[::50, -1] = None
    for rows in (diary, with_gaps):
        bueg.estimate_repeated(rows, person="PID", day="UNIT", time="OCCASION", **BRIEF)


if __name__ == "__main__":
    {"surveys": surveys, "diaries": diaries}[sys.argv[1]]()
