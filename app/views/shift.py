"""The shift pane: the paper's Figure 1, on the selected edge or on the selected node's most telling one."""

from bueg_core.toolkit.charts import shift_demo

from ..store import Store
from .chart_pane import ChartPane


def shift_pane(store: Store) -> ChartPane:
    pane = ChartPane("pane-shift")
    store.follow(lambda: pane.display(shift_demo(store.fit, *store.selection)), "selection")
    return pane
