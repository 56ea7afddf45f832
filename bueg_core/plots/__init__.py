"""Plots of results. Each returns a HoloViews object; `save` writes it as SVG, PDF or PNG."""

from typing import Any

__all__ = [
    "centrality",
    "coverage",
    "difference_network",
    "differences",
    "edge_density",
    "edge_differences",
    "group_networks",
    "hyperprior",
    "network",
    "node_edges",
    "predictability",
    "ranks",
    "save",
    "sensitivity_edges",
    "sensitivity_ranks",
    "shift_demo",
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
