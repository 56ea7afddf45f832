"""Everything on the Data page that changes the codebook."""

import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

import pandas as pd
import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.data import DIAGONAL_CHOICES, KINDS, Role, label_sets, split_list
from bueg_core.toolkit.export import cells_html

from ..draft import Draft
from ..edits import Editing
from ..settings import Number
from .column_table import ColumnTable, answers_of
from .controls import NumberBox, following
from .doubts import Revise, doubt_card, ordering
from .inputs import Button, TextBox
from .transfer import Download
from .widgets import Text, menu, wrapping

PARTICIPANTS = Number("Participants", "Then press Enter", 3, 10**9, whole=True)
ROLE_HELP = (
    "Items are the nodes. The network is adjusted for covariates. Rows that share a person or school are not taken as "
    "independent. Compare offers the group first. A person over time, a day or a time makes the rows repeated measures."
)


def _preview(table: pd.DataFrame) -> Markup:
    corner = table.iloc[:6, :40].astype(object)
    shown = corner.map(lambda cell: f"{cell:.10g}" if isinstance(cell, float) and not math.isnan(cell) else cell)
    return Markup("<h3>The first rows</h3>{}").format(Markup(cells_html(shown)))


class CodebookEditor:
    """`questions` goes below the verdict, and `details` below that."""

    def __init__(self, revise: Revise, undo: Callable[[], None], refuse: Callable[[str], None]) -> None:
        self._revise = revise
        self._draft: Draft | None = None
        self._cards: dict[str, Viewable] = {}
        self.questions = pn.Column(sizing_mode="stretch_width")
        self.participants = NumberBox(PARTICIPANTS, self._count, refuse, width=170)
        diagonals = {"Not given": ""} | {text: kind for kind, text in DIAGONAL_CHOICES.items()}
        self.diagonal = menu("Diagonal", "If it is not 1", options=diagonals, width=190)
        kinds = {"Not given": ""} | {kind.capitalize(): kind for kind in KINDS}
        self.kind = menu("Kind of correlation", "Polychoric ones are less exact", options=kinds, width=190)
        self.matrix = wrapping(self.participants.widget, self.kind, self.diagonal)
        ways = {"Remove strong ones": "", "Remove all": "remove", "Keep all": "keep"}
        self.trends = menu("Trends", "They pass for carry-over", options=ways, width=190)
        self._show_trends = following(self.trends, self._decide_on_trends)
        self._show_kind = following(self.kind, self._name_kind)
        self._show_diagonal = following(self.diagonal, self._name_diagonal)
        self.codes = self._line(
            "Add missing codes",
            "For all columns, such as -99, 9",
            lambda editing, text: editing.with_options(missing_values=split_list(text) or None),
        )
        lines = wrapping(
            self._line("Choose columns", "Such as age, A*, C1:C5. Then press Enter", Editing.with_columns),
            self._line("Name a community", "Such as Mood = A1:A5", Editing.with_community),
            self.codes,
        )
        self.undo = Button("Undo", undo)
        self.reset = Button("Undo all", lambda: revise(lambda editing: editing.draft.source.first_codebook))
        self.decisions, self.order = wrapping(), pn.Column(sizing_mode="stretch_width")
        self.table, self.preview = ColumnTable(self._edit), Text(css_classes=["preview"])
        self.details = pn.Column(
            Text(Markup("<h3>The codebook</h3><p>{}</p>").format(ROLE_HELP)),
            lines,
            wrapping(self.undo, self.reset, Download(self._send_file, text="Download the codebook")),
            self.decisions,
            self.order,
            self.table,
            self.preview,
            sizing_mode="stretch_width",
        )

    def _line(self, label: str, help_line: str, change: Callable[[Editing, str], bueg.Codebook]) -> Viewable:
        """A box that empties once its text has become part of the codebook."""

        def entered(editing: Editing) -> bueg.Codebook:
            book = change(editing, box.value)
            box.value = ""
            return book

        def take(text: str) -> bool:
            box.value = text.strip()
            if box.value:
                self._revise(entered)
            return not box.value

        box = TextBox(label, help_line, take, width=290, margin=(12, 8, 8, 8))
        return box

    def _go_to(self, book: bueg.Codebook) -> None:
        self._revise(lambda _: book)

    def _send_file(self, send: Callable[[str, bytes], None]) -> None:
        assert self._draft
        send(f"{Path(self._draft.source.name).stem}_codebook.yaml", self._draft.book.to_yaml().encode())

    def _count(self, n: float) -> None:
        self._revise(lambda editing: editing.with_options(n=n))

    def _name_diagonal(self, kind: str) -> None:
        self._revise(lambda editing: replace(editing.book, diagonal=kind or None))

    def _name_kind(self, kind: str) -> None:
        self._revise(lambda editing: replace(editing.book, kind=kind or None))

    def _decide_on_trends(self, way: str) -> None:
        self._revise(lambda editing: replace(editing.book, trends=way or None))

    def _edit(self, name: str, field: str, text: str) -> None:
        if field == "order":
            self._ask_for_order(name)
        else:
            self._revise(lambda editing: editing.with_field(name, field, text))

    def _ask_for_order(self, name: str) -> None:
        """Labels are ordered for all columns that share them, and numbers for this column alone."""
        assert self._draft
        columns = self._draft.columns
        names, labels = [name], answers_of(columns[name])
        if any(isinstance(answer, str) for answer in columns[name].answers):
            sets = label_sets({other: answers_of(column) for other, column in columns.items() if column.answers})
            names, labels = next(found for found in sets if name in found[0])
        left_out = self._draft.book[name].role is Role.LEFT_OUT

        def revise(change: Callable[[Editing], bueg.Codebook]) -> None:
            self._revise(lambda editing: change(editing).with_entry(name, role="item") if left_out else change(editing))

        others = [Button("Close", self.order.clear)]
        if self._draft.source.codebook.entry(name).levels:
            others.insert(
                0, Button("Forget the order", lambda: self._revise(lambda editing: editing.without_order(names)))
            )
        self.order[:] = [ordering(names, labels, revise, *others)]

    def display(self, draft: Draft, can_undo: bool) -> None:
        earlier, self._draft = self._draft, draft
        book, table = draft.book, draft.source.table
        self.details.visible = self.questions.visible = table is not None
        self.matrix.visible = draft.is_matrix
        self._show_trends(value=book.trends or "", visible=draft.is_repeated and table is not None)
        if table is None:
            return
        # A doubt that is still open keeps its card, or a click on it while another is settled would be lost.
        asked = [*(offer for offer in book.offers if not offer.labels), *book.doubts]  # labels have their own button
        self._cards = {repr(doubt): self._cards.get(repr(doubt)) or doubt_card(doubt, self._revise) for doubt in asked}
        self.questions[:] = list(self._cards.values())
        self.order.clear()
        self.participants.show(book.n)
        self._show_diagonal(value=book.diagonal or "")
        self._show_kind(value=book.kind or "")
        self.codes.visible = not draft.is_matrix
        self.table.display(draft)
        self.decisions[:] = [
            Button(f"{label}  ✕", partial(self._go_to, without), "small")
            for label, without in Editing(draft.source.codebook, draft).decisions()
        ]
        self.undo.disabled, self.reset.disabled = not can_undo, draft.source.codebook == draft.source.first_codebook
        if not earlier or earlier.source.table is not table:
            self.preview.display(_preview(table))

    def hide(self) -> None:
        self.details.visible = self.questions.visible = self.matrix.visible = self.trends.visible = False
