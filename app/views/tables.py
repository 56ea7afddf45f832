"""The tables of nodes and of edges, whose rows select."""

import numpy as np
import pandas as pd

from bueg_core.toolkit.export import HEADINGS, in_words

from ..shown import Shown
from ..state import SUMMARY
from ..store import Store
from .grid import Grid
from .selection import SELECTING, select

EDGE_COLUMNS = ["node_a", "node_b", "estimate", "lower", "upper", "p_sign", "p_negligible", "bayes_factor", "evidence"]
MOST_EDGES = 300


def node_numbers(shown: Shown) -> pd.DataFrame:
    fit, state = shown.fit, shown.state
    central = fit.one_centrality(state.measure, shown.method, state.level, shown.communities)
    ranks = fit.ranks(**shown.question)
    return pd.DataFrame(
        {
            "Node": fit.nodes,
            "Item": [fit.descriptions.get(node, "") for node in fit.nodes],
            in_words(state.measure).capitalize(): central["estimate"],
            "Lower": central["lower"],
            "Upper": central["upper"],
            "Rank": [
                f"{low:g} to {high:g}" if low < high else f"{low:g}"
                for low, high in zip(ranks["lower"], ranks["upper"], strict=True)
            ],
            HEADINGS["p_top"]: ranks["p_top"],
            "Predictability": fit.predictability(state.level)["estimate"],
        }
    )


def node_table(store: Store) -> Grid:
    def draw(shown: Shown) -> None:
        table = node_numbers(shown)
        grid.display(table if shown.fit.descriptions else table.drop(columns="Item"), named_by=1)

    def mark(shown: Shown) -> None:
        grid.selected = [shown.fit.node_index(shown.selection[0])] if len(shown.selection) == 1 else []

    grid = Grid(lambda row: select(store, store.shown.fit.nodes[row]), max_height=320, css_classes=["node-table"])
    store.follow(draw, *SUMMARY, page="Explore")
    store.follow(mark, *SELECTING, page="Explore")
    return grid


def edge_table(store: Store) -> Grid:
    edges = pd.DataFrame()

    def draw(shown: Shown) -> None:
        nonlocal edges
        edges = shown.fit.edges(shown.state.level).sort_values("mean", key=abs, ascending=False).head(MOST_EDGES)
        headings = HEADINGS | ({"node_a": "Earlier item", "node_b": "Later item"} if shown.fit.directed else {})
        table = edges[EDGE_COLUMNS].rename(columns=lambda name: headings.get(name, in_words(name).capitalize()))
        grid.display(table, named_by=2)

    def mark(shown: Shown) -> None:
        edge = shown.fit.edge_index(*shown.selection) if len(shown.selection) == 2 else -1
        grid.selected = np.flatnonzero(edges.index == edge).tolist()

    grid = Grid(lambda row: select(store, *edges.iloc[row][["node_a", "node_b"]]), max_height=320, css_classes=["grid"])
    store.follow(draw, "level", "certainty", page="Explore")
    store.follow(mark, "selection", page="Explore")
    return grid
