"""The network pane."""

from dataclasses import replace
from typing import Any

import numpy as np
import panel as pn
import param
from bokeh.models import Plot
from panel.viewable import Viewable

from bueg_core.toolkit.charts import Chart, Layer, networks

from ..store import Store
from .chart_pane import ChartPane
from .widgets import control

MOST_NAMES = 60  # beyond this many nodes, only the most central are named, and hovering names the rest
REACH = 12  # pixels within which a tap hits an edge


def nearest(chart: Chart, x: float, y: float, width: float, height: float) -> list[int]:
    """The node under a tap, or else the two ends of the nearest edge, in a plot of this size in pixels."""
    scale = np.array([width / (chart.x.end - chart.x.start), height / (chart.y.end - chart.y.start)])
    nodes = chart.layers["nodes"].data

    def from_tap(data: dict[str, Any], end: str = "") -> np.ndarray:
        return (np.column_stack([data[f"x{end}"], data[f"y{end}"]]) - [x, y]) * scale

    places = from_tap(nodes)
    clearance = np.hypot(*places.T) - nodes["size"] / 2
    if clearance.min() < 2:
        return [int(clearance.argmin())]
    for layer in ("edges", "undecided"):  # a kept edge within reach comes first
        start, stop = (from_tap(chart.layers[layer].data, end) for end in "01")
        along = (np.sum(start * (start - stop), axis=1) / np.sum((stop - start) ** 2, axis=1)).clip(0, 1)
        distance = np.hypot(*(start + along[:, None] * (stop - start)).T)
        if distance.min(initial=REACH) < REACH:
            return [int(np.hypot(*(places - end[distance.argmin()]).T).argmin()) for end in (start, stop)]
    return []


def _decluttered(chart: Chart) -> Chart:
    names, sizes = chart.layers["names"], chart.layers["nodes"].data["size"]
    if len(sizes) <= MOST_NAMES:
        return chart
    named = set(np.argsort(-sizes)[: MOST_NAMES // 3])
    texts = [text if node in named else "" for node, text in enumerate(names.data["text"])]
    edges = chart.layers["edges"].data
    layers = {
        "names": Layer("labels", names.data | {"text": texts, "size": np.full(len(sizes), 12.0)}),
        "edges": Layer("segments", edges | {"alpha": edges["alpha"] / 2}),
    }
    return replace(chart, layers=chart.layers | layers)


class NetworkPane(pn.viewable.Viewer):
    rings = param.Boolean(False, label="Predictability rings")
    undecided = param.Boolean(False, label="Undecided edges")

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        switches = pn.Row(control(self, "rings"), control(self, "undecided"), sizing_mode="stretch_width")
        self.pane = ChartPane("pane-network", switches, on_tap=self._tap)
        self.param.watch(lambda *_: self._draw(), ["rings", "undecided"])
        store.follow_summary(self._draw)
        store.follow(self._mark, "selection")

    def __panel__(self) -> Viewable:
        return self.pane.card

    def _draw(self) -> None:
        store = self.store
        chart = networks.network(
            store.fit,
            store.measure,
            store.shown_method,
            store.level,
            store.shown_communities,
            self.rings,
            store.places,
            self.undecided,
        )
        self._chart = _decluttered(chart)
        self._mark()

    def _mark(self) -> None:
        fit, selection = self.store.fit, self.store.selection
        joined = len(selection) == 2 and fit.selection.kept[fit.edge_index(*selection)]
        self.pane.display(networks.with_selection(self._chart, [fit.node_index(node) for node in selection], joined))

    def _tap(self, x: float, y: float, figure: Plot) -> None:
        if found := nearest(self._chart, x, y, figure.inner_width or 450, figure.inner_height or 450):
            self.store.selection = [self.store.fit.nodes[node] for node in found]
