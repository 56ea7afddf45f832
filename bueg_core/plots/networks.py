"""Drawings of networks."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats, Integers
from ..data.cells import Cell
from ..networks.pairs import Pairs
from ..networks.selection import UNDECIDED
from ..results.communities import Communities
from ..results.groups import Comparison
from ..results.network import Network
from ..results.tables import edge_name, pair_columns
from ..wording import counted, in_words
from .chart import (
    BLUE,
    GREY,
    HIGHLIGHT,
    INK,
    NUMBERED,
    PALE,
    RED,
    WHITE,
    Axis,
    Chart,
    Key,
    Layer,
    blend,
    dashes,
    labels,
    points,
    rings,
    segments,
    shortened,
)
from .edge_marks import edge_layers
from .positions import positions

NARROW, WIDE = "#FFF9DB", "#A992D6"
# Paul Tol's light colours, on which black text can be read.
COMMUNITY_COLOURS = ("#77AADD", "#EE8866", "#EEDD88", "#FFAABB", "#44BB99", "#99DDFF", "#BBCC33", "#DDDDDD", "#AAAA00")
FADED = 0.06
WIDEST_EDGE = 9
NAME_LINE = 18  # characters
LOOP_RADIUS = 0.0032  # on the page, for each pixel of a node's size
SIGN_KEYS = [Key("positive", BLUE), Key("negative", RED)]


def node_size(count: int) -> float:
    return float(np.clip(185 / np.sqrt(count), 11, 46))


def _edge_widths(weights: Floats, largest: float, nodes: int) -> Floats:
    return min(node_size(nodes) / 4, WIDEST_EDGE) * abs(weights) / max(largest, 1e-9)


def _name_layer(nodes: Sequence[str], places: Floats, sizes: Floats | float) -> Layer:
    """Short names go inside the nodes, and others below them. Of numbered ones, the number will do."""
    numbers = [match[1] for node in nodes if (match := NUMBERED.match(node))]
    nodes = numbers if len(set(numbers)) == len(nodes) else nodes
    font = float(np.clip(node_size(len(nodes)) / 2.9, 8, 13))
    inside = max(map(len, nodes)) * 0.6 * font <= np.min(sizes) + 2
    most = 54 if len(nodes) <= 15 else 36 if len(nodes) <= 30 else 16
    texts = ["\n".join(textwrap.wrap(shortened(node, most), NAME_LINE)) for node in nodes]
    return labels(
        places[:, 0],
        places[:, 1],
        texts,
        font if inside else min(font, 11 if len(nodes) > 12 else 13),
        below=0 if inside else sizes / 2 + 4,
    )


def _framed(title: str, nodes: Sequence[str], layers: dict[str, Layer], legend: list[Key], room: float = 0) -> Chart:
    """`room` is added on every side."""
    count = len(nodes)
    half_width = 1.12 + 0.4 / count + room
    bottom = -1.12 - 0.5 / count - room
    top = 1.1 + 0.5 / count + room
    extent = int(np.clip(105 * np.sqrt(count), 440, 900))
    if layers["names"].data["below"].any():
        half_width += 0.013 * min(max(map(len, nodes)), NAME_LINE)
        bottom -= 0.12
        extent += 120
    x = Axis(-half_width, half_width, ticks={})
    return Chart(title, x, Axis(bottom, top, ticks={}), layers, legend, (extent, extent))


def plain_network(
    title: str,
    nodes: Sequence[str],
    weights: Floats,
    places: Floats,
    largest: float | None = None,
    colors: str | Sequence[str] = WHITE,
    size: float | None = None,
) -> Chart:
    """Any weighted network. `largest` is the weight of the widest edge, for one scale across several charts."""
    a, b = pair_columns(nodes).values()
    size = size or node_size(len(nodes))
    largest = max(largest or abs(weights).max(), 1e-9)
    widths = _edge_widths(weights, largest, len(nodes))
    alpha = np.interp(abs(weights) / largest, [0, 0.45], [0.3, 0.9])

    def tips(order: Integers) -> list[str]:
        return [f"{edge_name(a[edge], b[edge])}: {weights[edge]:.2f}" for edge in order]

    layers = {
        **edge_layers(Pairs(len(nodes)), places, weights, weights != 0, widths, alpha, tips),
        "nodes": points(places[:, 0], places[:, 1], colors, size, outline=GREY, width=1.2, tip=list(nodes)),
        "names": _name_layer(nodes, places, size),
    }
    return _framed(title, nodes, layers, SIGN_KEYS)


def _scaled(values: pd.Series) -> Floats:
    spread = np.ptp(values.to_numpy())
    return (values.to_numpy() - values.min()) / spread if spread else np.full(len(values), 0.5)


def _estimated_edges(
    fit: Network, places: Floats, level: float, undecided: bool, loop_radius: float
) -> dict[str, Layer]:
    edges = fit.edges(level)
    weights = fit.selection.edges
    relative_error = edges["sd"].to_numpy() / abs(weights).clip(1e-9)
    alpha = np.interp(relative_error, [0.1, 0.25, 0.5], [0.95, 0.45, 0.25])
    widths = _edge_widths(weights, abs(weights).max(), len(fit.nodes))

    def tips(order: Integers) -> list[str]:
        rows = zip(fit.edge_names(order), edges.iloc[order].itertuples(), strict=True)
        return [f"{name}: {row.estimate:.2f} [{row.lower:.2f}, {row.upper:.2f}], {row.evidence}" for name, row in rows]

    pairs = fit.posterior.pairs
    doubtful = np.flatnonzero(edges["evidence"] == UNDECIDED) if undecided else np.empty(0, int)
    start, stop = (places[ends[doubtful]] for ends in pairs.ends)
    return {
        "undecided": dashes(start[:, 0], start[:, 1], stop[:, 0], stop[:, 1], tips(doubtful)),
        **edge_layers(pairs, places, weights, edges["kept"].to_numpy(), widths, alpha, tips, loop_radius),
    }


def _node_tips(fit: Network, central: pd.DataFrame, level: float) -> list[str]:
    tips = []
    for row in central.itertuples():
        name = f"{row.node} ({fit.descriptions[row.node]})" if row.node in fit.descriptions else row.node
        tips.append(f"{name}: {in_words(row.measure)} {row.estimate:.3g} [{row.lower:.3g}, {row.upper:.3g}]")
    if not fit.has_predictability:
        return tips
    explained = fit.predictability(level)["estimate"]
    return [f"{tip}, {share:.0%} explained" for tip, share in zip(tips, explained, strict=True)]


def _node_colours(
    fit: Network, color: str, widths: pd.Series, communities: Communities | None
) -> tuple[list[str], list[Key]]:
    if color == "uncertainty":
        ends = (("narrow", widths.min(), NARROW), ("wide", widths.max(), WIDE))
        keys = [Key(f"{word} interval ({width:.2g})", colour, "dot") for word, width, colour in ends]
        return blend(NARROW, WIDE, _scaled(widths)), keys
    if color != "community":
        raise ValueError(f'color must be "uncertainty" or "community", not {color!r}.')
    codes, names = pd.factorize(fit.communities(communities))
    own = COMMUNITY_COLOURS[: len(names)]
    keys = [
        Key(name if isinstance(name, str) else f"community {name}", colour, "dot")
        for name, colour in zip(names, own, strict=False)
    ]
    if len(names) > len(own):
        keys.append(Key("other communities", WHITE, "dot"))
    return [own[code] if code < len(own) else WHITE for code in codes], keys


def network(
    fit: Network,
    measure: str | None = None,
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    predictability: bool = False,
    places: Floats | None = None,
    undecided: bool = False,
    certainty: float | None = None,
    color: str = "uncertainty",
) -> Chart:
    """The kept edges, with nodes sized by a centrality and coloured by its interval's width.

    `predictability` adds a ring to each node, for the share of its variance that the others explain. `undecided`
    adds the edges that are neither kept nor negligible, as dashed lines. `color="community"` colours the nodes by
    their communities instead.
    """
    fit = fit.with_certainty(certainty)
    measure = fit.checked_measure(measure, communities)
    places = positions(fit) if places is None else places
    central = fit.one_centrality(measure, method, level, communities)
    widths = central["upper"] - central["lower"]
    sizes = node_size(len(fit.nodes)) * (0.66 + 0.44 * _scaled(central["estimate"]))
    colours, colour_keys = _node_colours(fit, color, widths, communities)
    tips = _node_tips(fit, central, level)
    loop_radius = LOOP_RADIUS * node_size(len(fit.nodes)) if fit.directed else 0.0
    x, y = places.T
    edge_keys = [
        *SIGN_KEYS,
        Key(f"wider edge: stronger (up to {abs(fit.selection.edges).max():.2f})", GREY),
        Key("paler edge: less certain", "#B8D7E9"),
    ]
    legend = [
        *(edge_keys if fit.selection.kept.any() else []),
        Key(f"larger node: higher {in_words(measure)}", WHITE, "dot"),
        *colour_keys,
    ]
    if undecided:
        legend.append(Key("undecided", GREY, "dash"))
    around = rings([], [], [], [])
    if predictability:
        around = rings(x, y, sizes, fit.predictability(level)["estimate"])
        legend.append(Key("ring: variance explained", INK, "ring"))
    layers = {
        "chosen edge": segments([], [], [], []),
        **_estimated_edges(fit, places, level, undecided, loop_radius),
        "chosen node": points([], []),
        "nodes": points(x, y, colours, sizes, outline=GREY, width=1, tip=tips),
        "rings": around,
        "names": _name_layer(fit.nodes, places, sizes),
    }
    title = f"{counted(fit.selection.kept.sum(), 'edge')} kept: {fit.rule_in_words}"
    return _framed(title, fit.nodes, layers, legend, room=loop_radius)


def with_selection(chart: Chart, chosen: Sequence[int], joined: bool) -> Chart:
    """Highlight one or two nodes of a `network` chart, and the edge between them if a kept one has `joined` them."""
    x, y, sizes = (chart.layers["nodes"].data[name][list(chosen)] for name in ("x", "y", "size"))
    marks = {
        "chosen node": points(x, y, HIGHLIGHT, sizes + 12, outline=INK, width=1.5),
        "chosen edge": segments(x[0], y[0], x[-1], y[-1], HIGHLIGHT, 13) if joined else segments([], [], [], []),
    }
    return replace(chart, layers=chart.layers | marks, legend=[*chart.legend, Key("selected", HIGHLIGHT, "dot")])


def with_focus(chart: Chart, node: int) -> Chart:
    """Fade all edges but those of one node."""
    x, y = (chart.layers["nodes"].data[name][node] for name in ("x", "y"))
    faded = {}
    for name in ("edges", "undecided"):
        data = chart.layers[name].data
        own = ((data["x0"] == x) & (data["y0"] == y)) | ((data["x1"] == x) & (data["y1"] == y))
        faded[name] = replace(chart.layers[name], data=data | {"alpha": np.where(own, data["alpha"], FADED)})
    return replace(chart, layers=chart.layers | faded, legend=[*chart.legend, Key("faded: other nodes' edges", PALE)])


def group_networks(comparison: Comparison, places: Floats | None = None) -> list[Chart]:
    """Each group's kept edges, on one layout and one scale."""
    places = positions(*comparison.fits.values()) if places is None else places
    pruned = {group: fit.selection.edges for group, fit in comparison.fits.items()}
    largest = max(abs(edges).max() for edges in pruned.values())
    return [
        plain_network(
            f"{comparison.by} = {group} (n = {comparison.fits[group].n:,})", comparison.nodes, edges, places, largest
        )
        for group, edges in pruned.items()
    ]


