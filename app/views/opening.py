"""The controls that bring data in: a file with how to read it, or an example."""

from collections.abc import Callable
from dataclasses import replace

import panel as pn
from panel.viewable import Viewable
from param.parameterized import Event

from bueg_core.toolkit.data import (
    CODEBOOK_SUFFIXES,
    EXAMPLES,
    R_FILES,
    SEPARATORS,
    STATISTICAL,
    SUFFIXES,
    TEXT,
    check_size,
)
from bueg_core.toolkit.export import SUFFIX

from ..draft import Upload
from ..source import Source, example
from .transfer import FilePicker
from .widgets import menu, wrapping

ENCODINGS = {
    "Automatic": "",
    "Unicode (UTF-8)": "utf-8",
    "Western": "cp1252",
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


class Opening(pn.viewable.Viewer):
    """`on_data` gets a name, and a function that gives the data or raises the reason why not."""

    def __init__(
        self,
        on_data: Callable[[str, Callable[[], Source]], None],
        on_codebook: Callable[[str, bytes], None],
    ) -> None:
        super().__init__()
        self._on_data, self._on_codebook = on_data, on_codebook
        self._upload: Upload | None = None
        accepted = ",".join((*SUFFIXES, SUFFIX, *CODEBOOK_SUFFIXES))
        self.picker = FilePicker(self._received, text="Upload a file", accept=accepted)
        examples = {"Choose one": ""} | {text: name for name, text in EXAMPLES.items()}
        self.examples = menu("Or open an example", options=examples, width=270)
        separators = {"Automatic": ""} | {name.capitalize(): name for name in SEPARATORS}
        self.menus = {
            "sheet": menu("Sheet", options=[""], visible=False, width=170),
            "encoding": menu("Text encoding", options=ENCODINGS, visible=False, width=160),
            "separator": menu("Separator", options=separators, visible=False, width=130),
        }
        self.examples.param.watch(self._open_example, "value")
        for option, widget in self.menus.items():
            widget.param.watch(lambda event, option=option: self._read_again(option, event.new), "value")

    def __panel__(self) -> Viewable:
        return wrapping(self.picker, self.examples, *self.menus.values())

    def _reset_menus(self, suffix: str | None) -> None:
        self._upload = None
        self.menus["encoding"].param.update(value="", visible=suffix in (*TEXT, *STATISTICAL, *R_FILES, ""))
        self.menus["separator"].param.update(value="", visible=suffix in (*TEXT, ""))
        self.menus["sheet"].param.update(options=[""], value="", visible=False)

    def show_sheets(self, sheets: list[str]) -> None:
        """The first is the one that was read."""
        if sheets:
            upload, self._upload = self._upload, None
            self.menus["sheet"].param.update(options=sorted(sheets), value=sheets[0], visible=len(sheets) > 1)
            self._upload = upload

    def _received(self, name: str, size: int, raw: bytes | None) -> None:
        upload = Upload(name, raw or b"")
        if upload.suffix in CODEBOOK_SUFFIXES:
            self._on_codebook(name, upload.raw)
            return

        def opened() -> Source:
            check_size(size)
            return upload.opened()

        self.examples.value = ""
        self._reset_menus(upload.suffix if raw else None)
        self._upload = upload
        self._on_data(name, opened)

    def _read_again(self, option: str, value: str) -> None:
        if self._upload:
            self._upload = replace(self._upload, **{option: value or None})  # type: ignore[arg-type]
            self._on_data(self._upload.name, self._upload.opened)

    def _open_example(self, event: Event) -> None:
        if event.new:
            self._reset_menus(None)
            self._on_data(event.new, lambda: example(event.new))
