"""How often the intervals hold with confounding covariates, and with pupils nested in schools.

python -m benchmarks.design
"""

from itertools import product

import numpy as np
import pandas as pd

import bueg_core as bueg
from benchmarks.measuring import show
from bueg_core.compute.workers import parallel_map, single_threaded_algebra
from bueg_core.study.populations import population

NETWORKS = ("psych", "rhd", "two_factors")
ANSWERS = {"continuous": 150, "15% missing": 60, "ordinal, 15% missing": 30}  # with their replications
ALIKE = 0.3


def confounded(truth, rng):
    age, site = rng.normal(size=500), rng.integers(6, size=500)
    nodes = len(truth.nodes)
    shifts = np.outer(age, rng.uniform(0.3, 0.9, nodes)) + np.outer(site % 2, rng.uniform(0, 2, nodes))
    return truth.draw(500, rng) + shifts, {"age": 40 + 10 * age, "site": site}, {"adjust": ["age", "site"]}


def nested(schools, size):
    def draw(truth, rng):
        school = np.repeat(np.arange(schools), size)
        values = np.sqrt(1 - ALIKE) * truth.draw(len(school), rng) + np.sqrt(ALIKE) * truth.draw(schools, rng)[school]
        return values, {"school": school}, {"nested_in": "school"}

    return draw


DESIGNS = {"age and site, N = 500": confounded, "40 schools of 20": nested(40, 20), "12 schools of 30": nested(12, 30)}


def coverage(truth, table, **options):
    fit = bueg.estimate(table, draws=400, burn_in=150, workers=1, progress=False, **options)
    edges, strength = fit.edges(), fit.centrality().query("measure == 'strength'")
    large = abs(truth.edges) > 0.1
    holding = (edges["lower"] <= truth.edges) & (truth.edges <= edges["upper"])
    true_strength = truth.centralities["strength"]
    return holding[large].mean(), ((strength["lower"] <= true_strength) & (true_strength <= strength["upper"])).mean()


def cell(network, design, answers):
    truth = population(network)

    def replicate(number):
        rng = np.random.default_rng([11, number])
        values, others, options = DESIGNS[design](truth, rng)
        scores = (values - values.mean(axis=0)) / values.std(axis=0)
        if "ordinal" in answers:
            values = np.digitize(scores, [-0.6, 0.2, 0.8, 1.4]).astype(float)
        if "missing" in answers:  # more so where the first item is high
            values[:, 1:][rng.random(values[:, 1:].shape) < 0.3 / (1 + np.exp(-2 * scores[:, :1]))] = np.nan
        items = pd.DataFrame(values, columns=truth.nodes)
        shared = {"seed": number, "ordinal": "ordinal" in answers, "keep_values": "every value"}
        ignoring = coverage(truth, items, **shared) if answers == "continuous" else (np.nan, np.nan)
        return *coverage(truth, items.assign(**others), **shared, **options), *ignoring

    means = np.mean(list(parallel_map(replicate, range(ANSWERS[answers]), None)), axis=0)
    names = "edges", "strength", "edges, ignored", "strength, ignored"
    return {"design": design, "answers": answers, "network": network, **dict(zip(names, means, strict=True))}


def main():
    with single_threaded_algebra:
        rows = [cell(network, design, answers) for design, answers, network in product(DESIGNS, ANSWERS, NETWORKS)]
    show("Covariates and nesting", rows)


if __name__ == "__main__":
    main()
