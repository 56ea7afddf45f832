"""Figures as files. Importing this loads Matplotlib."""

from ..plots.figures import as_plot
from ..plots.static import figure_bytes
from ..report.paper_figures import write_paper

__all__ = [
    "as_plot",
    "figure_bytes",
    "write_paper",
]
