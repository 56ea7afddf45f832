"""Do groups differ?"""

from dataclasses import replace

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.charts import Chart, intervals
from bueg_core.toolkit.export import counted, in_words, listed
from bueg_core.toolkit.fitting import Comparison

from .. import questions
from ..exports import group_charts
from ..shown import Shown
from ..state import SUMMARY
from ..store import Store
from .chart_pane import Gallery
from .controls import following
from .widgets import Text, bullets, button, heading, menu, titled_table, wrapping

WHERE = {"page": "Compare", "section": "Groups"}
NO_GROUPS = "These data have no column that could hold groups."
NO_ROWS = "Groups need the participants' rows, which a matrix or a saved fit does not have."


def _centralities(shown: Shown, comparison: Comparison, communities: dict[str, object] | None) -> Chart:
    """Each group's own intervals, by the chosen method."""
    state = shown.state
    series = {
        f"{comparison.by} = {group}": fit.one_centrality(state.measure, shown.method, state.level, communities)
        for group, fit in comparison.fits.items()
    }
    name = in_words(state.measure).capitalize()
    return intervals.interval_chart(f"{name}, {100 * state.level:g}% {in_words(shown.method)} intervals", name, series)


class Groups(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._columns: dict[str, int] = {}
        self._offered: dict[str, int] = {}  # the groups that can be ticked, with their places
        self.by = menu("Group by", width=240, margin=(10, 8))
        self._show_by = following(self.by, lambda place: store.change(by=place, without=(), comparing=False))
        self.ticks = pn.widgets.CheckBoxGroup(
            inline=True,
            sizing_mode="stretch_width",
            margin=(4, 8),
            stylesheets=[".bk-input-group { flex-wrap: wrap; gap: 4px 8px; font-size: 14px; }"],
        )
        self._show_ticks = following(self.ticks, self._tick)
        self.go = button("Compare groups", lambda: store.change(by=self.by.value, comparing=True), variant="contained")
        self.note, self.summary, self.tables = (
            Text(),
            Text(css_classes=["group-summary"]),
            Text(css_classes=["group-tables"]),
        )
        self.gallery, self.central = Gallery(basis=320), Gallery()
        store.follow(self._find_columns, **WHERE)
        store.follow(self._offer, "by", "without", **WHERE)
        store.follow(self._draw, *SUMMARY, "by", "without", "comparing", "moved", "answered", **WHERE)

    def __panel__(self) -> Viewable:
        explanation = (
            "Each group gets its own network under your settings. Differences always allow for bias as span does."
        )
        parts = wrapping(self.by, self.go), self.ticks, self.note, self.summary, self.gallery, self.central, self.tables
        return pn.Column(heading("Do groups differ?", explanation), *parts, sizing_mode="stretch_width")

    def _find_columns(self, shown: Shown) -> None:
        self._columns = questions.group_columns(shown)
        self.by.disabled = not self._columns

    def _offer(self, shown: Shown) -> None:
        by = questions.grouping(shown)
        by = by if by in self._columns else next(iter(self._columns), None)
        self._show_by(options=self._columns, value=self._columns.get(by or ""))
        groups = questions.groups_of(shown, by) if by else []
        named = [f"{group.label} ({counted(group.rows, 'row')})" for group in groups]
        self._offered = {name: place for place, name in enumerate(named) if not groups[place].is_too_small}
        ticked = [name for name, place in self._offered.items() if place not in shown.state.without]
        self._show_ticks(options=list(self._offered), value=ticked)  # as a list, since the browser echoes the labels
        self.go.disabled = len(ticked) < 2
        notes = []
        if small := [name for name in named if name not in self._offered]:
            notes.append(f"Too small for a network, and left out: {listed(small)}.")
        if by is None:
            notes.append(NO_ROWS if shown.state.source.table is None or shown.fit.codebook.n else NO_GROUPS)
        elif len(ticked) < 2:
            notes.append("A comparison needs two ticked groups or more.")
        self.note.display(" ".join(notes))

    def _tick(self, ticked: list[str]) -> None:
        without = tuple(place for name, place in self._offered.items() if name not in ticked)
        self.store.change(by=self.by.value, without=without)

    def _draw(self, shown: Shown) -> None:
        comparison = self.store.answer("groups", questions.comparison(shown))
        if comparison is None:
            for text in (self.summary, self.tables):
                text.display("")
            for gallery in (self.gallery, self.central):
                gallery.display([])
            return
        level = shown.state.level
        comparison = replace(
            comparison, fits={group: fit.renamed(shown.names) for group, fit in comparison.fits.items()}
        )
        communities = (
            shown.fit.communities(shown.communities)[comparison.nodes].to_dict() if shown.communities else None
        )
        counts = " ".join(
            f"{row.compared.capitalize()}: {row.flagged} of {row.tested:,} flagged, where chance alone may flag "
            f"{row.by_chance:g}."
            for row in comparison.summary(level, communities).itertuples()
        )
        self.summary.display(Markup("<b>{}</b>").format(counts))
        self.gallery.display(
            [replace(chart, size=(chart.size[0], chart.size[1] * 4 // 5)) for chart in group_charts(shown, comparison)]
        )
        self.central.display([_centralities(shown, comparison, communities)])
        differing = {"Edges": comparison.edges(level), "Centralities": comparison.centrality(level, communities)}
        tables = [
            titled_table(f"{name} that differ", table.query("differs").drop(columns="differs"))
            for name, table in differing.items()
        ]
        notices = Markup("<h3>Notices</h3>") + bullets(comparison.notices or ["None."])
        self.tables.display(
            Markup().join([titled_table("Total strength", comparison.total_strength(level)), *tables, notices])
        )
