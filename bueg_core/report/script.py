"""The Python lines that give a fit and its tables again. Names go through `repr`, so they stay text."""

from pprint import pformat

from .. import defaults
from ..data.codebook import Codebook
from ..models.priors import Prior
from ..results.communities import Communities
from ..results.fit import Fit
from ..results.repeated import RepeatedFit

OMITTED = {
    **dict.fromkeys(("person", "day", "time", "detrend", "draws", "columns")),
    "chains": defaults.CHAINS,
    "robust": defaults.ROBUST,
    "ordinal": defaults.ORDINAL,
    "missing": defaults.MISSING,
    "missing_values": None,
    "levels": None,
    "adjust": None,
    "nested_in": None,
    "codebook": None,
}


def _literal(setting: object) -> str:
    if isinstance(setting, Codebook):
        return pformat(setting.to_dict(), width=100, compact=True, sort_dicts=False).replace("\n", "\n" + " " * 13)
    return f"bueg.{setting!r}" if isinstance(setting, Prior) else repr(setting)


def estimate_lines(fit: Fit | RepeatedFit, data: str) -> list[str]:
    """`data` is the expression that gives the data."""
    arguments = []
    for name, setting in fit.settings.items():
        if name not in OMITTED or setting != OMITTED[name]:
            arguments.append(f"    {name}={_literal(setting)},")
    call = "repeated = bueg.estimate_repeated(" if isinstance(fit, RepeatedFit) else "fit = bueg.estimate("
    return [f"data = {data}", call, "    data,", *arguments, ")"]


def python_lines(
    fitting: list[str],
    certainty: float | None,
    method: str | None,
    level: float,
    measure: str,
    communities: Communities | None,
) -> str:
    """`fitting` are the lines that make `fit`."""
    shared = f"level={level!r}" + ("" if communities is None else f", communities={communities!r}")
    return "\n".join(
        [
            "import bueg_core as bueg",
            "",
            *fitting,
            *([] if certainty is None else [f"fit = fit.with_certainty({certainty!r})"]),
            f"edges = fit.edges(level={level!r})",
            f"centrality = fit.centrality(method={method!r}, {shared})",
            f"relative = fit.centrality({shared}, relative=True)",
            f"ranks = fit.ranks({measure!r}, {shared})",
        ]
    )
