"""The Data page. A file replaces the visitor's data only once it passes the check."""

from collections.abc import Callable
from dataclasses import replace

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.data import MAX_BYTES, parse_codebook, sample_in_words
from bueg_core.toolkit.export import counted, quoted
from bueg_core.toolkit.fitting import expected_seconds

from ..desk import duration
from ..draft import Draft, checked
from ..edits import Editing
from ..source import Source
from ..store import Store
from .codebook_editor import CodebookEditor
from .doubts import Change
from .opening import Opening
from .status import PROBLEM
from .widgets import Text, bullets, button, heading

AT_ONCE = 5  # seconds; a longer run waits for the visitor's word
PASSED = PROBLEM | {"background": "#E6F4EF", "border-left": "4px solid #009E73"}
INTRO = (
    "CSV, Excel, SPSS, Stata or R, with a row a participant; a correlation matrix; or a saved fit. Up to "
    f"{MAX_BYTES // 10**6} MB. Upload a saved codebook after its data."
)


def _verdict(draft: Draft) -> Markup:
    name, book = draft.source.name, draft.book
    if found := draft.sample or draft.source.fit:
        notes = [*map(str, found.notices)]
        if book.communities and (homeless := [node for node in book.items if node not in book.communities]):
            notes.append(f"Bridge measures can use your communities once {quoted(homeless, most=4)} have one too.")
        size = f"{len(found.nodes)} nodes and {sample_in_words(found.n, book)}"
        return Markup("<b>{}: {}.</b>{}").format(name, size, bullets(notes))
    cause = draft.obstacle or f"Please settle {counted(len(book.doubts), 'question')} below."
    return Markup("<b>{} cannot be analysed yet.</b> {}{}").format(name, cause, bullets(book.notices))


class Data(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.draft = checked(store.source, store.missing)
        self._books = [self.draft.source.codebook]  # the visitor's decisions so far; the last may be ahead of the draft
        self._checked_books = list(self._books)
        self.opening = Opening(self._open, self._take_codebook)
        self.editor = CodebookEditor(self._revise, self._undo)
        self.verdict = Text(css_classes=["verdict"])
        self.go = button("", self._go, variant="contained")
        self.back = button("Back to the earlier data", self._go_back)
        store.param.watch(lambda _: self._check_again() if self.draft.obstacle else None, "missing")
        store.param.watch(lambda _: self._show_verdict(), "source")
        self._show()

    def __panel__(self) -> Viewable:
        editor = self.editor
        parts = self.opening, self.verdict, editor.questions, editor.matrix, self.go, self.back, editor.details
        return pn.Column(heading("Your data", INTRO), *parts, sizing_mode="stretch_width")

    def _say(self, content: Markup, style: dict[str, str]) -> None:
        self.verdict.pane.styles = self.verdict.pane.styles | style
        self.verdict.display(content)

    def _open(self, name: str, source: Callable[[], Source]) -> None:
        missing = self.store.missing

        def work(_: object) -> Draft | bueg.DataError:
            try:
                return checked(source(), missing)
            except bueg.DataError as error:
                return error

        def done(result: Draft | bueg.DataError) -> None:
            if isinstance(result, Draft):
                self._books = [result.source.codebook]
                self._accept(result)
                return
            kept = f"Your results are still those of {self.store.shown_source.name}."
            self._say(Markup("<b>{} cannot be used.</b> {} {}").format(name, result, kept), PROBLEM)
            self.editor.hide()
            self.go.param.update(visible=False)
            self.back.visible = True

        self.store.desk.run("data", "Checking the data", work, done, self._go_back)

    def _take_codebook(self, name: str, raw: bytes) -> None:
        def parsed(_: Editing) -> bueg.Codebook:
            try:
                if self.draft.source.table is None:
                    raise ValueError("A saved fit keeps its own codebook. Upload the data first.")
                return parse_codebook(raw)
            except ValueError as error:
                raise ValueError(f"{name} cannot be used. {error}") from None

        self._revise(parsed)

    def _revise(self, change: Change) -> None:
        try:
            book = change(Editing(self._books[-1], self.draft))
        except ValueError as error:
            self.store.desk.problem = str(error)
            self._show()
            return
        if book != self._books[-1]:
            self._books.append(book)
        self._check_again()

    def _undo(self) -> None:
        if len(self._books) > 1:
            self._books.pop()
            self._check_again()

    def _check_again(self) -> None:
        source, missing = replace(self.draft.source, codebook=self._books[-1]), self.store.missing
        self.store.desk.run(
            "data", "Checking the data", lambda _: checked(source, missing), self._accept, self._go_back
        )

    def _go_back(self, _: object = None) -> None:
        """To the draft that was last checked, after a refusal or Cancel."""
        self._books = list(self._checked_books)
        self._show()

    def _seconds(self) -> float:
        return expected_seconds(self.draft.sample, self.store.ordinal) if self.draft.sample else 0

    def _accept(self, draft: Draft) -> None:
        self.draft, self._checked_books = draft, list(self._books)
        if draft.is_ready and self._seconds() < AT_ONCE:
            self.store.use(draft.source)
        self._show()

    def _go(self) -> None:
        self.store.use(self.draft.source)
        self.store.page = "Explore"

    def _show(self) -> None:
        draft = self.draft
        table = draft.source.table
        self.opening.show_sheets([] if table is None else table.attrs.get("sheets", []))
        self.back.visible = False
        self._show_verdict()
        self.editor.display(draft, can_undo=len(self._books) > 1)

    def _show_verdict(self) -> None:
        if self.back.visible:
            return
        draft, waiting = self.draft, self.draft.source is not self.store.source
        note = Markup("<p>The other pages do not show this yet.</p>") if waiting and draft.is_ready else ""
        self._say(_verdict(draft) + note, PASSED if draft.is_ready else PROBLEM)
        label = f"Estimate the network (about {duration(self._seconds())})" if waiting else "Show the network"
        self.go.param.update(visible=draft.is_ready, label=label)
