"""Choosing a node or an edge by name, which also works by keyboard."""

import panel as pn
from panel.viewable import Viewable
from param.parameterized import Event

from ..store import Store
from .widgets import menu

ALONE = "(the node itself)"


def selection_controls(store: Store) -> Viewable:
    first, second = (menu(label, width=145, margin=(8, 4, 4, 0)) for label in ("Node", "Edge to"))
    following = False

    def show() -> None:
        nonlocal following
        following = True
        first.param.update(options=store.fit.nodes, value=store.selection[0])
        second.param.update(options=[ALONE, *store.fit.nodes], value=[*store.selection, ALONE][1])
        following = False

    def choose(event: Event) -> None:
        if not following:
            with pn.io.hold():
                alone = event.obj is first or second.value in (ALONE, first.value)
                store.selection = [first.value] if alone else [first.value, second.value]

    store.follow(show, "selection")
    for widget in (first, second):
        widget.param.watch(choose, "value")
    return pn.Row(first, second)
