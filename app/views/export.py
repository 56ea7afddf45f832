"""The Export page."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial
from typing import Any

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.export import (
    all_tables,
    document_of,
    in_words,
    methods_text,
    report_bytes,
    table_bytes,
    table_makers,
    workbook_bytes,
)
from bueg_core.toolkit.fitting import Report

from .. import exports, questions
from ..exports import Results
from ..shown import Shown
from ..state import SETTINGS, SUMMARY
from ..store import Question, Store
from .controls import control
from .network_switch import network_switch
from .status import veiled
from .transfer import Copy, Download
from .widgets import Text, heading, menu, wrapping

PREVIEW_DPI = 144
SLOW = {"groups": questions.comparison, "supplement": questions.supplement}
ASKING = (*SUMMARY, "by", "without", "comparing", "supplement", "answered")
DRAWING = (
    "figure",
    "network",
    "width",
    "titled",
    "greyscale",
    "edge_labels",
    "color",
    "rings",
    "undecided",
    "moved",
    "order",
    "selection",
    "shrinkage",
)

Content = Callable[[Results, Report], bytes]


def _report(kind: str) -> Content:
    return lambda results, progress: report_bytes(document_of(results.subject, progress), kind, progress)


def _preview(results: Results) -> str:
    """The file's own drawing, or why there is none."""
    try:
        image = b64encode(exports.figure(results, "png", dpi=PREVIEW_DPI)).decode()
    except ValueError as error:
        return str(error)
    state = results.shown.state
    style = f"width: {state.width * 1.15:g}cm; max-width: 100%; border: 1px solid #DDE1E6"
    return Markup('<img alt="{}" style="{}" src="data:image/png;base64,{}">').format(state.figure, style, image)


