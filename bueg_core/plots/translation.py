"""From an object's Bokeh options to Matplotlib's, which HoloViews keeps apart."""

import re
from functools import partial
from typing import Any

import holoviews as hv
import holoviews.plotting.mpl  # registers the backend
import numpy as np
from matplotlib.markers import MarkerStyle
from matplotlib.path import Path

from .elements import JOINER, as_arcs

SAME_IN_BOTH = {
    *(f"{side}{name}" for side in "xy" for name in ("axis", "label", "lim", "ticks", "rotation", "formatter")),
    *("title", "show_title", "bgcolor", "fontscale", "show_frame", "show_grid", "labelled"),
    *("invert_axes", "invert_xaxis", "invert_yaxis", "logx", "logy"),
}
RENAMED = {
    "fill_color": "color",
    "fill_alpha": "alpha",
    "line_alpha": "alpha",
    "text_color": "color",
    "text_alpha": "alpha",
    "text_font": "family",
    "text_align": "horizontalalignment",
}
MARKERS = {"circle": "o", "square": "s", "triangle": "^", "diamond": "D", "cross": "+", "star": "*", "hex": "h"}
DASHES = {"dashed": "--", "dotted": ":", "dashdot": "-.", "dotdash": "-.", "solid": "-"}
BASELINES = {"middle": "center_baseline", "alphabetic": "baseline"}
PIXELS_A_POINT = 4 / 3


def options_of(plot: hv.core.Dimensioned, group: str, backend: str = "bokeh") -> dict[str, Any]:
    """Those that were set on it, of the group "plot" or "style"."""
    return dict(hv.Store.lookup_options(backend, plot, group, defaults=False).kwargs)


def _pixels(font: str | float) -> float:
    """HoloViews takes a bare number as points."""
    number, unit = re.fullmatch(r"([\d.]+)\s*(.*)", str(font)).groups()  # type: ignore[union-attr]
    return float(number) * (1 if unit == "px" else PIXELS_A_POINT)


def _plain(setting: Any) -> Any:
    """Without what kept Bokeh from typesetting a text."""
    if isinstance(setting, list | tuple):
        return type(setting)(map(_plain, setting))
    return setting.replace(JOINER, "") if isinstance(setting, str) else setting


def _style(element: hv.Element, scale: float) -> dict[str, Any]:
    known = hv.Store.registry["matplotlib"][type(element)].style_opts
    style: dict[str, Any] = {}
    for name, setting in options_of(element, "style").items():
        if name in ("size", "line_width"):
            length = (hv.dim(setting) if isinstance(setting, str) else setting) * scale
            style |= {"s": length**2} if name == "size" else {"linewidth": length}
        elif name == "line_color":
            style[next((rim for rim in ("edgecolors", "edgecolor") if rim in known), "color")] = setting
        elif name == "line_dash":
            style["linestyle"] = DASHES.get(setting, "--") if isinstance(setting, str) else "--"
        elif name == "marker":
            style[name] = MARKERS.get(setting, setting)
        elif name == "text_font_size":
            style["size"] = _pixels(setting) * scale
        elif name == "text_baseline":
            style["verticalalignment"] = BASELINES.get(setting, setting)
        else:
            style[RENAMED.get(name, name)] = setting
    if isinstance(element, hv.Polygons | hv.Rectangles) and "color" in style:
        style["facecolor"] = style.pop("color")
    return {name: setting for name, setting in style.items() if name in known}


def _draw_arcs(scale: float, plot: Any, element: hv.Points) -> None:
    points = plot.handles["artist"]
    points.set_visible(False)
    rim = {"mfc": "none", "mec": points.get_edgecolor()[0], "mew": points.get_linewidth()[0]}
    for x, y, radius, end in element.array(["x", "y", "radius", "end"]):
        arc = MarkerStyle(Path.arc(np.degrees(end), 90))
        size = (
            2 * radius * scale * np.abs(np.asarray(arc.get_path().vertices)).max()
        )  # a marker is scaled to its extent
        plot.handles["axis"].plot(x, y, marker=arc, ms=size, ls="", zorder=points.zorder, gid=element.group, **rim)


def _name_marks(plot: Any, element: hv.Element) -> None:
    """So that a layer can be found in an SVG file."""
    found = plot.handles.get("artist", [])
    for artist in found if isinstance(found, list) else [found]:
        artist.set_gid(element.group)


def _own_options(plot: hv.core.Dimensioned) -> dict[str, Any]:
    return options_of(plot, "plot", "matplotlib") | options_of(plot, "style", "matplotlib")


def for_matplotlib(whole: hv.Overlay, options: dict[str, Any], scale: float) -> hv.Overlay:
    """A copy, at `scale` points a pixel. Options that were set for Matplotlib itself go over the others."""
    elements = []
    for element in whole:
        is_ring = as_arcs in options_of(element, "plot").get("hooks", [])
        hooks = [partial(_draw_arcs, scale) if is_ring else _name_marks]
        own = _style(element, scale) | {"hooks": hooks} | _own_options(element)
        elements.append(element.clone(id=None).opts(**own, backend="matplotlib"))
    same = {name: _plain(setting) for name, setting in options.items() if name in SAME_IN_BOTH}
    fonts = options.get("fontsize", {})
    fonts = fonts if isinstance(fonts, dict) else {"title": fonts}
    usual = {"title": "13px", "labels": "11px"} | ({} if "ticks" in fonts else {"xticks": "11px", "yticks": "11px"})
    same["fontsize"] = {name: _pixels(font) * scale for name, font in (usual | fonts).items()}
    plain = {"show_legend": False, "sublabel_format": None}
    return hv.Overlay(elements).opts(**same | plain | _own_options(whole), backend="matplotlib")
