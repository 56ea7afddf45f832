"""The Explore page inside a notebook."""

from typing import Unpack

import panel as pn
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.data import Data, Options, as_table, codebook_for, column_names

from .source import Analysis, Source
from .state import State
from .store import Store
from .views.explore import Explore
from .views.sidebar import Sidebar
from .views.status import Activity, problem


def _source(data: Data | Analysis, options: Options) -> Source:
    if isinstance(data, Analysis):
        return Source("your fit", "fit", fit=data)
    if isinstance(data, bueg.Correlations):
        options["n"], options["diagonal"], options["kind"] = data.n, data.diagonal, data.kind
        data = data.matrix
    table = as_table(data)
    return Source("your data", "data", table, codebook_for(column_names(table, **options), **options))


class Explorer(pn.viewable.Viewer):
    def __init__(self, data: Data | Analysis | None, **options: Unpack[Options]) -> None:
        super().__init__()
        pn.extension(inline=True)
        self.store = Store(State() if data is None else State().with_source(_source(data, options)))
        self.store.start(wait=True)
        desk = self.store.desk
        self._layout = pn.Row(
            pn.Column(Sidebar(self.store), width=290),
            pn.Column(Activity(desk), problem(desk), Explore(self.store, height="640px"), sizing_mode="stretch_width"),
            sizing_mode="stretch_width",
        )

    def __panel__(self) -> Viewable:
        return self._layout
