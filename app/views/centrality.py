"""The centrality pane: every node's interval."""

from dataclasses import replace

import panel as pn
import param
from bokeh.models import Plot
from panel.viewable import Viewable

from bueg_core.toolkit.charts import intervals, shortened
from bueg_core.toolkit.fitting import COMPARED_METHODS, method_for

from ..store import Store
from .chart_pane import ChartPane
from .widgets import control

ROW_HEIGHT = 12
OWN, RELATIVE, ALL = "own", "relative", "all"


class CentralityPane(pn.viewable.Viewer):
    order = param.Selector(objects={"Estimate": "estimate", "Width": "width", "Data order": "data"}, label="Sort by")
    view = param.Selector(objects={"Each node": OWN, "Relative": RELATIVE, "All methods": ALL}, label="Show")

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        controls = pn.Row(
            control(self, "order", width=112),
            control(self, "view"),
            sizing_mode="stretch_width",
        )
        self.pane = ChartPane("pane-centrality", controls, on_tap=self._tap)
        self.param.watch(lambda *_: self._draw(), ["order", "view"])
        store.follow_summary(self._draw)
        store.follow(self._mark, "selection")

    def __panel__(self) -> Viewable:
        return self.pane.card

    def _draw(self) -> None:
        store = self.store
        others = [name for name in COMPARED_METHODS if self.view == ALL and method_for(name, store.measure)]
        methods = list(dict.fromkeys([store.shown_method, *others]))
        if self.view == RELATIVE:
            methods = ["span"]
        chart = intervals.centrality(
            store.fit, store.measure, methods, store.level, store.shown_communities, self.order, self.view == RELATIVE
        )
        self._nodes = chart.rows
        self._chart = replace(
            chart, y=chart.y._replace(ticks={float(row): shortened(node, 16) for row, node in enumerate(self._nodes)})
        )
        self.pane.frame.styles = self.pane.frame.styles | {
            "min-height": f"{40 + len(self._nodes) * max(ROW_HEIGHT, 4.5 * len(methods)):.0f}px"
        }
        self._mark()

    def _mark(self) -> None:
        self.pane.display(
            intervals.with_rows_marked(self._chart, [self._nodes.index(node) for node in self.store.selection])
        )

    def _tap(self, x: float, y: float, figure: Plot) -> None:
        if 0 <= round(y) < len(self._nodes):
            self.store.selection = [self._nodes[round(y)]]
