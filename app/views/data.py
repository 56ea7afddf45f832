"""The Data page. A file replaces the visitor's data only once it passes the check."""

import math
from collections.abc import Callable
from dataclasses import replace

import pandas as pd
import panel as pn
import panel_material_ui as pmui
import param
from markupsafe import Markup
from panel.viewable import Viewable
from param.parameterized import Event

from bueg_core.toolkit.data import EXAMPLES, MAX_BYTES, SUFFIXES, TEXT, NeedsOptionError, choose_columns, split_list
from bueg_core.toolkit.export import SUFFIX, table_html
from bueg_core.toolkit.fitting import expected_seconds

from ..desk import duration
from ..draft import Draft, checked, opened, overview
from ..source import Source, example
from ..store import Store
from .fixes import fix_for
from .grid import Grid
from .status import PROBLEM
from .widgets import COMPACT, Text, bullets, button, heading, menu, wrapping

AT_ONCE = 5  # seconds; a longer run waits for the visitor's word
ENCODINGS = {
    "Automatic": "",
    "Central European": "cp1250",
    "Cyrillic": "cp1251",
    "Greek": "cp1253",
    "Turkish": "cp1254",
    "Hebrew": "cp1255",
    "Arabic": "cp1256",
    "Japanese": "cp932",
    "Chinese": "gb18030",
    "Korean": "cp949",
}
PASSED = PROBLEM | {"background": "#E6F4EF", "border-left": "4px solid #009E73"}


