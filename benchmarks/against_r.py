"""The full analysis, the copula and EBICglasso beside R, and effective draws per second.

python -m benchmarks.against_r [full|effective|others ...]
"""

import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import bueg_core as bueg
from benchmarks.measuring import in_r, seconds, show, survey
from bueg_core.mcmc.convergence import bulk_diagnostics

BFI = bueg.load_example("bfi").dropna().astype(int)
PRIORS = bueg.Adaptive, bueg.SpikeSlab, bueg.Lasso
ROUNDS = 4


def analyse(data, **options):
    fit = bueg.estimate(data, seed=1, progress=False, **options)
    return fit, fit.edges(), fit.centrality()


def full():
    """R and BUEG take turns, and each counts with its best round, since a shared machine's pace varies."""
    table = []
    for data in (BFI.iloc[:, :8], BFI, survey(50, 2500), survey(100, 2500)):
        kept = {kind: analyse(data, prior=kind())[0].posterior.edges.shape[1] for kind in PRIORS}
        rounds = []
        for _ in range(ROUNDS):
            own = {kind: seconds(partial(analyse, data, prior=kind()), 3) for kind in PRIORS}
            rounds.append(in_r(data, "bdgraph", "centrality") | own)
        best = {name: min(times[name] for times in rounds) for name in rounds[0]}
        for kind in PRIORS:
            peer = 10_000 * best["bdgraph"] + min(kept[kind], 10_000) * best["centrality"]
            times = {"R, s": peer, "ours, s": best[kind], "ratio": peer / best[kind]}
            table.append({"nodes": data.shape[1], "prior": kind.__name__, "draws": kept[kind]} | times)
    show("estimate + edges + centrality, against 10,000 BDgraph iterations + qgraph's centrality of each draw", table)


def effective():
    rng, table = np.random.default_rng(1), []
    alike = rng.standard_normal((1000, 25)) + 2 * rng.standard_normal((1000, 1))
    cases = [("bfi", BFI, {}), ("items that correlate .8", alike, {}), ("20 rows, 25 nodes", BFI[:20], {})]
    for name, data, options in [*cases, ("bfi, ordinal", BFI, {"ordinal": True})]:
        for prior in (bueg.Adaptive(), bueg.Lasso()):
            bueg.estimate(data, prior=prior, draws=8, burn_in=0, **options)
            start = time.perf_counter()
            fit = analyse(data, prior=prior, draws=1250, **options)[0]
            spent, sizes = time.perf_counter() - start, fit.diagnostics()["ess_bulk"]
            rates = {
                "worst strength": sizes[:25].min(),
                "worst edge": sizes[-300:].min(),
                "median edge": sizes[-300:].median(),
            }
            table.append(
                {"data": name, "prior": prior.label, "s": spent} | {key: size / spent for key, size in rates.items()}
            )
    show("Effective draws per second", [*table, _of_bdgraph()])


def _of_bdgraph():
    """It keeps no draws of the edges' values. So this is about the presence of each edge that is in doubt."""
    with tempfile.TemporaryDirectory() as folder:
        BFI.to_csv(path := Path(folder) / "data.csv", index=False)
        command = ["Rscript", Path(__file__).with_name("bdgraph_edges.R"), path]
        spent, *graphs = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    present = np.array([[edge == "1" for edge in graph] for graph in graphs], float).T
    rates = [bulk_diagnostics(edge[:, None]).ess_bulk / float(spent) for edge in present if 0.1 < edge.mean() < 0.9]
    return {
        "data": "bfi",
        "prior": "BDgraph",
        "s": float(spent),
        "worst edge": min(rates),
        "median edge": np.median(rates),
    }


def others():
    peer, wide = in_r(BFI, "copula", "glasso"), survey(50, 2500)
    bueg.ebic_glasso(BFI), analyse(bueg.load_example("bfi")), analyse(BFI, ordinal=True, draws=8, burn_in=0)
    pairs = {
        "10,000 ordinal draws, against gcgm": (10_000 * peer["copula"], seconds(lambda: analyse(BFI, ordinal=True))),
        "EBICglasso, 25 nodes": (peer["glasso"], seconds(lambda: bueg.ebic_glasso(BFI), 9)),
        "EBICglasso, 50 nodes": (in_r(wide, "glasso")["glasso"], seconds(lambda: bueg.ebic_glasso(wide), 9)),
        "1,000 bootstraps, against 1,000 fits": (
            1000 * peer["glasso"],
            seconds(lambda: bueg.bootstrap(BFI, progress=False), 3),
        ),
    }
    show(
        "Other methods, on bfi",
        [{"what": name, "R, s": r, "ours, s": ours, "ratio": r / ours} for name, (r, ours) in pairs.items()],
    )
    whole, complete = (seconds(lambda data=data: analyse(data), 9) for data in (bueg.load_example("bfi"), BFI))
    show("Imputation", [{"all 2,800 rows, s": whole, "complete rows, s": complete, "ratio": whole / complete}])


if __name__ == "__main__":
    for part in sys.argv[1:] or ["full", "effective", "others"]:
        globals()[part]()
