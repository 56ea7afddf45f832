"""A study's tables, from its replications."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ..compute.arrays import Booleans, Floats
from ..networks.summaries import tail
from ..results.spreadsheets import write_csv
from .replication import EDGE_METRICS, Task, correlation

ACCEPTABLE = (0.92, 0.98)
ROUNDING = 1e-6  # draws are float32

STUDY_TABLES = ("centrality", "nodes", "edges")


def holds(lower: Floats, upper: Floats, truth: Floats) -> Booleans:
    slack = ROUNDING * abs(truth)
    return (lower <= truth + slack) & (truth - slack <= upper)


def interval_score(lower: Floats, upper: Floats, truth: Floats, level: float) -> Floats:
    """Winkler's score: the width, plus a penalty that grows with the distance of a miss. Lower is better."""
    return upper - lower + ((lower - truth).clip(0) + (truth - upper).clip(0)) / tail(level)


def split_results(task: Task, results: Floats) -> tuple[Floats, Floats]:
    """Replications × edge metrics, and outputs × (estimate, lower, upper) × replications × nodes."""
    intervals = results[:, len(EDGE_METRICS) :].reshape(len(results), -1, 3, len(task.population.nodes))
    return results[:, : len(EDGE_METRICS)], intervals.transpose(1, 2, 0, 3)


@dataclass(frozen=True, eq=False)
class Study:
    """Three tables, each with a row for every network, n and estimator.

    `centrality` adds a row for each method and measure, and `nodes` splits those by node. In `edges`, `coverage` is
    that of edges above .1.
    """

    centrality: pd.DataFrame = field(repr=False)
    nodes: pd.DataFrame = field(repr=False)
    edges: pd.DataFrame = field(repr=False)

    def __repr__(self) -> str:
        return self.centrality.to_string(index=False, float_format="{:.3g}".format)

    def write(self, folder: Path) -> None:
        for name in STUDY_TABLES:
            write_csv(getattr(self, name), folder / f"{name}.csv")


def summarise(cells: list[tuple[str, Task, Floats]]) -> Study:
    """Each cell is its network's name, one of its tasks, and all its results."""
    centrality, nodes, edges = [], [], []
    for network, task, results in cells:
        cell: dict[str, Any] = {"network": network, "n": task.n, "estimator": task.estimator.name}
        recovery, intervals = split_results(task, results)
        edges.append(cell | dict(pd.DataFrame(recovery, columns=EDGE_METRICS).mean()))
        for (method, measure), (estimate, lower, upper) in zip(task.estimator.outputs, intervals, strict=True):
            truth = task.population.centralities[measure]
            coverage = np.where(np.isnan(lower[0]), np.nan, holds(lower, upper, truth).mean(axis=0))
            labels = cell | {"method": method, "measure": measure}
            by_node = {
                "node": task.population.nodes,
                "truth": truth,
                "estimate": estimate.mean(axis=0),
                "coverage": coverage,
            }
            nodes.append(pd.DataFrame(labels | by_node))
            acceptable = (ACCEPTABLE[0] <= coverage) & (coverage <= ACCEPTABLE[1])
            centrality.append(
                labels
                | {
                    "coverage": coverage.mean(),
                    "top_node": coverage[np.isclose(truth, truth.max())].min(),
                    "worst_node": coverage.min(),
                    "share_acceptable": np.where(np.isnan(coverage), np.nan, acceptable).mean(),
                    "width": (upper - lower).mean(),
                    "interval_score": interval_score(lower, upper, truth, task.level).mean(),
                    "mse": np.square(estimate - truth).mean(),
                    "correlation": pd.Series(correlation(estimate, truth)).mean(),
                    "replications": len(results),
                }
            )
    return Study(pd.DataFrame(centrality), pd.concat(nodes, ignore_index=True), pd.DataFrame(edges))
