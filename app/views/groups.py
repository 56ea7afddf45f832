"""Do groups differ?"""

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.export import counted, listed, overall_verdict

from .. import questions
from ..exports import Results, group_centrality, group_differences, group_networks
from ..shown import Shown
from ..state import NO_COLUMN, SUMMARY
from ..store import Store
from .chart_pane import Gallery
from .controls import following
from .inputs import Button
from .other_files import OtherFiles
from .widgets import Text, bullets, heading, menu, titled_table, wrapping

WHERE = {"page": "Compare", "section": "Groups"}
NO_GROUPS = "These data have no column that could hold groups. Add each other group's file."
NO_DATA = "A saved fit has no data to compare. Upload the data first."
NOT_REPEATED = "Groups are compared in surveys. To compare two waves, take back Repeated measures on the Data page."
FILES = "File"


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
        self.go = Button("Compare groups", lambda: store.change(by=self.by.value, comparing=True), "main")
        self.note, self.summary, self.tables = (
            Text(),
            Text(css_classes=["group-summary"]),
            Text(css_classes=["group-tables"]),
        )
        self.gallery, self.central = Gallery(basis=320), Gallery()
        self.files = OtherFiles(store)
        store.follow(self._find_columns, **WHERE)
        store.follow(self._offer, "by", "without", **WHERE)
        store.follow(self._draw, *SUMMARY, "by", "without", "comparing", "moved", "color", "answered", **WHERE)

    def __panel__(self) -> Viewable:
        explanation = (
            "Each group gets its own network under your settings. For the same people twice, give their id the role "
            '"Person or school" on the Data page.'
        )
        parts = (
            wrapping(self.by, self.go),
            self.ticks,
            self.files,
            self.note,
            self.summary,
            self.gallery,
            self.central,
            self.tables,
        )
        return pn.Column(heading("Do groups differ?", explanation), *parts, sizing_mode="stretch_width")

    def _find_columns(self, shown: Shown) -> None:
        self._columns = (
            {FILES: NO_COLUMN} if shown.state.source.others and shown.survey else {}
        ) | questions.group_columns(shown)
        self.by.disabled = not self._columns

    def _offer(self, shown: Shown) -> None:
        by = questions.grouping(shown)
        by = by if by in self._columns else next(iter(self._columns), None)
        self._show_by(options=self._columns, value=self._columns.get(by or ""))
        by_file = self._columns.get(by or "") == NO_COLUMN
        groups = questions.groups_of(shown, by) if by and not by_file else []
        named = [f"{group.label} ({counted(group.rows, 'row')})" for group in groups]
        self._offered = {name: place for place, name in enumerate(named) if not groups[place].is_too_small}
        ticked = [name for name, place in self._offered.items() if place not in shown.state.without]
        self._show_ticks(options=list(self._offered), value=ticked)  # as a list, since the browser echoes the labels
        self.go.disabled = len(ticked) < 2 and not by_file
        notes, source = [], shown.state.source
        if small := [name for name in named if name not in self._offered]:
            notes.append(f"Too small for a network, and left out: {listed(small)}.")
        if source.comparison:
            notes.append("These are the groups of the saved comparison. The other pages show its largest.")
        elif source.is_repeated:
            notes.append(NOT_REPEATED)
        elif by is None:
            notes.append(NO_DATA if source.table is None else NO_GROUPS)
        elif by_file and (
            lacking := [file.name for file in source.others if source.codebook.n and not file.codebook.n]
        ):
            notes.append(f"Give the number of participants behind {listed(lacking)}.")
            self.go.disabled = True
        elif self.go.disabled:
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
        level, results = shown.state.level, Results(shown, comparison.renamed(shown.names))
        comparison = results.comparison
        communities = results.subject.bridging(comparison.nodes)
        counts = "; ".join(
            f"{row.compared}, {row.flagged} of {row.tested:,}"
            for row in comparison.summary(level, communities).itertuples()
        )
        found = f"Differences at a false discovery rate of {100 * (1 - level):g}%: {counts}."
        self.summary.display(Markup("<b>{}</b> {}").format(overall_verdict(comparison, level), found))
        self.gallery.display([*group_networks(results), *group_differences(results)])
        self.central.display([group_centrality(results)])
        differing = {"Edges": comparison.edges(level), "Centralities": comparison.centrality(level, communities)}
        tables = {
            "The groups": comparison.describe(level),
            "Do the networks differ at all?": comparison.overall(),
            "Total strength": comparison.total_strength(level),
            **{
                f"{name} that differ": table.query("differs").drop(columns="differs")
                for name, table in differing.items()
            },
        }
        notices = Markup("<h3>Notices</h3>") + bullets(comparison.notices or ["None."])
        self.tables.display(Markup().join([*(titled_table(name, table) for name, table in tables.items()), notices]))
