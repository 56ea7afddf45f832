"""A chart on a page that changes with each click. It writes to Bokeh directly, in a sixth of HoloViews' own time."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import holoviews as hv
from bokeh import models
from bokeh.core.properties import field
from holoviews.plotting.bokeh import ElementPlot

from .chart import Axis, Chart, Layer
from .elements import ARC, AXIS_STYLE, KINDS, literal

# For each kind of layer: Bokeh's glyph, and the properties that its element leaves to HoloViews.
GLYPHS: dict[str, tuple[Any, dict[str, Any]]] = {
    "points": (models.Scatter, {}),
    "segments": (models.Segment, {}),
    "dashes": (models.Segment, {}),
    "boxes": (models.Quad, {"left": "x0", "bottom": "y0", "right": "x1", "top": "y1"}),
    "labels": (models.Text, {"y_offset": "below"}),
    "lines": (models.MultiLine, {}),
    "areas": (models.Patches, {}),
    "rings": (models.Arc, ARC),
}
# The browser never forgets a `major_label_overrides`, so an axis that once had names would keep them.
NAMING = "return names[places.indexOf(tick)] ?? '';"


def _fill(renderer: models.GlyphRenderer, layer: Layer) -> None:
    renderer.data_source.data = dict(layer.data)
    if layer.kind == "labels" and len(layer):  # Bokeh cannot change a column of font sizes along with its length
        renderer.glyph.text_font_size = f"{layer.data['size'][0]:g}px"


def _renderer(name: str, layer: Layer) -> models.GlyphRenderer:
    """Points every property at its column, even where the marks happen to agree at first."""
    kind, (glyph, own) = KINDS[layer.kind], GLYPHS[layer.kind]
    part = "fill" if "fill_color" in glyph.properties() else "line"
    styles = {
        f"{part}_{option}" if option in ("color", "alpha") else option: field(column)
        for option, column in kind.styles.items()
    }
    drawn = glyph(**styles, **kind.fixed, **own)
    return models.GlyphRenderer(
        name=name, data_source=models.ColumnDataSource(), glyph=drawn, selection_glyph=None, nonselection_glyph=None
    )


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
        if old is None or old.ticks is not None:  # for a new model, Bokeh walks through the whole page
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


def _add_layers(chart: Chart, plot: ElementPlot, _: object) -> None:
    figure = plot.state
    figure.renderers = [_renderer(name, layer) for name, layer in chart.layers.items()]
    for renderer in figure.renderers:
        if "tip" in chart.layers[renderer.name].data:
            figure.add_tools(
                models.HoverTool(
                    renderers=[renderer], tooltips="@tip", visible=False, point_policy="follow_mouse", limit=1
                )
            )
    for axis in figure.axis:
        axis.update(**AXIS_STYLE, axis_label_text_font_size="11px")
    figure.update(outline_line_color=None, min_border=6, output_backend="canvas")
    show(figure, chart)


def _bare(*hooks: Callable[[ElementPlot, object], None], **size: Any) -> hv.core.Dimensioned:
    """The title and the legend are left to the page."""
    bare = {
        "title": "",
        "show_legend": False,
        "shared_axes": False,
        "apply_ranges": False,
        "toolbar": None,
        "default_tools": [],
    }
    return hv.Points([]).opts(backend="bokeh", hooks=list(hooks), **bare, **size)


def filling(chart: Chart, hook: Callable[[ElementPlot, object], None]) -> hv.core.Dimensioned:
    """A plot that fills its place, for `show` to update."""
    return _bare(partial(_add_layers, chart), hook, responsive=True)


def standing(chart: Chart) -> hv.core.Dimensioned:
    """A plot at the chart's own size."""
    return _bare(partial(_add_layers, chart), width=chart.size[0], height=chart.size[1])
