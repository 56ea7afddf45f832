"""The pieces that views are built from. All text reaches a page through `Text`, which escapes it."""

from collections.abc import Callable, Iterable
from typing import Any

import panel as pn
import panel_material_ui as pmui
import param
from markupsafe import Markup, escape

from bueg_core.plots.chart import BLUE
from bueg_core.report.page import table_html

pn.config.respect_explicit_sizing = True  # or a plot that fills its card would stretch every layout around it

THEME = {"palette": {"primary": {"main": BLUE}}, "typography": {"fontSize": 13, "button": {"textTransform": "none"}}}
CARD = {
    "border": "1px solid #DDE1E6",
    "border-radius": "8px",
    "background": "white",
    "min-width": "0",
    "min-height": "0",
}
COMPACT = {"& .MuiFormHelperText-root": {"margin": "1px 2px 0", "lineHeight": 1.25}}
TYPED = COMPACT | {
    "& .MuiInputAdornment-root": {"display": "none"},
    "& input": {"padding": "6.5px 0 6.5px 12px !important"},
}
HELP_STYLE = "p.MuiFormHelperText-root.MuiFormHelperText-root { margin: 1px 2px 0; line-height: 1.25; }"
VEIL = ":host(.stale) { opacity: 0.08; pointer-events: none; transition: opacity 0.1s 0.1s; }"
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

    def show(self, content: str) -> None:
        self.pane.object = str(escape(content))

    def __panel__(self) -> Any:
        return self.pane


def heading(title: str, explanation: str = "") -> Text:
    return Text(Markup("<h2>{}</h2><p>{}</p>").format(title, explanation))


def bullets(items: Iterable[str]) -> Markup:
    return Markup("<ul>{}</ul>").format(Markup().join(Markup("<li>{}</li>").format(item) for item in items))


def wrapping(*objects: Any, **options: Any) -> Any:
    """A row that wraps on a narrow screen."""
    return pn.Row(
        *objects, sizing_mode="stretch_width", styles={"flex-wrap": "wrap", "align-items": "flex-start"}, **options
    )


def button(label: str, action: Callable[[], Any], **options: Any) -> Any:
    return pmui.Button(label=label, on_click=lambda _: action(), **{"variant": "outlined", "margin": (6, 8)} | options)


def _widget(parameter: Any, slider: bool) -> tuple[Any, dict[str, Any]]:
    if isinstance(parameter, param.Boolean):
        return pmui.Switch, {"margin": (2, 8)}
    helped = {"helper_text": parameter.doc or "", "stylesheets": [HELP_STYLE]}
    if isinstance(parameter, param.Selector):
        return pmui.Select, helped | {"options": parameter.get_range()}
    whole = isinstance(parameter, param.Integer)
    bounds = dict(zip(("start", "end"), parameter.bounds, strict=True)) | {"step": parameter.step or 1}
    if slider:
        return pmui.IntSlider if whole else pmui.FloatSlider, bounds | {"margin": (4, 16), "size": "medium"}
    return pmui.IntInput if whole else pmui.FloatInput, bounds | {"helper_text": parameter.doc or "", "sx": TYPED}


def control(owner: param.Parameterized, name: str, slider: bool = False, **options: Any) -> Any:
    """The widget for a parameter, with its label, bounds and help. A half-typed number does not reach the owner."""
    parameter = owner.param[name]
    kind, own = _widget(parameter, slider)
    sizing = {} if "width" in options else {"sizing_mode": "stretch_width"}
    widget = kind(
        label=parameter.label,
        value=getattr(owner, name),
        **{"size": "small", "margin": (7, 6, 3, 6)} | sizing | own | options,
    )

    def write(event: Any) -> None:
        low, high = getattr(parameter, "bounds", None) or (None, None)
        if event.new is not None and (low is None or low <= event.new <= high):
            with pn.io.hold():
                owner.param.update({name: event.new})

    widget.param.watch(write, "value")
    owner.param.watch(lambda event: widget.param.update(value=event.new), name)
    return widget


def switched(choice: Any, build: Callable[[Any], Any]) -> Any:
    """Shows the view for a parameter's value. Each is built when first chosen, and then only hidden."""
    holder, built = pn.Column(sizing_mode="stretch_width"), {}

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


def veiled(store: Any, *objects: Any) -> Any:
    """Results that fade out while the store's settings are ahead of its fit."""
    column = pn.Column(*objects, sizing_mode="stretch_width", stylesheets=[VEIL], css_classes=["stale"] * store.stale)
    store.param.watch(lambda event: column.param.update(css_classes=["stale"] * event.new), "stale")
    return column


def titled_table(title: str, table: Any, most: int = 200) -> Markup:
    return Markup("<h3>{}</h3>{}").format(title, Markup(table_html(table, most)) if len(table) else "None.")
