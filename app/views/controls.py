"""Widgets that show a field of the state, and change it."""

from collections.abc import Callable
from typing import Any

import panel as pn
from panel.viewable import Viewable

from ..answering import answering
from ..settings import Choice, Number
from ..state import SETTINGS, State
from ..store import Store
from .inputs import Slider, Switch, TextBox
from .status import Veil
from .widgets import Island, menu

# Where it can, a hidden view keeps its styles and sizes, so that coming back to it costs nothing.
PUT_AWAY = """
:host([hidden]) { content-visibility: hidden; }
@supports not (content-visibility: hidden) { :host([hidden]) { display: none !important; } }
"""


class NumberBox:
    """A box of text, so that "0,5" is read as a half."""

    def __init__(
        self, kind: Number, take: Callable[[float], None], refuse: Callable[[str], None], **options: Any
    ) -> None:
        self._kind, self._take, self._refuse = kind, take, refuse
        self.value: float | None = None
        self.widget = TextBox(kind.label, kind.help, self._typed, **options)

    def show(self, value: float | None) -> None:
        self.value = value
        self.widget.value = "" if value is None else self._kind.write(value)

    def _typed(self, text: str) -> bool:
        try:
            value = self._kind.parse(text)
        except ValueError as error:
            self._refuse(str(error))
            return False
        self._refuse("")
        if value != self.value:
            self.show(value)
            self._take(value)
        return True


def following(widget: Any, take: Callable[[Any], None]) -> Callable[..., None]:
    """Sends the visitor's own changes to `take`. The result sets the widget's parameters without doing so."""
    own = False

    def show(**values: Any) -> None:
        nonlocal own
        own = True
        try:
            widget.param.update(**values)
        finally:
            own = False

    widget.param.watch(lambda event: None if own else answering()(take)(event.new), "value")
    return show


def control(store: Store, name: str, slider: bool = False, **options: Any) -> Any:
    """The widget for a setting of the state, with its label, bounds and help."""
    kind = SETTINGS[name]
    options = ({} if "width" in options else {"sizing_mode": "stretch_width"}) | options

    def take(value: Any) -> None:
        store.change(**{name: round(value, 10) if isinstance(value, float) else value})

    if isinstance(kind, Number) and not slider:
        box = NumberBox(kind, take, store.desk.complain, **options)
        store.watch(lambda state: box.show(state[name]), name)
        return box.widget
    if isinstance(kind, Choice):
        widget = menu(kind.label, kind.help, **options)
        show = following(widget, take)
        store.watch(lambda state: show(options=kind.offered(state[name]), value=state[name]), name)
        return widget
    if isinstance(kind, Number):
        widget = Slider(label=kind.label, low=kind.low, high=kind.high, step=kind.step, margin=(6, 8), **options)
    else:
        widget = Switch(label=kind.label, **{"margin": (2, 8)} | options)
    show = following(widget, take)
    store.watch(lambda state: show(value=state[name]), name)
    return widget


def switched(store: Store, name: str, build: Callable[[Any], Any]) -> Viewable:
    """Shows the view for a field's value. Each is built when first chosen, and then only hidden."""
    kind, veils = SETTINGS[name], dict[Any, Veil]()
    assert isinstance(kind, Choice)
    # Each has a slot of its own, since Bokeh lays out a new child's siblings again.
    slots = {value: pn.Column(sizing_mode="stretch_width", stylesheets=[PUT_AWAY]) for value in kind.options.values()}

    def show(state: State) -> None:
        value = state[name]
        for other, veil in veils.items():
            veil.drawn = other != value
        if value not in veils:
            view = Island(build(value))
            veils[value] = Veil(attribute="hidden", height=0, margin=0)
            slots[value][:] = [veils[value], view]

    store.watch(show, name)
    return pn.Column(*slots.values(), sizing_mode="stretch_width")


def menus(
    labels: list[str], take: Callable[[tuple[int, ...]], None], **options: Any
) -> tuple[list[Viewable], Callable[[list[str], list[str]], None]]:
    """Menus of nodes that make one choice together, and the function that shows the nodes and the chosen ones."""
    widgets = [menu(label, **options) for label in labels]
    shows = [
        following(widget, lambda _: take(tuple(other.values.index(other.value) for other in widgets)))
        for widget in widgets
    ]

    def show(nodes: list[str], chosen: list[str]) -> None:
        for show_one, node in zip(shows, chosen, strict=True):
            show_one(options=nodes, value=node)

    return widgets, show
