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

from .chart import GREY, INK, Axis, Chart, Key, Layer

# For each kind of layer: its element, its coordinates, and the column behind each property of Bokeh's glyph.
KINDS: dict[str, tuple[Any, list[str], dict[str, str]]] = {
    "points": (
        hv.Points,
        ["x", "y"],
        {"fill_color": "color", "fill_alpha": "alpha", "size": "size", "line_color": "outline", "line_width": "width"},
    ),
    "segments": (
        hv.Segments,
        ["x0", "y0", "x1", "y1"],
        {"line_color": "color", "line_alpha": "alpha", "line_width": "width"},
    ),
    "boxes": (
        hv.Rectangles,
        ["x0", "y0", "x1", "y1"],
        {"left": "x0", "bottom": "y0", "right": "x1", "top": "y1", "fill_color": "color", "fill_alpha": "alpha"},
    ),
    "labels": (
        hv.Labels,
        ["x", "y"],
        {
            "text_color": "color",
            "text_font_size": "font",
            "y_offset": "below",
            "text_baseline": "baseline",
            "text_align": "align",
        },
    ),
    "lines": (hv.Path, ["x", "y"], {"line_color": "color", "line_alpha": "alpha", "line_width": "width"}),
    "areas": (hv.Polygons, ["x", "y"], {"fill_color": "color", "fill_alpha": "alpha"}),
    "rings": (hv.Points, ["x", "y"], {}),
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


def literal(text: str) -> str:
    """Bokeh typesets titles and ticks between $$ or \\[ as mathematics. A word joiner stops that."""
    return re.sub(r"(\$(?=\$)|\\(?=[\[(]))", "\\1\u2060", text)


def _element(name: str, layer: Layer) -> Any:
    kind, coordinates, _ = KINDS[layer.kind]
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


def _columns(layer: Layer) -> dict[str, Any]:
    if layer.kind == "labels":
        return layer.data | {"font": [f"{size:.0f}px" for size in layer.data["size"]]}
    return dict(layer.data)


def _bind(renderer: Any, layer: Layer) -> None:
    """Point every property at its column. HoloViews would freeze those whose marks happen to agree at first."""
    if layer.kind == "rings":
        renderer.glyph = models.Arc(
            x="x",
            y="y",
            radius="radius",
            radius_units="screen",
            start_angle=math.pi / 2,
            end_angle="end",
            direction="clock",
            line_color="color",
            line_width=3.5,
        )
    elif layer.kind == "areas":
        renderer.glyph = models.Patches(xs="xs", ys="ys")
    renderer.glyph.update(**{name: field(column) for name, column in KINDS[layer.kind][2].items()})
    if layer.kind in ("boxes", "areas"):
        renderer.glyph.line_color = None
    renderer.update(selection_glyph=None, nonselection_glyph=None, muted_glyph=None, hover_glyph=None)


def _show_axis(axis: Any, extent: Any, new: Axis, old: Axis | None) -> None:
    if old is None or (new.start, new.end) != (old.start, old.end):
        extent.update(start=new.start, end=new.end, reset_start=new.start, reset_end=new.end)
    if old is not None and new[2:] == old[2:]:
        return
    axis.update(
        visible=not new.hidden,
        axis_label=literal(new.label),
        major_label_orientation=math.pi / 2 if new.upright else "horizontal",
        major_label_text_font_size=f"{new.font:.0f}px",
        major_label_overrides={place: literal(text) for place, text in (new.ticks or {}).items()},
    )
    if new.ticks is None:
        axis.ticker = models.BasicTicker(desired_num_ticks=4, num_minor_ticks=0)
    elif isinstance(axis.ticker, models.FixedTicker):
        axis.ticker.ticks = list(new.ticks)
    else:
        axis.ticker = models.FixedTicker(ticks=list(new.ticks))


def show(figure: Any, chart: Chart, old: Chart | None = None) -> None:
    """Put a chart into the rendered figure of one with the same layers, sending only what differs from `old`."""
    for renderer in figure.renderers:
        layer = chart.layers.get(renderer.name)
        if layer is not None and not (
            old and (layer is old.layers[renderer.name] or layer.same_as(old.layers[renderer.name]))
        ):
            renderer.data_source.data = _columns(layer)
    _show_axis(figure.xaxis[0], figure.x_range, chart.x, old and old.x)
    _show_axis(figure.yaxis[0], figure.y_range, chart.y, old and old.y)


def _add_legend(figure: Any, keys: list[Key]) -> None:
    items = []
    for key in keys:
        if key.mark == "line":
            mark = figure.line([], [], color=key.color, line_width=3)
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


def _finish(chart: Chart, captioned: bool, plot: Any, _: Any) -> None:
    figure, hovered = plot.state, []
    for subplot, (name, layer) in zip(plot.subplots.values(), chart.layers.items(), strict=True):
        renderer = subplot.handles["glyph_renderer"]
        renderer.name = name
        _bind(renderer, layer)
        hovered += [renderer] * ("tip" in layer.data)
    for renderer in hovered:
        figure.add_tools(
            models.HoverTool(renderers=[renderer], tooltips="@tip", visible=False, line_policy="interp", limit=1)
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


def overlay(
    chart: Chart, captioned: bool = True, hook: Callable[[Any, Any], None] | None = None, **options: Any
) -> Any:
    """Without a caption, the title and legend are left to the page. `options` are HoloViews' own."""
    whole = hv.Overlay([_element(name, layer) for name, layer in chart.layers.items()])
    settings = {"title": "", "show_legend": False, "shared_axes": False, "toolbar": "right", "apply_ranges": False}
    size = {} if options.get("responsive") else dict(zip(("width", "height"), chart.size, strict=True))
    hooks = [partial(_finish, chart, captioned), *filter(None, [hook])]
    whole.opts(backend="bokeh", hooks=hooks, **settings | size | options)
    whole.chart = chart
    return whole


def legend_html(keys: list[Key]) -> str:
    """A legend that wraps, for a page."""
    shapes = {
        "line": "width:15px;height:3px;background:{}",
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
