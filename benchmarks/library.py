"""Every public function and command at every size: seconds, and the peak resident MB of the process.

python -m benchmarks.library [NODES,ROWS ...]
"""

import multiprocessing
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import numpy as np
import psutil

import bueg_core as bueg
from benchmarks.measuring import peak_memory, seconds, show, survey
from tests.browser.driving import BUEG

SIZES = list(product((8, 25, 60, 150), (100, 3000, 100_000)))
QUIET = {"seed": 1, "progress": False}
SHORT = {"burn_in": 0, "draws": 10}


def command(*arguments):
    start = time.perf_counter()
    process = psutil.Popen([*BUEG, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    with peak_memory(process) as peak:
        assert process.wait() == 0
    return time.perf_counter() - start, peak[0]


def actions(data, folder):
    """In order, since later ones use the fit. Those that repeat a fit many times run briefly, as their names say."""
    kept, rng = {}, np.random.default_rng(1)
    gappy, grouped = data.mask(rng.random(data.shape) < 0.02), data.assign(group=np.arange(len(data)) % 2)
    yield "read", lambda: bueg.read(folder / "data.csv")
    yield "estimate", lambda: kept.update(fit=bueg.estimate(data, **QUIET))
    fit = kept["fit"]
    for name in (
        "edges",
        "centrality",
        "network",
        "ranks",
        "differences",
        "predictability",
        "diagnostics",
        "to_arviz",
        "to_networkx",
    ):
        yield name, getattr(fit, name)
    yield "with_burn_in + edges", lambda: fit.with_burn_in(300).edges()
    yield "edge_weights method", lambda: fit.centrality("edge_weights")
    yield "bridge measures", lambda: fit.centrality(communities="detect")
    yield "edge_differences plot", lambda: bueg.plots.edge_differences(fit)
    yield "node_centrality", lambda: bueg.node_centrality(fit.network())
    yield "network plot to PDF", lambda: bueg.plots.save(bueg.plots.network(fit), folder / "a.pdf")
    yield "save", lambda: bueg.save(fit, folder / "a.bueg")
    yield "load", lambda: bueg.load(folder / "a.bueg")
    yield "write_tables", lambda: bueg.write_tables(fit, folder / "a.xlsx")
    yield "write_report", lambda: bueg.write_report(fit, folder / "a.html")
    yield "write_report to Word", lambda: bueg.write_report(fit, folder / "a.docx", progress=False)
    yield "polychoric correlations", lambda: bueg.correlate(data, "polychoric")
    yield "2% missing, 130 sweeps", lambda: bueg.estimate(gappy, **SHORT, **QUIET)
    if data.size < 10**6:
        yield "ordinal, 130 sweeps", lambda: bueg.estimate(data, ordinal=True, **SHORT, **QUIET)
    yield "ebic_glasso", lambda: bueg.ebic_glasso(data)
    yield "bootstrap of 10", lambda: bueg.bootstrap(data, 10, **QUIET)
    if len(data) > data.shape[1]:
        yield "confirm", lambda: bueg.confirm(data, fit)
    yield "check_coverage of 2", lambda: bueg.check_coverage(fit, replications=2, progress=False)
    if data.shape[1] < 100:
        yield "compare_groups", lambda: bueg.compare_groups(grouped, "group", **QUIET).summary()
        yield "prior_sensitivity", lambda: bueg.prior_sensitivity(data, **QUIET).ranks()
        yield (
            "run_study of 2",
            lambda: bueg.run_study(bueg.random_network(data.shape[1], seed=1), [len(data)], replications=2, **QUIET),
        )


def measure(nodes, rows):
    with tempfile.TemporaryDirectory() as name:
        for data in (survey(5, 200), survey(nodes, rows, seed=7)):  # the first loads the libraries
            data.to_csv(Path(name) / "data.csv", index=False)
            results = {}
            for action, run in actions(data, Path(name)):
                with peak_memory() as peak:
                    spent = seconds(run)
                results[action] = spent, peak[0]
        results["bueg fit"] = command("fit", Path(name) / "data.csv", "--seed", 1)
        results["bueg study of 2"] = command("study", "--n", rows, "--replications", 2, "--out", Path(name) / "study")
    return results


def main(sizes=SIZES):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as fresh:
        results = {f"{nodes}×{rows}": fresh.submit(measure, nodes, rows).result() for nodes, rows in sizes}
    names = dict.fromkeys(name for found in results.values() for name in found)
    for place, title in enumerate(("Seconds, by nodes × rows", "Peak MB")):
        show(
            title,
            [
                {"": name}
                | {size: round(found.get(name, (np.nan, np.nan))[place], 3) for size, found in results.items()}
                for name in names
            ],
        )


if __name__ == "__main__":
    main([tuple(map(int, size.split(","))) for size in sys.argv[1:]] or SIZES)
