"""The density pane: the selected edge's posterior, or all edges of the selected node."""

from bueg_core.toolkit.charts import Chart, edge_density, node_edges

from ..store import Store
from .chart_pane import ChartPane


def density_chart(store: Store) -> Chart:
    if len(store.selection) == 2:
        return edge_density(store.fit, store.selection[0], store.selection[1], store.level)
    return node_edges(store.fit, store.selection[0], store.level)


def density_pane(store: Store) -> ChartPane:
    def tap(x: float, *_: object) -> None:
        others = pane.chart.rows if pane.chart else []
        if 0 <= round(x) < len(others):
            store.selection = [store.selection[0], others[round(x)]]

    pane = ChartPane("pane-density", on_tap=tap)
    store.follow(lambda: pane.display(density_chart(store)), "selection", "level")
    return pane
