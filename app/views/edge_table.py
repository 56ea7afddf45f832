"""The table of edges."""

import numpy as np
import pandas as pd

from bueg_core.toolkit.fitting import NEGLIGIBLE

from ..store import Store
from .grid import Grid

HEADINGS = {
    "node_a": "From",
    "node_b": "To",
    "estimate": "Estimate",
    "lower": "Lower",
    "upper": "Upper",
    "p_sign": "Sign certainty",
    "p_negligible": f"Chance below {NEGLIGIBLE}",
    "bayes_factor": "Bayes factor",
    "evidence": "Evidence",
}
MOST_ROWS = 300


def edge_table(store: Store) -> Grid:
    shown = pd.DataFrame()

    def choose(rows: list[int]) -> None:
        if rows:
            store.selection = list(shown.iloc[rows[0]][["node_a", "node_b"]])

    def draw() -> None:
        nonlocal shown
        shown = store.fit.edges(store.level).sort_values("mean", key=abs, ascending=False).head(MOST_ROWS)
        grid.display(shown[list(HEADINGS)].rename(columns=HEADINGS))

    def mark() -> None:
        edge = store.fit.edge_index(*store.selection) if len(store.selection) == 2 else -1
        grid.selected = np.flatnonzero(shown.index == edge).tolist()

    grid = Grid(choose, height=320)
    store.follow(draw, "level")
    store.follow(mark, "selection", "level")
    return grid
