"""The trace pane: all chains of the selected edge or node, or of λ or τ."""

import panel as pn
import param
from panel.viewable import Viewable

from bueg_core.toolkit.charts import trace_chart

from ..store import Store
from .chart_pane import ChartPane
from .widgets import control


class TracePane(pn.viewable.Viewer):
    shrinkage = param.Boolean(False, label="λ")

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.switch = control(
            self,
            "shrinkage",
            width=88,
            margin=0,
            styles={"position": "absolute", "right": "0", "top": "2px", "background": "white", "z-index": "1"},
        )
        self.pane = ChartPane("pane-trace", self.switch, styles={"position": "relative"})
        self.param.watch(lambda _: self._draw(), "shrinkage")
        store.param.watch(lambda _: self.param.update(shrinkage=False), "selection")
        store.follow(self._draw, "selection", "measure", "communities")

    def __panel__(self) -> Viewable:
        return self.pane.card

    def _draw(self) -> None:
        store, fit = self.store, self.store.fit
        symbol = fit.settings["prior"].shrinkage
        self.switch.param.update(label=f"Show {symbol or 'λ'}", disabled=not symbol)
        if self.shrinkage and symbol:
            trace = fit.shrinkage_trace()
        elif len(store.selection) == 2:
            trace = fit.edge_trace(*store.selection)
        else:
            trace = fit.node_trace(store.selection[0], store.measure, store.shown_communities)
        self.pane.display(trace_chart(trace))
