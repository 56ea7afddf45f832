"""The three panes of the selected node or edge: its chains, its posterior, and the paper's Figure 1."""

from bueg_core.toolkit.charts import shift_demo

from ..exports import selected_density, selected_trace
from ..shown import Shown
from ..store import Store
from .chart_pane import ChartPane
from .controls import control
from .selection import SELECTING, select


def trace_pane(store: Store) -> ChartPane:
    corner = {"position": "absolute", "right": "0", "top": "2px", "background": "white", "z-index": "1"}
    switch = control(store, "shrinkage", width=88, margin=0, styles=corner)
    pane = ChartPane("pane-trace", switch, styles={"position": "relative"})

    def draw(shown: Shown) -> None:
        symbol = shown.fit.settings["prior"].shrinkage
        switch.param.update(label=f"Show {symbol or 'λ'}", disabled=not symbol)
        pane.display(selected_trace(shown))

    store.follow(draw, *SELECTING, "shrinkage", page="Explore")
    return pane


def density_pane(store: Store) -> ChartPane:
    def tap(x: float, *_: object) -> None:
        others = pane.chart.rows if pane.chart else []
        if 0 <= round(x) < len(others):
            ends = store.shown.selection[0], others[round(x)]
            select(store, *(reversed(ends) if store.shown.looks_at_arrivals else ends))

    pane = ChartPane("pane-density", on_tap=tap)
    store.follow(lambda shown: pane.display(selected_density(shown)), *SELECTING, page="Explore")
    return pane


def shift_pane(store: Store) -> ChartPane:
    """On the selected edge, or on the selected node's most telling one."""
    pane = ChartPane("pane-shift")
    store.follow(lambda shown: pane.display(shift_demo(shown.fit, *shown.selection)), *SELECTING, page="Explore")
    return pane
