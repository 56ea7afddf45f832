"""The Explore page inside a notebook."""

from typing import Any

import panel as pn

import bueg_core as bueg
from bueg_core.data.table import as_list, as_table, by_column

from .source import Source
from .store import Store
from .views.explore import Explore
from .views.sidebar import Sidebar
from .views.status import Activity, problem


def _source(data: Any, columns: Any, missing_values: Any, levels: Any) -> Source:
    if isinstance(data, bueg.Fit):
        return Source("your fit", "fit", fit=data)
    matrix = isinstance(data, bueg.Correlations)
    table, names = (
        as_table(data.matrix if matrix else data),
        None if columns is None else list(map(str, as_list(columns))),
    )
    return Source(
        "your data", "data", table, data.n if matrix else None, names, by_column(missing_values), by_column(levels)
    )


class Explorer(pn.viewable.Viewer):
    def __init__(self, data: Any, columns: Any = None, missing_values: Any = None, levels: Any = None) -> None:
        super().__init__()
        pn.extension(inline=True)
        self.store = Store(None if data is None else _source(data, columns, missing_values, levels))
        self.store.start(wait=True)
        desk = self.store.desk
        self._layout = pn.Row(
            pn.Column(Sidebar(self.store), width=290),
            pn.Column(Activity(desk), problem(desk), Explore(self.store, height="640px"), sizing_mode="stretch_width"),
            sizing_mode="stretch_width",
        )

    def __panel__(self) -> Any:
        return self._layout
