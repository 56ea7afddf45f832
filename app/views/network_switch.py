"""The choice among the networks of repeated measures."""

from collections.abc import Callable
from typing import Any

import panel as pn
import panel_material_ui as pmui
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.fitting import TITLES, RepeatedNetwork

from ..shown import Shown
from ..store import Store
from .controls import following


def network_switch(store: Store, page: str, **options: Any) -> Viewable:
    """It is built with the first repeated measures, so a survey's page does not wait for it."""
    holder = pn.Row(margin=0, visible=False, css_classes=["network-switch"], styles={"flex": "none"})
    shows: list[Callable[..., None]] = []

    def draw(shown: Shown) -> None:
        whole, fit = shown.whole, shown.fit
        holder.visible = isinstance(whole, bueg.RepeatedFit)
        if not (isinstance(whole, bueg.RepeatedFit) and isinstance(fit, RepeatedNetwork)):
            return
        names = {TITLES[name]: name for name in whole.networks}
        if not shows:
            style = {
                "& .MuiToggleButton-root": {"textTransform": "none", "padding": "2px 10px", "whiteSpace": "nowrap"}
            }
            buttons = pmui.RadioButtonGroup(options=names, value=fit.name, size="small", sx=style, **options)
            shows.append(following(buttons, take))
            holder.append(buttons)
        shows[0](options=names, value=fit.name)

    def take(name: str | None) -> None:
        """A second click on the chosen button would leave none chosen."""
        if name:
            store.change(network=name)
        else:
            draw(store.shown)

    store.follow(draw, page=page)
    return holder
