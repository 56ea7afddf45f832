"""Charts as ordinary HoloViews objects: an element for each layer, styled with Bokeh's options.

`.opts` changes them as it does any other, and `static` prints whatever they then are.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import holoviews as hv
import holoviews.plotting.bokeh  # registers the backend
import numpy as np
import pandas as pd
from bokeh import models
from bokeh.core.properties import value
from holoviews.plotting.bokeh import ElementPlot

from .chart import DASH, GREY, INK, Axis, Chart, Key, Layer
from .legends import KEY_FONT, arranged

JOINER = "\u2060"
NOWHERE = [math.nan]  # a legend shows no mark for a glyph without data
APART: dict[str, Any] = {"axiswise": True, "shared_axes": False, "backend": "bokeh"}  # from other plots, after a +
XY, CORNERS = ["x", "y"], ["x0", "y0", "x1", "y1"]
STROKED = {"color": "color", "alpha": "alpha", "line_width": "width"}
FILLED = {"color": "color", "alpha": "alpha"}
AXIS_STYLE = {
    "axis_label_text_font_style": "normal",
    "axis_label_standoff": 1,
    "axis_line_color": GREY,
    "axis_line_alpha": 1,
    "major_tick_line_alpha": 1,
    "major_tick_line_color": GREY,
    "minor_tick_line_color": None,
    "major_tick_in": 0,
    "major_tick_out": 3,
    "major_label_standoff": 2,
}
ARC = {
    "radius": "radius",
    "radius_units": "screen",
    "start_angle": math.pi / 2,
    "end_angle": "end",
    "direction": "clock",
}


class Kind(NamedTuple):
    """`styles` gives the layer's column for each of the element's options, and `fixed` the value of others."""

    element: Any
    coordinates: list[str]
    styles: dict[str, str]
    fixed: dict[str, Any]


KINDS = {
    "points": Kind(hv.Points, XY, FILLED | {"size": "size", "line_color": "outline", "line_width": "width"}, {}),
    "segments": Kind(hv.Segments, CORNERS, STROKED, {}),
    "dashes": Kind(hv.Segments, CORNERS, STROKED, {"line_dash": DASH}),
    "boxes": Kind(hv.Rectangles, CORNERS, FILLED, {"line_width": 0}),
    # No column of colours: Bokeh can read past its end when the labels get fewer while a page is laid out.
    "labels": Kind(hv.Labels, XY, {"text_baseline": "baseline", "text_align": "align"}, {"text_color": INK}),
    "lines": Kind(hv.Path, XY, STROKED, {}),
    "areas": Kind(hv.Polygons, XY, FILLED, {"line_width": 0}),
    "rings": Kind(hv.Points, XY, {"line_color": "color", "line_width": "width"}, {}),
}


def literal(text: str) -> str:
    """Bokeh typesets titles and ticks between $$ or \\[ as mathematics. A word joiner stops that."""
    return re.sub(r"(\$(?=\$)|\\(?=[\[(]))", f"\\1{JOINER}", text)


def as_arcs(plot: ElementPlot, element: hv.Points) -> None:
    """A hook that turns points into rings, for which HoloViews has no element."""
    renderer = plot.handles["glyph_renderer"]
    renderer.data_source.data.update({name: element[name] for name in ("radius", "end")})
    arc = models.Arc(**ARC, line_color=renderer.glyph.line_color, line_width=renderer.glyph.line_width)
    renderer.update(glyph=arc, selection_glyph=None, nonselection_glyph=None, muted_glyph=None)


def _legend(figure: models.Plot, keys: Sequence[Key], columns: int) -> models.Legend:
    """Bokeh fills a legend by rows, and the keys run down its columns."""
    rows = -(-len(keys) // columns)
    items = []
    for place in np.arange(rows * columns).reshape(columns, rows).T.ravel().tolist():
        key = keys[place] if place < len(keys) else Key(" ", mark="text")
        if key.mark in ("line", "dash"):
            dashed = key.mark == "dash"
            mark = figure.line(
                NOWHERE,
                NOWHERE,
                color=key.color,
                line_width=1.5 if dashed else 3,
                line_dash=list(DASH) if dashed else [],
            )
        else:
            fill = key.color if key.mark in ("dot", "box") else None
            outline = {"dot": GREY, "ring": key.color}.get(key.mark)
            shape = "square" if key.mark == "box" else "circle"
            mark = figure.scatter(NOWHERE, NOWHERE, marker=shape, fill_color=fill, line_color=outline)
        items.append(models.LegendItem(label=value(f"{literal(key.label)}  "), renderers=[mark]))
    tight = {"padding": 2, "margin": 2, "spacing": 0, "glyph_height": 15, "label_height": 15}
    font = f"{KEY_FONT}px"
    return models.Legend(
        items=items, ncols=columns, location="top_left", border_line_color=None, label_text_font_size=font, **tight
    )


@dataclass(frozen=True)
class Legends:
    """A hook that adds a chart's keys, which are more than HoloViews' one entry an element."""

    keys: tuple[Key, ...]
    items: tuple[Key, ...]
    is_drawing: bool

    def __call__(self, plot: ElementPlot, _: object) -> None:
        figure = plot.state
        for axis in figure.axis:
            axis.update(**AXIS_STYLE)
        figure.toolbar.update(logo=None, autohide=True)
        if not plot.show_legend or figure.select(models.Legend):
            return
        width = figure.width or 600
        found = arranged(self.keys, self.items, width - arranged(self.keys, self.items, width).width)
        if found.below:
            figure.add_layout(_legend(figure, found.below, found.columns), "below")
        if found.beside:
            figure.add_layout(_legend(figure, found.beside, 1), "right")


def _alike(layer: Layer, columns: list[str]) -> Iterator[dict[str, Any]]:
    """The layer's data, in parts that agree on these columns."""
    for rows in (
        pd.DataFrame({name: layer.data[name] for name in columns}).groupby(columns, sort=False).indices.values()
    ):
        yield {name: [column[row] for row in rows] for name, column in layer.data.items()}


def _elements(name: str, layer: Layer, chart: Chart) -> Iterator[hv.Element]:
    """HoloViews cannot vary all styles within lines, areas and labels, so those take an element for each style."""
    kind = KINDS[layer.kind]
    if "xs" in layer.data:
        for part in _alike(layer, list(kind.styles.values())):
            shapes = [np.column_stack(line) for line in zip(part["xs"], part["ys"], strict=True)]
            styles = {option: part[column][0] for option, column in kind.styles.items()}
            yield kind.element(shapes, group=name).opts(**styles, **kind.fixed, backend="bokeh")
    elif layer.kind == "labels":
        pixel = (chart.y.end - chart.y.start) / chart.size[1]
        for part in _alike(layer, ["size", *kind.styles.values()]):
            y = np.array(part["y"]) - pixel * np.array(part["below"])
            styles = {option: part[column][0] for option, column in kind.styles.items()}
            element = hv.Labels((part["x"], y, part["text"]), XY, "text", group=name)
            yield element.opts(**styles, **kind.fixed, text_font_size=f"{part['size'][0]:g}px", backend="bokeh")
    else:
        data = {column: np.asarray(values) for column, values in layer.data.items()}
        others = [column for column in data if column not in kind.coordinates]
        options = kind.fixed | {
            option: hv.dim(column) if len(set(data[column])) > 1 else data[column][0].item()
            for option, column in kind.styles.items()
        }
        if "tip" in data:
            options |= {"tools": ["hover"], "hover_tooltips": "@tip"}
        if layer.kind == "rings":
            options |= {"hooks": [as_arcs]}
        element = kind.element(data, kind.coordinates, others, datatype=["dictionary"], group=name)
        yield element.opts(**options, backend="bokeh")


def _axis_options(side: str, axis: Axis) -> dict[str, Any]:
    options: dict[str, Any] = {
        f"{side}lim": (min(axis.start, axis.end), max(axis.start, axis.end)),
        f"invert_{side}axis": bool(axis.start > axis.end),
        f"{side}label": literal(axis.label),
        f"{side}rotation": 90 * axis.upright,
    }
    if axis.hidden:
        options[f"{side}axis"] = None
    elif axis.ticks is not None:
        options[f"{side}ticks"] = [(place, literal(name)) for place, name in axis.ticks.items()] or [(axis.start, "")]
    return options


def as_title(text: str) -> str:
    """HoloViews fills in a title's braces."""
    return literal(text).replace("{", "{{").replace("}", "}}")


def overlay(chart: Chart) -> hv.Overlay:
    """Each element's `group` is its layer's name."""
    legends = Legends(tuple(chart.legend), tuple(chart.items), chart.is_drawing)
    extra = arranged(chart.legend, chart.items, chart.size[0])
    options = {
        **_axis_options("x", chart.x),
        **_axis_options("y", chart.y),
        "title": as_title(chart.title),
        "width": chart.size[0] + extra.width,
        "height": chart.size[1] + extra.height,
        "fontsize": {
            "title": "13px",
            "labels": "11px",
            "xticks": f"{chart.x.font:g}px",
            "yticks": f"{chart.y.font:g}px",
        },
        "show_frame": False,
        "shared_axes": False,
        "backend": "bokeh",
    }
    # An empty first element carries the options too, since * makes a new overlay that has only its elements' own.
    frame = hv.Curve([], group="frame").opts(**options, hooks=[legends])
    parts = [element for name, layer in chart.layers.items() if len(layer) for element in _elements(name, layer, chart)]
    whole = hv.Overlay([part.opts(**APART) for part in (frame, *parts)]).opts(**options, legend_position="top_left")
    whole.chart = chart
    return whole


def side_by_side(charts: Sequence[Chart], columns: int, title: str = "") -> hv.Layout:
    whole = hv.Layout([overlay(chart) for chart in charts]).cols(columns)
    return whole.opts(title=as_title(title), shared_axes=False, backend="bokeh")
