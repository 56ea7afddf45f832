"""The drawing of one network."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Booleans, Floats, Integers
from ..networks.layout import node_radius
from ..networks.pairs import Pairs
from ..networks.selection import UNDECIDED
from ..results.communities import Communities
from ..results.graph import Graph
from ..results.network import Network
from ..results.tables import edge_name, pair_columns
from ..wording import counted, in_words
from .chart import (
    GREY,
    HIGHLIGHT,
    INK,
    PALE,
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
    text_width,
)
from .edge_marks import (
    LOOP_RADIUS,
    SIDESTEP,
    arrow_keys,
    edge_keys,
    edge_label_layers,
    edge_layers,
    ends_on_page,
    loops_at,
    stepped_aside,
)
from .node_names import community_colours, item_keys, short_names
from .placing import Places, placed

NARROW, WIDE = "#FFF9DB", "#A992D6"
FADED = 0.06
WIDEST_EDGE = 9  # pixels
SMALLEST_NODE = 0.82  # over the largest
NAME_LINE = 18  # characters


class Page(NamedTuple):
    """A square of `side` pixels for a network of this many `nodes`, which lie between −1 and 1."""

    nodes: int
    side: int
    room: float = 0.0  # for self-loops

    @classmethod
    def natural(cls, count: int, loops: bool = False) -> "Page":
        return cls(count, int(np.clip(75 * np.sqrt(count), 600, 1100)), LOOP_RADIUS if loops else 0.0)

    @property
    def reach(self) -> float:
        return 1.03 + 1.25 * node_radius(self.nodes) + self.room

    @property
    def pixels(self) -> float:
        """In a unit."""
        return self.side / 2 / self.reach

    @property
    def node_size(self) -> float:
        """The largest, which leaves room for a ring."""
        return 1.68 * node_radius(self.nodes) * self.pixels

    @property
    def widest_edge(self) -> float:
        return min(self.node_size / 5, WIDEST_EDGE)

    def node_layers(
        self,
        nodes: Sequence[str],
        places: Floats,
        colours: Sequence[str] | str,
        sizes: Floats | float,
        tips: Sequence[str],
    ) -> dict[str, Layer]:
        texts = short_names(nodes)
        font = min(0.9 * float(np.min(sizes)) / max(text_width(text, 1) for text in texts), self.node_size / 2.6, 14)
        x, y = places.T
        return {
            "nodes": points(x, y, colours, sizes, outline=GREY, width=1, tip=tips),
            "names": labels(x, y, texts, round(font, 1)),
        }

    def chart(self, title: str, layers: dict[str, Layer], legend: list[Key], items: list[Key]) -> Chart:
        axis = Axis(-self.reach, self.reach, ticks={})
        return Chart(title, axis, axis, layers, legend, (self.side, self.side), items=items, is_drawing=True)


def weighted_edges(
    nodes: Sequence[str], weights: Floats, places: Floats, largest: float, widest: float, directed: bool = False
) -> dict[str, Layer]:
    """Of a network that has nothing but its weights."""
    a, b = pair_columns(nodes, directed=directed).values()

    def tips(order: Integers) -> list[str]:
        return [f"{edge_name(a[edge], b[edge], directed)}: {weights[edge]:.2f}" for edge in order]

    return edge_layers(Pairs(len(nodes), directed), places, weights, largest, widest, tips)


def plain_network(
    title: str,
    nodes: Sequence[str],
    weights: Floats,
    places: Floats,
    largest: float | None = None,
    colors: str | Sequence[str] = WHITE,
    size: float | None = None,
) -> Chart:
    """A small network with whole names, below the nodes if need be. `largest` is the widest edge's weight."""
    size = size or float(np.clip(185 / np.sqrt(len(nodes)), 11, 46))
    font = float(np.clip(size / 2.9, 8, 13))
    inside = max(text_width(node, font) for node in nodes) <= size + 2
    texts = ["\n".join(textwrap.wrap(node, NAME_LINE)) for node in nodes]
    layers = {
        **weighted_edges(nodes, weights, places, largest or abs(weights).max(), min(size / 4, WIDEST_EDGE)),
        "nodes": points(places[:, 0], places[:, 1], colors, size, outline=GREY, width=1.2, tip=list(nodes)),
        "names": labels(places[:, 0], places[:, 1], texts, font, below=0 if inside else size / 2 + 4),
    }
    across = 1.12 + 0.4 / len(nodes) + (0 if inside else 0.013 * min(max(map(len, nodes)), NAME_LINE))
    top = 1.1 + 0.5 / len(nodes)
    side = int(np.clip(105 * np.sqrt(len(nodes)), 440, 900)) + (0 if inside else 120)
    x, y = Axis(-across, across, ticks={}), Axis(-top - (0 if inside else 0.14), top, ticks={})
    return Chart(title, x, y, layers, edge_keys(weights), (side, side), is_drawing=True)


