"""The time to a converged full analysis, beside that of an earlier commit. It needs git and this repository's history.

python -m benchmarks.against_release [CASE ...] [FILE.csv ...]
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import bueg_core as bueg
from benchmarks.measuring import show, survey

RELEASE = "5c3a164"
ROOT = Path(__file__).parent.parent
CASES = {
    "ordinal": lambda: bueg.load_example("bfi"),
    "50×400": lambda: survey(50, 400, seed=11),
    "100×200": lambda: survey(100, 200, seed=11),
    "150×2000": lambda: survey(150, 2000, seed=11),
    "300×3000": lambda: survey(300, 3000, seed=11),
}
MOST_REPEATS, PATIENCE = 3, 15  # seconds, after which no further seed starts
TIMED = f"""
import sys, time, pandas, bueg_core as bueg
data, ordinal = pandas.read_csv(sys.argv[1]), sys.argv[2] == "ordinal"
bueg.estimate(data.iloc[:300, :8], ordinal=ordinal, progress=False).centrality()
first = time.perf_counter()
for seed in range(1, {MOST_REPEATS} + 1):
    start = time.perf_counter()
    fit = bueg.estimate(data, ordinal=ordinal, seed=seed, progress=False)
    fit.edges(), fit.centrality()
    print(time.perf_counter() - start, fit.draws.sweeps, int(fit.converged))
    if time.perf_counter() - first > {PATIENCE}:
        break
"""


def timed(source, path, case):
    environment = os.environ | {"PYTHONPATH": str(source)}
    command = [sys.executable, "-c", TIMED, path, case]
    printed = subprocess.run(command, env=environment, cwd=source, capture_output=True, text=True, check=True).stdout
    times, sweeps, converged = np.loadtxt(printed.splitlines(), ndmin=2).T
    return {"s": np.median(times), "sweeps": np.median(sweeps), "converged": f"{converged.sum():.0f} of {len(times)}"}


def main(cases):
    with tempfile.TemporaryDirectory() as name:
        earlier = Path(name)
        archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, capture_output=True, check=True).stdout
        subprocess.run(["tar", "x"], input=archive, cwd=earlier, check=True)
        for case in cases:
            (CASES[case]() if case in CASES else bueg.read(case)).to_csv(path := earlier / "data.csv", index=False)
            then, now = (timed(source, path, case) for source in (earlier, ROOT))
            show(f"{case}: {then['s'] / now['s']:.1f} times as fast", [{"": RELEASE} | then, {"": "now"} | now])


if __name__ == "__main__":
    main(sys.argv[1:] or CASES)
