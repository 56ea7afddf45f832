"""The full analysis, the copula and EBICglasso beside R, and effective draws per second.

python -m benchmarks.against_r [full|effective|others ...]
"""

import sys
import time

import numba
import numpy as np

import bueg_core as bueg
from benchmarks.measuring import in_r, seconds, show, survey
from bueg_core.compute.lanes import LANES, lane_array, rows
from bueg_core.mcmc.run import Run
from bueg_core.models.gaussian.sampler import GaussianSampler
from bueg_core.models.priors import PRIORS
from bueg_core.study.networks import Population

BFI = bueg.load_example("bfi").dropna().astype(int)


def analyse(data, **options):
    fit = bueg.estimate(data, seed=1, progress=False, **options)
    return fit, fit.edges(), fit.centrality()


def full():
    table = []
    for data in (BFI.iloc[:, :8], BFI, survey(50, 2500), survey(100, 2500)):
        each = in_r(data, "bdgraph", "centrality")
        for kind in PRIORS.values():
            kept = analyse(data, prior=kind())[0].posterior.edges.shape[1]
            peer = 10_000 * each["bdgraph"] + min(kept, 10_000) * each["centrality"]
            ours = seconds(lambda data=data, kind=kind: analyse(data, prior=kind()), 5 if data.shape[1] < 100 else 1)
            table.append(
                {
                    "nodes": data.shape[1],
                    "prior": kind.__name__,
                    "draws": kept,
                    "R, s": peer,
                    "ours, s": ours,
                    "ratio": peer / ours,
                }
            )
    show("estimate + edges + centrality, against 10,000 BDgraph iterations + qgraph's centrality of each draw", table)


def effective():
    rng, table = np.random.default_rng(1), []
    alike = rng.standard_normal((1000, 25)) + 2 * rng.standard_normal((1000, 1))
    cases = [("bfi", BFI, {}), ("items that correlate .8", alike, {}), ("20 rows, 25 nodes", BFI[:20], {})]
    for name, data, options in [*cases, ("bfi, ordinal", BFI, {"ordinal": True})]:
        for prior in (bueg.Adaptive(), bueg.Lasso(), bueg.Horseshoe()):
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
    show("Effective draws per second", table)


@numba.njit
def _multiply_adds(count, values):
    x = rows(values)
    a, b, c, d, e, f, g, h, i, j, m = x[0], x[1], x[2], x[3], x[4], x[5], x[6], x[7], x[8], x[9], x[10]
    for _ in range(count):  # ten independent sums fill the processor's pipelines
        a, b, c, d, e = a * m + m, b * m + m, c * m + m, d * m + m, e * m + m
        f, g, h, i, j = f * m + m, g * m + m, h * m + m, i * m + m, j * m + m
    x[0] = a + b + c + d + e + f + g + h + i + j


def _share_of_peak():
    _multiply_adds(1, values := lane_array(11, 0.5))
    peak, table = 2 * 10 * LANES * 1e8 / seconds(lambda: _multiply_adds(10**8, values)), []
    for nodes in (25, 50, 100):
        sample = Population([""] * nodes, np.zeros(nodes * (nodes - 1) // 2)).sample(1000, np.random.default_rng(1))
        run, count = (
            Run.start(GaussianSampler(sample, bueg.Adaptive(), sample.correlations), LANES, 1),
            10**7 // nodes**3,
        )
        each = seconds(lambda run=run, count=count: run.continued(count, 1, lambda *_: None), 5) / count / LANES
        rate = 4 * nodes**2 * (nodes - 1) / each  # four multiply-adds for each entry of the triangle, in each column
        table.append(
            {"nodes": nodes, "µs a sweep": each * 1e6, "GFLOP/s": rate / 1e9, "peak": peak / 1e9, "share": rate / peak}
        )
    show("The sweep's matrix arithmetic, against one core's measured peak", table)


def others():
    peer, wide = in_r(BFI, "copula", "glasso"), survey(50, 2500)
    bueg.ebic_glasso(BFI), analyse(bueg.load_example("bfi")), analyse(BFI, ordinal=True, draws=8, burn_in=0)
    pairs = {
        "an ordinal sweep of one chain, against gcgm": (
            peer["copula"],
            seconds(lambda: analyse(BFI, ordinal=True, draws=750)) / 8000,
        ),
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
    _share_of_peak()


if __name__ == "__main__":
    for part in sys.argv[1:] or ["full", "effective", "others"]:
        globals()[part]()
