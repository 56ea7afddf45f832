"""The study of docs/coverage.md: the default beside EBICglasso and the paper's advice.

python -m benchmarks.coverage_study OUT.csv [--held-out | --tuning] [--prior NAME] [--replications N] [POPULATION ...]
"""

import argparse
import zlib
from functools import partial

import numpy as np
import pandas as pd
from scipy.stats import rankdata

import bueg_core as bueg
from bueg_core import defaults
from bueg_core.classical.glasso import glasso_edges
from bueg_core.compute.workers import parallel_map, single_threaded_algebra
from bueg_core.networks.measures import MEASURES
from bueg_core.networks.summaries import NEGLIGIBLE
from bueg_core.notice import Topic
from bueg_core.study.metrics import holds, interval_score
from bueg_core.study.populations import HELD_OUT, NETWORKS, TUNING, population

SIZES = (150, 300, 900, 5000)
FULL_RUNS = 8  # replications with the default length, which show convergence; the others are shorter
SHORT = {"draws": 400}
PAPER_RUNS = 30
QUIET = {"workers": 1, "progress": False, "missing_values": [], "ignore": ["zeros", "copies", "derived"]}
COVERAGES = [*MEASURES, "relative", "edges", "strongest", "ranks", "differences", "closeness_no_notice"]


def held(table, truth):
    return holds(table["lower"].to_numpy(), table["upper"].to_numpy(), truth)


def mean_of(flags):
    return flags.mean() if len(flags) else np.nan


def network_figures(fit, truth, rows):
    edges = fit.edges()
    kept, large = edges["kept"].to_numpy(), abs(truth.edges) > NEGLIGIBLE
    estimate = edges["estimate"].to_numpy() * kept
    negligible = (edges["evidence"] == "negligible").to_numpy()
    return {
        "error": np.square(estimate - truth.edges).sum(),
        "glasso_error": np.square(glasso_edges(np.corrcoef(rows.T), len(rows)) - truth.edges).sum(),
        "kept": kept.sum(),
        "wrong": (kept & (estimate * truth.edges <= 0)).sum(),
        "found": mean_of(kept[large]),
        "negligible": negligible.sum(),
        "negligible_right": (negligible & ~large).sum(),
        "edges": mean_of(held(edges, truth.edges)[large]),
    }


def centrality_figures(fit, truth):
    figures = {}
    for measure, table in fit.centrality().groupby("measure"):
        lower, upper, true = table["lower"].to_numpy(), table["upper"].to_numpy(), truth.centralities[measure]
        figures[measure] = holds(lower, upper, true).mean()
        figures[f"{measure}_width"] = (upper - lower).mean()
        figures[f"{measure}_score"] = interval_score(lower, upper, true, defaults.LEVEL).mean()
        if measure == "strength":
            figures["strongest"] = holds(lower, upper, true)[true.argmax()]
    strength = truth.centralities["strength"].round(12)
    relative = fit.one_centrality("strength", None, defaults.LEVEL, None, relative=True)
    ranks = fit.ranks()
    a, b = np.triu_indices(len(strength), 1)
    noticed = {notice.topic for notice in fit.notices} & {Topic.DISCONNECTED, Topic.DRAWN_APART}
    return figures | {
        "relative": held(relative, strength - strength.mean()).mean(),
        "relative_width": (relative["upper"] - relative["lower"]).mean(),
        "ranks": np.mean(
            (ranks["lower"] <= rankdata(-strength, "max")) & (rankdata(-strength, "min") <= ranks["upper"])
        ),
        "rank_width": (ranks["upper"] - ranks["lower"]).mean(),
        "differences": held(fit.differences(), strength[a] - strength[b]).mean(),
        "closeness_no_notice": np.nan if noticed else figures["closeness"],
        "no_notice": not noticed,
    }


def replicate(name, truth, n, prior, number):
    rows = truth.draw(n, np.random.default_rng((1, zlib.crc32(name.encode()), n, number)))
    fit = bueg.estimate(rows, prior=prior, seed=number, **QUIET, **({} if number < FULL_RUNS else SHORT))
    figures = {"converged": fit.converged, "draws": fit.settings["draws"]} if number < FULL_RUNS else {}
    fit.converged = True  # or each short run would be diagnosed for its notices
    if number < PAPER_RUNS:
        paper = bueg.estimate(rows, prior=bueg.Lasso(), robust=False, seed=number, burn_in=100, draws=200, **QUIET)
        table = paper.one_centrality("strength", "paper", defaults.LEVEL, None)
        figures["paper_strength"] = held(table, truth.centralities["strength"]).mean()
    return figures | network_figures(fit, truth, rows) | centrality_figures(fit, truth)


def cell(name, n, prior, replications):
    results = parallel_map(partial(replicate, name, population(name), n, prior), range(replications), None)
    means = pd.DataFrame(results).astype(float).mean()
    shares = {
        "error_ratio": means["error"] / means["glasso_error"],
        "wrong": means["wrong"] / means["kept"],
        "negligible_right": means["negligible_right"] / means["negligible"],
    }
    return {"population": name, "held_out": name in HELD_OUT, "n": n, "replications": replications, **means, **shares}


def summarise(table):
    empty = table[table["population"] == "empty"]
    print("The empty network keeps", empty["kept"].round(2).tolist(), "edges")
    others = table[table["population"] != "empty"]
    ratio = others["error_ratio"]
    print(f"Error over EBICglasso's: geometric mean {np.exp(np.log(ratio).mean()):.3f}, most {ratio.max():.3f}")
    print(f"Wrong among the kept: mean {others['wrong'].mean():.3f}, most {others['wrong'].max():.3f}")
    for name in [*COVERAGES, "negligible_right", "converged"]:
        least = table.nsmallest(4, name)
        cells = ", ".join(f"{row['population']} {row['n']}: {row[name]:.3f}" for _, row in least.iterrows())
        print(f"{name}: mean {table[name].mean():.3f}, {(table[name] < 0.92).sum()} cells below .92; {cells}")


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("out")
    parser.add_argument("populations", nargs="*", default=list(NETWORKS))
    parser.add_argument("--tuning", dest="part", action="store_const", const=list(TUNING))
    parser.add_argument("--held-out", dest="part", action="store_const", const=list(HELD_OUT))
    parser.add_argument("--prior", default=defaults.PRIOR)
    parser.add_argument("--replications", type=int, default=200)
    options = parser.parse_intermixed_args()
    prior = getattr(bueg, options.prior)()
    cells = []
    with single_threaded_algebra, np.errstate(invalid="ignore", divide="ignore"):
        for name in options.part or options.populations:
            sizes = [n for n in SIZES if n >= prior.fewest_rows(len(population(name).nodes))]
            cells += [cell(name, n, prior, options.replications) for n in sizes]
            pd.DataFrame(cells).to_csv(options.out, index=False, float_format="%.4g")
    summarise(pd.DataFrame(cells))


if __name__ == "__main__":
    main()
