"""Charts of all edges at once: their intervals, and the evidence for each."""

import numpy as np

from .. import defaults
from ..networks import selection
from ..networks.summaries import NEGLIGIBLE
from ..results.graph import Graph
from ..results.network import Network
from ..results.tables import edge_name
from ..wording import counted
from .chart import (
    BLUE,
    GREY,
    PALE,
    RED,
    Axis,
    Chart,
    Key,
    boxes,
    by_sign,
    covering,
    names_axis,
    points,
    rows_height,
    segments,
)

MOST_NAMED = 70
UNDECIDED = "#F3CB78"


def edges(fit: Graph, level: float = defaults.LEVEL, count: int | None = None) -> Chart:
    """All edges, or the `count` largest, from the most positive down, with their intervals. Up to 70 are named."""
    table = fit.edges(level)
    if table.empty:
        raise ValueError("This network has no free edge.")
    which = f"All {counted(len(table), 'edge')}"
    if count is not None and count < len(table):
        table, which = table.loc[table["estimate"].abs().nlargest(count).index], f"The {counted(count, 'largest edge')}"
    table = table.sort_values("estimate", ascending=False, kind="stable")
    names = [edge_name(a, b, fit.directed) for a, b in zip(table["node_a"], table["node_b"], strict=True)]
    estimate, rows = table["estimate"], np.arange(len(table))
    lower, upper = table.get("lower", estimate), table.get("upper", estimate)
    colours = np.where(table.get("kept", True), by_sign(estimate), GREY)
    tips = [f"{name}: {a:.2f} [{b:.2f}, {c:.2f}]" for name, a, b, c in zip(names, estimate, lower, upper, strict=True)]
    named = len(table) <= MOST_NAMED
    margin = 0.015 * len(table)
    y = names_axis(names) if named else Axis(len(table) + margin, -1 - margin, "Edges, in order of their estimates", {})
    layers = {
        "intervals": segments(
            lower, rows, upper, rows, colours, 2 if named else np.clip(330 / len(table), 0.3, 2), 0.55
        ),
        "zero": segments(0, y.start, 0, y.end, GREY, 0.8),
        "estimates": points(estimate, rows, colours, 6 if named else 3, tip=tips),
    }
    keys = Key("kept, positive", BLUE), Key("kept, negative", RED), Key("not kept", GREY)
    title = f"{which}, with {100 * level:g}% intervals" if "lower" in table else which
    x = covering(lower, upper, 0, label=fit.weight_name.capitalize())
    size = 620, rows_height(len(table)) if named else 520
    return Chart(title, x, y, layers, [key for key in keys if key.color in colours], size)


def evidence(fit: Network) -> Chart:
    """Each edge as a cell: present with its sign, negligible, or undecided."""
    if not isinstance(fit, Network):
        raise ValueError("Only the result of `estimate` has evidence for its edges.")
    table = fit.edges()
    verdicts = table["evidence"].to_numpy()
    absent = np.where(verdicts == selection.NEGLIGIBLE, PALE, UNDECIDED)
    colours = np.where(verdicts == selection.PRESENT, by_sign(table["estimate"]), absent)
    columns, rows = fit.pairs.ends[::-1] if fit.directed else fit.pairs.ends
    tips = [
        f"{name}: {row.evidence}, sign {row.p_sign:.1%} certain, Bayes factor {row.bayes_factor:.3g}"
        for name, row in zip(fit.edge_names(), table.itertuples(), strict=True)
    ]
    words = {
        BLUE: "present, positive",
        RED: "present, negative",
        PALE: f"negligible: below {NEGLIGIBLE}",
        UNDECIDED: "undecided",
    }
    legend = [
        Key(f"{word} ({np.sum(colours == colour):,})", colour, "box")
        for colour, word in words.items()
        if colour in colours
    ]
    x, y = names_axis(fit.nodes, 24, across=True), names_axis(fit.nodes, 24)
    if len(fit.nodes) > MOST_NAMED:
        x, y = (axis._replace(ticks={}, label="Nodes, in the data's order", upright=False) for axis in (x, y))
    if fit.directed:
        x, y = x._replace(label="Later item"), y._replace(label="Earlier item")
    side = min(max(rows_height(len(fit.nodes)), 360), 860) + 4 * min(max(map(len, fit.nodes)), 24)
    layers = {"cells": boxes(columns - 0.45, rows - 0.45, columns + 0.45, rows + 0.45, colours, tip=tips)}
    return Chart(f"The evidence for each edge: {fit.rule_in_words}", x, y, layers, legend, (side, side))
