"""From one or several charts to a whole figure: its grid, its title, and its colours for print."""

from collections.abc import Sequence
from dataclasses import replace

import holoviews as hv
import numpy as np

from .chart import BLUE, COMMUNITY_COLOURS, GREEN, INK, RED, Chart, Key, Layer
from .elements import overlay, side_by_side

WIDEST = 1300  # pixels, for a row of charts
DARK, MIDDLE = "#1A1A1A", "#8A8A8A"
GREYS = {BLUE: DARK, RED: MIDDLE, GREEN: "#BDBDBD"} | dict(
    zip(COMMUNITY_COLOURS, ("#FFFFFF", "#B4B4B4", "#DADADA", "#969696", "#EDEDED", "#C7C7C7", "#A5A5A5"), strict=False)
)
LUMINANCE = (0.299, 0.587, 0.114)


def _grey(colour: str) -> str:
    level = round(np.dot(LUMINANCE, list(bytes.fromhex(colour[1:]))))
    return GREYS.get(colour, f"#{level:02X}{level:02X}{level:02X}")


def _with_dashed_negatives(chart: Chart) -> Chart:
    edges = chart.layers["edges"]
    negative = np.array(edges.data["color"], str) == RED
    layers = {}
    for name, layer in chart.layers.items():
        layers[name] = layer
        if name == "edges":
            dashed = edges.only(negative).data | {"color": [BLUE] * int(negative.sum())}
            layers |= {name: edges.only(~negative), "negative edges": Layer("dashes", dashed)}
    legend = [Key(key.label, INK, "dash") if key.color == RED else key for key in chart.legend]
    return replace(chart, layers=layers, legend=legend)


def in_greyscale(chart: Chart) -> Chart:
    """In a network, negative edges are dashed."""
    chart = _with_dashed_negatives(chart) if chart.is_drawing else chart
    layers = {}
    for name, layer in chart.layers.items():
        greys = {
            column: list(map(_grey, layer.data[column])) for column in ("color", "outline") if column in layer.data
        }
        layers[name] = replace(layer, data=layer.data | greys)
    legend, items = ([key._replace(color=_grey(key.color)) for key in keys] for keys in (chart.legend, chart.items))
    return replace(chart, layers=layers, legend=legend, items=items)


def columns_for(charts: Sequence[Chart]) -> int:
    if not charts[0].is_drawing and sum(chart.size[0] for chart in charts) <= WIDEST:
        return len(charts)
    most = 2 if charts[0].is_drawing else max(WIDEST // max(chart.size[0] for chart in charts), 1)
    return len(charts) if len(charts) <= most else 2 if len(charts) == 4 else most


def as_plot(
    made: Chart | Sequence[Chart], title: str | bool | None = True, greyscale: bool = False
) -> hv.core.Dimensioned:
    """A title of True is a single chart's own. Several always keep theirs, which tell them apart."""
    charts = [in_greyscale(chart) if greyscale else chart for chart in ([made] if isinstance(made, Chart) else made)]
    given = title if isinstance(title, str) else ""
    if isinstance(made, Chart):
        return overlay(charts[0] if title is True else replace(charts[0], title=given))
    return side_by_side(charts, columns_for(charts), given)
