"""Figures as files. Importing this loads Matplotlib."""

from ..plots.static import figure_bytes
from ..report.paper_figures import write_paper

__all__ = ["figure_bytes", "write_paper"]