def _scaled(values: pd.Series) -> Floats:
    spread = np.ptp(values.to_numpy())
    return (values.to_numpy() - values.min()) / spread if spread else np.full(len(values), 0.5)


def _estimated_edges(
    fit: Network, page: Page, places: Floats, level: float, largest: float, undecided: bool
) -> dict[str, Layer]:
    edges = fit.edges(level)

    def tips(order: Integers) -> list[str]:
        rows = zip(fit.edge_names(order), edges.iloc[order].itertuples(), strict=True)
        return [f"{name}: {row.estimate:.2f} [{row.lower:.2f}, {row.upper:.2f}], {row.evidence}" for name, row in rows]

    doubtful = np.flatnonzero(undecided & (edges["evidence"] == UNDECIDED) & np.not_equal(*fit.pairs.ends))
    start, stop = ends_on_page(fit.pairs, places, doubtful)
    return {
        "undecided": dashes(start[:, 0], start[:, 1], stop[:, 0], stop[:, 1], tips(doubtful)),
        **edge_layers(fit.pairs, places, fit.weights, largest, page.widest_edge, tips),
    }


def _node_tips(fit: Graph, central: pd.DataFrame, explained: Sequence[float] | None) -> list[str]:
    tips = []
    for row in central.itertuples():
        name = f"{row.node} ({fit.descriptions[row.node]})" if row.node in fit.descriptions else row.node
        interval = f" [{row.lower:.3g}, {row.upper:.3g}]" if "lower" in central else ""
        tips.append(f"{name}: {in_words(row.measure)} {row.estimate:.3g}{interval}")
    return (
        tips
        if explained is None
        else [f"{tip}, {share:.0%} explained" for tip, share in zip(tips, explained, strict=True)]
    )


def _by_uncertainty(central: pd.DataFrame) -> tuple[list[str], list[Key]]:
    if "lower" not in central:
        raise ValueError('This result has no intervals to colour by. Use color="community", or `bootstrap`.')
    widths = central["upper"] - central["lower"]
    ends = (("narrow", widths.min(), NARROW), ("wide", widths.max(), WIDE))
    return blend(NARROW, WIDE, _scaled(widths)), [
        Key(f"{word} interval ({width:.2g})", colour, "dot") for word, width, colour in ends
    ]


