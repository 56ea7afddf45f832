"""The group tests: false alarms, power beside NetworkComparisonTest's statistic, and time beside qgraph.

python -m benchmarks.groups [alarms] [power] [time] [REPLICATIONS]
"""

import subprocess
import sys

import numpy as np
import pandas as pd

import bueg_core as bueg
from benchmarks.measuring import seconds, show
from bueg_core.classical.glasso import select_precision
from bueg_core.compute.workers import parallel_map, single_threaded_algebra
from bueg_core.data.examples import BUNDLED, load_network
from bueg_core.models.gaussian.precision import partial_correlations

SEED = 314  # none of those that the tests' weights were tuned on
PERMUTATIONS = 99
QUICK = {
    "draws": 4,
    "burn_in": 0,
    "progress": False,
    "keep_values": ["every value"],
    "ignore": ["zeros", "copies", "derived"],
}
R_TIME = """
suppressMessages(library(qgraph)); x <- as.matrix(read.csv(file("stdin")))
glasso <- function(rows) suppressWarnings(EBICglasso(cor(x[rows, ]), length(rows), verbose = FALSE))
cat(10 * system.time(for (i in 1:100) { s <- sample(1000); max(abs(glasso(s[1:500]) - glasso(s[501:1000]))) })[3])
"""


def bundled(name, **options):
    return pd.read_csv(BUNDLED / f"{name}.csv", **options)


def normal(rng, correlations, n):
    return rng.standard_normal((n, len(correlations))) @ np.linalg.cholesky(correlations).T


def compared(first, second, **options):
    """The tests use no draws, so a short run will do. Simulated rows need no questions about them."""
    rows = isinstance(first, np.ndarray)
    columns = [f"V{number + 1}" for number in range(first.shape[1] - ("person" in options))] if rows else None
    return bueg.compare_groups({"a": first, "b": second}, columns=columns, **QUICK | options)


def null_designs(rng):
    """Each gives two groups with the same network, and the options to compare them by."""
    ptsd = bundled("ptsd_sample_3", index_col=0).to_numpy()
    real = {name: bundled(name).dropna().to_numpy(float) for name in ("population_msq", "ocd_depression", "bfi")}
    waves = bundled("two_waves").iloc[:, 2:].to_numpy(float).reshape(2, -1, 16)

    def resampled(name):
        return lambda n: real[name][rng.integers(len(real[name]), size=n), :25]

    def four_categories(n):
        return np.digitize(normal(rng, ptsd, n), [0, 0.7, 1.3]).astype(float)

    def with_gaps(n):
        rows = resampled("ocd_depression")(n)
        return np.where(rng.random(rows.shape) < 0.1, np.nan, rows)

    def twice(first, second):
        people = np.arange(len(first))
        return np.column_stack([first, people]), np.column_stack([second, people]), {"person": "V17"}

    def swapped_waves(n):
        people, turn = rng.integers(waves.shape[1], size=n), rng.integers(2, size=n)
        return twice(waves[turn, people], waves[1 - turn, people])

    def stable_people(n):
        first = normal(rng, ptsd, n)
        return twice(first, 0.8 * first + 0.6 * normal(rng, ptsd, n))

    populations = {
        "normal": lambda n: normal(rng, ptsd, n),
        "log-normal": lambda n: np.exp(0.7 * normal(rng, ptsd, n)),
        "msq rows": resampled("population_msq"),
        "ocd rows": resampled("ocd_depression"),
        "bfi rows": resampled("bfi"),
        "ocd rows, a tenth missing": with_gaps,
        "Pearson matrices": lambda n: bueg.Correlations(np.corrcoef(normal(rng, ptsd, n).T), n),
        "polychoric matrices": lambda n: bueg.correlate(four_categories(n), "polychoric", **CHECKED),
    }
    for name, draw in populations.items():
        for a, b in ((150, 2000), (500, 500)):
            yield f"{name}, {a} and {b}", lambda draw=draw, a=a, b=b: (draw(a), draw(b), {})
    msq = np.corrcoef(real["population_msq"].T)
    yield "150 msq rows and 2000 normal", lambda: (resampled("population_msq")(150), normal(rng, msq, 2000), {})
    yield "ordinal, 150 and 500", lambda: (four_categories(150), four_categories(500), {"ordinal": True})
    for n in (150, 400):
        yield f"{n} people twice, PHQ and GAD", lambda n=n: swapped_waves(n)
        yield f"{n} people twice, r = .8", lambda n=n: stable_people(n)


