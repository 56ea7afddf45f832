"""HoloViews objects as files, without a browser. HoloViews draws them with Matplotlib, under their Bokeh options."""

import io
import textwrap
import threading
import warnings
from collections.abc import Sequence
from typing import Any, NamedTuple

import holoviews as hv
import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import Collection
from matplotlib.figure import Figure
from matplotlib.font_manager import get_font_names
from matplotlib.lines import Line2D
from PIL import Image

from ..data.files.writing import valid_xml
from .chart import DASH, GREY, WHITE, Key
from .elements import Legends
from .formats import DPI, checked_format, checked_length
from .legends import KEY_FONT, Arrangement, arranged
from .translation import for_matplotlib, options_of

POINT = 0.72  # in a pixel, unless a size is given
CENTIMETRE = 72 / 2.54  # in points
SCALES = 0.6, 0.8  # points a pixel, between which a chart with axes keeps its text, and is laid out anew instead
TITLE_HEIGHT = 26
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


class Panel(NamedTuple):
    """`size` is in pixels, without the room for its keys."""

    plot: hv.Overlay
    options: dict[str, Any]
    legends: Legends
    size: tuple[float, float]


def _panel(plot: hv.core.Dimensioned) -> Panel:
    if not isinstance(plot, hv.Overlay | hv.Element):
        raise ValueError("This saves plots, or several joined with + or *. For other objects, use holoviews.save.")
    whole = plot if isinstance(plot, hv.Overlay) else hv.Overlay([plot])
    first = options_of(next(iter(whole)), "plot")
    options = first | options_of(whole, "plot")
    legends = next((hook for hook in first.get("hooks", []) if isinstance(hook, Legends)), Legends((), (), False))
    width, height = options.get("width", 560), options.get("height", 320)
    if not options.get("show_legend", True):
        legends = Legends((), (), legends.is_drawing)
    width -= arranged(legends.keys, legends.items, width).width
    height -= arranged(legends.keys, legends.items, width).height
    size = options.get("frame_width") or max(width, 100), options.get("frame_height") or max(height, 100)
    return Panel(whole, options, legends, size)


def _handle(key: Key, scale: float) -> Line2D:
    if key.mark == "line":
        return Line2D([], [], color=key.color, linewidth=3 * scale, label=key.label)
    if key.mark == "dash":
        return Line2D([], [], color=key.color, linewidth=1.5 * scale, linestyle=(0, DASH), label=key.label)
    marker = {"box": "s", "text": ""}.get(key.mark, "o")
    fill, outline = ("none", key.color) if key.mark == "ring" else (key.color, GREY if key.mark == "dot" else key.color)
    rim = scale * (2 if key.mark == "ring" else 0.8)
    return Line2D([], [], linestyle="", marker=marker, ms=9 * scale, mew=rim, mfc=fill, mec=outline, label=key.label)


def _add_keys(figure: Figure, keys: Arrangement, scale: float) -> None:
    style: dict[str, Any] = {
        "frameon": False,
        "fontsize": KEY_FONT * scale,
        "labelspacing": 0.38,
        "columnspacing": 0.8,
        "handlelength": 1.4,
        "handletextpad": 0.5,
    }
    if keys.below:
        blank = [Key(" ", mark="text")] * (-len(keys.below) % keys.columns)
        handles = [_handle(key, scale) for key in keys.below + blank]
        figure.legend(handles=handles, loc="outside lower left", ncols=keys.columns, **style)
    if keys.beside:
        figure.legend(handles=[_handle(key, scale) for key in keys.beside], loc="outside right upper", **style)


def _draw_panel(axes: Axes, panel: Panel, scale: float, width: float) -> None:
    plot = for_matplotlib(panel.plot, panel.options, scale)
    hv.renderer("matplotlib").get_plot(plot, fig=axes.figure, axis=axes)
    axes.set_aspect("auto")
    axes.set_box_aspect(panel.size[1] / panel.size[0] if panel.legends.is_drawing else None)
    title, font = axes.get_title(), axes.title.get_fontsize()
    axes.set_title("")
    axes.set_title(textwrap.fill(title, int(1.75 * width * scale / float(font))), loc="left", size=font, weight="bold")
    axes.tick_params(length=3 * scale, color=GREY, width=scale, pad=3 * scale)
    axes.spines[:].set(color=GREY, linewidth=scale)


