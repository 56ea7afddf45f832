"""Charts as HoloViews overlays for Bokeh. `show` also redraws a rendered one in place, which is far quicker."""

import math
import re
from collections.abc import Callable
from functools import partial
from html import escape
from typing import Any

import holoviews as hv
import holoviews.plotting.bokeh  # registers the backend
import numpy as np
from bokeh import models
from bokeh.core.properties import field, value
from holoviews.plotting.bokeh import ElementPlot

from .chart import DASH, GREY, INK, Axis, Chart, Key, Layer

FILLED = {"fill_color": "color", "fill_alpha": "alpha", "line_color": None}
STROKED = {"line_color": "color", "line_alpha": "alpha", "line_width": "width"}
XY, CORNERS = ["x", "y"], ["x0", "y0", "x1", "y1"]

# For each kind of layer: its element and coordinates, and Bokeh's glyph with the column behind each property.
KINDS: dict[str, tuple[Any, list[str], Any, dict[str, Any]]] = {
    "points": (
        hv.Points,
        XY,
        models.Scatter,
        FILLED | {"size": "size", "line_color": "outline", "line_width": "width"},
    ),
    "segments": (hv.Segments, CORNERS, models.Segment, STROKED),
    "dashes": (hv.Segments, CORNERS, models.Segment, STROKED | {"line_dash": list(DASH)}),
    "boxes": (hv.Rectangles, CORNERS, models.Quad, FILLED | {"left": "x0", "bottom": "y0", "right": "x1", "top": "y1"}),
    "labels": (
        hv.Labels,
        XY,
        models.Text,
        # No column of colours: Bokeh can read past its end when the labels get fewer while a page is laid out.
        {"text_color": INK, "y_offset": "below", "text_baseline": field("baseline"), "text_align": field("align")},
    ),
    "lines": (hv.Path, XY, models.MultiLine, STROKED),
    "areas": (hv.Polygons, XY, models.Patches, FILLED),
    "rings": (
        hv.Points,
        XY,
        models.Arc,
        {
            "radius": "radius",
            "radius_units": "screen",
            "start_angle": math.pi / 2,
            "end_angle": "end",
            "direction": "clock",
            "line_color": "color",
            "line_width": 3.5,
        },
    ),
}
AXIS_STYLE = {
    "axis_label_text_font_style": "normal",
    "axis_label_text_font_size": "11px",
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
# The browser never forgets a `major_label_overrides`, so an axis that once had names would keep them.
NAMING = "return names[places.indexOf(tick)] ?? '';"


def literal(text: str) -> str:
    """Bokeh typesets titles and ticks between $$ or \\[ as mathematics. A word joiner stops that."""
    return re.sub(r"(\$(?=\$)|\\(?=[\[(]))", "\\1\u2060", text)


def _element(name: str, layer: Layer) -> hv.Element:
    kind, coordinates, *_ = KINDS[layer.kind]
    if "xs" in layer.data:
        return kind(
            [np.column_stack(line) for line in zip(layer.data["xs"], layer.data["ys"], strict=True)], label=name
        )
    values = ["text"] if layer.kind == "labels" else []
    return kind(
        {column: np.asarray(layer.data[column]) for column in coordinates + values},
        coordinates,
        values,
        datatype=["dictionary"],
        label=name,
    )


def _fill(renderer: models.GlyphRenderer, layer: Layer) -> None:
    renderer.data_source.data = dict(layer.data)
    if layer.kind == "labels" and len(layer):  # Bokeh cannot change a column of font sizes along with its length
        renderer.glyph.text_font_size = f"{layer.data['size'][0]:.0f}px"


def _renderer(name: str, layer: Layer, drawn: models.GlyphRenderer | None) -> models.GlyphRenderer:
    """Points every property at its column. HoloViews would freeze those whose marks happen to agree at first."""
    *_, glyph, properties = KINDS[layer.kind]
    renderer = drawn or models.GlyphRenderer(data_source=models.ColumnDataSource())
    renderer.update(
        name=name, glyph=glyph(**properties), selection_glyph=None, nonselection_glyph=None, muted_glyph=None
    )
    return renderer


def _show_axis(axis: models.Axis, extent: models.Range1d, new: Axis, old: Axis | None) -> None:
    if old is None or (new.start, new.end) != (old.start, old.end):
        extent.update(start=new.start, end=new.end, reset_start=new.start, reset_end=new.end)
    if old is not None and new[2:] == old[2:]:
        return
    axis.update(
        visible=not new.hidden,
        axis_label=literal(new.label),
        major_label_orientation=math.pi / 2 if new.upright else "horizontal",
        major_label_text_font_size=f"{new.font:.0f}px",
    )
    if new.ticks is None:
        axis.ticker = models.BasicTicker(desired_num_ticks=4, num_minor_ticks=0)
        axis.formatter = models.BasicTickFormatter()
        return
    naming = {"places": list(new.ticks), "names": [literal(name) for name in new.ticks.values()]}
    if isinstance(axis.ticker, models.FixedTicker):
        axis.ticker.ticks, axis.formatter.args = list(new.ticks), naming
    else:
        axis.ticker = models.FixedTicker(ticks=list(new.ticks))
        axis.formatter = models.CustomJSTickFormatter(args=naming, code=NAMING)


def show(figure: models.Plot, chart: Chart, old: Chart | None = None) -> None:
    """Put a chart into the rendered figure of one with the same layers, sending only what differs from `old`."""
    for renderer in figure.renderers:
        layer = chart.layers.get(renderer.name)
        if layer is not None and not (
            old and (layer is old.layers[renderer.name] or layer.same_as(old.layers[renderer.name]))
        ):
            _fill(renderer, layer)
    _show_axis(figure.xaxis[0], figure.x_range, chart.x, old.x if old else None)
    _show_axis(figure.yaxis[0], figure.y_range, chart.y, old.y if old else None)


def _add_legend(figure: models.Plot, keys: list[Key]) -> None:
    items = []
    for key in keys:
        if key.mark == "line":
            mark = figure.line([], [], color=key.color, line_width=3)
        elif key.mark == "dash":
            mark = figure.line([], [], color=key.color, line_dash=list(DASH))
        else:
            fill = key.color if key.mark in ("dot", "box") else None
            outline = {"dot": GREY, "ring": INK}.get(key.mark)
            mark = figure.scatter(
                [], [], marker="square" if key.mark == "box" else "circle", fill_color=fill, line_color=outline
            )
        items.append(models.LegendItem(label=value(literal(key.label)), renderers=[mark]))
    columns = len(keys) if sum(len(key.label) + 6 for key in keys) < 75 else 2 if len(keys) > 2 else 1
    figure.add_layout(
        models.Legend(
            items=items,
            ncols=columns,
            location="top_left",
            border_line_color=None,
            label_text_font_size="11px",
            padding=2,
            margin=2,
            spacing=1,
        ),
        "below",
    )


def _finish(chart: Chart, captioned: bool, plot: ElementPlot, _: object) -> None:
    figure = plot.state
    drawn = dict(zip(chart.layers, figure.renderers, strict=False))
    own = [_renderer(name, layer, drawn.get(name)) for name, layer in chart.layers.items()]
    figure.renderers = own + figure.renderers[len(own) :]
    hovered = [renderer for renderer in own if "tip" in chart.layers[renderer.name].data]
    for renderer in hovered:
        figure.add_tools(
            models.HoverTool(renderers=[renderer], tooltips="@tip", visible=False, point_policy="follow_mouse", limit=1)
        )
    for axis in figure.axis:
        axis.update(**AXIS_STYLE)
    figure.update(outline_line_color=None, min_border=6, output_backend="canvas")
    figure.toolbar.update(logo=None, autohide=True)
    show(figure, chart)
    if captioned:
        figure.title = models.Title(text=literal(chart.title), text_font_size="13px")
        if chart.legend:
            _add_legend(figure, chart.legend)


def _finished(
    plot: hv.core.Dimensioned,
    chart: Chart,
    captioned: bool,
    *hooks: Callable[[ElementPlot, object], None],
    **options: Any,
) -> hv.core.Dimensioned:
    hooks = (partial(_finish, chart, captioned), *hooks)
    return plot.opts(
        backend="bokeh",
        hooks=list(hooks),
        title="",
        show_legend=False,
        shared_axes=False,
        apply_ranges=False,
        **options,
    )


def overlay(chart: Chart, captioned: bool = True) -> hv.core.Dimensioned:
    """An element a layer, at the chart's own size. Without a caption, the title and legend are left to the page."""
    whole = hv.Overlay([_element(name, layer) for name, layer in chart.layers.items()])
    whole.chart = chart
    return _finished(whole, chart, captioned, width=chart.size[0], height=chart.size[1], toolbar="right")


def filling(chart: Chart, hook: Callable[[ElementPlot, object], None]) -> hv.core.Dimensioned:
    """A plot that fills its place, for `show` to update. It renders in a third of an overlay's time, since its hook
    adds the layers."""
    return _finished(hv.Points([]), chart, False, hook, responsive=True, toolbar=None, default_tools=[])


def legend_html(keys: list[Key]) -> str:
    """A legend that wraps, for a page."""
    shapes = {
        "line": "width:15px;height:3px;background:{}",
        "dash": "width:15px;border-top:1px dashed {}",
        "box": "width:11px;height:11px;background:{}",
        "dot": f"width:10px;height:10px;border-radius:50%;border:1px solid {GREY};background:{{}}",
        "ring": "width:7px;height:7px;border-radius:50%;border:2px solid {};border-left-color:transparent",
        "text": "display:none",
    }
    entries = (
        f'<span style="margin-right:10px;display:inline-block"><i style="display:inline-block;vertical-align:middle;'
        f'margin-right:4px;{shapes[key.mark].format(key.color)}"></i>{escape(key.label)}</span>'
        for key in keys
    )
    return " ".join(entries)