class Export(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.about, self.script = Text(css_classes=["exported"]), Text(css_classes=["script"])
        self.methods, self.preview = Text(css_classes=["methods"]), Text(css_classes=["figure-preview"])
        self.copy = Copy(text="Copy the methods", margin=(7, 8))
        self.table = menu("Table", options=[""], width=250)
        self.comparison = self._download(
            "the comparison", lambda: "comparison.bueg", lambda results, _: exports.saved_comparison(results)
        )
        self.supplement = control(store, "supplement", width=260)
        self._switches = {
            name: control(store, name, width=width)
            for name, width in (("titled", 80), ("greyscale", 110), ("edge_labels", 120), ("rings", 165))
        }
        self._early: list[tuple[object, Callable[[], None]]] = []
        self._methods_text = ""
        store.follow(self._describe, *ASKING, page="Export")
        store.follow(self._draw, *ASKING, *DRAWING, page="Export")
        store.param.watch(self._catch_up, ["state", "shown"])

    def __panel__(self) -> Viewable:
        store, download = self.store, self._download

        def figure_name() -> str:
            state = store.state
            start = f"{state.network}_" if state.source.is_repeated and state.figure != "All networks" else ""
            return f"{start}{state.figure.lower().replace(' ', '_')}.{state.format}"

        def title(text: str) -> Text:
            return Text(Markup("<h3>{}</h3>").format(text))

        return veiled(
            store,
            heading("Export", "Every file follows what is on screen, and none holds a participant's row."),
            self.about,
            title("The report: methods, results, figures and tables"),
            wrapping(
                download("the report (Word)", lambda: "report.docx", _report("docx"), main=True),
                download("the report (HTML)", lambda: "report.html", _report("html")),
                self.supplement,
            ),
            title("A figure"),
            network_switch(store, "Export", margin=(4, 8)),
            wrapping(
                *(
                    control(store, name, width=width)
                    for name, width in (("figure", 200), ("color", 130), ("format", 90), ("width", 110))
                ),
                download(
                    "the figure", figure_name, lambda results, _: exports.figure(results, results.shown.state.format)
                ),
            ),
            wrapping(*self._switches.values()),
            self.preview,
            title("Tables and saved results"),
            wrapping(self.table, Download(self._send_table, text="Download the table (CSV)")),
            Text('A table called "Network" is the matrix that qgraph reads, and "Nodes" has its layout.', size=12),
            wrapping(
                download(
                    "all tables (Excel)",
                    lambda: "tables.xlsx",
                    lambda results, _: workbook_bytes(all_tables(results.subject)),
                ),
                download("the fit", lambda: "fit.bueg", lambda results, _: exports.saved_fit(results.shown)),
                self.comparison,
                download(
                    "the graph (GraphML)", lambda: "network.graphml", lambda results, _: exports.graph(results.shown)
                ),
            ),
            title("For your methods section"),
            self.copy,
            self.methods,
            self.script,
        )

    def _make(self, what: str, name: str, content: Content, send: Callable[[str, bytes], None]) -> None:
        """The file is that of the moment of the click, whatever changes while it is made."""
        if self.store.stale:  # the click came before the page could fade
            self._early.append((self.store.state.fitting, partial(self._make, what, name, content, send)))
            return
        shown = self.store.shown.in_full
        asked = {kind: ask(shown) for kind, ask in SLOW.items()}
        known = {kind: question and self.store.known(kind, question) for kind, question in asked.items()}

        def work(report: Report) -> bytes:
            answers: list[Any] = [
                known[kind] or (question and question.work(report)) for kind, question in asked.items()
            ]
            return content(Results(shown, *answers), report)

        self.store.desk.complain("")
        self.store.desk.run(what, f"Preparing {what}", work, lambda made: send(name, made))

    def _catch_up(self, *_: object) -> None:
        """Files that were asked for under settings that have since been cancelled are not made."""
        self.copy.content = "" if self.store.stale else self._methods_text
        if not self.store.stale:
            early, self._early = self._early, []
            for fitting, make in early:
                if fitting == self.store.state.fitting:
                    make()

    def _download(self, what: str, name: Callable[[], str], content: Content, main: bool = False) -> Viewable:
        return Download(lambda send: self._make(what, name(), content, send), text=f"Download {what}", main=main)

    def _send_table(self, send: Callable[[str, bytes], None]) -> None:
        name = self.table.value
        self._make(
            "the table",
            f"{name}.csv",
            lambda results, _: table_bytes(name, table_makers(results.subject)[name]()),
            send,
        )

    def _results(self, shown: Shown) -> Results | None:
        """None while an answer is on its way."""
        asked = {kind: ask(shown) for kind, ask in SLOW.items()}
        answers = {kind: self.store.answer(kind, question) for kind, question in asked.items()}
        is_waiting = any(asked[kind] and answer is None for kind, answer in answers.items())
        return None if is_waiting else Results(shown.in_full, *answers.values())

    def _draw(self, shown: Shown) -> None:
        results, state = self._results(shown), shown.state
        basis = state.fitting, state.values(name for name in (*ASKING, *DRAWING) if name in SETTINGS)
        question = (
            Question("Drawing the figure", basis, lambda _: _preview(results), {}, remembered=4) if results else None
        )
        self.preview.display(
            self.store.answer("figure", question) or Markup('<p style="height: 420px">The figure is on its way.</p>')
        )

    def _describe(self, shown: Shown) -> None:
        state, results = shown.state, self._results(shown)
        subject = (results or Results(shown.in_full)).subject
        about = Markup("<b>{}</b>: {}. {}, with {:g}% {} intervals.")
        summary = in_words(state.measure).capitalize(), 100 * state.level, in_words(shown.method)
        self.about.display(about.format(subject.name, subject.size_in_words, *summary))
        self.supplement.visible = bool(shown.survey)
        self.comparison.visible = questions.comparison(shown) is not None
        names = list(table_makers(subject))
        chosen = self.table.value if self.table.value in names else names[0]
        self.table.param.update(options={in_words(name).capitalize(): name for name in names}, value=chosen)
        self.copy.content = self._methods_text = text = methods_text(subject) if results else ""
        self.methods.display(Markup().join(Markup("<p>{}</p>").format(part) for part in text.split("\n\n")))
        lines = Markup(
            "<h3>The same in Python</h3><pre>{}</pre><p>Go on with <code>fit.to_arviz()</code> or "
            "<code>fit.to_networkx()</code>.</p>"
        )
        self.script.display(lines.format(exports.script(shown)))
