"""Charts with a row for each node: intervals, ranks and differences."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle

import numpy as np
import pandas as pd

from .. import defaults
from ..data.table import as_list
from ..networks.measures import BRIDGE_MEASURES, measures_of
from ..networks.methods import method_for
from ..results.communities import Communities
from ..results.comparison import Comparison
from ..results.graph import Graph
from ..results.network import Network
from ..wording import in_words
from .chart import (
    BLUE,
    GREY,
    HIGHLIGHT,
    LONGEST_NAME,
    PALE,
    RED,
    SERIES,
    WHITE,
    Axis,
    Chart,
    Key,
    areas,
    boxes,
    by_sign,
    covering,
    labels,
    names_axis,
    points,
    rows_height,
    segments,
    text_width,
    with_few_ticks,
    with_short_names,
)

MOST_MATRIX_NODES = 80  # a page leaves out a larger matrix of differences
PANEL_WIDTH = 165
ORDERS = ("estimate", "width", "data")


def interval_chart(title: str, label: str, series: dict[str, pd.DataFrame], order: str = "estimate") -> Chart:
    """Tables with `node`, `estimate`, `lower` and `upper` and the same nodes, sorted by the first."""
    if order not in ORDERS:
        raise ValueError(f"order must be one of {', '.join(ORDERS)}, not {order!r}.")
    series = {
        name: table if "lower" in table else table.assign(lower=table["estimate"], upper=table["estimate"])
        for name, table in series.items()
    }
    first = next(iter(series.values()))
    keys = {"estimate": -first["estimate"], "width": first["lower"] - first["upper"], "data": np.arange(len(first))}
    places = np.argsort(keys[order], kind="stable")
    rows = pd.concat(
        table.iloc[places].assign(
            y=np.arange(len(table)) + 0.72 * ((number + 0.5) / len(series) - 0.5),
            color=SERIES[number % len(SERIES)],
            series=name,
        )
        for number, (name, table) in enumerate(series.items())
    )
    tips = [
        f"{row.node}, {row.series}: {row.estimate:.3g} [{row.lower:.3g}, {row.upper:.3g}]" for row in rows.itertuples()
    ]
    names = list(first["node"].iloc[places])
    x, y = covering(rows["lower"], rows["upper"], label=label), names_axis(names)
    thin = len(series) > 1 or len(first) > 40
    layers = {
        "chosen": boxes([], [], [], []),
        "zero": segments(0, y.start, 0, y.end, GREY, 0.8),
        "intervals": segments(
            rows["lower"], rows["y"], rows["upper"], rows["y"], rows["color"], 1.5 if thin else 2.5, 0.75
        ),
        "estimates": points(rows["estimate"], rows["y"], rows["color"], 4.5 if thin else 8, tip=tips),
    }
    legend = [Key(name, colour) for name, colour in zip(series, cycle(SERIES))] if len(series) > 1 else []
    return Chart(
        title, x, y, layers, legend, (520, rows_height(len(first)) + 4 * len(first) * (len(series) - 1)), names
    )


def with_rows_marked(chart: Chart, rows: Sequence[int]) -> Chart:
    places = np.array(rows, float)
    return replace(
        chart,
        layers=chart.layers
        | {"chosen": boxes(chart.x.start, places - 0.5, chart.x.end, places + 0.5, HIGHLIGHT, 0.55)},
    )


def _with_drawn(chart: Chart, table: pd.DataFrame) -> Chart:
    drawn = table.set_index("node")["drawn"].loc[chart.rows]
    tips = [f"{node}, in the drawn network: {value:.3g}" for node, value in drawn.items()]
    size = 4 if len(table) > 40 else 6
    marks = points(drawn, np.arange(len(drawn)), WHITE, size, outline=GREY, width=1, tip=tips)
    intervals = chart.layers["intervals"].data
    x = covering(intervals["x0"], intervals["x1"], drawn, label=chart.x.label)
    legend = [*(chart.legend or [Key("all edges", SERIES[0])]), Key("drawn edges only", WHITE, "dot")]
    return replace(chart, x=x, layers={"chosen": chart.layers["chosen"], "drawn": marks} | chart.layers, legend=legend)


def centrality(
    fit: Graph,
    measure: str | None = None,
    method: str | Sequence[str] | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    order: str = "estimate",
    relative: bool = False,
) -> Chart:
    """Every node's interval, and its value in the drawn network. A list of methods shows side by side.

    `order` is "estimate", "width" or "data". `relative` shows each node against the average node.
    """
    measure = fit.checked_measure(measure, communities)
    name = in_words(measure).capitalize()
    if not isinstance(fit, Network):
        table = fit.one_centrality(measure, as_list(method)[0], level, communities, relative)
        title = f"{name}, {100 * level:g}% bootstrap intervals" if "lower" in table else name
        return interval_chart(title, name, {fit.rule_in_words: table}, order)
    methods = [name or defaults.METHOD for name in as_list(method)]
    series = {in_words(name): fit.one_centrality(measure, name, level, communities, relative) for name in methods}
    label = f"{name} minus the average node's" if relative else name
    if relative:
        title = f"Relative {in_words(measure)}, {100 * level:g}% span"
    elif len(series) == 1:
        title = f"{name}, {100 * level:g}% {next(iter(series))} intervals"
    else:
        title = f"{name}, {100 * level:g}% intervals"
    chart = interval_chart(title, label, series, order)
    return _with_drawn(chart, next(iter(series.values())))


def centralities(
    fit: Graph,
    measures: Sequence[str] | None = None,
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
) -> list[Chart]:
    """Several measures side by side, in the order of the first. Communities add bridge strength."""
    if measures is None:
        usual = [*measures_of(fit.pairs), *([] if communities is None else BRIDGE_MEASURES[:1])]
        measures = [measure for measure in usual if method_for(method, measure)]
    tables = [fit.one_centrality(measure, method, level, communities) for measure in as_list(measures)]
    order = np.argsort(-tables[0]["estimate"].to_numpy(), kind="stable")
    charts: list[Chart] = []
    for table in tables:
        name = in_words(table["measure"][0]).capitalize()
        chart = with_short_names(interval_chart(name, "", {name: table.iloc[order]}, "data"), 28)
        names = 0 if charts else round(max(text_width(text, chart.y.font) for text in (chart.y.ticks or {}).values()))
        guides = segments(chart.x.start, np.arange(len(table)), chart.x.end, np.arange(len(table)), PALE, 0.6)
        y = chart.y._replace(ticks={}) if charts else chart.y
        charts.append(
            replace(
                chart,
                x=with_few_ticks(chart.x),
                y=y,
                layers={"guides": guides} | chart.layers,
                size=(PANEL_WIDTH + names, chart.size[1]),
            )
        )
    return charts


def group_centrality(
    comparison: Comparison,
    measure: str | None = None,
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
) -> Chart:
    """Each group's own intervals. "detect" finds the communities in the largest group."""
    shared = None if communities is None else comparison.largest.communities(communities)
    name = in_words(comparison.largest.checked_measure(measure, shared)).capitalize()
    series = {
        comparison.name_of(group): fit.one_centrality(measure, method, level, shared)
        for group, fit in comparison.fits.items()
    }
    return interval_chart(f"{name}, {100 * level:g}% {in_words(method or defaults.METHOD)} intervals", name, series)


