"""Data, clocks and peers that the benchmarks share."""

import shutil
import subprocess
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import pandas as pd
import psutil


def survey(nodes, rows, seed=0):
    """Five-point items, five to a factor, with cross-loadings. No default was tuned on these."""
    rng, factors = np.random.default_rng([seed, nodes]), -(-nodes // 5)
    loadings = np.repeat(np.eye(factors), 5, axis=0)[:nodes] * rng.uniform(0.6, 1.1, (nodes, 1))
    loadings += rng.normal(0, 0.3, loadings.shape) * (rng.random(loadings.shape) < 2 / factors)
    latent = rng.standard_normal((rows, factors)) @ loadings.T + rng.standard_normal((rows, nodes))
    names = [f"f{node // 5}_{node % 5}" for node in range(nodes)]
    return pd.DataFrame(np.digitize(latent, [-1.2, -0.2, 0.7, 1.7]) + 1, columns=names)


def seconds(action, repeats=1):
    """The median."""
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return float(np.median(times))


@contextmanager
def peak_memory(process=None):
    """Yields a list whose first item follows the process's largest resident size, in MB."""
    process, peak, done = process or psutil.Process(), [0.0], threading.Event()

    def watch():
        try:
            while True:
                peak[0] = max(peak[0], process.memory_info().rss / 1e6)
                if done.wait(0.01):
                    return
        except psutil.NoSuchProcess:
            return

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield peak
    finally:
        done.set()
        watcher.join()


def in_r(table, *names):
    """Seconds per call of each peer in peers.R, or NaN without R."""
    if not shutil.which("Rscript"):
        return dict.fromkeys(names, np.nan)
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(path := Path(folder) / "data.csv", index=False)
        command = ["Rscript", Path(__file__).with_name("peers.R"), path, *names]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    return {name: float(value) for name, value in map(str.split, lines)}


def show(title, rows):
    table = pd.DataFrame(rows).to_string(
        index=False, na_rep="", float_format=lambda x: f"{x:,.0f}" if x >= 100 else f"{x:.3g}"
    )
    print(f"\n{title}\n{table}", flush=True)