def _draw(plot: hv.core.Dimensioned, width: float | None, height: float | None) -> Figure:
    """The panels in a grid, with one legend. `width` and `height` are in points."""
    is_grid = isinstance(plot, hv.Layout)
    panels = [_panel(part) for part in (plot if is_grid else [plot])]
    rows, columns = plot.shape if is_grid else (1, 1)
    title = options_of(plot, "plot").get("title", "").format() if is_grid else ""
    widths = [max(panel.size[0] for panel in panels[column::columns]) for column in range(columns)]
    keys = list(dict.fromkeys(key for panel in panels for key in panel.legends.keys))
    items = panels[0].legends.items
    across = sum(widths) + arranged(keys, items, sum(widths), room_beside=columns == 1).width
    down = rows * max(panel.size[1] for panel in panels) + TITLE_HEIGHT * bool(title)
    is_drawing = any(panel.legends.is_drawing for panel in panels)
    down += TITLE_HEIGHT * rows * (is_drawing and any(panel.options.get("title") for panel in panels))
    scale = width / across if width else POINT
    if not is_drawing:
        scale = float(np.clip(scale, *SCALES))
    stretch = width / scale / across if width else 1.0
    found = arranged(keys, items, stretch * sum(widths), room_beside=columns == 1)
    if height and is_drawing:
        scale = min(scale, height / (down + found.height))
    size = (width or across * scale) / 72, (height or (down + found.height) * scale) / 72
    figure = Figure(size, layout="constrained")
    figure.get_layout_engine().set(w_pad=3 * scale / 72, h_pad=3 * scale / 72)  # type: ignore[union-attr, call-arg]
    grid = figure.add_gridspec(rows, columns, width_ratios=[min(widths)] * columns)
    for place, panel in enumerate(panels):
        _draw_panel(figure.add_subplot(grid[place]), panel, scale, stretch * panel.size[0])
    _add_keys(figure, found, scale)
    if title:
        figure.suptitle(title, size=15 * scale)
    return figure


def _opaque(colours: Any) -> np.ndarray:
    rgba = mpl.colors.to_rgba_array(colours)
    return 1 - rgba[:, 3:] * (1 - rgba[:, :3])


def _flatten(collections: Sequence[Collection]) -> None:
    """EPS has no transparency, so each mark takes the colour that it has over white."""
    for marks in collections:
        faces, rims = _opaque(marks.get_facecolor()), _opaque(marks.get_edgecolor())
        marks.set_alpha(np.ones_like(marks.get_alpha(), float).tolist())
        marks.set(facecolor=faces if len(faces) else "none", edgecolor=rims if len(rims) else "none")


def figure_bytes(
    plot: hv.core.Dimensioned, kind: str, width: float | None = None, height: float | None = None, dpi: int = DPI
) -> bytes:
    """`width` and `height` are in centimetres. Text stays text in SVG, PDF and EPS."""
    kind = checked_format(kind)
    size = [None if length is None else checked_length(length) * CENTIMETRE for length in (width, height)]
    installed, buffer = set(get_font_names()), io.BytesIO()
    settings: Any = {"font.family": [font for font in FONTS if font in installed], "text.parse_math": False}
    settings |= {"text.usetex": False, "svg.fonttype": "none", "pdf.fonttype": 42, "ps.fonttype": 42}
    with _settings_lock, mpl.rc_context(settings), warnings.catch_warnings():
        if kind == "svg":  # the viewer supplies the glyphs
            warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = _draw(plot, *size)
        if kind == "eps":
            _flatten(figure.findobj(Collection))
        figure.savefig(buffer, format=kind, dpi=dpi, facecolor=WHITE)
    if kind == "tiff":  # some journals refuse one with an alpha channel
        Image.open(buffer).convert("RGB").save(buffer := io.BytesIO(), "TIFF", compression="tiff_lzw", dpi=(dpi, dpi))
    return valid_xml(buffer.getvalue()) if kind == "svg" else buffer.getvalue()
