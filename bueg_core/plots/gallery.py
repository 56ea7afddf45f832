"""The public plots: each chart as a HoloViews object that a notebook shows and `save` prints."""

import os
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import Any

import holoviews as hv

from ..data.files.writing import write_atomically
from . import checks, distributions, drawing, edge_charts, intervals, panels
from .chart import Chart
from .figures import as_plot
from .formats import DPI
from .placing import layout as layout

COMMON = """

    `title` is a text, or False for none. `greyscale` is for print.
    """


@cache
def _prepare_notebook() -> None:
    """Puts Bokeh's scripts into the notebook itself, so that plots show without the internet."""
    hv.extension("bokeh", inline=True, logo=False)


def _public(make: Callable[..., Chart | list[Chart]]) -> Callable[..., hv.core.Dimensioned]:
    @wraps(make)
    def plot(
        *args: Any, title: str | bool | None = True, greyscale: bool = False, **kwargs: Any
    ) -> hv.core.Dimensioned:
        _prepare_notebook()
        return as_plot(make(*args, **kwargs), title, greyscale)

    plot.__doc__ = (make.__doc__ or "").rstrip() + COMMON
    return plot


network = _public(drawing.network)
networks = _public(panels.networks)
group_networks = _public(panels.group_networks)
difference_network = _public(panels.difference_network)
difference_networks = _public(panels.difference_networks)
group_centrality = _public(intervals.group_centrality)
edges = _public(edge_charts.edges)
evidence = _public(edge_charts.evidence)
centrality = _public(intervals.centrality)
centralities = _public(intervals.centralities)
stability = _public(checks.stability)
predictability = _public(intervals.predictability)
node_edges = _public(intervals.node_edges)
ranks = _public(intervals.ranks)
differences = _public(intervals.differences)
edge_differences = _public(intervals.edge_differences)
trace = _public(distributions.trace)
edge_density = _public(distributions.edge_density)
shift_demo = _public(distributions.shift_demo)
hyperprior = _public(distributions.hyperprior)
sensitivity_ranks = _public(checks.sensitivity_ranks)
sensitivity_edges = _public(checks.sensitivity_edges)
coverage = _public(checks.coverage)
widths = _public(checks.widths)


def save(
    plot: hv.core.Dimensioned,
    path: str | os.PathLike[str],
    width: float | None = None,
    height: float | None = None,
    dpi: int = DPI,
) -> None:
    """Write a plot as PDF, SVG, PNG, TIFF or EPS, by the path's ending. `width` and `height` are in centimetres.

    It may be several joined with + or *, and what `.opts` has changed holds in the file too.
    """
    from .static import figure_bytes

    write_atomically(path, figure_bytes(plot, Path(path).suffix, width, height, dpi))
