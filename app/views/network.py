"""The network pane."""

from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
import panel as pn
from bokeh.models import CustomJS, Plot
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.charts import Chart, Layer, drawing, legend_html
from bueg_core.toolkit.export import in_words

from ..answering import answering
from ..exports import network_chart
from ..shown import Shown
from ..state import SUMMARY
from ..store import Store
from .chart_pane import ChartPane
from .controls import control
from .inputs import Button
from .network_switch import network_switch
from .selection import SELECTING, select
from .widgets import Text, wrapping

MOST_NAMES = 60  # beyond this many nodes, only the most central are named, and hovering names the rest
REACH = 12  # pixels within which a tap hits an edge
SLACK = 3  # and within which it counts as on the edge itself
SIDE = 470  # pixels, about the pane's on a laptop
ZOOM, CLOSEST = 1.5, 12
DRAGGING = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
DRAWING = (*SUMMARY, "color", "rings", "undecided", "moved")


def nearest(chart: Chart, x: float, y: float, scale: np.ndarray) -> list[int]:
    """The node under a tap, or else the two ends of an edge. `scale` is in pixels a unit, across and up."""
    nodes = chart.layers["nodes"].data

    def from_tap(data: dict[str, Any], end: str = "") -> np.ndarray:
        return (np.column_stack([data[f"x{end}"], data[f"y{end}"]]) - [x, y]) * scale

    places = from_tap(nodes)
    clearance = np.hypot(*places.T) - nodes["size"] / 2
    if clearance.min() < 2:
        return [int(clearance.argmin())]
    if loops := chart.layers.get("loops"):
        for xs, ys in zip(loops.data["xs"], loops.data["ys"], strict=True):
            around = from_tap({"x": xs, "y": ys})
            if np.hypot(*around.T).min() < REACH / 2:
                return [int(np.hypot(*(places - around[0]).T).argmin())] * 2
    for layer in ("edges", "undecided"):  # a kept edge within reach comes first
        data = chart.layers[layer].data
        start, stop = (from_tap(data, end) for end in "01")
        along = (np.sum(start * (start - stop), axis=1) / np.sum((stop - start) ** 2, axis=1).clip(1e-9)).clip(0, 1)
        miss = (np.hypot(*(start + along[:, None] * (stop - start)).T) - data["width"] / 2 - SLACK).clip(0)
        if miss.min(initial=REACH) < REACH:
            edge = np.lexsort((-data["width"] * data["alpha"], miss))[0]  # of those under the tap, the plainest to see
            return [int(np.hypot(*(places - end[edge]).T).argmin()) for end in (start, stop)]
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


def readout(shown: Shown) -> Markup:
    """The selection in words and numbers, for those who cannot hover."""
    fit, state = shown.fit, shown.state
    names = Markup(" → " if fit.directed else " and ").join(
        Markup("<b>{}</b>{}").format(node, f" ({fit.descriptions[node]})" if node in fit.descriptions else "")
        for node in shown.selection
    )
    if len(shown.selection) == 2:
        row = fit.edges(state.level).iloc[fit.edge_index(*shown.selection)]
        what, more = "slope" if fit.directed else "edge", row["evidence"]
    else:
        place = fit.node_index(shown.selection[0])
        row = fit.one_centrality(state.measure, shown.method, state.level, shown.communities).iloc[place]
        ranks = fit.ranks(**shown.question).iloc[place]
        what, more = in_words(state.measure), f"rank {ranks['lower']:g} to {ranks['upper']:g}"
    numbers = f"{what} {row['estimate']:.3g} ({row['lower']:.3g} to {row['upper']:.3g}), {more}"
    return Markup('<span role="status">{}: {}</span>').format(names, numbers)


class NetworkPane(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._drawn: Chart | None = None
        square: dict[str, Any] = {"look": "small", "width": 32, "margin": (8, 2, 0, 2)}
        zooming = [
            Button(sign, partial(self._zoom, factor), **square) for sign, factor in (("+", ZOOM), ("−", 1 / ZOOM))
        ]
        self.put_back = Button("Put nodes back", lambda: store.change(moved=()), "small link", margin=(8, 2, 0, 2))
        switches = (
            control(store, name, width=width, margin=(0, 0, 0, 4))
            for name, width in (("rings", 152), ("undecided", 148), ("focus", 146))
        )
        self.readout = Text(
            size=12.5, margin=(0, 8, 2, 8), css_classes=["selected"], min_height=36, styles={"flex": "none"}
        )
        self.key = Text(size=12.5, css_classes=["item-key"])
        self.pane = ChartPane(
            "pane-network",
            network_switch(store, "Explore", margin=(4, 6, 6, 6)),
            wrapping(control(store, "color", width=128), *zooming, self.put_back),
            wrapping(*switches),
            below=self.readout,
            on_tap=self._tap,
            on_figure=self._allow_dragging,
        )
        store.follow(self._draw, *DRAWING, page="Explore")
        store.follow(self._mark, *DRAWING, *SELECTING, "focus", page="Explore")

    def __panel__(self) -> Viewable:
        return self.pane.card

    def _draw(self, shown: Shown) -> None:
        self._drawn = _decluttered(network_chart(shown, SIDE))
        key = Markup(legend_html(self._drawn.items))
        self.key.display(
            Markup("<h3>The nodes' labels</h3>{}").format(key)
            if any(item.mark == "text" for item in self._drawn.items)
            else ""
        )
        self.put_back.visible = bool(shown.state.moved)

    def _mark(self, shown: Shown) -> None:
        assert self._drawn
        fit, selection = shown.fit, shown.selection
        chosen = [fit.node_index(node) for node in selection]
        joined = len(selection) == 2 and fit.selection.kept[fit.edge_index(*selection)]
        chart = drawing.with_focus(self._drawn, chosen[0]) if shown.state.focus else self._drawn
        self.pane.display(drawing.with_selection(chart, chosen, joined))
        self.readout.display(readout(shown))

    def _tap(self, x: float, y: float, figure: Plot) -> None:
        spans = [extent.end - extent.start for extent in (figure.x_range, figure.y_range)]
        scale = np.array([figure.inner_width or 450, figure.inner_height or 450]) / spans
        if self.pane.chart and (found := nearest(self.pane.chart, x, y, scale)):
            select(self.store, *(self.store.shown.fit.nodes[node] for node in found))

    def _zoom(self, factor: float) -> None:
        """About the selection, and never beyond the whole network."""
        shown = self.store.shown
        centre = shown.places[[shown.fit.node_index(node) for node in shown.selection]].mean(axis=0)
        for figure in self.pane.figures:
            for extent, middle in zip((figure.x_range, figure.y_range), centre, strict=True):
                whole = extent.reset_end - extent.reset_start
                span = min(max((extent.end - extent.start) / factor, whole / CLOSEST), whole)
                start = min(max(middle - span / 2, extent.reset_start), extent.reset_end - span)
                extent.update(start=start, end=start + span)

    def _allow_dragging(self, figure: Plot) -> None:
        script = CustomJS(args={"figure": figure}, code=DRAGGING, module=True)
        for event in ("panstart", "pan", "panend"):
            figure.js_on_event(event, script)
        figure.on_change("tags", lambda attr, old, new: pn.state.execute(answering()(lambda: self._move(*new[:3]))))

    def _move(self, node: int, x: float, y: float) -> None:
        moved = self.store.state.moved
        others = [moved[at : at + 3] for at in range(0, len(moved), 3) if moved[at] != node]
        self.store.change(moved=tuple(float(number) for move in [*others, (node, x, y)] for number in move))
