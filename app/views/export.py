"""The Export page."""

import asyncio
import io
from collections.abc import Callable

import pandas as pd
import panel as pn
import panel_material_ui as pmui
import param
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.charts import Chart, distributions, intervals, networks
from bueg_core.toolkit.export import (
    TABLE_NAMES,
    all_tables,
    methods_paragraph,
    report_html,
    table_bytes,
    valid_xml,
    workbook_bytes,
    write_fit,
)

from ..store import Store
from .status import veiled
from .widgets import Text, control, heading, wrapping


def _groups(s: Store) -> list[Chart]:
    if s.comparison is None:
        raise ValueError("Compare groups on the Compare page first.")
    comparison = s.comparison.with_certainty(s.fit.certainty)
    return [*networks.group_networks(comparison), networks.difference_network(comparison, level=s.level)]


def _selected_edge(s: Store) -> tuple[str, str]:
    return (
        (s.selection[0], s.selection[1]) if len(s.selection) == 2 else distributions.telling_edge(s.fit, s.selection[0])
    )


FIGURES: dict[str, Callable[[Store], list[Chart]]] = {
    "Network": lambda s: [
        networks.network(s.fit, s.measure, s.shown_method, s.level, s.shown_communities, False, s.places)
    ],
    "Network with predictability": lambda s: [
        networks.network(s.fit, s.measure, s.shown_method, s.level, s.shown_communities, True, s.places)
    ],
    "Network with undecided edges": lambda s: [
        networks.network(s.fit, s.measure, s.shown_method, s.level, s.shown_communities, False, s.places, True)
    ],
    "Centrality": lambda s: [intervals.centrality(s.fit, s.measure, s.shown_method, s.level, s.shown_communities)],
    "Relative centrality": lambda s: [
        intervals.centrality(s.fit, s.measure, None, s.level, s.shown_communities, relative=True)
    ],
    "Ranks": lambda s: [intervals.ranks(s.fit, s.measure, s.level, s.shown_communities)],
    "Differences": lambda s: [intervals.differences(s.fit, s.measure, s.level, s.shown_communities)],
    "Predictability": lambda s: [intervals.predictability(s.fit, s.level)],
    "Selected edge": lambda s: [distributions.edge_density(s.fit, *_selected_edge(s), s.level)],
    "Fold or shift": lambda s: [distributions.shift_demo(s.fit, *_selected_edge(s))],
    "Trace": lambda s: [distributions.trace(s.fit, *_selected_edge(s))],
    "Groups": _groups,
}


class Export(pn.viewable.Viewer):
    figure = param.Selector(objects=list(FIGURES), label="Figure")
    kind = param.Selector(objects={"SVG": "svg", "PDF": "pdf", "PNG, 300 dpi": "png"}, label="Format")
    table = param.Selector(objects=list(TABLE_NAMES), label="Table")

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.methods, self.script = Text(), Text(css_classes=["script"])
        store.follow_summary(self._describe, "comparison", page="Export")

    def __panel__(self) -> Viewable:
        return veiled(
            self.store,
            heading("Export", "Everything follows the settings on the left. No file holds a participant's answers."),
            wrapping(
                self._download("Download the report", lambda: "report.html", self._report, variant="contained"),
                self._download(
                    "Download all tables (Excel)", lambda: "tables.xlsx", lambda: workbook_bytes(self._tables())
                ),
                self._download("Download the fit", lambda: "fit.bueg", self._saved),
                self._download("Download the graph (GraphML)", lambda: "network.graphml", self._graph),
            ),
            wrapping(
                control(self, "figure", width=250),
                control(self, "kind", width=150),
                self._download(
                    "Download the figure", lambda: f"{self.figure.lower().replace(' ', '_')}.{self.kind}", self._figure
                ),
            ),
            wrapping(
                control(self, "table", width=250),
                self._download(
                    "Download the table (CSV)",
                    lambda: f"{self.table}.csv",
                    lambda: table_bytes(self.table, self._tables()[self.table]),
                ),
                Text('"network" is the matrix that qgraph reads.', size=12, align="center"),
            ),
            self.methods,
            self.script,
        )

    def _download(
        self, label: str, name: Callable[[], str], content: Callable[[], bytes], variant: str = "outlined"
    ) -> Viewable:
        desk = self.store.desk

        async def make() -> io.BytesIO | None:
            ready = asyncio.get_running_loop().create_future()
            desk.run(
                label, "Preparing the file", lambda _: content(), ready.set_result, lambda _: ready.set_result(None)
            )
            return None if (made := await ready) is None else io.BytesIO(made)

        widget = pmui.FileDownload(label=label, filename=name(), callback=make, variant=variant, margin=(8, 6))
        self.param.watch(lambda *_: widget.param.update(filename=name(), label=label), ["figure", "kind", "table"])
        return widget

    def _tables(self) -> dict[str, pd.DataFrame]:
        store = self.store
        return all_tables(store.fit, store.method, store.level, store.shown_communities, store.measure)

    def _report(self) -> bytes:
        store = self.store
        return report_html(store.fit, store.method, store.level, store.shown_communities, store.comparison).encode()

    def _saved(self) -> bytes:
        write_fit(self.store.fit, file := io.BytesIO())
        return file.getvalue()

    def _graph(self) -> bytes:
        import networkx as nx

        nx.write_graphml(self.store.fit.to_networkx(), file := io.BytesIO())
        return valid_xml(file.getvalue())

    def _figure(self) -> bytes:
        from bueg_core.toolkit.printing import figure_bytes

        return figure_bytes(FIGURES[self.figure](self.store), self.kind)

    def _describe(self) -> None:
        store = self.store
        self.methods.display(
            Markup("<h3>For your methods section</h3><p>{}</p>").format(
                methods_paragraph(store.fit, store.method, store.level)
            )
        )
        lines = Markup(
            "<h3>The same in Python</h3><pre>{}</pre><p>Go on with <code>fit.to_arviz()</code> or "
            "<code>fit.to_networkx()</code>.</p>"
        )
        self.script.display(lines.format(store.script()))
