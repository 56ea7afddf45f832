"""Plots of results. Each returns a HoloViews object; `save` writes it as PDF, SVG, PNG, TIFF or EPS."""

from typing import Any

__all__ = [
    "centralities",
    "centrality",
    "coverage",
    "difference_network",
    "difference_networks",
    "differences",
    "edge_density",
    "edge_differences",
    "edges",
    "evidence",
    "group_centrality",
    "group_networks",
    "hyperprior",
    "layout",
    "network",
    "networks",
    "node_edges",
    "predictability",
    "ranks",
    "save",
    "sensitivity_edges",
    "sensitivity_ranks",
    "shift_demo",
    "stability",
    "trace",
    "widths",
]


def __getattr__(name: str) -> Any:
    """HoloViews takes a second to import, so it loads with the first plot."""
    if name not in __all__:
        raise AttributeError(f"There is no plot {name!r}. There are {', '.join(__all__)}.")
    from . import gallery

    return getattr(gallery, name)


def __dir__() -> list[str]:
    return __all__
