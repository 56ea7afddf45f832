"""The interval methods by name."""

from collections.abc import Callable
from functools import partial

from .. import defaults
from ..compute.arrays import Integers
from ..wording import quoted
from .paper import edge_weights, shift, simple
from .posterior import Posterior
from .relative import relative_span
from .span import span
from .summaries import Interval

_METHODS: dict[str, Callable[[Posterior, str, float, Integers | None], Interval]] = {
    "span": span,
    "simple": simple,
    "shift": shift,
    "edge_weights": partial(edge_weights, between=True, within=True),
    "edge_weights_between_paths": partial(edge_weights, between=True, within=False),
    "edge_weights_within_paths": partial(edge_weights, between=False, within=True),
    "edge_weights_independent": partial(edge_weights, between=False, within=False),
}
PAPER_METHODS = tuple(name for name in _METHODS if name != "span")
METHODS = ("span", "paper", *PAPER_METHODS)
COMPARED_METHODS = ("span", "shift", "simple", "edge_weights")  # one of each kind

PAPER_CAUTION = (
    "The paper's methods need thousands of participants and a sparse network. With a few hundred, their 95% "
    "intervals for strength often hold the truth less than half of the time."
)


def method_for(method: str | None, measure: str) -> str | None:
    """The method that a name stands for under this measure, or None if it does not cover the measure."""
    method = method or defaults.METHOD
    if method not in METHODS:
        raise ValueError(f"There is no method {method!r}. There are {quoted(METHODS)}.")
    if method == "paper":
        return "simple" if measure == "betweenness" else "shift"
    return None if method.startswith("edge_weights") and measure not in ("strength", "closeness") else method


def cautions_for(method: str | None) -> list[str]:
    """What to tell a user who has chosen this method."""
    return [] if method in (None, "span") else [PAPER_CAUTION]


def interval(
    posterior: Posterior,
    method: str,
    measure: str,
    level: float,
    communities: Integers | None = None,
    relative: bool = False,
) -> Interval:
    """`method` is a result of `method_for`."""
    if relative and method != "span":
        raise ValueError("Only the span method compares nodes with the average node. Leave out the method.")
    return (relative_span if relative else _METHODS[method])(posterior, measure, level, communities)


def covering_method(method: str | None, measure: str) -> str | None:
    """The edge-weight methods do not cover every measure, and there the simple method stands in."""
    return method if method_for(method, measure) else "simple"
