"""A network's edges as marks: lines, and in a directed network also arrowheads and self-loops."""

from collections.abc import Callable

import numpy as np

from ..compute.arrays import Floats, Integers
from ..networks.pairs import Pairs
from .chart import BLUE, GREY, RED, WHITE, Key, Layer, boxes, by_sign, labels, lines, segments, text_width

THINNEST = 0.5
THINNING = 1.25  # so that weak edges fall back fast
FADING = (0, 0.2, 0.7), (0.1, 0.26, 1.0)  # an edge's opacity, by its share of the largest
LABEL_FONT = 10
LABEL_PLACES = sorted(np.linspace(0.1, 0.9, 33), key=lambda share: abs(share - 0.5))  # along the edge, from the best
# Lengths on the page, where nodes lie between −1 and 1.
SIDESTEP = 0.035  # keeps opposite arrows apart
HEAD_PLACE = 0.68  # as a share of the way, so that no node covers it
HEAD_LENGTH = 0.1
LOOP_POINTS = 32
LOOP_RADIUS = 0.13


def _turned(directions: Floats) -> Floats:
    """By a right angle, clockwise."""
    return directions[:, ::-1] * [1, -1]


def _unit(directions: Floats) -> Floats:
    return directions / np.linalg.norm(directions, axis=1, keepdims=True).clip(1e-9)


def stepped_aside(start: Floats, stop: Floats) -> tuple[Floats, Floats]:
    """The ends of arrows, each of which keeps to its right."""
    aside = SIDESTEP * _turned(_unit(stop - start))
    return start + aside, stop + aside


def ends_on_page(pairs: Pairs, places: Floats, edges: Integers) -> tuple[Floats, Floats]:
    start, stop = (places[ends[edges]] for ends in pairs.ends)
    return stepped_aside(start, stop) if pairs.directed else (start, stop)


def _arrowheads(start: Floats, stop: Floats) -> Floats:
    """Arrows × three corners × (x, y)."""
    along = HEAD_LENGTH * _unit(stop - start)
    tip = start + HEAD_PLACE * (stop - start)
    return np.stack([tip - along + _turned(along) / 2, tip, tip - along - _turned(along) / 2], axis=1)


def loops_at(places: Floats, radius: float) -> Floats:
    """Loops × points × (x, y). Each passes through its node, and lies on the side away from the middle."""
    outward = np.arctan2(places[:, 1], places[:, 0])[:, None]
    angles = outward + np.linspace(-np.pi, np.pi, LOOP_POINTS)  # so that the node hides both ends
    around = np.stack([np.cos(outward) + np.cos(angles), np.sin(outward) + np.sin(angles)], axis=-1)
    return places[:, None] + radius * around


def edge_layers(
    pairs: Pairs,
    places: Floats,
    weights: Floats,
    largest: float,
    widest: float,
    tips: Callable[[Integers], list[str]],
) -> dict[str, Layer]:
    """The strongest lie on top. An edge of size `largest` is `widest` pixels wide.

    `tips` describes the edges with these numbers.
    """
    shown, shares = weights != 0, abs(weights) / max(largest, 1e-9)
    first, second = pairs.ends
    order = np.flatnonzero(shown)[np.argsort(abs(weights[shown]))]
    joining = order[first[order] != second[order]]
    looping = order[first[order] == second[order]]

    def style(chosen: Integers) -> tuple[np.ndarray, Floats, Floats]:
        return (
            by_sign(weights[chosen]),
            THINNEST + widest * shares[chosen] ** THINNING,
            np.interp(shares[chosen], *FADING),
        )

    start, stop = ends_on_page(pairs, places, joining)
    layers = {}
    if pairs.directed:
        heads = _arrowheads(start, stop)
        loops = loops_at(places[first[looping]], LOOP_RADIUS)
        layers["arrowheads"] = lines(heads[..., 0], heads[..., 1], *style(joining))
        layers["loops"] = lines(loops[..., 0], loops[..., 1], *style(looping))
    edges = segments(start[:, 0], start[:, 1], stop[:, 0], stop[:, 1], *style(joining), tips(joining))
    return {"edges": edges, **layers}


def edge_keys(weights: Floats, largest: float | None = None) -> list[Key]:
    """Only for what is drawn."""
    signs = [Key("positive", BLUE)] * bool((weights > 0).any()) + [Key("negative", RED)] * bool((weights < 0).any())
    return [*signs, Key(f"wider, darker: stronger (up to {largest:.2f})", GREY)] if signs and largest else signs


def arrow_keys(pairs: Pairs, weights: Floats) -> list[Key]:
    loops = np.equal(*pairs.ends)
    meanings = {"arrow: predicts the next occasion": weights[~loops], "loop: predicts itself": weights[loops]}
    return [Key(meaning, mark="text") for meaning, own in meanings.items() if pairs.directed and own.any()]


def edge_label_layers(
    pairs: Pairs, places: Floats, weights: Floats, least: float, pixels: float, radius: float
) -> dict[str, Layer]:
    """Each edge's weight, where it has most room. The strongest choose first. `pixels` is those in a unit."""
    first, second = pairs.ends
    order = np.argsort(-abs(weights))
    order = order[(weights[order] != 0) & (abs(weights[order]) >= least)]
    texts = [f"{weight:.2f}".replace("0.", ".").replace("-", "−") for weight in weights[order]]
    half = np.array([text_width("−.00", LABEL_FONT), LABEL_FONT + 1]) / 2 / pixels
    taken = np.full((len(order), 2), np.inf)
    starts, stops = ends_on_page(pairs, places, order)
    along = sorted(LABEL_PLACES, key=lambda share: abs(share - HEAD_PLACE - 0.08)) if pairs.directed else LABEL_PLACES
    for number, (edge, start, stop) in enumerate(zip(order, starts, stops, strict=True)):
        is_loop = first[edge] == second[edge]
        options = (
            loops_at(start[None], LOOP_RADIUS)[:, LOOP_POINTS // 2]
            if is_loop
            else start + np.outer(along, stop - start)
        )
        to_nodes = np.linalg.norm((abs(options[:, None] - places) - half).clip(0), axis=2).min(axis=1) / radius
        to_labels = (abs(options[:, None] - taken) / (2 * half)).max(axis=2).min(axis=1)
        taken[number] = options[np.argmax(np.minimum(to_nodes, to_labels).clip(None, 1))]
    x, y = taken.T
    across = np.array([text_width(text, LABEL_FONT) + 2 for text in texts]) / 2 / pixels
    return {
        "label backing": boxes(x - across, y - half[1], x + across, y + half[1], WHITE, 0.85),
        "edge labels": labels(x, y, np.array(texts, str), LABEL_FONT),
    }
