"""Where nodes go on the page: strongly joined ones side by side, and no strong edge through a third node.

A spring layout finds the clusters. Annealing then moves one node at a time, as in Davidson and Harel (1996).
"""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from ..compute.compiling import inner, kernel
from ..compute.triangle import as_matrix

PULLING_EDGES = 4  # of each node; the many faint ones would pull it all into a ball
PLAIN_EDGE = 0.06  # from this size an edge must keep clear of the nodes
STRONG_EDGE = 0.088  # from this size it may be drawn as .1 or more
SURE_EDGE = 0.11  # from this size its penalty is the full one
LARGEST_SIZE = 0.3  # that counts in a crossing
MOST_PLAIN_EDGES = 6  # for each node
USUAL_RADIUS = 0.105  # of a node with its ring, where the page runs from −1 to 1
FEW_NODES = (6, 12), (0.135, USUAL_RADIUS)  # which have room for larger ones
RADIUS = 0.5  # many have this, over the square root of the number of nodes
SPACING = 1.45  # the distance that nodes like to keep, over that root too
NEAREST = 0.75  # spacings, at which two nodes' rings would all but touch
MARGIN = 1.25  # radii between an edge and a node's centre
# The weights of the costs.
PULL = 50.0
PULL_POWER = 1.6  # so that the strongest edges come out shortest
REPULSION = 3.0
CROWDING = 150.0
OVERLAPPING = 1e6
COVERING = 30.0
MOST_COVERING = 3000.0
CROSSING = 30.0
SPRING_STEPS = 80
WORK = 25_000_000  # tries × nodes × edges a node, which bounds the time
MOST_SWEEPS = 700
STEPS = (0.2, 0.6, 1.8)  # that each node tries in a sweep, in spacings
HEAT = 9.0
FULL_HEAT_FROM = 200  # sweeps, since fewer could not undo the disorder
REPAIRS = 40  # short runs, each of which raises the penalty of the strong edges that still touch a node
REPAIR_SWEEPS = 20
MOST_REPAIRED = 40  # nodes


class Drawing(NamedTuple):
    places: Floats
    pulls: Floats  # nodes × nodes
    ends: Integers  # plain edges × 2
    sizes: Floats  # of those
    penalties: Floats  # for each of those that touches a node
    spacing: float
    clearance: float


def node_radius(count: int) -> float:
    """The room that the layout keeps for each node."""
    return min(RADIUS / count**0.5, float(np.interp(count, *FEW_NODES)))


def circle(count: int) -> Floats:
    angles = np.pi / 2 - 2 * np.pi * np.arange(count) / count
    return np.column_stack([np.cos(angles), np.sin(angles)])


def filling(places: Floats) -> Floats:
    """Stretched to run from −1 to 1."""
    spread = np.ptp(places, axis=0)
    return np.where(spread > 0, 2 * (places - places.min(axis=0)) / spread.clip(1e-9) - 1, 0.0)


@inner
def _side(places: Floats, a: int, b: int, node: int) -> float:
    """Positive where the node lies to the left of the line from a to b."""
    dx, dy = places[b, 0] - places[a, 0], places[b, 1] - places[a, 1]
    return dx * (places[node, 1] - places[a, 1]) - dy * (places[node, 0] - places[a, 0])


@inner
def _covering(drawing: Drawing, edge: int, node: int) -> float:
    """The cost of an edge that passes near a third node."""
    places, a, b = drawing.places, drawing.ends[edge, 0], drawing.ends[edge, 1]
    dx, dy = places[b, 0] - places[a, 0], places[b, 1] - places[a, 1]
    along = dx * (places[node, 0] - places[a, 0]) + dy * (places[node, 1] - places[a, 1])
    squared_length = dx * dx + dy * dy
    if not 0 < along < squared_length:
        return 0.0  # as for the edge's own two ends
    side = _side(places, a, b, node)
    if side * side > drawing.clearance**2 * squared_length:
        return 0.0
    depth = 1 - abs(side) / np.sqrt(squared_length) / drawing.clearance
    return drawing.penalties[edge] * (0.3 + min(4 * depth, 1.0) + depth)


@inner
def _cost(drawing: Drawing, node: int) -> float:
    """All that depends on this node's place."""
    places, ends, cost = drawing.places, drawing.ends, 0.0
    for other in range(len(places)):
        if other != node:
            squared = (places[node, 0] - places[other, 0]) ** 2 + (places[node, 1] - places[other, 1]) ** 2
            distance = np.sqrt(squared) / drawing.spacing
            cost += drawing.pulls[node, other] * distance**2
            cost += CROWDING * max(1 - distance, 0) + OVERLAPPING * max(NEAREST - distance, 0)
            cost += REPULSION / (distance + 0.1)
    for edge in range(len(ends)):
        a, b = ends[edge, 0], ends[edge, 1]
        if node != a and node != b:
            cost += _covering(drawing, edge, node)
            continue
        for other in range(len(places)):
            cost += _covering(drawing, edge, other)
        for second in range(len(ends)):
            c, d = ends[second, 0], ends[second, 1]
            parts = _side(places, a, b, c) * _side(places, a, b, d) < -1e-12
            if parts and _side(places, c, d, a) * _side(places, c, d, b) < -1e-12:
                cost += CROSSING * drawing.sizes[edge] * drawing.sizes[second]
    return cost