CHECKED = {name: QUICK[name] for name in ("keep_values", "ignore")}


def alarms(replications):
    print("False alarms at 5%: comparisons, overall(), any edge")
    for name, draw in null_designs(np.random.default_rng(SEED)):
        found = []
        for _ in range(replications):
            first, second, options = draw()
            try:
                groups = compared(first, second, **options)
            except bueg.DataError:  # such as polychoric correlations that contradict each other
                continue
            found.append((groups.overall()["p_value"][0] <= 0.05, groups.edges()["differs"].any()))
        overall, any_edge = np.mean(found, axis=0)
        print(f"{name:45}{len(found):5}{overall:8.3f}{any_edge:8.3f}", flush=True)


def largest_difference(rows):
    first, second = (select_precision(np.corrcoef(half.T), len(half), polish=False)[0] for half in np.split(rows, 2))
    return abs(partial_correlations(first) - partial_correlations(second)).max()


def permutation_rejects(rows, rng):
    """It stops as soon as enough permutations have reached the statistic."""
    statistic, reached = largest_difference(rows), 0
    for _ in range(PERMUTATIONS):
        reached += largest_difference(rng.permutation(rows)) >= statistic
        if (1 + reached) / (1 + PERMUTATIONS) > 0.05:
            return False
    return True


def changed_groups(network, present, rng):
    """Two groups of 500, whose networks differ by .2, up or down, in an edge that is present or in one that is 0."""
    while True:
        a, b = rng.choice(np.argwhere(np.triu((network != 0) == present, 1)))
        other = network.copy()
        other[a, b] = other[b, a] = network[a, b] + rng.choice([-0.2, 0.2])
        if np.linalg.eigvalsh(np.eye(16) - other)[0] > 0.02:
            return [normal(rng, np.linalg.inv(np.eye(16) - own), 500) for own in (network, other)]


def power(replications):
    networks = {name: load_network(name).to_numpy()[:16, :16] for name in ("psych", "rhd", "clusters")}
    networks["ptsd"] = bueg.ebic_glasso(bundled("ptsd_sample_3", index_col=0), n=926).network().to_numpy()
    networks["chain"] = 0.3 * (np.eye(16, k=1) + np.eye(16, k=-1))
    rows = []
    for name, network in networks.items():
        for present in (True, False):

            def replicate(number, network=network, present=present):
                rng = np.random.default_rng([SEED, number])
                first, second = changed_groups(network, present, rng)
                ours = compared(first, second, workers=1).overall()["p_value"][0] <= 0.05
                return ours, permutation_rejects(np.vstack([first, second]), rng)

            with single_threaded_algebra:
                ours, theirs = np.mean(list(parallel_map(replicate, range(replications), None)), axis=0)
            rows.append(
                {"network": name, "edge": "present" if present else "0", "overall()": ours, "permutation": theirs}
            )
    show(f"Power, from {replications} comparisons each", rows)


def time(_):
    first, second = changed_groups(load_network("psych").to_numpy()[:16, :16], True, np.random.default_rng(SEED))
    rows = pd.DataFrame(np.vstack([first, second])).to_csv(index=False)
    theirs = float(
        subprocess.run(["Rscript", "-e", R_TIME], input=rows, capture_output=True, text=True, check=True).stdout
    )
    ours = min(seconds(lambda: bueg.compare_groups({"a": first, "b": second}).overall()) for _ in range(4))
    show(
        "Seconds, with R's scaled up from 100 permutations",
        [{"1,000 permutations": theirs, "BUEG": ours, "ratio": theirs / ours}],
    )


def main():
    parts = {part.__name__: part for part in (alarms, power, time)}
    replications = next((int(word) for word in sys.argv[1:] if word.isdigit()), 300)
    for name in [word for word in sys.argv[1:] if word in parts] or parts:
        parts[name](replications)


if __name__ == "__main__":
    main()
