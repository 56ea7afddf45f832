"""A doubt with a button for each choice, and the control that puts labels in order."""

from collections.abc import Callable, Sequence
from functools import partial

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.data import Doubt
from bueg_core.toolkit.export import quoted

from ..edits import Editing
from .inputs import Button
from .widgets import CARD, Text, wrapping

Change = Callable[[Editing], bueg.Codebook]
Revise = Callable[[Change], None]


def _card(*parts: Viewable | pn.viewable.Viewer, css_class: str) -> Viewable:
    return pn.Column(
        *parts, sizing_mode="stretch_width", styles=CARD | {"padding": "4px"}, margin=(4, 8), css_classes=[css_class]
    )


def ordering(names: Sequence[str], labels: Sequence[str], revise: Revise, *others: Viewable) -> Viewable:
    order: list[str] = []
    so_far = Text()

    def show() -> None:
        so_far.display(f"Order: {' < '.join(order) or 'none yet'}")
        use.disabled = len(order) < 2
        for label, choice in zip(labels, choices, strict=True):
            choice.disabled = label in order

    def pick(label: str | None) -> None:
        order[:] = [*dict.fromkeys([*order, label])] if label else []
        show()

    choices = [Button(label, partial(pick, label), "small") for label in labels]
    use = Button(
        "Use this order",
        lambda: revise(lambda editing: editing.with_order(names, [*order], labels)),
        "main",
    )
    show()
    ask = Markup("Click the answers of <b>{}</b> from lowest to highest. Any that you leave out count as missing.")
    return _card(
        Text(ask.format(quoted(names, most=8))),
        wrapping(*choices),
        so_far,
        wrapping(use, Button("Start again", partial(pick, None)), *others),
        css_class="ordering",
    )


def doubt_card(doubt: Doubt, revise: Revise) -> Viewable:
    def take(options: dict) -> None:
        revise(lambda editing: editing.with_options(**options))

    buttons = [
        Button(choice.label, partial(take, dict(choice.options)), "" if place else "main")
        for place, choice in enumerate(doubt.choices)
        if choice.is_complete
    ]
    if doubt.labels:
        return ordering(doubt.columns, doubt.labels, revise, *buttons)
    ask = " Type the number of participants below." if doubt.kind == "n" else ""
    return _card(Text(doubt.cause + ask), *([wrapping(*buttons)] if buttons else []), css_class="doubt")
