"""The choice among the networks of repeated measures."""

from typing import Any

from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.fitting import TITLES, RepeatedNetwork

from ..shown import Shown
from ..store import Store
from .inputs import Choices


def network_switch(store: Store, page: str, **options: Any) -> Viewable:
    names: list[str] = []
    choices = Choices(
        lambda place: store.change(network=names[place]), visible=False, styles={"flex": "none"}, **options
    )

    def draw(shown: Shown) -> None:
        whole, fit = shown.whole, shown.fit
        choices.visible = isinstance(whole, bueg.RepeatedFit)
        if isinstance(whole, bueg.RepeatedFit) and isinstance(fit, RepeatedNetwork):
            names[:] = whole.networks
            choices.param.update(labels=[TITLES[name] for name in names], chosen=names.index(fit.name))

    store.follow(draw, page=page)
    return choices
