"""The centrality pane: every node's interval."""

import panel as pn
from bokeh.models import Plot
from panel.viewable import Viewable

from bueg_core.toolkit.charts import intervals, with_short_names
from bueg_core.toolkit.fitting import COMPARED_METHODS, method_for

from ..shown import Shown
from ..state import SUMMARY
from ..store import Store
from .chart_pane import ChartPane
from .controls import control
from .selection import select

ROW_HEIGHT = 12
LONGEST_NAME = 16
DRAWING = (*SUMMARY, "order", "view")


class CentralityPane(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        controls = pn.Row(control(store, "order", width=112), control(store, "view"), sizing_mode="stretch_width")
        self.pane = ChartPane("pane-centrality", controls, on_tap=self._tap)
        store.follow(self._draw, *DRAWING, page="Explore")
        store.follow(self._mark, *DRAWING, "selection", page="Explore")

    def __panel__(self) -> Viewable:
        return self.pane.card

    def _draw(self, shown: Shown) -> None:
        state = shown.state
        others = [name for name in COMPARED_METHODS if state.view == "all" and method_for(name, state.measure)]
        relative = state.view == "relative"
        methods = ["span"] if relative else list(dict.fromkeys([shown.method, *others]))
        chart = intervals.centrality(shown.fit, method=methods, order=state.order, relative=relative, **shown.question)
        self._chart = with_short_names(chart, LONGEST_NAME)
        height = 40 + len(chart.rows) * max(ROW_HEIGHT, 4.5 * len(methods))
        self.pane.frame.styles = self.pane.frame.styles | {"min-height": f"{height:.0f}px"}

    def _mark(self, shown: Shown) -> None:
        rows = [self._chart.rows.index(node) for node in shown.selection]
        self.pane.display(intervals.with_rows_marked(self._chart, rows))

    def _tap(self, x: float, y: float, figure: Plot) -> None:
        if 0 <= round(y) < len(self._chart.rows):
            select(self.store, self._chart.rows[round(y)])
