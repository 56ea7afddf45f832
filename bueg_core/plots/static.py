"""Charts as SVG, PDF and PNG, without a browser."""

import io
import textwrap
import threading
import warnings
from collections.abc import Sequence
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.lines import Line2D
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path
from matplotlib.spines import Spine

from ..data.files.writing import valid_xml
from .chart import DASH, GREY, Axis, Chart, Key, Layer

FORMATS = ("svg", "pdf", "png")
DPI = 300
POINTS = 0.72  # in a pixel, at 100 pixels an inch
FONTS = (
    "Arial",
    "Liberation Sans",
    "DejaVu Sans",
    "Noto Sans CJK JP",
    "Microsoft YaHei",
    "PingFang SC",
    "Arial Unicode MS",
)

_settings_lock = threading.Lock()  # Matplotlib's settings are global


def _draw_layer(axes: Axes, layer: Layer, order: int) -> None:
    data = layer.data
    if layer.kind == "labels":
        for x, y, text, size, colour, below, align in zip(
            *(data[name] for name in ("x", "y", "text", "size", "color", "below", "align")), strict=True
        ):
            place: dict[str, Any] = {
                "xytext": (0, -below * POINTS),
                "textcoords": "offset points",
                "va": "top" if below else "center_baseline",
            }
            backing = {"facecolor": "white", "alpha": 0.7, "pad": 0.3, "linewidth": 0} if below else None
            axes.annotate(text, (x, y), ha=align, size=size * POINTS, color=colour, zorder=order, bbox=backing, **place)
        return
    if layer.kind == "rings":
        for x, y, radius, end, colour in zip(
            *(data[name] for name in ("x", "y", "radius", "end", "color")), strict=True
        ):
            arc = MarkerStyle(Path.arc(np.degrees(end), 90))
            size = (
                2 * radius * POINTS * np.abs(np.asarray(arc.get_path().vertices)).max()
            )  # a marker is scaled to its own extent
            axes.plot(x, y, marker=arc, ms=size, mfc="none", mec=colour, mew=3.5 * POINTS, zorder=order)
        return
    colours = mpl.colors.to_rgba_array(data["color"], data["alpha"])
    if layer.kind == "points":
        axes.scatter(
            data["x"],
            data["y"],
            (data["size"] * POINTS) ** 2,
            colours,
            edgecolors=data["outline"],
            linewidths=data["width"] * POINTS,
            zorder=order,
        )
        return
    if "xs" in data:
        shapes: Any = [np.column_stack(line) for line in zip(data["xs"], data["ys"], strict=True)]
    else:
        corners = ("x0", "y0", "x1", "y1") if "width" in data else ("x0", "y0", "x1", "y0", "x1", "y1", "x0", "y1")
        shapes = np.column_stack([data[name] for name in corners]).reshape(len(layer), -1, 2)
    if "width" in data:
        style = (0, DASH) if layer.kind == "dashes" else "solid"
        widths = data["width"] * POINTS
        axes.add_collection(LineCollection(shapes, colors=colours, linewidths=widths, linestyles=style, zorder=order))
    else:
        axes.add_collection(PolyCollection(shapes, facecolors=colours, linewidths=0, zorder=order))


def _draw_axis(axis: mpl.axis.Axis, spine: Spine, spec: Axis) -> None:
    axis.set_label_text(spec.label)
    if spec.ticks is not None:
        axis.set_ticks(list(spec.ticks), list(spec.ticks.values()), rotation=90 * spec.upright)
    axis.set_tick_params(labelsize=spec.font * POINTS, length=2.5, color=GREY)
    spine.set(visible=not spec.hidden, color=GREY)


def _handle(key: Key) -> Line2D:
    if key.mark == "line":
        return Line2D([], [], color=key.color, linewidth=2, label=key.label)
    if key.mark == "dash":
        return Line2D([], [], color=key.color, linewidth=POINTS, linestyle=(0, DASH), label=key.label)
    marker = {"box": "s", "text": ""}.get(key.mark, "o")
    fill, outline = ("none", key.color) if key.mark == "ring" else (key.color, GREY if key.mark == "dot" else key.color)
    return Line2D([], [], linestyle="", marker=marker, mfc=fill, mec=outline, label=key.label)


def _draw(charts: Sequence[Chart], columns: int, title: str) -> Figure:
    rows = -(-len(charts) // columns)
    width, height = np.max([chart.size for chart in charts], axis=0) / 100
    names = max(len(text) for chart in charts for text in [*(chart.y.ticks or {}).values(), ""])
    width += 0.055 * names * (not charts[0].x.upright)
    figure = Figure((columns * width, rows * height + 0.3), layout="constrained")
    for place, chart in enumerate(charts, 1):
        axes = figure.add_subplot(rows, columns, place)
        for order, layer in enumerate(filter(len, chart.layers.values()), 1):
            _draw_layer(axes, layer, order)
        _draw_axis(axes.xaxis, axes.spines["bottom"], chart.x)
        _draw_axis(axes.yaxis, axes.spines["left"], chart.y)
        axes.set(xlim=chart.x[:2], ylim=chart.y[:2])
        axes.set_title(textwrap.fill(chart.title, int(chart.size[0] / 8)), loc="left", size=9, weight="bold")
        axes.spines[["top", "right"]].set_visible(False)
    if keys := list(dict.fromkeys(key for chart in charts for key in chart.legend)):
        across = max(int(columns * width * 17 / (max(len(key.label) for key in keys) + 7)), 1)
        fits = sum(len(key.label) + 8 for key in keys) < columns * width * 17
        figure.legend(
            handles=list(map(_handle, keys)),
            loc="outside lower center",
            ncols=len(keys) if fits else across,
            frameon=False,
        )
    if title:
        figure.suptitle(title, size=11)
    return figure


def figure_bytes(charts: Sequence[Chart], kind: str, columns: int = 3, title: str = "") -> bytes:
    """The charts in a grid with one legend. Text stays text in SVG and PDF."""
    if kind not in FORMATS:
        raise ValueError(f"A figure is saved as .{', .'.join(FORMATS)}, not .{kind}.")
    installed, buffer = set(get_font_names()), io.BytesIO()
    settings: Any = {
        "font.family": [font for font in FONTS if font in installed],
        "font.size": 8,
        "text.parse_math": False,
    }
    settings |= {"text.usetex": False, "svg.fonttype": "none", "pdf.fonttype": 42}
    with _settings_lock, mpl.rc_context(settings), warnings.catch_warnings():
        if kind == "svg":  # the viewer supplies the glyphs
            warnings.filterwarnings("ignore", "Glyph .* missing")
        _draw(charts, min(columns, len(charts)), title).savefig(buffer, format=kind, dpi=DPI)
    return valid_xml(buffer.getvalue()) if kind == "svg" else buffer.getvalue()