@kernel
def _anneal(drawing: Drawing, steps: Floats, allowances: Floats, touching: Booleans) -> None:
    """`steps` is sweeps × nodes × tries × (x, y). A step is taken if it costs no more than its allowance.

    It then marks the edges that are still `touching` a node.
    """
    places = drawing.places
    for sweep in range(steps.shape[0]):
        for node in range(len(places)):
            cost = _cost(drawing, node)
            for attempt in range(steps.shape[2]):
                x, y = places[node, 0], places[node, 1]
                places[node, 0] = min(max(x + steps[sweep, node, attempt, 0], -1.0), 1.0)
                places[node, 1] = min(max(y + steps[sweep, node, attempt, 1], -1.0), 1.0)
                new = _cost(drawing, node)
                if new - cost <= allowances[sweep, node, attempt]:
                    cost = new
                else:
                    places[node, 0], places[node, 1] = x, y
    for edge in range(len(drawing.ends)):
        for node in range(len(places)):
            touching[edge] |= _covering(drawing, edge, node) > 0


def _spring(pulls: Floats) -> Floats:
    """Fruchterman and Reingold's (1991) forces. Importing networkx for them takes longer than the whole layout."""
    count = len(pulls)
    springs, rest = (pulls / pulls.max()) ** 1.5 + 0.02 / count, count**-0.5
    places = np.random.RandomState(1).rand(count, 2)
    longest_step = 0.1 * np.ptp(places, axis=0).max()
    for step in np.linspace(longest_step, 0, SPRING_STEPS + 2)[:SPRING_STEPS]:
        apart = places[:, None] - places
        distances = np.linalg.norm(apart, axis=2).clip(0.01)
        pushes = (rest / distances) ** 2 - springs * distances / rest
        forces = (pushes[:, :, None] * apart).sum(axis=1)
        places += step * forces / np.linalg.norm(forces, axis=1, keepdims=True).clip(0.01)
    return filling(places)


def _run(drawing: Drawing, sweeps: int, rng: np.random.Generator) -> Booleans:
    """Moves the drawing's nodes, and returns which strong edges still touch one."""
    shape, cooling = (sweeps, len(drawing.places), len(STEPS)), np.linspace(1, 0, sweeps)[:, None, None]
    reach = drawing.spacing * (0.1 + cooling) * np.array(STEPS)
    heat = HEAT * min(sweeps / FULL_HEAT_FROM, 1) * cooling**2
    touching = np.zeros(len(drawing.ends), bool)
    _anneal(
        drawing, rng.standard_normal((*shape, 2)) * reach[..., None], heat * rng.standard_exponential(shape), touching
    )
    return touching & (drawing.sizes >= STRONG_EDGE)


@lru_cache(maxsize=32)
def _layout(mean: bytes, largest: bytes) -> Floats:
    """The arrays come as bytes, so that figures of the same data share one layout."""
    pulls, sizes = as_matrix(np.frombuffer(mean)), np.frombuffer(largest)
    count = len(pulls)
    if count < 4 or not pulls.any():
        return circle(count)
    weakest_kept = np.sort(pulls)[:, -min(PULLING_EDGES, count - 1)]
    pulls *= pulls >= np.minimum.outer(weakest_kept, weakest_kept)
    plain = np.argsort(-sizes)[: min(int(np.sum(sizes >= PLAIN_EDGE)), MOST_PLAIN_EDGES * count)]
    ends = np.column_stack(np.triu_indices(count, 1))[plain]
    spacing = SPACING / count**0.5
    sizes = sizes[plain].clip(0, LARGEST_SIZE)
    penalties = COVERING * (sizes / SURE_EDGE).clip(0, 1) ** 4
    drawing = Drawing(
        _spring(pulls), PULL * pulls**PULL_POWER, ends, sizes, penalties, spacing, MARGIN * node_radius(count)
    )
    sweeps = int(np.clip(WORK / (len(STEPS) * count * 8 * (len(plain) + count)), 25, MOST_SWEEPS))
    rng = np.random.default_rng(1)
    touching = _run(drawing, sweeps, rng)
    for _ in range(REPAIRS if count <= MOST_REPAIRED else 0):
        if not touching.any():
            break
        penalties[touching] = (2.5 * penalties[touching]).clip(0, MOST_COVERING)
        touching = _run(drawing, REPAIR_SWEEPS, rng)
    return filling(drawing.places)


def layout(affinities: Sequence[Floats], drawn: Sequence[Floats] | None = None) -> Floats:
    """Nodes × (x, y) between −1 and 1, for one or more networks of the same nodes, given as their edges' sizes.

    Where the edges that will be `drawn` are known, only those must keep clear of the nodes.
    """
    pulls, sizes = (np.abs(np.array(edges, float)).round(6) for edges in (affinities, drawn or affinities))
    return _layout(pulls.mean(axis=0).tobytes(), sizes.max(axis=0).tobytes()).copy()
