"""What the visitor's jobs are doing, and why one failed."""

from typing import Any

import panel as pn
import panel_material_ui as pmui
from markupsafe import Markup

from ..desk import Desk
from .widgets import Text

PROBLEM = {
    "background": "#FDECE4",
    "border-left": "4px solid #D55E00",
    "padding": "8px 12px",
    "border-radius": "4px",
    "color": "#22272E",
}
# It fades in late, so that a quick job shows nothing, and it never changes size, so that the page stays still.
ACTIVITY = """
:host { visibility: hidden; opacity: 0; align-items: center; justify-content: flex-end; min-width: 0; }
:host(.busy) { visibility: visible; opacity: 1; transition: opacity 0.15s 0.25s; }
"""


def activity(desk: Desk) -> Any:
    text = Text(size=13, css_classes=["activity"], align="center", styles={"text-align": "right"})
    cancel = pmui.Button(
        label="Cancel", size="small", color="light", margin=(0, 6), align="center", on_click=lambda _: desk.cancel()
    )
    row = pn.Row(text, cancel, sizing_mode="stretch_width", height=44, stylesheets=[ACTIVITY])

    def show(*_: Any) -> None:
        value = Markup() if desk.share is None else Markup('value="{:.2f}"').format(desk.share)
        bar = Markup('<span class="line" role="status">{} <progress aria-label="Progress" {}></progress></span>')
        text.show(bar.format(desk.activity, value) if desk.activity else "")
        row.css_classes = ["busy"] if desk.activity else []

    desk.param.watch(show, ["activity", "share"])
    show()
    return row


def problem(desk: Desk) -> Any:
    text = Text(css_classes=["problem"], styles=PROBLEM, visible=False)

    def show(*_: Any) -> None:
        text.show(Markup('<span role="alert">{}</span>').format(desk.problem))
        text.pane.visible = bool(desk.problem)

    desk.param.watch(show, "problem")
    show()
    return text
