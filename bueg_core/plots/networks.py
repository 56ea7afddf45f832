"""Drawings of networks."""

import textwrap
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..results.fit import Fit
from ..results.groups import Comparison
from ..results.tables import edge_name, pair_columns
from ..wording import in_words
from .chart import (
    BLUE,
    GREY,
    HIGHLIGHT,
    INK,
    RED,
    WHITE,
    Axis,
    Chart,
    Key,
    Layer,
    blend,
    by_sign,
    labels,
    points,
    rings,
    segments,
    shortened,
)
from .intervals import measure_rows
from .positions import positions

NARROW, WIDE = "#FFF9DB", "#A992D6"
FAINTEST = 0.9  # the sign's probability from which an edge that is not kept is still hinted at
SIGN_KEYS = [Key("positive", BLUE), Key("negative", RED)]


def node_size(count: int) -> float:
    return float(np.clip(185 / np.sqrt(count), 11, 46))


def _edge_layer(places: Floats, weights: Floats, shown: Any, alpha: Any, largest: float, tips: Any = None) -> Layer:
    a, b = np.triu_indices(len(places), 1)
    order = np.flatnonzero(shown)[np.argsort(abs(weights[shown]))]
    (x0, y0), (x1, y1) = places[a[order]].T, places[b[order]].T
    widths = 0.5 + min(node_size(len(places)) / 4, 9) * abs(weights[order]) / max(largest, 1e-9)
    return segments(
        x0,
        y0,
        x1,
        y1,
        by_sign(weights[order]),
        widths,
        np.broadcast_to(alpha, len(a))[order],
        tips and tips(order),
    )


def _name_layer(nodes: Sequence[str], places: Floats, sizes: Any) -> Layer:
    """Short names go inside the nodes, and others below them."""
    font = float(np.clip(node_size(len(nodes)) / 2.9, 8, 13))
    inside = max(map(len, nodes)) * 0.6 * font <= np.min(sizes) + 2
    most = 54 if len(nodes) <= 15 else 36 if len(nodes) <= 30 else 16
    texts = ["\n".join(textwrap.wrap(shortened(node, most), 18)) for node in nodes]
    return labels(
        places[:, 0],
        places[:, 1],
        texts,
        font if inside else min(font, 11 if len(nodes) > 12 else 13),
        below=0 if inside else sizes / 2 + 4,
    )


def _framed(title: str, nodes: Sequence[str], layers: dict[str, Layer], legend: list[Key]) -> Chart:
    named_below = layers["names"].data["below"].any()
    side = 1.12 + (0.013 * min(max(map(len, nodes)), 18) if named_below else 0) + 0.4 / len(nodes)
    extent = int(np.clip(105 * np.sqrt(len(nodes)), 440, 900)) + 120 * bool(named_below)
    x, y = (
        Axis(-side, side, ticks={}),
        Axis(-1.12 - 0.12 * named_below - 0.5 / len(nodes), 1.1 + 0.5 / len(nodes), ticks={}),
    )
    return Chart(title, x, y, layers, legend, (extent, extent))


def plain_network(
    title: str,
    nodes: Sequence[str],
    weights: Floats,
    places: Floats,
    largest: float | None = None,
    colors: Any = WHITE,
    size: float | None = None,
) -> Chart:
    """Any weighted network. `largest` is the weight of the widest edge, for one scale across several charts."""
    a, b = pair_columns(nodes).values()
    size, largest = size or node_size(len(nodes)), max(largest or abs(weights).max(), 1e-9)
    alpha = np.interp(abs(weights) / largest, [0, 0.45], [0.3, 0.9])

    def tips(order: Any) -> list[str]:
        return [f"{edge_name(a[edge], b[edge])}: {weights[edge]:.2f}" for edge in order]

    layers = {
        "edges": _edge_layer(places, weights, weights != 0, alpha, largest, tips),
        "nodes": points(places[:, 0], places[:, 1], colors, size, outline=GREY, width=1.2, tip=list(nodes)),
        "names": _name_layer(nodes, places, size),
    }
    return _framed(title, nodes, layers, SIGN_KEYS)


def _scaled(values: pd.Series) -> Floats:
    spread = np.ptp(values.to_numpy())
    return (values.to_numpy() - values.min()) / spread if spread else np.full(len(values), 0.5)


