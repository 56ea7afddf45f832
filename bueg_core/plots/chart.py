"""A figure as plain data. `elements` makes a HoloViews object of it, and `live` keeps one up to date on a page."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import compress
from os.path import commonprefix
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

# Okabe and Ito's colours, which colour-blind readers can tell apart.
BLUE, RED, GREEN, ORANGE, PINK, SKY = "#0072B2", "#D55E00", "#009E73", "#E69F00", "#CC79A7", "#56B4E9"
INK, GREY, PALE, WHITE, HIGHLIGHT = "#22272E", "#7A828C", "#E3E6EA", "#FFFFFF", "#F0E442"
SERIES = (BLUE, RED, GREEN, ORANGE, PINK, SKY, INK, GREY)
# Paul Tol's light colours, on which black text can be read.
COMMUNITY_COLOURS: tuple[str, ...] = (
    "#77AADD",
    "#EE8866",
    "#EEDD88",
    "#FFAABB",
    "#44BB99",
    "#99DDFF",
    "#BBCC33",
    "#DDDDDD",
    "#AAAA00",
)
COMMUNITY_COLOURS += ("#C3A6E0", "#C9A27E", "#B5EAD7", "#FFC04D", "#E08FD0")  # and others as light

LONGEST_NAME = 60
BRIEF = 20
EDGE_MARK = " – "
NUMBERED = re.compile(r"(\d+)\. ")
IN_BRACKETS = re.compile(r".{10,} \[(.+)\]")
DASH = (3, 3)  # pixels on and off


@dataclass(frozen=True, eq=False)
class Layer:
    """Marks of one kind. `data` has a column for each of their properties, and sizes are in pixels."""

    kind: str
    data: dict[str, Any]

    def __len__(self) -> int:
        return len(self.data["color"])

    def only(self, chosen: np.ndarray) -> "Layer":
        """The marks where `chosen` is true."""
        return Layer(self.kind, {name: list(compress(column, chosen)) for name, column in self.data.items()})

    def same_as(self, other: "Layer") -> bool:
        return len(self) == len(other) and all(
            all(map(np.array_equal, column, other.data[name]))
            if name in ("xs", "ys")
            else np.array_equal(column, other.data[name])
            for name, column in self.data.items()
        )


def _layer(kind: str, **columns: Any) -> Layer:
    """Single values are repeated for every mark."""
    ragged = {name: [np.asarray(line, float) for line in columns.pop(name)] for name in ("xs", "ys") if name in columns}
    *arrays, _ = np.broadcast_arrays(
        *map(np.atleast_1d, columns.values()), np.empty(len(ragged["xs"]) if ragged else 1)
    )
    texts = ("color", "outline", "text", "tip", "baseline", "align")
    return Layer(
        kind,
        ragged
        | {
            name: array.tolist() if name in texts else array.astype(float)
            for name, array in zip(columns, arrays, strict=True)
        },
    )


def points(
    x: ArrayLike,
    y: ArrayLike,
    color: ArrayLike = INK,
    size: ArrayLike = 7,
    alpha: ArrayLike = 1,
    outline: ArrayLike = WHITE,
    width: ArrayLike = 0,
    tip: ArrayLike | None = None,
) -> Layer:
    return _layer("points", x=x, y=y, color=color, size=size, alpha=alpha, outline=outline, width=width, **_tip(tip))


def segments(
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    color: ArrayLike = INK,
    width: ArrayLike = 1,
    alpha: ArrayLike = 1,
    tip: ArrayLike | None = None,
) -> Layer:
    return _layer("segments", x0=x0, y0=y0, x1=x1, y1=y1, color=color, width=width, alpha=alpha, **_tip(tip))


def dashes(x0: ArrayLike, y0: ArrayLike, x1: ArrayLike, y1: ArrayLike, tip: ArrayLike) -> Layer:
    """Thin, grey and broken, for what is in doubt."""
    return _layer("dashes", x0=x0, y0=y0, x1=x1, y1=y1, color=GREY, width=1, alpha=0.6, tip=tip)


def boxes(
    x0: ArrayLike,
    y0: ArrayLike,
    x1: ArrayLike,
    y1: ArrayLike,
    color: ArrayLike = PALE,
    alpha: ArrayLike = 1,
    tip: ArrayLike | None = None,
) -> Layer:
    return _layer("boxes", x0=x0, y0=y0, x1=x1, y1=y1, color=color, alpha=alpha, **_tip(tip))


def labels(
    x: ArrayLike,
    y: ArrayLike,
    text: ArrayLike,
    size: ArrayLike = 12,
    below: ArrayLike = 0,
    align: ArrayLike = "center",
) -> Layer:
    """Centred on their place, or hanging `below` it by that many pixels."""
    baseline = np.where(np.asarray(below) > 0, "top", "middle")
    return _layer("labels", x=x, y=y, text=text, size=size, color=INK, below=below, baseline=baseline, align=align)


def lines(
    xs: Iterable[np.ndarray],
    ys: Iterable[np.ndarray],
    color: ArrayLike = INK,
    width: ArrayLike = 1.5,
    alpha: ArrayLike = 1,
) -> Layer:
    return _layer("lines", xs=xs, ys=ys, color=color, width=width, alpha=alpha)


def areas(xs: Iterable[np.ndarray], ys: Iterable[np.ndarray], color: ArrayLike = BLUE, alpha: ArrayLike = 0.4) -> Layer:
    """The space between each curve and 0."""
    closed_x = [np.concatenate([x[:1], x, x[-1:]]) for x in xs]
    return _layer("areas", xs=closed_x, ys=[np.concatenate([[0], y, [0]]) for y in ys], color=color, alpha=alpha)


def bands(
    xs: Iterable[np.ndarray], lower: Iterable[np.ndarray], upper: Iterable[np.ndarray], color: ArrayLike
) -> Layer:
    """The space between two curves."""
    ys = [np.concatenate([low, high[::-1]]) for low, high in zip(lower, upper, strict=True)]
    return _layer("areas", xs=[np.concatenate([x, x[::-1]]) for x in xs], ys=ys, color=color, alpha=0.13)


def rings(x: ArrayLike, y: ArrayLike, size: ArrayLike, share: ArrayLike, width: float = 3.5) -> Layer:
    """Arcs around points of this size, clockwise from the top."""
    radius, end = np.asarray(size) / 2 + width / 2 + 0.5, np.pi / 2 - 2 * np.pi * np.asarray(share)
    return _layer("rings", x=x, y=y, radius=radius, end=end, color=INK, width=width)


def _tip(tip: ArrayLike | None) -> dict[str, ArrayLike]:
    return {} if tip is None else {"tip": tip}


class Key(NamedTuple):
    """One legend entry. `mark` is "line", "dash", "dot", "box", "ring" or "text"."""

    label: str
    color: str = INK
    mark: str = "line"


class Axis(NamedTuple):
    """`start` is at the left or bottom. An axis without a label and with no ticks is not drawn."""

    start: float
    end: float
    label: str = ""
    ticks: dict[float, str] | None = None  # None for ordinary numbers
    upright: bool = False  # turn the tick labels by a right angle
    font: float = 11

    @property
    def hidden(self) -> bool:
        return self.ticks == {} and not self.label


@dataclass(frozen=True, eq=False)
class Chart:
    """Layers are drawn in order. `size` is the natural width and height in pixels."""

    title: str
    x: Axis
    y: Axis
    layers: dict[str, Layer] = field(repr=False)
    legend: list[Key] = field(default_factory=list)
    size: tuple[int, int] = (560, 320)
    rows: list[str] = field(default_factory=list)  # the nodes along an axis, by their full names
    items: list[Key] = field(default_factory=list)  # what the nodes' labels and colours stand for
    is_drawing: bool = False  # a network, which keeps its shape and scales as a whole


def covering(*values: ArrayLike, label: str = "", margin: float = 0.05) -> Axis:
    """An axis with room for all the values."""
    flat = np.concatenate([np.ravel(value) for value in values])
    low, high = float(np.nanmin(flat)), float(np.nanmax(flat))
    room = margin * (high - low) or 0.1
    return Axis(low - room, high + room, label)


def with_few_ticks(axis: Axis) -> Axis:
    """Two or three round numbers, for a narrow chart."""
    power = 10 ** np.floor(np.log10((axis.end - axis.start) / 3))
    for step in power * np.array([1, 2, 5, 10, 20]):
        places = step * np.arange(np.ceil(axis.start / step), axis.end / step) + 0.0
        texts = [f"{place:g}" for place in places]
        if len(places) <= (3 if max(map(len, texts), default=0) <= 4 else 2):
            break
    return axis._replace(ticks=dict(zip(places.tolist(), texts, strict=True)) or None)


def text_width(text: str, font: float) -> float:
    """About its pixels."""

    def ems(letter: str) -> float:
        if unicodedata.east_asian_width(letter) == "W":
            return 1.0
        return 0.28 if letter in " .,:;'()fijlrtI" else 0.84 if letter in "mwMW" else 0.7 if letter.isupper() else 0.56

    return font * sum(map(ems, text))


def shortened(name: str, most: int = LONGEST_NAME) -> str:
    """Cut in the middle, since long item names tend to differ at their ends. A numbered one keeps its start."""
    if len(name) <= most:
        return name
    if len(ends := name.split(EDGE_MARK)) == 2:
        return EDGE_MARK.join(shortened(end, (most - len(EDGE_MARK)) // 2) for end in ends)
    return f"{name[: most - 1]}…" if NUMBERED.match(name) else f"{name[: most - most // 2 - 1]}…{name[-(most // 2) :]}"


def own_parts(names: Sequence[str], longest: int = BRIEF) -> list[str]:
    """Long names without the words that they all begin with, or without the question before an item in brackets."""
    long = [name for name in names if len(name) > longest]
    shared = re.sub(r"[^\W_]+$", "", commonprefix(long)) if len(long) > 1 else ""  # noqa: RUF071 (these are no paths)
    own = [match[1] if (match := IN_BRACKETS.fullmatch(name)) else name.removeprefix(shared).strip() for name in names]
    return own if long and all(own) and len(set(own)) == len(own) else list(names)


def brief_names(names: Sequence[str]) -> list[str]:
    """For a screen. Names whose own parts are still long are numbered and cut."""
    own = own_parts(names)
    if max(map(len, own)) <= BRIEF or all(NUMBERED.match(name) and len(name) <= BRIEF + 4 for name in own):
        return own
    return [shortened(f"{number}. {name.replace(EDGE_MARK, ' ')}", BRIEF + 4) for number, name in enumerate(own, 1)]


def names_axis(names: Sequence[str], longest: int = LONGEST_NAME, across: bool = False) -> Axis:
    """One row a name from the top down, or one column a name from the left."""
    ticks = {float(place): shortened(name, longest) for place, name in enumerate(names)}
    ends = (-0.6, len(names) - 0.4) if across else (len(names) - 0.4, -0.6)
    return Axis(*ends, ticks=ticks, upright=across, font=11 if len(names) <= 40 else 9)


def with_short_names(chart: Chart, longest: int) -> Chart:
    """Long names on an axis would leave a narrow chart no room for its marks."""
    x, y = (
        axis._replace(ticks={place: shortened(name, longest) for place, name in axis.ticks.items()})
        if axis.ticks
        else axis
        for axis in (chart.x, chart.y)
    )
    return replace(chart, x=x, y=y)


def rows_height(count: int) -> int:
    return 110 + count * (22 if count <= 12 else 17 if count <= 40 else 11)


def blend(start: str, end: str, shares: ArrayLike) -> list[str]:
    """Colours between two others."""
    first, last = (np.array([int(colour[at : at + 2], 16) for at in (1, 3, 5)]) for colour in (start, end))
    mixed = np.rint(first + np.outer(np.clip(np.asarray(shares), 0, 1), last - first)).astype(int)
    return [f"#{red:02X}{green:02X}{blue:02X}" for red, green, blue in mixed]


def by_sign(values: ArrayLike) -> np.ndarray:
    return np.where(np.asarray(values) < 0, RED, BLUE)
