"""A sortable table whose rows can be chosen by mouse or keyboard. grid.js writes its cells as text, never as HTML."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, ClassVar

import pandas as pd
import panel as pn
import param

from ..answering import answering
from .widgets import CARD

STYLE = """
:host { overflow: auto; font-size: 12.5px; }
table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
th, td { padding: 3px 10px; text-align: left; border-bottom: 1px solid #E3E6EA; white-space: nowrap; }
td { max-width: 40ch; overflow: hidden; text-overflow: ellipsis; }
th { position: sticky; top: 0; background: #F4F6F8; z-index: 1; }
th button { font: inherit; border: 0; background: none; padding: 0; cursor: pointer; }
tbody tr { cursor: pointer; } tbody tr:hover { background: #F4F6F8; } tbody tr:has(:checked) { background: #FFF9DB; }
input { margin: 0 8px 0 0; vertical-align: middle; }
"""


class Grid(pn.custom.JSComponent):
    """`on_select` hears of the visitor's choices only."""

    content = param.Dict({"headings": [], "rows": []})
    selected = param.List()

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _stylesheets: ClassVar[list[str]] = [STYLE]

    def __init__(self, on_select: Callable[[int], None], **options: Any) -> None:
        super().__init__(sizing_mode="stretch_width", styles=CARD, margin=(4, 8), **options)
        self._on_select = on_select

    def _handle_msg(self, row: int) -> None:
        with answering():
            self._on_select(row)

    def display(self, table: pd.DataFrame, named_by: int) -> None:
        """A row is called by its first `named_by` cells."""
        self.content = {"named_by": named_by, "headings": list(table.columns), "rows": table.to_numpy(object).tolist()}