def network(
    fit: Fit,
    measure: str = "strength",
    method: str | None = None,
    level: float = 0.95,
    communities: Any = None,
    predictability: bool = False,
    places: Floats | None = None,
) -> Chart:
    """The network, with nodes sized by a centrality and coloured by its interval's width.

    `predictability` adds a ring to each node, for the share of its variance that the others explain.
    """
    places = positions(fit) if places is None else places
    edges, central = fit.edges(level), measure_rows(fit, measure, method, level, communities)
    kept, certainty = edges["kept"].to_numpy(), edges["p_sign"].to_numpy()
    weights, widths = edges["estimate"].to_numpy(), central["upper"] - central["lower"]
    relative_error = edges["sd"].to_numpy() / abs(weights).clip(1e-9)
    alpha = np.where(kept, np.interp(relative_error, [0.1, 0.25, 0.5], [0.95, 0.5, 0.28]), 0.12)
    sizes = node_size(len(fit.nodes)) * (0.66 + 0.44 * _scaled(central["estimate"]))
    explained = fit.predictability(level)["estimate"].to_numpy()

    def edge_tips(order: Any) -> list[str]:
        return [
            f"{edge_name(row.node_a, row.node_b)}: {row.estimate:.2f} [{row.lower:.2f}, {row.upper:.2f}]"
            for row in edges.iloc[order].itertuples()
        ]

    node_tips = [
        f"{row.node}{f' ({fit.descriptions[row.node]})' if row.node in fit.descriptions else ''}: {in_words(measure)} "
        f"{row.estimate:.3g} [{row.lower:.3g}, {row.upper:.3g}], {share:.0%} explained"
        for row, share in zip(central.itertuples(), explained, strict=True)
    ]
    ringed = slice(None if predictability else 0)
    layers = {
        "chosen edge": segments([], [], [], []),
        "edges": _edge_layer(places, weights, kept | (certainty >= FAINTEST), alpha, abs(weights).max(), edge_tips),
        "chosen node": points([], []),
        "nodes": points(
            places[:, 0],
            places[:, 1],
            blend(NARROW, WIDE, _scaled(widths)),
            sizes,
            outline=GREY,
            width=1,
            tip=node_tips,
        ),
        "rings": rings(places[ringed, 0], places[ringed, 1], sizes[ringed], explained[ringed]),
        "names": _name_layer(fit.nodes, places, sizes),
    }
    legend = [
        *SIGN_KEYS,
        Key(f"wider edge: stronger (up to {abs(weights).max():.2f})", GREY),
        Key("paler edge: less certain", "#B8D7E9"),
        Key(f"larger node: higher {in_words(measure)}", WHITE, "dot"),
        Key(f"narrow interval ({widths.min():.2g})", NARROW, "dot"),
        Key(f"wide interval ({widths.max():.2g})", WIDE, "dot"),
        *[Key("ring: variance explained", INK, "ring")] * predictability,
    ]
    return _framed("Partial correlations", fit.nodes, layers, legend)


def with_selection(chart: Chart, chosen: Sequence[int]) -> Chart:
    """Highlight one node of a `network` chart, or the edge between two."""
    x, y, sizes = (chart.layers["nodes"].data[name][list(chosen)] for name in ("x", "y", "size"))
    marks = {
        "chosen node": points(x, y, HIGHLIGHT, sizes + 12, outline=INK, width=1.5),
        "chosen edge": segments(x[:-1], y[:-1], x[1:], y[1:], HIGHLIGHT, 13),
    }
    return replace(chart, layers=chart.layers | marks)


def group_networks(comparison: Comparison) -> list[Chart]:
    """Each group's pruned network, on one layout and one scale."""
    places, pruned = (
        positions(*comparison.fits.values()),
        {group: fit.posterior.pruned for group, fit in comparison.fits.items()},
    )
    largest = max(abs(edges).max() for edges in pruned.values())
    return [
        plain_network(
            f"{comparison.by} = {group} (n = {comparison.fits[group].n:,})", comparison.nodes, edges, places, largest
        )
        for group, edges in pruned.items()
    ]


def difference_network(comparison: Comparison, groups: Sequence[Any] | None = None, level: float = 0.95) -> Chart:
    """The edges that differ between two groups, by default the first two, on the scale of their networks."""
    a, b = sorted(groups or list(comparison.fits)[:2], key=list(comparison.fits).index)
    pair = replace(comparison, fits={group: comparison.fits[group] for group in (a, b)}).edges(level)
    largest = max(abs(fit.posterior.pruned).max() for fit in comparison.fits.values())
    weights = pair["estimate"].where(pair["differs"], 0).to_numpy()
    title = f"{pair['differs'].sum()} edges differ; chance may flag {(1 - level) * len(pair):.2g}"
    chart = plain_network(
        title, comparison.nodes, weights, positions(*comparison.fits.values()), max(largest, abs(weights).max())
    )
    return replace(
        chart,
        legend=[Key(f"higher where {comparison.by} = {group}", colour) for group, colour in ((a, BLUE), (b, RED))],
    )
