"""The controls that settle an ambiguous file: missing codes, the order of labels, or a sample size."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import panel as pn
from panel.viewable import Viewable

from bueg_core.toolkit.data import NeedsOptionError
from bueg_core.toolkit.export import quoted

from ..draft import with_codes, with_order
from ..source import Source
from .widgets import Text, button, whole_number, wrapping

Revise = Callable[[Source], None]


def _codes(source: Source, proposal: dict[str, list], revise: Revise) -> Viewable:
    return wrapping(
        button("Treat as missing", lambda: revise(with_codes(source, proposal)), variant="contained"),
        button("Keep the values", lambda: revise(with_codes(source, {name: [] for name in proposal}))),
    )


def _order(source: Source, proposal: list[tuple[list[str], list[str]]], revise: Revise) -> Viewable:
    (names, labels), order = proposal[0], list[str]()
    so_far = Text()

    def show() -> None:
        so_far.display(f"Order: {' < '.join(order) or 'none yet'}")
        use.disabled = len(order) < 2
        for label, choice in zip(labels, choices, strict=True):
            choice.disabled = label in order

    def pick(label: str | None) -> None:
        order[:] = [*dict.fromkeys([*order, label])] if label else []
        show()

    choices = [button(label, partial(pick, label), size="small") for label in labels]
    unused = partial(filter, lambda label: label not in order, labels)
    use = button("Use this order", lambda: revise(with_order(source, names, order, [*unused()])), variant="contained")
    show()
    ask = (
        f"Click the answers of {quoted(names, most=4)} from lowest to highest. Any that you leave out count as missing."
    )
    return pn.Column(
        Text(ask),
        wrapping(*choices),
        so_far,
        wrapping(use, button("Start again", partial(pick, None))),
        sizing_mode="stretch_width",
    )


def _size(source: Source, _: None, revise: Revise) -> Viewable:
    count = whole_number("Participants", value=None, start=3, width=170)

    def use() -> None:
        if (count.value or 0) > 2:
            revise(replace(source, n=count.value))

    return wrapping(count, button("Use this number", use, variant="contained"))


def fix_for(error: NeedsOptionError, source: Source, revise: Revise) -> Viewable:
    builders: dict[str, Callable[[Source, Any, Revise], Any]] = {"missing_values": _codes, "levels": _order, "n": _size}
    return builders[error.option](source, error.proposal, revise)
