"""The table of the answers themselves."""

from typing import TypeAlias

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from .graph import Graph

STATISTICS = ("n", "mean", "sd", "skew", "min", "max")

Moments: TypeAlias = Floats
"""Nodes × STATISTICS."""


def moments_of(values: Floats | None) -> Moments | None:
    """Of the given answers, before any imputing or adjusting."""
    if values is None:
        return None
    answers = pd.DataFrame(values, copy=False)
    found = answers.count(), answers.mean(), answers.std(), answers.skew().fillna(0), answers.min(), answers.max()
    return np.column_stack(found)


def descriptives_table(graph: Graph, moments: Moments | None, n: int) -> pd.DataFrame:
    about = {
        "node": graph.nodes,
        "description": [graph.descriptions.get(node, "") for node in graph.nodes],
        "community": [graph.given_communities.get(node, "") for node in graph.nodes],
    }
    numbers = pd.DataFrame(moments, range(len(graph.nodes)), STATISTICS, dtype=float)
    return pd.DataFrame(about).join(numbers.fillna({"n": n}).astype({"n": int}))
