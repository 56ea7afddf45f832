"""Do groups differ?"""

from dataclasses import replace
from itertools import combinations

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.charts import networks
from bueg_core.toolkit.data import Role
from bueg_core.toolkit.fitting import MOST_GROUPS, Comparison, Report

from ..jobs import QUEUE
from ..store import Store
from .chart_pane import Gallery
from .widgets import Text, bullets, button, heading, menu, titled_table, wrapping

MOST_PAIRS = 6


class Groups(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.by = menu("Group by", width=240, margin=(8, 8))
        self.go = button("Compare groups", self._run, variant="contained", align="center")
        self.summary, self.tables, self.gallery = Text(css_classes=["group-summary"]), Text(), Gallery(basis=320)
        store.param.watch(lambda _: store.desk.drop("groups"), "stale")
        store.follow(self._offer, page="Compare")
        store.follow(self._draw, "comparison", "level", page="Compare")

    def __panel__(self) -> Viewable:
        intro = heading("Do groups differ?", "Each group gets its own network, under the settings on the left.")
        return pn.Column(
            intro, wrapping(self.by, self.go), self.summary, self.gallery, self.tables, sizing_mode="stretch_width"
        )

    def _offer(self) -> None:
        book = self.store.fit.codebook
        table = None if book.n else self.store.shown_source.table
        names = (
            [] if table is None else [name for name in table if 2 <= table[name].head(5000).nunique() <= MOST_GROUPS]
        )
        names.sort(key=lambda name: book.entry(name).role is Role.ITEM)
        likeliest = [name for name in (*book.named(Role.GROUP), self.by.value, *names) if name in names]
        self.by.param.update(options=names, value=next(iter(likeliest), None))
        self.by.disabled = self.go.disabled = not names

    def _run(self) -> None:
        store, by = self.store, self.by.value
        data, settings = store.shown_source.table, store.fit.settings

        def work(report: Report) -> Comparison:
            return bueg.compare_groups(data, by, **settings, workers=QUEUE.workers, progress=report)

        store.desk.run("groups", "Comparing groups", work, lambda result: store.param.update(comparison=result))

    def _draw(self) -> None:
        comparison, level = self.store.comparison, self.store.level
        if comparison is None:
            self.summary.display("These data have no column that could hold groups." if self.go.disabled else "")
            self.tables.display("")
            self.gallery.display([])
            return
        comparison = comparison.with_certainty(self.store.fit.certainty)
        counts = " ".join(
            f"{row.compared.capitalize()}: {row.flagged} of {row.tested:,} flagged, where chance alone may flag "
            f"{row.by_chance:g}."
            for row in comparison.summary(level).itertuples()
        )
        self.summary.display(Markup("<b>{}</b>").format(counts))
        pairs = list(combinations(comparison.fits, 2))[:MOST_PAIRS]
        charts = [
            *networks.group_networks(comparison),
            *(networks.difference_network(comparison, pair, level) for pair in pairs),
        ]
        self.gallery.display([replace(chart, size=(chart.size[0], chart.size[1] * 4 // 5)) for chart in charts])
        self.tables.display(
            titled_table("Total strength", comparison.total_strength(level))
            + titled_table("Edges that differ", comparison.edges(level).query("differs").drop(columns="differs"))
            + titled_table(
                "Centralities that differ", comparison.centrality(level).query("differs").drop(columns="differs")
            )
            + Markup("<h3>Notices</h3>")
            + bullets(comparison.notices or ["None."])
        )
