"""Repeated measures beside lme4 and lavaan, and by size: python -m benchmarks.repeated"""

import subprocess
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd

import bueg_core as bueg
from benchmarks.measuring import seconds, show
from bueg_core.compute.triangle import as_edges
from bueg_core.study.diaries import Process

SIZES = [(1, 1, 150), (1, 1, 1500), (50, 10, 5), (500, 10, 5), (5000, 10, 5), (500, 1, 4), (5000, 1, 4)]


def in_r(peer, table):
    """Its seconds, and its three networks' edges."""
    with tempfile.TemporaryDirectory() as folder:
        table.to_csv(path := Path(folder) / "data.csv", index=False)
        command = ["Rscript", Path(__file__).with_suffix(".R"), peer, path]
        lines = subprocess.run(command, capture_output=True, text=True, check=True).stdout.splitlines()
    (time,), slopes, *matrices = (np.array(line.split(), float) for line in lines)
    return time, [slopes, *(as_edges(matrix.reshape(round(matrix.size**0.5), -1)) for matrix in matrices)]


def distances(label, fit, networks):
    for own, theirs in zip(fit.networks.values(), networks, strict=True):
        edges = own.edges().assign(theirs=theirs)
        loops = edges["node_a"] == edges["node_b"]
        for name, part in {own.name: edges[~loops], "self-loops": edges[loops]}.items():
            gap = part["estimate"] - part["theirs"]
            inside = part["theirs"].between(part["lower"], part["upper"])
            if len(part):
                sizes = {"mean": gap.mean(), "mean size": gap.abs().mean(), "largest": gap.abs().max()}
                yield {"fit": label, "edges": name, **sizes, "in our interval": inside.mean()}


def lagged(table, person, day, time, items):
    """What lme4 is given, in SDs within persons."""
    means = table.groupby(person)[items].transform("mean")
    sd = (table[items] - means).std()
    follows = (table[[person, day]].diff() == 0).all(axis=1) & (table[time].diff() == 1)
    parts = {"x": (table[items] - means).shift(), "y": table[items], "m": means}
    named = [
        (part / sd).set_axis([f"{start}{k + 1}" for k in range(len(items))], axis=1) for start, part in parts.items()
    ]
    return pd.concat([table[person].rename("id"), *named], axis=1)[follows]


def analysed(table, *columns, **options):
    fit = bueg.estimate_repeated(table, *columns, seed=1, progress=False, **options)
    _ = fit.edges(), fit.centrality()
    return fit


def beside_lme4():
    table, when = bueg.load_example("emotion_diary"), ("PID", "UNIT", "OCCASION")
    fit = analysed(table, *when)
    theirs, networks = in_r("lme4", lagged(table, *when, fit.nodes))
    ours = seconds(lambda: analysed(table, *when), 5)
    show("emotion_diary, in seconds", [{"lme4": theirs, "BUEG": ours, "ratio": theirs / ours}])
    plain = analysed(table, *when, prior=bueg.Flat(), detrend=False)
    by_person = table.groupby("PID")[fit.nodes]
    means, sds = by_person.transform("mean"), by_person.transform("std")
    alike = table.assign(**(means + (table[fit.nodes] - means) / sds * sds.mean()).fillna(means))
    fits = {
        "default": fit,
        "flat, trends kept": plain,
        "equal SDs": analysed(alike, *when, fit.nodes, missing_values=[]),
    }
    show("BUEG minus lme4", [row for label, own in fits.items() for row in distances(label, own, networks)])


def beside_lavaan():
    rng = np.random.default_rng(1)
    table = Process.random(6, rng).draw(5000, 1, 4, rng)
    wide = table.pivot(index="id", columns="prompt", values=list(table.columns[3:]))
    wide.columns = [f"{item}_{wave}" for item, wave in wide.columns]
    theirs, networks = in_r("lavaan", wide)
    fits = {"default": analysed(wide), "flat": analysed(wide, prior=bueg.Flat())}
    show("5,000 × 4 waves, in seconds", [{"lavaan": theirs, "BUEG": seconds(lambda: analysed(wide))}])
    show("BUEG minus lavaan", [row for label, fit in fits.items() for row in distances(label, fit, networks)])


def by_size():
    rows = []
    for nodes, design in [*((12, size) for size in SIZES), (30, (100, 10, 5)), (60, (100, 10, 5))]:
        rng = np.random.default_rng(2)
        process = (
            Process.random(nodes, rng) if nodes <= 30 else Process(0.3 * np.eye(nodes), np.eye(nodes), np.eye(nodes))
        )
        table = process.draw(*design, rng, skipped=0.1)
        analysis = partial(analysed, table, "id", "day", "prompt")
        analysis()  # the largest run in double precision, which compiles on first use
        tracemalloc.start()
        analysis()
        megabytes = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        rows.append({"items": nodes, "design": design, "seconds": seconds(analysis), "MB": megabytes})
    show("By size", rows)


if __name__ == "__main__":
    beside_lme4()
    beside_lavaan()
    by_size()
