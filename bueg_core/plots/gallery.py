"""The public plots: each chart as a HoloViews object that a notebook shows and `save` prints."""

import os
from collections.abc import Callable
from functools import cache, wraps
from pathlib import Path
from typing import ParamSpec

import holoviews as hv

from ..data.files.writing import write_atomically
from . import checks, distributions, intervals, networks
from .chart import Chart
from .interactive import overlay

Arguments = ParamSpec("Arguments")


@cache
def _prepare_notebook() -> None:
    """Puts Bokeh's scripts into the notebook itself, so that plots show without the internet."""
    hv.extension("bokeh", inline=True, logo=False)


def _public(make: Callable[Arguments, Chart | list[Chart]]) -> Callable[Arguments, hv.core.Dimensioned]:
    @wraps(make)
    def plot(*args: Arguments.args, **kwargs: Arguments.kwargs) -> hv.core.Dimensioned:
        _prepare_notebook()
        made = make(*args, **kwargs)
        if isinstance(made, Chart):
            return overlay(made)
        return hv.Layout(list(map(overlay, made))).cols(2).opts(shared_axes=False)

    return plot


network = _public(networks.network)
group_networks = _public(networks.group_networks)
difference_network = _public(networks.difference_network)
centrality = _public(intervals.centrality)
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


def save(plot: hv.core.Dimensioned, path: str | os.PathLike[str]) -> None:
    """Write one of these plots, or several joined with +, as SVG, PDF or 300 dpi PNG, by the path's ending."""
    from .static import figure_bytes

    charts = [getattr(part, "chart", None) for part in (plot if isinstance(plot, hv.Layout) else [plot])]
    known = [chart for chart in charts if isinstance(chart, Chart)]
    if len(known) < len(charts):
        raise ValueError("This saves the plots of bueg.plots. For other HoloViews objects, use holoviews.save.")
    write_atomically(path, figure_bytes(known, Path(path).suffix.lower().lstrip(".")))
