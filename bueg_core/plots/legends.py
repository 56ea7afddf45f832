"""Where a chart's keys go, and the room that they take, on screen and in files alike."""

from collections.abc import Sequence
from html import escape
from typing import NamedTuple

from .chart import GREY, Key, text_width

KEY_FONT = 12
KEY_HEIGHT = 16.6
MARK_WIDTH = 34
MOST_BESIDE = 36


class Arrangement(NamedTuple):
    """`width` and `height` are the pixels that the keys add to their chart."""

    below: list[Key]
    columns: int
    beside: list[Key]
    width: int
    height: int


def _width(keys: Sequence[Key]) -> int:
    return round(max((MARK_WIDTH + text_width(key.label, KEY_FONT) for key in keys), default=0))


def _columns_fit(keys: Sequence[Key], columns: int, width: float) -> bool:
    rows = -(-len(keys) // columns)
    return (
        rows * (columns - 1) < len(keys)
        and sum(_width(keys[at : at + rows]) for at in range(0, len(keys), rows)) <= width
    )


def arranged(keys: Sequence[Key], items: Sequence[Key], width: float, room_beside: bool = True) -> Arrangement:
    """The items go beside a chart of this width if one column holds them, and else after the keys below it."""
    beside = list(items) if room_beside and len(items) <= MOST_BESIDE else []
    below = [*keys, *([] if beside else items)]
    room = width + _width(beside) - 10
    columns = next((count for count in range(min(len(below), 6), 1, -1) if _columns_fit(below, count, room)), 1)
    height = round(KEY_HEIGHT * -(-len(below) // columns)) + 10 if below else 0
    return Arrangement(below, columns, beside, _width(beside), height)


def legend_html(keys: list[Key]) -> str:
    """A legend that wraps, for a page."""
    shapes = {
        "line": "width:15px;height:3px;background:{}",
        "dash": "width:15px;border-top:1px dashed {}",
        "box": "width:11px;height:11px;background:{}",
        "dot": f"width:10px;height:10px;border-radius:50%;border:1px solid {GREY};background:{{}}",
        "ring": "width:7px;height:7px;border-radius:50%;border:2px solid {};border-left-color:transparent",
        "text": "display:none",
    }
    entries = (
        f'<span style="margin-right:10px;display:inline-block"><i style="display:inline-block;vertical-align:middle;'
        f'margin-right:4px;{shapes[key.mark].format(key.color)}"></i>{escape(key.label)}</span>'
        for key in keys
    )
    return " ".join(entries)