def predictability(fit: Network, level: float = defaults.LEVEL) -> Chart:
    """The share of each node's variance that the other nodes explain."""
    return interval_chart(f"{100 * level:g}% intervals", "Predictability (R²)", {"R²": fit.predictability(level)})


def node_edges(fit: Network, node: str, level: float = defaults.LEVEL, arriving: bool = False) -> Chart:
    """All edges of one node, from the most positive down. Of arrows, those that leave it, or those `arriving`."""
    ends = [(other, node) if arriving else (node, other) for other in fit.nodes if other != node or fit.directed]
    edges = fit.edges(level).iloc[[fit.edge_index(*pair) for pair in ends]].sort_values("estimate", ascending=False)
    others, places = edges["node_b"].where(edges["node_a"] == node, edges["node_a"]), np.arange(len(edges))
    colours = np.where(edges["kept"], by_sign(edges["estimate"]), GREY)
    tips = [
        f"{other}: {row.estimate:.2f} [{row.lower:.2f}, {row.upper:.2f}]"
        for other, row in zip(others, edges.itertuples(), strict=True)
    ]
    x = names_axis(list(others), 15, across=True) if len(edges) <= 40 else Axis(-1, len(edges), "The other nodes", {})
    layers = {
        "density": areas([], []),  # the layers of `edge_density`, so that one figure can show either
        "zero": segments(x.start, 0, x.end, 0, GREY, 0.8),
        "intervals": segments(places, edges["lower"], places, edges["upper"], colours, 2, 0.7),
        "estimates": points(places, edges["estimate"], colours, 6 if len(edges) <= 40 else 3, tip=tips),
    }
    legend = [Key("kept, positive", BLUE), Key("kept, negative", RED), Key("not kept", GREY)]
    return Chart(
        f"Arrows {'to' if arriving else 'from'} {node}" if fit.directed else f"Edges of {node}",
        x,
        covering(edges["lower"], edges["upper"], 0, label="Slope" if fit.directed else "Partial r"),
        layers,
        legend,
        rows=list(others),
    )


