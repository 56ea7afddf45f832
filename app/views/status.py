"""What the visitor's jobs are doing, why one failed, and which results are out of date.

Changing a layout's classes or styles makes Panel draw it anew, which takes 100 ms. These small components touch only
their own elements.
"""

from typing import Any, ClassVar

import panel as pn
import param
from markupsafe import Markup
from panel.viewable import Viewable

from ..desk import Desk
from ..state import State
from ..store import Store
from .inputs import GESTURE
from .widgets import Text

PROBLEM = {
    "background": "#FDECE4",
    "border-left": "4px solid #D55E00",
    "padding": "8px 12px",
    "border-radius": "4px",
    "color": "#22272E",
}
BELOW_THE_HEADER = """
:host { position: sticky !important; top: 48px; z-index: 10; } @media (max-width: 860px) { :host { top: 78px; } }
"""
# In the header where there is room, and else along the bottom of the screen.
FLOATING = """
:host { position: fixed !important; z-index: 30; top: 2px; right: 100px; width: auto !important; left: 720px;
  color: white; pointer-events: none; }
.busy { pointer-events: auto; } button { color: #22272E; }
@media (max-width: 1150px) {
  :host { inset: auto 0 0 0; } .doing { padding: 0 12px; background: #22272E; } span { margin-right: auto; }
}
"""


class Activity(pn.custom.JSComponent):
    """It fades in late, so that a quick job shows nothing."""

    text = param.String()
    share = param.Number(None)

    _stylesheets: ClassVar[list[str]] = [
        """
        .doing { display: flex; gap: 10px; align-items: center; justify-content: flex-end;
          height: 44px; font-size: 13px; visibility: hidden; opacity: 0; }
        .busy { visibility: visible; opacity: 1; transition: opacity 0.15s 0.25s; }
        span { overflow: hidden; white-space: nowrap; text-overflow: ellipsis; }
        progress { width: 90px; height: 8px; flex: none; appearance: auto; accent-color: #E69F00; }
        button { font: inherit; padding: 4px 12px; border: 1px solid #C4C4C4; border-radius: 4px;
          background: white; cursor: pointer; }
        """
    ]
    _esm = """
    export function render({ model }) {
      const row = Object.assign(document.createElement("div"), { className: "doing" });
      row.innerHTML = '<span role="status"></span><progress aria-label="Progress"></progress><button>Cancel</button>';
      const [text, bar, cancel] = row.children;
      function show() {
        text.textContent = model.text;
        row.classList.toggle("busy", model.text !== "");
        if (model.share === null) bar.removeAttribute("value");
        else bar.value = model.share;
      }
      cancel.onclick = () => model.send_msg("cancel");
      model.on("text", show);
      model.on("share", show);
      show();
      return row;
    }
    """

    def __init__(self, desk: Desk, floating: bool = False) -> None:
        super().__init__(
            text=desk.activity, sizing_mode="stretch_width", margin=0, stylesheets=[FLOATING] if floating else []
        )
        self._desk = desk
        desk.param.watch(lambda *_: self.param.update(text=desk.activity, share=desk.share), ["activity", "share"])

    def _handle_msg(self, _: str) -> None:
        self._desk.cancel()


class Veil(pn.custom.JSComponent):
    """Sets an attribute of the layout that it is in, once any click that is under way has landed."""

    drawn = param.Boolean()
    attribute = param.String("inert")

    _esm = (
        GESTURE
        + """
    export function render({ model, view }) {
      const show = () => view.parent.el.toggleAttribute(model.attribute, model.drawn);
      model.on("drawn", () => (model.drawn && gesture.release ? gesture.release.then(show) : show()));
      show();
    }
    """
    )


def fading(veil: Veil, *objects: Viewable | pn.viewable.Viewer, **options: Any) -> Viewable:
    style = ":host([inert]) { opacity: 0.08; transition: opacity 0.1s 0.25s; }"
    return pn.Column(veil, *objects, sizing_mode="stretch_width", stylesheets=[style], **options)


def veiled(store: Store, *objects: Viewable | pn.viewable.Viewer) -> Viewable:
    """Results that fade out while the store's settings are ahead of its fit."""
    veil = Veil(drawn=store.stale, height=0, margin=0)
    store.param.watch(lambda *_: veil.param.update(drawn=store.stale), ["state", "shown"])
    return fading(veil, *objects)


def problem(desk: Desk) -> Viewable:
    text = Text(css_classes=["problem"], styles=PROBLEM, visible=False)

    text.pane.stylesheets = [*text.pane.stylesheets, BELOW_THE_HEADER]

    def show(*_: object) -> None:
        text.display(Markup('<span role="alert">{}</span>').format(desk.problem))
        text.pane.visible = bool(desk.problem)

    desk.param.watch(show, "problem")
    show()
    return text


def waiting_draft(store: Store) -> Viewable:
    """Says on the pages of results that the Data page holds something newer."""
    style = PROBLEM | {"background": "#FFF9DB", "border-left": "4px solid #E69F00"}
    text = Text(css_classes=["waiting"], styles=style, visible=False)

    def show(state: State) -> None:
        text.pane.visible = state.draft is not None and state.page not in ("Data", "Learn", "Help")
        if state.draft and state.draft.table is state.source.table:
            text.display("Your last changes on the Data page are not in these results yet.")
        elif state.draft:
            text.display(
                f"{state.draft.name} is waiting on the Data page. These results are those of {state.source.name}."
            )

    store.watch(show, "source", "draft", "page")
    return text