def difference_network(
    comparison: Comparison,
    groups: Sequence[Cell] | None = None,
    level: float = defaults.LEVEL,
    places: Floats | None = None,
) -> Chart:
    """The edges that differ between two groups, by default the first two, on the scale of their networks."""
    a, b = sorted(groups or list(comparison.fits)[:2], key=list(comparison.fits).index)
    pair = replace(comparison, fits={group: comparison.fits[group] for group in (a, b)}).edges(level)
    largest = max(abs(fit.selection.edges).max() for fit in comparison.fits.values())
    weights = pair["estimate"].where(pair["differs"], 0).to_numpy()
    title = (
        f"{a} and {b} differ in {counted(pair['differs'].sum(), 'edge')}; chance may flag {(1 - level) * len(pair):.2g}"
    )
    places = positions(*comparison.fits.values()) if places is None else places
    chart = plain_network(title, comparison.nodes, weights, places, max(largest, abs(weights).max()))
    return replace(
        chart,
        legend=[Key(f"higher where {comparison.by} = {group}", colour) for group, colour in ((a, BLUE), (b, RED))],
    )


def comparison_charts(comparison: Comparison, level: float, places: Floats | None = None) -> list[Chart]:
    """Each group's network, and the differences of every pair."""
    places = positions(*comparison.fits.values()) if places is None else places
    pairs = combinations(comparison.fits, 2)
    return [
        *group_networks(comparison, places),
        *(difference_network(comparison, pair, level, places) for pair in pairs),
    ]
