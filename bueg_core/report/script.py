"""The Python lines that give a fit and its tables again. Names go through `repr`, so they stay text."""

from typing import Any

from ..results.fit import Fit

OMITTED = {
    "columns": None,
    "chains": 8,
    "robust": True,
    "ordinal": False,
    "missing": "impute",
    "missing_values": None,
    "levels": None,
}


def estimate_lines(fit: Fit, data: str) -> list[str]:
    """`data` is the expression that gives the data."""
    arguments = [
        f"    {name}={'bueg.' * (name == 'prior')}{setting!r},"
        for name, setting in fit.settings.items()
        if name not in OMITTED or setting != OMITTED[name]
    ]
    return [f"data = {data}", "fit = bueg.estimate(", "    data,", *arguments, ")"]


def python_lines(fitting: list[str], method: str | None, level: float, measure: str, communities: Any) -> str:
    """`fitting` are the lines that make `fit`."""
    shared = f"level={level!r}" + ("" if communities is None else f", communities={communities!r}")
    return "\n".join(
        [
            "import bueg_core as bueg",
            "",
            *fitting,
            f"edges = fit.edges(level={level!r})",
            f"centrality = fit.centrality(method={method!r}, {shared})",
            f"ranks = fit.ranks({measure!r}, {shared})",
        ]
    )
