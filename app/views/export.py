"""The Export page."""

from collections.abc import Callable

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.export import TABLE_NAMES, in_words, methods_paragraph, table_bytes, workbook_bytes
from bueg_core.toolkit.fitting import Comparison, Report

from .. import exports, questions
from ..shown import Shown
from ..state import SUMMARY
from ..store import Store
from .status import veiled
from .transfer import Download
from .widgets import Text, heading, menu, wrapping

GROUPS = "Groups"
FORMATS = {"SVG": "svg", "PDF": "pdf", "PNG, 300 dpi": "png"}

Groups = Callable[[], Comparison | None]
Content = Callable[[Shown, Groups], bytes]


class Export(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.about, self.methods, self.script = Text(css_classes=["exported"]), Text(), Text(css_classes=["script"])
        self.figure = menu("Figure", options=[*exports.FIGURES, GROUPS], width=250)
        self.format = menu("Format", options=FORMATS, width=150)
        self.table = menu("Table", options={in_words(name).capitalize(): name for name in TABLE_NAMES}, width=250)
        store.follow(self._describe, *SUMMARY, "by", "without", "comparing", page="Export")

    def __panel__(self) -> Viewable:
        def file(name: str, content: Content) -> Callable[[], tuple[str, Content]]:
            return lambda: (name, content)

        return veiled(
            self.store,
            heading("Export", "Every file follows what is on screen, and none holds a participant's answers."),
            self.about,
            wrapping(
                self._download(
                    "the report", file("report.html", lambda shown, groups: exports.report(shown, groups())), main=True
                ),
                self._download(
                    "all tables (Excel)", file("tables.xlsx", lambda shown, _: workbook_bytes(exports.tables(shown)))
                ),
                self._download("the fit", file("fit.bueg", lambda shown, _: exports.saved_fit(shown))),
                self._download("the graph (GraphML)", file("network.graphml", lambda shown, _: exports.graph(shown))),
            ),
            wrapping(self.figure, self.format, self._download("the figure", self._figure)),
            wrapping(self.table, self._download("the table (CSV)", self._table)),
            Text('The table "Network" is the matrix that qgraph reads.', size=12),
            self.methods,
            self.script,
        )

    def _download(self, what: str, chosen: Callable[[], tuple[str, Content]], main: bool = False) -> Viewable:
        """The file is that of the moment of the click, whatever changes while it is made."""

        def ask(send: Callable[[str, bytes], None]) -> None:
            shown, (name, content) = self.store.shown.in_full, chosen()
            question = questions.comparison(shown)
            known = question and self.store.known("groups", question)

            def work(report: Report) -> bytes:
                return content(shown, lambda: known or (question.work(report) if question else None))

            self.store.desk.complain("")
            self.store.desk.run(what, f"Preparing {what}", work, lambda made: send(name, made))

        return Download(ask, text=f"Download {what}", main=main)

    def _figure(self) -> tuple[str, Content]:
        figure, kind = self.figure.value, self.format.value

        def content(shown: Shown, groups: Groups) -> bytes:
            from bueg_core.toolkit.printing import figure_bytes

            if figure != GROUPS:
                return figure_bytes([exports.FIGURES[figure](shown)], kind)
            if comparison := groups():
                return figure_bytes(exports.group_charts(shown, comparison), kind)
            raise ValueError("Compare groups first, on the Compare page.")

        return f"{figure.lower().replace(' ', '_')}.{kind}", content

    def _table(self) -> tuple[str, Content]:
        name = self.table.value
        return f"{name}.csv", lambda shown, _: table_bytes(name, exports.tables(shown)[name])

    def _describe(self, shown: Shown) -> None:
        fit, state = shown.fit, shown.state
        about = Markup("<b>{}</b>: {} nodes and {}. {}, with {:g}% {} intervals.")
        summary = in_words(state.measure).capitalize(), 100 * state.level, in_words(shown.method)
        self.about.display(about.format(shown.view.data, len(fit.nodes), fit.sample_in_words, *summary))
        paragraph = methods_paragraph(fit, shown.method, state.level)
        self.methods.display(Markup("<h3>For your methods section</h3><p>{}</p>").format(paragraph))
        lines = Markup(
            "<h3>The same in Python</h3><pre>{}</pre><p>Go on with <code>fit.to_arviz()</code> or "
            "<code>fit.to_networkx()</code>.</p>"
        )
        self.script.display(lines.format(exports.script(shown)))
