"""Several networks side by side, on one layout and one scale."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..data.cells import Cell
from ..data.table import check_known
from ..networks.layout import node_radius
from ..results.communities import Communities
from ..results.comparison import Comparison
from ..results.graph import Graph
from ..results.repeated import TITLES, RepeatedFit, RepeatedNetwork
from ..wording import counted
from .chart import BLUE, PALE, RED, WHITE, Chart, Key, lines
from .drawing import Page, weighted_edges
from .edge_marks import arrow_keys, edge_keys, edge_label_layers
from .node_names import community_colours, item_keys
from .placing import Places, layout, placed

FRAME = 0.985  # of a panel's reach
SHRINK = 0.68  # a panel's side, over that of a network by itself


def panel(
    title: str,
    graph: Graph,
    weights: Floats,
    places: Places,
    largest: float,
    communities: pd.Series | None = None,
    edge_labels: bool = False,
) -> Chart:
    page = Page.natural(len(graph.nodes), graph.directed or isinstance(graph, RepeatedNetwork))
    page = page._replace(side=round(SHRINK * page.side))
    at = placed(graph.nodes, places)
    colours = WHITE if communities is None else list(communities.map(community_colours(communities))[graph.nodes])
    layers = weighted_edges(graph.nodes, weights, at, largest, page.widest_edge, graph.directed)
    if edge_labels:
        layers |= edge_label_layers(graph.pairs, at, weights, 0.0, page.pixels, node_radius(page.nodes))
    layers |= page.node_layers(graph.nodes, at, colours, 1.1 * page.node_size, graph.nodes)
    legend = [*edge_keys(weights, largest), *arrow_keys(graph.pairs, weights)]
    return page.chart(title, layers, legend, item_keys(graph.nodes, graph.descriptions, communities))


def _known_communities(graph: Graph, communities: Communities | None) -> pd.Series | None:
    is_known = communities is not None or graph.has_given_communities
    return graph.communities(communities) if is_known else None


def _of_repeated(fit: RepeatedFit, places: Places, communities: Communities | None, edge_labels: bool) -> list[Chart]:
    """Each has a scale of its own, since slopes are small beside partial correlations."""
    members, charts = _known_communities(fit.contemporaneous, communities), []
    for network in fit.networks.values():
        largest = abs(network.weights).max()
        title = f"{TITLES[network.name]} ({f'edges up to {largest:.2f}' if largest else 'no edge kept'})"
        chart = panel(title, network, network.weights, places, largest, members, edge_labels)
        legend = [*edge_keys(network.weights), *arrow_keys(network.pairs, network.weights)]
        corners = FRAME * chart.x.end * np.array([[-1, 1, 1, -1, -1], [-1, -1, 1, 1, -1]])
        charts.append(
            replace(chart, legend=legend, layers={"frame": lines(corners[:1], corners[1:], PALE, 1.5)} | chart.layers)
        )
    return charts


def networks(
    results: Mapping[str, Graph] | RepeatedFit,
    places: Places | None = None,
    communities: Communities | None = None,
    edge_labels: bool = False,
) -> list[Chart]:
    """{title: a fit or a classical result}, on one layout and one scale. Or the networks of repeated measures."""
    if isinstance(results, RepeatedFit):
        return _of_repeated(results, results.places if places is None else places, communities, edge_labels)
    graphs = list(results.values())
    if any(set(graph.nodes) != set(graphs[0].nodes) for graph in graphs):
        raise ValueError("These need the same nodes. Else give `network` the same places and largest.")
    places = layout(*graphs) if places is None else places
    largest = max(abs(graph.weights).max() for graph in graphs)
    members = _known_communities(graphs[0], communities)
    return [
        panel(str(title), graph, graph.weights, places, largest, members, edge_labels)
        for title, graph in results.items()
    ]


def group_networks(
    comparison: Comparison,
    places: Places | None = None,
    communities: Communities | None = None,
    edge_labels: bool = False,
) -> list[Chart]:
    """Each group's kept edges, on one layout and one scale."""
    fits = {f"{comparison.name_of(group)} (n = {fit.n:,})": fit for group, fit in comparison.fits.items()}
    members = _known_communities(comparison.largest, communities)
    return networks(fits, comparison.places if places is None else places, members, edge_labels)


def difference_networks(
    comparison: Comparison,
    level: float = defaults.LEVEL,
    places: Places | None = None,
    communities: Communities | None = None,
    edge_labels: bool = False,
) -> list[Chart]:
    """For every pair of groups, the edges that differ, on the scale of their networks."""
    table = comparison.edges(level)
    differences = table["estimate"].where(table["differs"], 0).to_numpy().reshape(-1, len(comparison.largest.weights))
    largest = max(abs(differences).max(), *(abs(fit.weights).max() for fit in comparison.fits.values()))
    places = comparison.places if places is None else places
    members = _known_communities(comparison.largest, communities)
    charts = []
    for (a, b), weights in zip(combinations(comparison.fits, 2), differences, strict=True):
        title = (
            f"{comparison.name_of(a)} minus {comparison.name_of(b)}: {counted(int(np.count_nonzero(weights)), 'edge')}"
        )
        chart = panel(title, comparison.largest, weights, places, largest, members, edge_labels)
        words = {BLUE: "higher in the first group", RED: "higher in the second group"}
        charts.append(replace(chart, legend=[Key(words.get(key.color, key.label), key.color) for key in chart.legend]))
    return charts


def difference_network(
    comparison: Comparison,
    groups: Sequence[Cell] | None = None,
    level: float = defaults.LEVEL,
    places: Places | None = None,
) -> Chart:
    """The edges that differ between two groups, by default the first two."""
    labels = list(comparison.fits)
    chosen = {str(group) for group in groups or labels[:2]}
    check_known(chosen, list(map(str, labels)), "group")
    if len(chosen) != 2:
        raise ValueError("Name two different groups.")
    pairs = [set(map(str, pair)) for pair in combinations(labels, 2)]
    return difference_networks(comparison, level, places)[pairs.index(chosen)]
