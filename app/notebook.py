"""The Explore page inside a notebook."""

import panel as pn
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.data import Cells, Data, Names, as_names, as_table, by_column

from .source import Source
from .store import Store
from .views.explore import Explore
from .views.sidebar import Sidebar
from .views.status import Activity, problem


def _source(data: Data | bueg.Fit, columns: Names | None, missing_values: Cells | None, levels: Cells | None) -> Source:
    if isinstance(data, bueg.Fit):
        return Source("your fit", "fit", fit=data)
    table, n = (data.matrix, data.n) if isinstance(data, bueg.Correlations) else (data, None)
    return Source(
        "your data", "data", as_table(table), n, as_names(columns), by_column(missing_values), by_column(levels)
    )


class Explorer(pn.viewable.Viewer):
    def __init__(
        self,
        data: Data | bueg.Fit | None,
        columns: Names | None = None,
        missing_values: Cells | None = None,
        levels: Cells | None = None,
    ) -> None:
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

    def __panel__(self) -> Viewable:
        return self._layout
