"""The coverage study of docs/coverage.md: the default beside the paper's advice, with each target checked.

python -m benchmarks.coverage_study FOLDER [--other-priors]
"""

import sys

import pandas as pd

import bueg_core as bueg
from bueg_core.study.networks import HELD_OUT, TUNING

MAIN = list(TUNING)[:10]
SIZES = (150, 300, 900, 5000)
DEFAULT = bueg.Estimator(bueg.SpikeSlab())
PAPER = bueg.Estimator(bueg.Lasso(), methods=("paper",), robust=False, draws=500)
LETTERS = {"strength": "S", "closeness": "C", "betweenness": "B", "expected_influence": "EI"}


def by_measure(study, estimator):
    rows = study.centrality[study.centrality["estimator"] == estimator.name]
    return (
        rows.replace({"measure": LETTERS})
        .set_index(["network", "n", "measure"])
        .select_dtypes("number")
        .unstack(sort=False)
    )


def overview(study):
    ours, theirs = by_measure(study, DEFAULT), by_measure(study, PAPER)
    edges = study.edges[study.edges["estimator"] == DEFAULT.name].set_index(["network", "n"])
    table = ours["coverage"].assign(edges=edges["coverage"], top=ours["top_node", "S"], worst=ours["worst_node", "S"])
    table = table.join((ours["interval_score"] / theirs["interval_score"])[["S", "C", "B"]].add_prefix("score "))
    return table.assign(
        **{
            "edge width": edges["width"] / edges["sandwich_width"],
            "MSE": ours["mse", "S"] / theirs["mse", "S"],
            "paper S": theirs["coverage", "S"],
        }
    )


def print_targets(study, cells):
    scored = cells.query("network != 'empty'")
    floors = dict.fromkeys(["S", "C", "B", "EI", "edges"], 0.92) | {"top": 0.90, "worst": 0.85}
    for name, floor in floors.items():
        print(f"{name}: least {cells[name].min():.3f}; below {floor}: {list(cells.index[cells[name] < floor])}")
    for name in ("score S", "score C", "score B", "edge width"):
        over = list(scored.index[scored[name] > 1.3])
        print(f"{name}: mean {scored[name].mean():.2f}, most {scored[name].max():.2f}; above 1.3: {over}")
    ours, theirs = (by_measure(study, arm).loc[scored.index] for arm in (DEFAULT, PAPER))
    print("ratio of mean scores:", (ours["interval_score"].mean() / theirs["interval_score"].mean()).round(2).to_dict())
    print(f"MSE of strength at N ≤ 900: mean ratio {cells.query('n <= 900')['MSE'].mean():.2f}")


def other_priors(folder, replications):
    arms = [bueg.Estimator(prior, draws=500) for prior in (bueg.Lasso(), bueg.Horseshoe(), bueg.Flat())]
    study = bueg.run_study(MAIN, (300, 900, 5000), arms, replications=replications, folder=folder)
    print(study.centrality.groupby(["estimator", "measure"], sort=False)["coverage"].agg(["mean", "min"]).round(2))
    print(study.centrality.query("coverage < 0.92").iloc[:, :6].round(2).to_string())


def main(folder, option=""):
    if option == "--other-priors":
        other_priors(folder, 100)
        return
    parts = [
        ("The main populations", MAIN, 500),
        ("Also used in tuning", list(TUNING)[len(MAIN) :], 200),
        ("Held out", list(HELD_OUT), 200),
    ]
    studies = []
    for title, networks, replications in parts:
        studies.append(
            study := bueg.run_study(networks, SIZES, [DEFAULT, PAPER], replications=replications, folder=folder)
        )
        print(f"\n{title}, {replications} replications\n{overview(study).round(2).to_string()}")
        print_targets(study, overview(study))
    pd.concat(study.centrality for study in studies).to_csv(f"{folder}/coverage.csv", index=False, float_format="%.4g")


if __name__ == "__main__":
    main(*sys.argv[1:])
