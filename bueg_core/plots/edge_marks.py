"""A network's edges as marks: lines, and in a directed network also arrowheads and self-loops."""

from collections.abc import Callable

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from ..networks.pairs import Pairs
from .chart import Layer, by_sign, lines, segments

THINNEST = 0.5
# Lengths on the page, where nodes lie between −1 and 1.
SIDESTEP = 0.025  # keeps opposite arrows apart
HEAD_PLACE = 0.68  # as a share of the way, so that no node covers it
HEAD_LENGTH = 0.1
LOOP_POINTS = 32


def _turned(directions: Floats) -> Floats:
    """By a right angle, clockwise."""
    return directions[:, ::-1] * [1, -1]


def _unit(directions: Floats) -> Floats:
    return directions / np.linalg.norm(directions, axis=1, keepdims=True).clip(1e-9)


def _arrowheads(start: Floats, stop: Floats) -> Floats:
    """Arrows × three corners × (x, y)."""
    along = HEAD_LENGTH * _unit(stop - start)
    tip = start + HEAD_PLACE * (stop - start)
    return np.stack([tip - along + _turned(along) / 2, tip, tip - along - _turned(along) / 2], axis=1)


def _loops(places: Floats, radius: float) -> Floats:
    """Loops × points × (x, y). Each passes through its node, and lies on the side away from the middle."""
    outward = np.arctan2(places[:, 1], places[:, 0])[:, None]
    angles = outward + np.linspace(-np.pi, np.pi, LOOP_POINTS)  # so that the node hides both ends
    around = np.stack([np.cos(outward) + np.cos(angles), np.sin(outward) + np.sin(angles)], axis=-1)
    return places[:, None] + radius * around


def edge_layers(
    pairs: Pairs,
    places: Floats,
    weights: Floats,
    shown: Booleans,
    widths: Floats,
    alpha: Floats,
    tips: Callable[[Integers], list[str]],
    loop_radius: float = 0.0,
) -> dict[str, Layer]:
    """The strongest lie on top. `tips` describes the edges with these numbers."""
    first, second = pairs.ends
    order = np.flatnonzero(shown)[np.argsort(abs(weights[shown]))]
    joining = order[first[order] != second[order]]
    looping = order[first[order] == second[order]]

    def style(chosen: Integers) -> tuple[np.ndarray, Floats, Floats]:
        return by_sign(weights[chosen]), THINNEST + widths[chosen], alpha[chosen]

    start, stop = places[first[joining]], places[second[joining]]
    layers = {}
    if pairs.directed:
        aside = SIDESTEP * _turned(_unit(stop - start))
        start, stop = start + aside, stop + aside
        heads = _arrowheads(start, stop)
        loops = _loops(places[first[looping]], loop_radius)
        layers["arrowheads"] = lines(heads[..., 0], heads[..., 1], *style(joining))
        layers["loops"] = lines(loops[..., 0], loops[..., 1], *style(looping))
    edges = segments(start[:, 0], start[:, 1], stop[:, 0], stop[:, 1], *style(joining), tips(joining))
    return {"edges": edges, **layers}
