"""Choosing a node or an edge by name, which also works by keyboard."""

import panel as pn
from panel.viewable import Viewable

from ..shown import Shown
from ..state import SUMMARY
from ..store import Store
from .controls import following
from .widgets import menu

ALONE = "(the node itself)"
SELECTING = ("selection", *SUMMARY)  # with no selection, the headline's node stands in


def select(store: Store, *nodes: str) -> None:
    fit = store.shown.fit
    places = [fit.node_index(node) for node in nodes]
    store.change(selection=tuple(places if fit.directed else dict.fromkeys(places)), shrinkage=False)


def selection_controls(store: Store) -> Viewable:
    first, second = (menu(label, width=145, margin=(8, 4, 4, 4)) for label in ("Node", "Edge to"))
    show_first = following(first, lambda node: select(store, node))
    show_second = following(second, lambda node: select(store, first.value, *([] if node == ALONE else [node])))

    def show(shown: Shown) -> None:
        show_first(options=shown.fit.nodes, value=shown.selection[0])
        show_second(options=[ALONE, *shown.fit.nodes], value=[*shown.selection, ALONE][1])

    store.follow(show, *SELECTING, page="Explore")
    return pn.Row(first, second)