def network(
    fit: Graph,
    measure: str | None = None,
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    predictability: bool = False,
    places: Places | None = None,
    undecided: bool = False,
    certainty: float | None = None,
    color: str | None = None,
    edge_labels: bool | float = False,
    largest: float | None = None,
    side: int | None = None,
) -> Chart:
    """The kept edges of a fit or of a classical result, with nodes sized by a centrality.

    Args:
        color: "community", or "uncertainty" for the width of each node's interval. It is the first where
            `communities` are given, and for a classical result.
        predictability: A ring around each node, for the share of its variance that the others explain.
        places: The nodes' positions, such as those of `layout`.
        undecided: Dashed lines for the edges that are neither kept nor negligible.
        edge_labels: Print each edge's weight, or for a number, those of at least that size.
        largest: The weight of the widest edge. Give several networks the same one, to draw them to one scale.
        side: The drawing's width and height in pixels.
    """
    bayesian = fit.with_certainty(certainty) if isinstance(fit, Network) else None
    if not isinstance(fit, Graph):
        raise ValueError(
            "This draws one network. For a comparison use `group_networks`, and for repeated measures `networks`."
        )
    if not bayesian and (predictability or undecided or certainty):
        raise ValueError("A classical result has no predictability, and no certainty of its edges.")
    color = color or ("uncertainty" if bayesian and communities is None else "community")
    if color not in ("uncertainty", "community"):
        raise ValueError(f'color must be "uncertainty" or "community", not {color!r}.')
    fit = bayesian or fit
    page = Page.natural(len(fit.nodes), fit.directed)
    page = page._replace(side=side or page.side)
    at = fit.places if places is None else placed(fit.nodes, places)
    central = fit.one_centrality(measure, method, level, communities)
    sizes = page.node_size * (SMALLEST_NODE + (1 - SMALLEST_NODE) * _scaled(central["estimate"]))
    largest = max(largest or 0, abs(fit.weights).max())
    legend = [
        *edge_keys(fit.weights, largest),
        *arrow_keys(fit.pairs, fit.weights),
        Key(f"larger node: higher {in_words(central['measure'][0])}", WHITE, "dot"),
    ]
    members = fit.communities(communities) if color == "community" else None
    if members is None:
        colours, keys = _by_uncertainty(central)
        legend += keys
    else:
        colours = list(members.map(community_colours(members)))
    if bayesian:
        edges = _estimated_edges(bayesian, page, at, level, largest, undecided)
    else:
        edges = weighted_edges(fit.nodes, fit.weights, at, largest, page.widest_edge)
    if undecided and len(edges["undecided"]):
        legend.append(Key("undecided", GREY, "dash"))
    explained = (
        bayesian.predictability(level)["estimate"] if bayesian and (predictability or fit.has_predictability) else None
    )
    around = rings([], [], [], [])
    if predictability and explained is not None:
        around = rings(at[:, 0], at[:, 1], sizes, explained, page.node_size / 13)
        legend.append(Key("ring: variance explained", INK, "ring"))
    layers = {"chosen edge": segments([], [], [], []), **edges}
    if edge_labels is not False:
        least = 0.0 if edge_labels is True else float(edge_labels)
        layers |= edge_label_layers(fit.pairs, at, fit.weights, least, page.pixels, node_radius(page.nodes))
    layers |= {
        "chosen node": points([], []),
        "rings": around,
        **page.node_layers(fit.nodes, at, colours, sizes, _node_tips(fit, central, explained)),
    }
    title = f"{counted(int(np.count_nonzero(fit.weights)), 'edge')} kept: {fit.rule_in_words}"
    return page.chart(title, layers, legend, item_keys(fit.nodes, fit.descriptions, members))


def with_selection(chart: Chart, chosen: Sequence[int], joined: bool) -> Chart:
    """Highlight one or two nodes of a `network` chart, and the edge between them if a kept one has `joined` them."""
    x, y, sizes = (chart.layers["nodes"].data[name][list(chosen)] for name in ("x", "y", "size"))
    start, stop = np.array([[x[0], y[0]]]), np.array([[x[-1], y[-1]]])
    start, stop = stepped_aside(start, stop) if "arrowheads" in chart.layers else (start, stop)
    if joined and chosen[0] == chosen[-1]:
        around = loops_at(np.array([[x[0], y[0]]]), LOOP_RADIUS)[0]
        start, stop = around[:-1], around[1:]
    marks = {
        "chosen node": points(x, y, HIGHLIGHT, sizes + 12, outline=INK, width=1.5),
        "chosen edge": segments(start[:, 0], start[:, 1], stop[:, 0], stop[:, 1], HIGHLIGHT, 13)
        if joined
        else segments([], [], [], []),
    }
    return replace(chart, layers=chart.layers | marks, legend=[*chart.legend, Key("selected", HIGHLIGHT, "dot")])


def with_focus(chart: Chart, node: int) -> Chart:
    """Fade all edges but those of one node."""
    x, y = (chart.layers["nodes"].data[name][node] for name in ("x", "y"))

    def is_at_node(xs: Floats, ys: Floats) -> Booleans:
        return np.hypot(np.subtract(xs, x), np.subtract(ys, y)) < 1.1 * SIDESTEP

    own = {}
    for name in ("edges", "undecided"):
        data = chart.layers[name].data
        own[name] = is_at_node(data["x0"], data["y0"]) | is_at_node(data["x1"], data["y1"])
    if loops := chart.layers.get("loops"):
        own["loops"] = is_at_node(*(np.array([line[0] for line in loops.data[axis]]) for axis in ("xs", "ys")))
    own |= {"arrowheads": own["edges"]} if "arrowheads" in chart.layers else {}
    layers = {name: chart.layers[name] for name in own}
    faded = {
        name: replace(layer, data=layer.data | {"alpha": np.where(own[name], layer.data["alpha"], FADED)})
        for name, layer in layers.items()
    }
    return replace(chart, layers=chart.layers | faded, legend=[*chart.legend, Key("faded: other nodes' edges", PALE)])
