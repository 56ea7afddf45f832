"""The codebook as a table whose cells can be edited."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import numpy as np
import panel as pn
import param

from bueg_core.toolkit.data import MOST_LABELS, Column, Kind, Role, join_list, plain_cells, scale_in_words

from ..answering import answering
from ..draft import Draft

BARS = "▁▂▃▄▅▆▇█"
MOST_BARS = 11
ROLES = {
    "item": "Item",
    "covariate:linear": "Covariate, linear",
    "covariate:categories": "Covariate, categories",
    "nesting": "Person or school",
    "group": "Group",
    "person": "Person, over time",
    "day": "Day",
    "time": "Time",
    "left out": "Left out",
}
STYLE = """
:host { font-size: 12.5px; }
.frame { max-height: 62vh; overflow: auto; border: 1px solid #DDE1E6; border-radius: 8px; background: white; }
table { border-collapse: collapse; width: 100%; }
th, td { padding: 4px 6px; text-align: left; border-bottom: 1px solid #E3E6EA; white-space: nowrap; }
th { position: sticky; top: 0; background: #F4F6F8; z-index: 1; padding: 7px 6px; }
th:first-child, td:first-child { padding-left: 12px; }
.name { white-space: normal; min-width: 13ch; } .name label { width: max-content; max-width: min(46ch, 45vw); }
.answers span { display: block; max-width: 26ch; overflow: hidden; text-overflow: ellipsis; }
label { display: block; font-weight: bold; cursor: pointer; overflow-wrap: anywhere; }
 label input { margin: 0 8px 0 0; vertical-align: -2px; }
small { display: block; font-size: 11px; color: #5F6670; }
select, button, input:not([type=checkbox]) { font: inherit; height: 26px; box-sizing: border-box; padding: 0 6px;
  color: #22272E; background: white; border: 1px solid #C4C4C4; border-radius: 4px; text-overflow: ellipsis; }
button { color: #0072B2; cursor: pointer; }
.codes { width: 100px; } .community { width: 110px; } .wide { width: 100%; }
.description { width: 100%; min-width: 140px; }
input[type=search] { margin-bottom: 6px; width: 220px; }
.out { color: #5F6670; } .out label { font-weight: normal; } .doubt { background: #FDECE4; }
p { margin: 4px 0 0; color: #5F6670; }
"""


def answers_of(column: Column) -> list[str]:
    """Its distinct answers as the file has them, if they are few enough to put in order."""
    found = (
        column.entry.levels
        or column.answers
        or (plain_cells(column.tally[0]) if len(column.tally[0]) <= MOST_LABELS else ())
    )
    unranked = [code for code in column.entry.missing_values or () if isinstance(code, str) and code not in found]
    found = (*found, *unranked)
    return [str(answer) for answer in found] if 1 < len(found) <= 2 * MOST_LABELS else []


def _shape(column: Column) -> str:
    distinct, counts = column.tally
    if column.kind is not Kind.NUMBERS or not len(distinct) or not np.isfinite(distinct).all():
        return ""
    if len(distinct) > MOST_BARS:
        counts = np.histogram(distinct, MOST_BARS, weights=counts)[0]
    bars = "".join(BARS[int((len(BARS) - 1) * count / counts.max())] for count in counts)
    gaps = len(column.values) - column.tally[1].sum()
    return f"{bars}  {gaps:,} missing" if gaps else bars


def _scale(column: Column, in_codebook: str) -> str:
    if column.kind is Kind.LABELS:
        return ", ".join(map(str, column.answers))
    if in_codebook == Kind.NUMBERS and len(column.tally[0]):
        return " to ".join(f"{end:,.10g}" if column.is_whole else f"{end:.4g}" for end in column.ends)
    return in_codebook


def _rows(draft: Draft) -> list[dict[str, Any]]:
    doubted = {name for doubt in draft.book.doubts for name in doubt.columns}
    rows = []
    for name, entry in draft.book.columns.items():
        form = ":categories" if entry.categorical else ":linear"
        column = draft.columns.get(name)
        rows.append(
            {
                "name": name,
                "role": f"{entry.role}{form}" if entry.role is Role.COVARIATE else str(entry.role),
                "reason": entry.reason or "",
                "scale": _scale(column, scale_in_words(entry)) if column else "",
                "shape": _shape(column) if column else "",
                "can_order": bool(column and answers_of(column)),
                "codes": join_list(entry.missing_values or ()),
                "community": entry.community or "",
                "description": entry.description or "",
                "in_doubt": name in doubted,
            }
        )
    return rows


class ColumnTable(pn.custom.JSComponent):
    """`on_edit` gets a column's name, the field and its new text."""

    content = param.Dict({"rows": [], "roles": [], "has_answers": True})

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _stylesheets: ClassVar[list[str]] = [STYLE]

    def __init__(self, on_edit: Callable[[str, str, str], None]) -> None:
        super().__init__(
            sizing_mode="stretch_width", css_classes=["codebook"], margin=(4, 8), styles={"min-width": "0"}
        )
        self._on_edit = on_edit

    def _handle_msg(self, edit: dict[str, str]) -> None:
        with answering():
            self._on_edit(edit["name"], edit["field"], edit["value"])

    def display(self, draft: Draft) -> None:
        roles = [[role, text] for role, text in ROLES.items() if draft.columns or role in (Role.ITEM, Role.LEFT_OUT)]
        content = {"rows": _rows(draft), "roles": roles, "has_answers": bool(draft.columns)}
        if content == self.content:  # an edit that was refused or cancelled is still in the browser's cell
            self._send_msg("redraw")
        self.content = content
