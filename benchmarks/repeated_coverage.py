"""How often the intervals of repeated measures hold: `python -m benchmarks.repeated_coverage [REPLICATIONS [SEED]]`.

Each replication has networks of its own.
"""

import sys
from itertools import product

import numpy as np
import pandas as pd

import bueg_core as bueg
from bueg_core.compute.workers import parallel_map, single_threaded_algebra
from bueg_core.study.diaries import Process

DESIGNS = {
    "1 × 150": (1, 1, 150, 0.0),
    "50 × 10 × 5": (50, 10, 5, 0.25),
    "200 × 14": (200, 1, 14, 0.0),
    "500 × 4": (500, 1, 4, 0.0),
}
CONDITIONS = {
    "normal": (0.0, 0.0, 0.0),
    "own slopes": (0.08, 0.0, 0.0),
    "skewed": (0.0, 0.6, 0.0),
    "10% missing": (0.0, 0.0, 0.1),
}
LARGE = 0.1


def judged(fit: bueg.RepeatedFit, truths: dict[str, np.ndarray]) -> list[tuple[str, float, int]]:
    """Each quantity's sum and count."""
    found = []
    for name, network in fit.networks.items():
        truth, edges = truths[name], network.edges()
        holds = ((edges["lower"] <= truth) & (truth <= edges["upper"])).to_numpy()
        large, loops = abs(truth) > LARGE, (edges["node_a"] == edges["node_b"]).to_numpy()
        found.append((f"{name} edges", holds[large].sum(), large.sum()))
        if network.directed:
            found.append(("self-loops", holds[loops].sum(), loops.sum()))
            found.append(("bias", (edges["estimate"] - truth)[loops].sum(), loops.sum()))
        for measure in ("out_strength", "in_strength") if network.directed else ("strength",):
            true = network.posterior.measure(truth[:, None], measure, None)[:, 0]
            table = network.one_centrality(measure, None, 0.95, None)
            found.append((f"{name} strength", ((table["lower"] <= true) & (true <= table["upper"])).sum(), len(true)))
    return found


def replication(nodes: int, design: str, condition: str, rng: np.random.Generator) -> list[tuple[str, float, int]]:
    persons, days, prompts, skipped = DESIGNS[design]
    spread, skew, missing = CONDITIONS[condition]
    process = Process.random(nodes, rng, skew=skew)
    table = process.draw(persons, days, prompts, rng, spread, skipped)
    items = list(table.columns[3:])
    table[items] = table[items].mask(rng.random((len(table), nodes)) < missing)
    seed, every_value = int(rng.integers(10**9)), []
    fit = bueg.estimate_repeated(
        table, "id", "day", "prompt", items, missing_values=every_value, seed=seed, workers=1, progress=False
    )
    return judged(fit, process.networks())


def main(replications: int = 100, seed: int = 2) -> None:
    rows = {}
    for place, cell in enumerate(product((6, 12), DESIGNS, CONDITIONS)):
        if cell[1:] != ("1 × 150", "own slopes"):  # one person's slopes are the truth
            generators = np.random.default_rng([seed, place]).spawn(replications)
            parts = parallel_map(lambda rng, cell=cell: replication(*cell, rng), generators, None)
            totals = pd.DataFrame([row for part in parts for row in part]).groupby(0, sort=False).sum()
            rows[cell] = totals[1] / totals[2]
    print(pd.DataFrame(rows).T.round(3).to_string())


if __name__ == "__main__":
    with single_threaded_algebra:
        main(*map(int, sys.argv[1:]))
