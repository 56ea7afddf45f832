"""The Data page. A file replaces the visitor's data only once it passes the check."""

from collections.abc import Callable

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.data import MAX_BYTES, parse_codebook
from bueg_core.toolkit.export import counted, quoted

from ..desk import duration
from ..draft import Draft, checked
from ..edits import Editing
from ..shelf import MINUTES
from ..source import Source
from ..state import State
from ..store import Store
from .codebook_editor import CodebookEditor
from .controls import control
from .doubts import Change
from .inputs import Button
from .opening import Opening
from .status import PROBLEM
from .widgets import Text, bullets, heading, wrapping

CHECKING = "Checking the data"
AT_ONCE = 5  # seconds; a longer run waits for the visitor's word
PASSED = PROBLEM | {"background": "#E6F4EF", "border-left": "4px solid #009E73"}
INTRO = (
    "CSV, Excel, SPSS, Stata or R, with a row a participant or an occasion; a correlation matrix; or a saved fit. Up "
    f"to {MAX_BYTES // 10**6} MB. Upload a saved codebook after its data. Your file stays in the memory of the "
    "computer that runs BUEG, for you alone, "
    f"until {MINUTES} minutes after you close the page."
)


def _verdict(draft: Draft) -> Markup:
    name, book = draft.source.name, draft.book
    if found := draft.sample or draft.source.fit:
        notes = [*map(str, found.notices)]
        if book.communities and (homeless := [node for node in book.items if node not in book.communities]):
            notes.append(f"Bridge measures can use your communities once {quoted(homeless, most=4)} have one too.")
        size = f"{len(found.nodes)} nodes and {found.sample_in_words}"
        return Markup("<b>{}: {}.</b>{}").format(name, size, bullets(notes))
    cause = draft.obstacle or f"Please settle {counted(len(book.doubts), 'question')} below."
    return Markup("<b>{} cannot be analysed yet.</b> {}{}").format(name, cause, bullets(book.notices))


class Data(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.draft: Draft | None = None  # the check of the state's draft, or else of its source
        self._books: list[bueg.Codebook] = []  # for Undo: the visitor's decisions so far, up to the draft's
        self._pending: list[bueg.Codebook] = []  # and those that are still being checked
        self.opening = Opening(self._open, self._take_codebook)
        self.editor = CodebookEditor(self._revise, self._undo, store.desk.complain)
        self.verdict = Text(css_classes=["verdict"])
        self.missing = control(store, "missing", width=240)
        self.go = Button("", self._go, "main", visible=False)
        self.back = Button("Back to the earlier data", self._show, visible=False)
        self.editor.hide()
        store.watch(self._follow, "source", "draft", "missing", "page")

    def __panel__(self) -> Viewable:
        editor = self.editor
        parts = (
            self.opening,
            self.verdict,
            editor.questions,
            editor.matrix,
            wrapping(self.go, self.back, self.missing, editor.trends),
            editor.details,
        )
        return pn.Column(heading("Your data", INTRO), *parts, sizing_mode="stretch_width")

    def _say(self, content: Markup, style: dict[str, str]) -> None:
        self.verdict.pane.styles = self.verdict.pane.styles | style
        self.verdict.display(content)

    def _follow(self, state: State) -> None:
        source = state.draft or state.source
        if state.page != "Data":
            return
        if self.draft and self.draft.source is source and self.draft.missing == state.missing:
            self._show()
            return

        def done(draft: Draft) -> None:
            self._take(draft)
            self._show()

        self.store.desk.run("data", CHECKING, lambda _: checked(source, state.missing), done)

    def _take(self, draft: Draft) -> None:
        book = draft.source.codebook
        if not self.draft or self.draft.source.table is not draft.source.table:
            self._books = []
        self._books = [*(self._books[: self._books.index(book)] if book in self._books[-2:] else self._books), book]
        self.draft, self._pending = draft, []

    def _open(self, name: str, source: Callable[[], Source]) -> None:
        missing = self.store.state.missing

        def work(_: object) -> Draft | bueg.DataError:
            try:
                return checked(source(), missing)
            except bueg.DataError as error:
                return error

        def done(result: Draft | bueg.DataError) -> None:
            if isinstance(result, Draft):
                self._accept(result)
                return
            kept = f"Your results are still those of {self.store.state.source.name}."
            self._say(Markup("<b>{} cannot be used.</b> {} {}").format(name, result, kept), PROBLEM)
            self.editor.hide()
            self.go.visible = self.missing.visible = False
            self.back.visible = True

        self.store.desk.complain("")
        self.store.desk.run("data", CHECKING, work, done, lambda _: self._show())

    def _take_codebook(self, name: str, raw: bytes) -> None:
        def parsed(editing: Editing) -> bueg.Codebook:
            try:
                if editing.draft.source.table is None:
                    raise ValueError("A saved fit keeps its own codebook. Upload the data first.")
                return parse_codebook(raw)
            except ValueError as error:
                raise ValueError(f"{name} cannot be used. {error}") from None

        self._revise(parsed)

    def _revise(self, change: Change) -> None:
        if self.draft is None:
            return
        try:
            book = change(Editing([*self._books, *self._pending][-1], self.draft))
        except ValueError as error:
            self.store.desk.complain(str(error))
            self._show()
            return
        self._pending.append(book)
        source, missing = self.draft.source.with_codebook(book), self.store.state.missing
        self.store.desk.complain("")
        self.store.desk.run("data", CHECKING, lambda _: checked(source, missing), self._accept, lambda _: self._show())

    def _undo(self) -> None:
        if len(self._books) > 1:
            self._revise(lambda _: self._books[-2])

    def _seconds(self) -> float:
        return self.draft.seconds(self.store.state.ordinal) if self.draft else 0

    def _with_draft_as_source(self) -> State:
        assert self.draft
        shown = self.store.shown
        return self.store.state.with_source(
            self.draft.source, same_nodes=bool(shown) and shown.result.fit.nodes == self.draft.book.items
        )

    def _accept(self, draft: Draft) -> None:
        self._take(draft)
        state = self.store.state
        at_once = draft.source is state.source or (draft.is_ready and self._seconds() < AT_ONCE)
        self.store.go(self._with_draft_as_source() if at_once else state.changed(draft=draft.source))
        self._show()

    def _go(self) -> None:
        self.store.go(self._with_draft_as_source().changed(page="Explore"))

    def _show(self) -> None:
        """The draft that was last checked, which also takes back an edit that was refused or cancelled."""
        draft, self._pending = self.draft, self._pending if self.store.desk.is_doing("data") else []
        if draft is None:
            return
        waiting = draft.source is not self.store.state.source
        note = Markup("<p>The other pages do not show this yet.</p>") if waiting and draft.is_ready else ""
        self._say(_verdict(draft) + note, PASSED if draft.is_ready else PROBLEM)
        label = f"Estimate the network (about {duration(self._seconds())})" if waiting else "Show the network"
        self.go.param.update(visible=draft.is_ready, label=label)
        self.back.visible = False
        self.missing.visible = draft.has_gaps
        self.opening.display(draft.source)
        self.editor.display(draft, can_undo=len(self._books) > 1)