def ranks(
    fit: Network, measure: str | None = None, level: float = defaults.LEVEL, communities: Communities | None = None
) -> Chart:
    """Each node's rank interval, and its probability of being the most central."""
    measure = fit.checked_measure(measure, communities)
    table = fit.ranks(measure, level, communities).sort_values(["median", "p_top"], ascending=[True, False])
    count = len(table)
    title = f"{100 * level:g}% intervals, and the probability of being first"
    chart = interval_chart(title, "", {"rank": table.rename(columns={"median": "estimate"})}, "data")
    step = next(step for step in (1, 5, 10, 50) if count <= 12 * step)
    ticks = {float(rank): str(rank) for rank in (1, *range(step, count + 1, step))}
    shares = [f"{share:.0%}" if share >= 0.005 else "" for share in table["p_top"]]
    layers = {name: chart.layers[name] for name in ("intervals", "estimates")}
    layers["first"] = labels(1 - 0.025 * count, np.arange(count), shares, chart.y.font, align="right")
    return replace(
        chart,
        x=Axis(1 - 0.14 * count, count + 0.5, f"Rank by {in_words(measure)} (1 is the most central)", ticks),
        layers=layers,
    )


def _matrix(title: str, names: list[str], pairs: pd.DataFrame, first: str, second: str) -> Chart:
    place = {name: index for index, name in enumerate(names)}
    a, b = pairs[first].map(place).to_numpy(), pairs[second].map(place).to_numpy()
    verdict = np.where(pairs["lower"] > 0, 1, np.where(pairs["upper"] < 0, -1, 0))
    rows, columns, colours = np.append(a, b), np.append(b, a), np.array([PALE, BLUE, RED])[np.append(verdict, -verdict)]
    bounds = list(zip(pairs[first], pairs[second], pairs["estimate"], pairs["lower"], pairs["upper"], strict=True))
    tips = [
        f"{one} minus {other}: {middle:.3g} [{low:.3g}, {high:.3g}]" for one, other, middle, low, high in bounds
    ] * 2
    legend = [Key("row is higher", BLUE, "box"), Key("row is lower", RED, "box"), Key("cannot tell", PALE, "box")]
    side = max(rows_height(len(names)), 300) + 6 * min(max(map(len, names), default=0), LONGEST_NAME)
    layers = {"cells": boxes(columns - 0.45, rows - 0.45, columns + 0.45, rows + 0.45, colours, tip=tips)}
    return Chart(title, names_axis(names, across=True), names_axis(names), layers, legend, (side, side + 30))


def differences(
    fit: Network, measure: str | None = None, level: float = defaults.LEVEL, communities: Communities | None = None
) -> Chart:
    """Which nodes differ in a centrality, from the most central down."""
    measure = fit.checked_measure(measure, communities)
    names = list(fit.one_centrality(measure, None, level, communities).sort_values("estimate", ascending=False)["node"])
    title = f"Differences in {in_words(measure)}, at {100 * level:g}%"
    return _matrix(title, names, fit.differences(measure, level, communities), "node_a", "node_b")


def edge_differences(fit: Network, count: int = 25, level: float = defaults.LEVEL, absolute: bool = False) -> Chart:
    """Which of the `count` largest edges differ, from the most positive down, or if `absolute` in their sizes."""
    edges = fit.edges(level)
    largest = edges.loc[edges["mean"].abs().nlargest(count).index]
    largest = largest.sort_values("estimate", ascending=False, key=abs if absolute else None)
    pairs = list(zip(largest["node_a"], largest["node_b"], strict=True))
    title = f"Differences {'in size ' if absolute else ''}between the {len(pairs)} largest edges, at {100 * level:g}%"
    return _matrix(
        title,
        fit.edge_names(largest.index.to_numpy()),
        fit.edge_differences(pairs, level, absolute),
        "edge_a",
        "edge_b",
    )
