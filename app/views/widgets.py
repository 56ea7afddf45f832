"""The pieces that views are built from. All text reaches a page through `Text`, which escapes it."""

from collections.abc import Iterable
from typing import Any

import pandas as pd
import panel as pn
from bokeh.models import Pane
from markupsafe import Markup, escape
from panel.viewable import Viewable

from bueg_core.toolkit.export import table_html

pn.config.respect_explicit_sizing = True  # or a plot that fills its card would stretch every layout around it

CARD = {
    "border": "1px solid #DDE1E6",
    "border-radius": "8px",
    "background": "white",
    "min-width": "0",
    "min-height": "0",
}
MENU_STYLE = """
:host .bk-input-group { position: relative; padding-top: 0 !important; }
:host .bk-input-group > label[for] { position: absolute; transform: none; top: -7px; left: 9px;
  z-index: 1; padding: 0 4px; margin: 0; font-size: 11px; line-height: 13px; color: #5F6670; background: white; }
:host .bk-input-group .bk-input { height: 32px; min-height: 0; padding: 0 22px 0 8px; margin: 0; font-size: 14px;
  color: #22272E; border: 1px solid #C4C4C4; border-radius: 4px; background-color: white; text-overflow: ellipsis; }
:host .bk-input-group .bk-input:focus { border-color: #0072B2; box-shadow: 0 0 0 1px #0072B2; }
:host .bk-input-group .bk-input:disabled { color: #767B83; background-color: #F4F6F8; opacity: 1; }
:host .bk-input-group::after { content: var(--help); margin: 1px 2px 0; font-size: 11px; color: #5F6670;
  white-space: normal; }
"""
TEXT_STYLE = """
:host { line-height: 1.45; overflow-wrap: anywhere; }
h2 { font-size: 20px; margin: 6px 0 4px; } h3 { font-size: 15px; margin: 6px 0 2px; }
p, ul { margin: 4px 0; max-width: 95ch; } ul { padding-left: 20px; }
pre { background: #F4F6F8; padding: 10px; border-radius: 6px; white-space: pre-wrap; font-size: 12px; }
table { border-collapse: collapse; font-size: 12.5px; font-variant-numeric: tabular-nums; }
th, td { padding: 2px 10px; text-align: left; border-bottom: 1px solid #E3E6EA; white-space: nowrap; }
summary { cursor: pointer; color: #0072B2; }
.line { display: block; white-space: nowrap; overflow: hidden; text-overflow: ellipsis; }
@media (max-width: 1150px) { .line { white-space: normal; } }
"""


class _Html(pn.pane.HTML):
    def _update(self, ref: str, model: Any) -> None:
        """Panel would set the stylesheets again too, and for that Bokeh walks the whole page."""
        model.text = self._transform_object(self.object)["object"]


class Text(pn.viewable.Viewer):
    """Shows Markup as HTML, and any other string literally."""

    def __init__(self, content: str = "", size: float = 14, **options: Any) -> None:
        super().__init__()
        styles = {"font-size": f"{size}px", "min-width": "0", "overflow-x": "auto"} | options.pop("styles", {})
        options = {"sizing_mode": "stretch_width", "margin": (4, 8)} | options
        self.pane = _Html(str(escape(content)), disable_math=True, styles=styles, stylesheets=[TEXT_STYLE], **options)

    def display(self, content: str) -> None:
        self.pane.object = str(escape(content))

    def __panel__(self) -> Viewable:
        return self.pane


def heading(title: str, explanation: str = "") -> Text:
    return Text(Markup("<h2>{}</h2><p>{}</p>").format(title, explanation))


def bullets(items: Iterable[str]) -> Markup:
    return Markup("<ul>{}</ul>").format(Markup().join(Markup("<li>{}</li>").format(item) for item in items))


class _WrappingRow(pn.Row):
    def _compute_sizing_mode(self, *arguments: Any) -> dict[str, Any]:
        """Panel asks for the sum of the children's widths as the least, and every layout around the row inherits it."""
        return {**super()._compute_sizing_mode(*arguments), "min_width": 0}


class Island(pn.Column):
    """A part of the page that is laid out by itself. Its own list of objects must not change.

    Bokeh lays out a whole tree again, with all its plots, when anything in it appears or hides. A tree ends at a Pane.
    """

    def __init__(self, *objects: Viewable | pn.viewable.Viewer, **options: Any) -> None:
        super().__init__(pn.Column(*objects, sizing_mode="stretch_width"), sizing_mode="stretch_width", **options)

    def _get_objects(self, *arguments: Any) -> tuple[list[Pane], list[Pane]]:
        models, _ = super()._get_objects(*arguments)
        return [Pane(elements=models, styles={"display": "block", "width": "100%", "flex": "none"})], []

    def _compute_sizing_mode(self, *_: Any) -> dict[str, Any]:
        return {}


def wrapping(*objects: Viewable | pn.viewable.Viewer, **options: Any) -> Viewable:
    """A row that wraps on a narrow screen."""
    return _WrappingRow(
        *objects, sizing_mode="stretch_width", styles={"flex-wrap": "wrap", "align-items": "flex-start"}, **options
    )


def menu(label: str, help_line: str = "", **options: Any) -> Viewable:
    """With its label on its frame, and its help below."""
    styles = {"--help": f'"{help_line}"'} if help_line else {}
    return pn.widgets.Select(label=label, stylesheets=[MENU_STYLE], styles=styles, **{"margin": (8, 6, 3, 6)} | options)


def titled_table(title: str, table: pd.DataFrame, most: int = 200) -> Markup:
    return Markup("<h3>{}</h3>{}").format(title, Markup(table_html(table, most)) if len(table) else "None.")
