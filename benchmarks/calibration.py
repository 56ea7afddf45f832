"""Coverage of everything beyond single centralities, for docs/coverage.md.

python -m benchmarks.calibration [ranks|groups|missing|ordinal ...] [REPLICATIONS]
"""

import sys
from functools import partial
from itertools import product

import numpy as np
import pandas as pd
from scipy.stats import rankdata

import bueg_core as bueg
from bueg_core.compute.triangle import as_matrix
from bueg_core.compute.workers import parallel_map, single_threaded_algebra
from bueg_core.networks.measures import BRIDGE_MEASURES, measure_networks
from bueg_core.study.metrics import holds
from bueg_core.study.networks import Population, of_network
from bueg_core.study.populations import population

QUIET = {"workers": 1, "progress": False, "missing_values": [], "draws": 500}


def held(table, truth):
    return holds(table["lower"].to_numpy(), table["upper"].to_numpy(), truth)


def flagged(table):
    return ((table["lower"] > 0) | (table["upper"] < 0)).to_numpy()


def strengths(fit):
    return fit.centrality().query("measure == 'strength'")


def twinned(name):
    """Two copies of a network's first half, so that each node has a twin of equal strength."""
    half = population(name).precision[:12, :12]
    scale = np.sqrt(np.diagonal(half))
    return of_network(np.kron(np.eye(2), -half / np.outer(scale, scale)))


def ranks(truth, twins, n, rng):
    rows = truth.draw(n, rng)
    fit, strength = bueg.estimate(rows, seed=1, **QUIET), truth.centralities["strength"]
    a, b = np.triu_indices(len(strength), 1)
    codes, found = np.arange(len(strength)) // 5, fit.ranks()
    central = fit.centrality(communities=codes)
    resampled = bueg.bootstrap(rows, 200, seed=1, workers=1, progress=False, missing_values=[]).networks
    bounds = np.quantile(rankdata(-measure_networks(resampled, "strength"), axis=0), [0.025, 0.975], axis=1)
    result = {
        "ranks": held(found, rankdata(-strength)).mean(),
        "rank width": (found["upper"] - found["lower"]).mean(),
        "bootstrap width": np.diff(bounds, axis=0).mean(),
        "bootstrap ranks": holds(*bounds, rankdata(-strength)).mean(),
        "differences": held(fit.differences(), strength[a] - strength[b]).mean(),
        "predictability": held(fit.predictability(), 1 - 1 / np.diagonal(truth.precision)).mean(),
    }
    for measure in BRIDGE_MEASURES:
        true = measure_networks(truth.edges[:, None], measure, codes)[:, 0]
        result[measure] = held(central[central["measure"] == measure], true).mean()
    chosen = np.argsort(-abs(truth.edges))[:120:4]
    pairs = [(fit.nodes[a[edge]], fit.nodes[b[edge]]) for edge in chosen]
    first, second = (truth.edges[chosen][side] for side in np.triu_indices(len(chosen), 1))
    result["edge differences"] = held(fit.edge_differences(pairs), first - second).mean()
    equal = np.diff(np.triu_indices(24, 1), axis=0)[0] == 12
    result["twins differ"] = flagged(bueg.estimate(twins.draw(n, rng), seed=1, **QUIET).differences())[equal].mean()
    return result


def compared(first, second, sizes, rng):
    table = pd.DataFrame(np.vstack([first.draw(sizes[0], rng), second.draw(sizes[1], rng)]))
    return bueg.compare_groups(table.assign(group=np.repeat([1, 2], sizes)), "group", seed=1, **QUIET)


def groups(truth, sizes, rng):
    same = compared(truth, truth, sizes, rng)
    result = {"edges": same.edges(fdr=False)["differs"].mean(), "total": same.total_strength()["differs"].mean()}
    result |= same.centrality(fdr=False).groupby("measure")["differs"].mean().to_dict()
    if truth.rows is None and sizes == (900, 900):
        while True:
            edge, changed = rng.integers(len(truth.edges)), truth.edges.copy()
            changed[edge] += rng.choice([-0.2, 0.2])
            if np.linalg.eigvalsh(np.eye(25) - as_matrix(changed))[0] > 0.02:
                break
        result["power"] = compared(truth, Population(truth.nodes, changed), sizes, rng).edges()["differs"][edge]
    return result


def missing(truth, n, rng):
    """A fifth of all answers go missing, more often in rows that score high on three complete columns."""
    rows = truth.draw(n, rng)
    score = rankdata(rows[:, :3].sum(axis=1) + rng.normal(0, 0.01, n)) / n
    chance = 0.2 * rows.shape[1] / (rows.shape[1] - 3) * (0.25 + 1.5 * score)
    gappy = rows.copy()
    gappy[:, 3:][rng.random((n, rows.shape[1] - 3)) < chance[:, None]] = np.nan
    before, after, large = *(bueg.estimate(x, seed=1, **QUIET) for x in (rows, gappy)), abs(truth.edges) > 0.1
    change = (after.edges()["estimate"] - before.edges()["estimate"]) * np.sign(truth.edges)
    return {
        "edge change": change[large].mean(),
        "absolute change": change[large].abs().mean(),
        "edges": held(after.edges(), truth.edges)[large].mean(),
        "strength": held(strengths(after), truth.centralities["strength"]).mean(),
    }


def ordinal(truth, n, rng):
    """Four-point items with 55, 25, 13 and 7% of the answers."""
    answers = np.digitize(truth.draw(n, rng), [0.126, 0.842, 1.476])
    fit = bueg.estimate(answers, ordinal=True, seed=1, **QUIET)
    edges = held(fit.edges(), truth.edges)
    strength = held(strengths(fit), truth.centralities["strength"]).mean()
    return {"edges": edges.mean(), "edges above .1": edges[abs(truth.edges) > 0.1].mean(), "strength": strength}


def cells(kind):
    if kind == "ranks":
        for name, n in product(["rhd", "psych", "bfi_dense", "msq_rows"], [300, 900]):
            yield (name, n), partial(ranks, population(name), twinned(name), n)
    elif kind == "groups":
        for name, sizes in product(["rhd", "bfi_dense", "msq_rows"], [(300, 300), (900, 900), (300, 900), (150, 2000)]):
            yield (name, str(sizes)), partial(groups, population(name), sizes)
    elif kind == "missing":
        for name in ("psych", "msq_rows"):
            yield (name, 900), partial(missing, population(name), 900)
    else:
        for name, n in product(["psych", "rhd"], [300, 900]):
            yield (name, n), partial(ordinal, population(name), n)


if __name__ == "__main__":
    count = int(next(filter(str.isdigit, sys.argv[1:]), 100))
    for kind in list(filter(str.isalpha, sys.argv[1:])) or ["ranks", "groups", "missing", "ordinal"]:
        with single_threaded_algebra:
            means = {
                cell: pd.DataFrame(parallel_map(task, np.random.default_rng(1).spawn(count), None)).astype(float).mean()
                for cell, task in cells(kind)
            }
        print(f"\n{kind}, {count} replications\n{pd.DataFrame(means).T.round(3).to_string()}", flush=True)