class Data(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store, self.draft = store, checked(store.source, store.missing)
        self._file: tuple[bytes, str] | None = None
        self._table: pd.DataFrame | None = None
        small = {"size": "small", "sx": COMPACT, "margin": (8, 8)}
        self.upload = pmui.FileInput(
            label="Upload a file",
            accept=",".join((*SUFFIXES, SUFFIX)),
            max_file_size=MAX_BYTES,
            uploaded_label="Upload a file",
            margin=(8, 8),
        )
        self.examples = menu(
            "Or open an example",
            options={"Choose one": ""} | {text: name for name, text in EXAMPLES.items()},
            width=280,
        )
        self.sheet = menu("Sheet", visible=False, width=170)
        self.encoding = menu("Text encoding", options=ENCODINGS, visible=False, width=170)
        self.pattern = pmui.TextInput(
            label="Choose columns",
            helper_text="Names, prefixes and ranges, such as age, A*, C1:C5. Then press Enter.",
            width=420,
            **small,
        )
        self.codes = pmui.TextInput(
            label="Missing codes", helper_text="For all chosen columns, such as -99, 9.", width=260, **small
        )
        self.verdict, self.preview = Text(css_classes=["verdict"]), Text(css_classes=["preview"])
        self.fix = pn.Column(sizing_mode="stretch_width")
        self.go = button("", self._go, variant="contained")
        self.grid = Grid(self._tick, multiple=True, max_height=340)
        self.details = pn.Column(
            wrapping(self.pattern, self.codes), self.grid, self.preview, sizing_mode="stretch_width"
        )

        self.upload.param.watch(self._uploaded, "value")
        self.examples.param.watch(self._open_example, "value")
        self.sheet.param.watch(self._turn_sheet, "value")
        self.encoding.param.watch(lambda _: self._read(), "value")
        self.pattern.param.watch(self._choose, "value")
        self.codes.param.watch(self._declare, "value")
        store.param.watch(lambda _: self._revise(self.draft.source) if self.draft.error else None, "missing")
        self._show(self.draft)

    def __panel__(self) -> Viewable:
        return pn.Column(
            heading(
                "Your data",
                "CSV, Excel, SPSS or Stata, with a row a participant; a correlation matrix; or a saved fit. Up to "
                f"{MAX_BYTES // 10**6} MB.",
            ),
            wrapping(self.upload, self.examples, self.sheet, self.encoding),
            self.verdict,
            self.fix,
            self.go,
            self.details,
            sizing_mode="stretch_width",
        )

    def _sheets(self) -> list[str]:
        table = self.draft.source.table
        return (table is not None and table.attrs.get("sheets")) or [""]

    def _check(self, source: Callable[[], Source]) -> None:
        missing = self.store.missing
        self.store.desk.run("data", "Checking the data", lambda _: checked(source(), missing), self._accept)

    def _revise(self, source: Source) -> None:
        self._check(lambda: source)

    def _uploaded(self, event: Event) -> None:
        if event.new is not None:
            self._file = event.new, self.upload.filename
            with param.discard_events(self.upload):
                self.upload.value = None  # so that the same file can come again
            self.examples.value = ""
            self.encoding.visible = self._file[1].lower().endswith(TEXT)
            self._read()

    def _read(self, sheet: str | None = None) -> None:
        if file := self._file:
            encoding = self.encoding.value if self.encoding.visible else None
            self._check(lambda: opened(*file, sheet, encoding or None))

    def _turn_sheet(self, event: Event) -> None:
        if event.new != self._sheets()[0]:
            self._read(event.new)

    def _open_example(self, event: Event) -> None:
        if event.new:
            self._file, self.encoding.visible = None, False
            self._revise(example(event.new))

    def _choose(self, event: Event) -> None:
        source, names = self.draft.source, [column.name for column in self.draft.columns]
        if self._table is not None:
            self._check(lambda: replace(source, columns=choose_columns(event.new, names) or None))

    def _tick(self, rows: list[int]) -> None:
        self._revise(replace(self.draft.source, columns=[self.draft.columns[row].name for row in rows]))

    def _declare(self, event: Event) -> None:
        if self._table is not None:
            self._revise(replace(self.draft.source, missing_values=[*split_list(event.new)] or None))

    def _seconds(self) -> float:
        return expected_seconds(self.draft.sample, self.store.ordinal) if self.draft.sample else 0

    def _accept(self, draft: Draft) -> None:
        self._show(draft)
        if not draft.error and self._seconds() < AT_ONCE:
            self.store.use(draft.source)

    def _go(self) -> None:
        self.store.use(self.draft.source)
        self.store.page = "Explore"

    def _show(self, draft: Draft) -> None:
        self.draft, source, error = draft, draft.source, draft.error
        if source.table is not self._table:
            self._table = None  # the emptied boxes must not revise the new table
            self.pattern.value = self.codes.value = ""
            self._table = source.table
        self.sheet.param.update(options=self._sheets(), value=self._sheets()[0], visible=len(self._sheets()) > 1)
        self.verdict.pane.styles = self.verdict.pane.styles | (PROBLEM if error else PASSED)
        self.verdict.display(self._verdict(draft))
        self.fix[:] = [fix_for(error, source, self._revise)] if isinstance(error, NeedsOptionError) else []
        slow = self._seconds() >= AT_ONCE
        self.go.param.update(
            visible=not error,
            label=f"Estimate the network (about {duration(self._seconds())})" if slow else "Show the network",
        )
        self.details.visible = source.table is not None
        if source.table is not None:
            self.grid.display(overview(draft))
            chosen = set(draft.chosen)
            self.grid.selected = [row for row, column in enumerate(draft.columns) if column.name in chosen]
            corner = (
                source.table.iloc[:6, :40]
                .astype(object)
                .map(lambda cell: f"{cell:g}" if isinstance(cell, float) and not math.isnan(cell) else cell)
            )
            self.preview.display(Markup("<h3>The first rows</h3>{}").format(Markup(table_html(corner))))

    def _verdict(self, draft: Draft) -> Markup:
        source, error = draft.source, draft.error
        if error:
            cause = error.cause if isinstance(error, NeedsOptionError) else str(error)
            return Markup("<b>{} cannot be analysed yet.</b> {}").format(source.name, cause)
        found = draft.sample or source.fit
        assert found is not None
        return Markup("<b>{}: {} nodes and {:,} participants.</b>{}").format(
            source.name, len(found.nodes), found.n, bullets(found.notices)
        )
