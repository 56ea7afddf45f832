"""The pieces that views are built from. All text reaches a page through `Text`, which escapes it."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

import pandas as pd
import panel as pn
import panel_material_ui as pmui
import param
from markupsafe import Markup, escape
from panel.viewable import Viewable
from param.parameterized import Event

from bueg_core.toolkit.charts import BLUE
from bueg_core.toolkit.export import table_html

pn.config.respect_explicit_sizing = True  # or a plot that fills its card would stretch every layout around it

THEME = {
    "palette": {"primary": {"main": BLUE}},
    "typography": {"fontFamily": "Helvetica, Arial, sans-serif", "fontSize": 13, "button": {"textTransform": "none"}},
}
CARD = {
    "border": "1px solid #DDE1E6",
    "border-radius": "8px",
    "background": "white",
    "min-width": "0",
    "min-height": "0",
}
COMPACT = {"& .MuiFormHelperText-root": {"margin": "1px 2px 0", "lineHeight": 1.25}}
FIELD_STYLE = """
:host .bk-input-group { position: relative; padding-top: 0 !important; }
:host .bk-input-group > label[for] { position: absolute; transform: none; top: -7px; left: 9px;
  z-index: 1; padding: 0 4px; margin: 0; font-size: 11px; line-height: 13px; color: #5F6670; background: white; }
:host .bk-input-group .bk-input { height: 32px; min-height: 0; padding: 0 22px 0 10px; margin: 0; font-size: 14px;
  color: #22272E; border: 1px solid #C4C4C4; border-radius: 4px; background-color: white; text-overflow: ellipsis; }
:host .bk-input-group .bk-input:focus { border-color: #0072B2; box-shadow: 0 0 0 1px #0072B2; }
:host .bk-input-group .bk-input:disabled { color: #9E9E9E; }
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
"""


class Text(pn.viewable.Viewer):
    """Shows Markup as HTML, and any other string literally."""

    def __init__(self, content: str = "", size: float = 14, **options: Any) -> None:
        super().__init__()
        styles = {"font-size": f"{size}px", "min-width": "0", "overflow-x": "auto"} | options.pop("styles", {})
        options = {"sizing_mode": "stretch_width", "margin": (4, 8)} | options
        self.pane = pn.pane.HTML(
            str(escape(content)), disable_math=True, styles=styles, stylesheets=[TEXT_STYLE], **options
        )

    def display(self, content: str) -> None:
        self.pane.object = str(escape(content))

    def __panel__(self) -> Viewable:
        return self.pane


def heading(title: str, explanation: str = "") -> Text:
    return Text(Markup("<h2>{}</h2><p>{}</p>").format(title, explanation))


def bullets(items: Iterable[str]) -> Markup:
    return Markup("<ul>{}</ul>").format(Markup().join(Markup("<li>{}</li>").format(item) for item in items))


def wrapping(*objects: Viewable | pn.viewable.Viewer, **options: Any) -> Viewable:
    """A row that wraps on a narrow screen."""
    return pn.Row(
        *objects, sizing_mode="stretch_width", styles={"flex-wrap": "wrap", "align-items": "flex-start"}, **options
    )


def button(label: str, action: Callable[[], object], **options: Any) -> Viewable:
    return pmui.Button(label=label, on_click=lambda _: action(), **{"variant": "outlined", "margin": (6, 8)} | options)


def _field(kind: Any, label: str, help_line: str = "", **options: Any) -> Viewable:
    """A classic input. panel-material-ui's lists do not open by keyboard, and its numbers take Enter only once."""
    styles = {"--help": f'"{help_line}"'} if help_line else {}
    return kind(label=label, stylesheets=[FIELD_STYLE], styles=styles, **{"margin": (8, 6, 3, 6)} | options)


menu = partial(_field, pn.widgets.Select)
whole_number = partial(_field, pn.widgets.IntInput)


def _widget(parameter: param.Parameter, slider: bool) -> Callable[..., Viewable]:
    if isinstance(parameter, param.Boolean):
        return partial(pmui.Switch, margin=(2, 8), size="small")
    if isinstance(parameter, param.Selector):
        return partial(menu, help_line=parameter.doc, options=parameter.get_range())
    whole = isinstance(parameter, param.Integer)
    bounds = dict(zip(("start", "end"), parameter.bounds, strict=True)) | {"step": parameter.step or 1}
    if slider:
        return partial(pmui.IntSlider if whole else pmui.FloatSlider, margin=(4, 16), **bounds)
    return partial(whole_number if whole else partial(_field, pn.widgets.FloatInput), help_line=parameter.doc, **bounds)


def control(owner: param.Parameterized, name: str, slider: bool = False, **options: Any) -> Viewable:
    """The widget for a parameter, with its label, bounds and help. A half-typed number does not reach the owner."""
    parameter = owner.param[name]
    sizing = {} if "width" in options else {"sizing_mode": "stretch_width"}
    widget = _widget(parameter, slider)(label=parameter.label, value=getattr(owner, name), **sizing | options)

    def write(event: Event) -> None:
        low, high = getattr(parameter, "bounds", None) or (None, None)
        if event.new is not None and (low is None or low <= event.new <= high):
            with pn.io.hold():
                owner.param.update({name: event.new})

    widget.param.watch(write, "value")
    owner.param.watch(lambda event: widget.param.update(value=event.new), name)
    if isinstance(parameter, param.Selector):
        owner.param.watch(lambda _: widget.param.update(options=parameter.get_range()), name, what="objects")
    return widget


def switched(choice: param.Parameter, build: Callable[[Any], Any]) -> Viewable:
    """Shows the view for a parameter's value. Each is built when first chosen, and then only hidden."""
    holder, built = pn.Column(sizing_mode="stretch_width"), dict[Any, Any]()

    def show(value: Any) -> None:
        for other, view in built.items():
            view.visible = other == value
        if value not in built:
            built[value] = pn.Column(build(value), sizing_mode="stretch_width")
            holder.append(built[value])

    choice.owner.param.watch(lambda event: show(event.new), choice.name)
    show(getattr(choice.owner, choice.name))
    return holder


def link_to_address(owner: param.Parameterized, *names: str) -> None:
    """Keep these parameters in the page's address, so that a link carries them. Never pass one that holds data."""
    if pn.state.location:
        pn.state.location.sync(owner, list(names), on_error=lambda _: None)


def titled_table(title: str, table: pd.DataFrame, most: int = 200) -> Markup:
    return Markup("<h3>{}</h3>{}").format(title, Markup(table_html(table, most)) if len(table) else "None.")
