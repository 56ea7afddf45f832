"""A visitor without a browser. Results reach the store only when the test lets them."""

import queue
from unittest.mock import patch

import numpy as np
import panel as pn

from bueg_app.desk import Desk
from bueg_app.shell import VIEWS
from bueg_app.store import Store
from bueg_app.views.chart_pane import ChartPane
from bueg_app.views.controls import switched
from bueg_app.views.sidebar import Sidebar
from bueg_app.views.status import Veil


def _contents(item):
    """All that shows in a layout."""
    first = next(iter(getattr(item, "objects", [])), None)
    if not item.visible or (isinstance(first, Veil) and first.attribute == "hidden" and first.drawn):
        return
    if chart := getattr(item, "drawn_chart", None):
        marks = [
            np.concatenate([[], *(np.ravel(part) for part in column)]).tolist()
            for layer in chart.layers.values()
            for column in layer.data.values()
        ]
        yield repr((chart.x, chart.y, marks))
    if isinstance(item, pn.pane.HTML):
        yield item.object
    elif isinstance(item, pn.widgets.WidgetBase) and not isinstance(item, pn.widgets.Button):
        yield repr([getattr(item, name, None) for name in ("label", "value", "disabled")])
    elif hasattr(item, "content"):
        yield repr((item.content, getattr(item, "selected", None)))
    for child in getattr(item, "objects", []):
        yield from _contents(child)


def _remembering(pane, chart, display=ChartPane.display):
    pane.card.drawn_chart = chart
    display(pane, chart)


remembering_charts = patch.object(ChartPane, "display", _remembering)


class Guest:
    def __init__(self, state, with_page=False):
        self.arrivals = queue.Queue()
        self.store = store = Store(state, Desk(self.arrivals.put))
        store.start()
        if with_page:
            self.sidebar = Sidebar(store)
            self.page = pn.Column(self.sidebar, switched(store, "page", lambda name: VIEWS[name](store)))

    def waits(self):
        while self.store.desk.activity:
            self.arrivals.get(timeout=120)()
        return self.store.shown

    def changes(self, **values):
        self.store.change(**values)
        return self.waits()

    def opens(self, source):
        self.store.go(self.store.state.with_source(source))
        return self.waits()

    def screen(self):
        self.waits()
        return list(_contents(self.page))

    def reads(self):
        return " ".join(self.screen())
