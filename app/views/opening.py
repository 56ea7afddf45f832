"""The controls that bring data in: a file with how to read it, or an example."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import panel as pn
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.data import (
    CODEBOOK_SUFFIXES,
    EXAMPLES,
    MAX_BYTES,
    R_FILES,
    SEPARATORS,
    STATISTICAL,
    SUFFIXES,
    TEXT,
    check_size,
)
from bueg_core.toolkit.export import SUFFIX

from ..source import OWN, Source, Upload, example
from .controls import following
from .transfer import FilePicker
from .widgets import menu, wrapping

MOST_SAVED_BYTES = 1_200_000_000  # above the longest run of 300 nodes that the settings allow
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
        self.picker = FilePicker(
            self._received, text="Upload a file", accept=accepted, limits={SUFFIX: MOST_SAVED_BYTES, "": MAX_BYTES}
        )
        examples = {"Choose one": ""} | {text: name for name, text in EXAMPLES.items()}
        self.examples = menu("Or open an example", options=examples, width=270)
        separators = {"Automatic": ""} | {name.capitalize(): name for name in SEPARATORS}
        self.menus = {
            "sheet": menu("Sheet", options=[""], visible=False, width=170),
            "encoding": menu("Text encoding", options=ENCODINGS, visible=False, width=160),
            "separator": menu("Separator", options=separators, visible=False, width=130),
        }
        self._show_example = following(self.examples, self._open_example)
        self._show = {
            option: following(widget, partial(self._read_again, option)) for option, widget in self.menus.items()
        }

    def __panel__(self) -> Viewable:
        return wrapping(self.picker, self.examples, *self.menus.values())

    def _show_upload(self, upload: Upload | None, sheets: list[str]) -> None:
        """The first sheet is the one that was read."""
        self._upload = upload
        suffix = upload.suffix if upload else None
        encoding, separator = (upload.encoding, upload.separator) if upload else (None, None)
        self._show["encoding"](value=encoding or "", visible=suffix in (*TEXT, *STATISTICAL, *R_FILES, ""))
        self._show["separator"](value=separator or "", visible=suffix in (*TEXT, ""))
        self._show["sheet"](options=sorted(sheets) or [""], value=next(iter(sheets), ""), visible=len(sheets) > 1)

    def display(self, source: Source) -> None:
        self._show_example(value="" if source.origin == OWN else source.origin)
        self._show_upload(source.upload, [] if source.table is None else source.table.attrs.get("sheets", []))

    def _received(self, name: str, size: int, raw: bytes | None) -> None:
        upload = Upload(name, raw or b"")
        if upload.suffix in CODEBOOK_SUFFIXES:
            self._on_codebook(name, upload.raw)
            return

        def opened() -> Source:
            if raw is None and upload.suffix == SUFFIX:
                raise bueg.DataError(
                    f"The limit for a saved fit is {MOST_SAVED_BYTES // 10**6:,} MB. Open it in Python."
                )
            if raw is None:
                check_size(size)
            return upload.opened()

        self._show_example(value="")
        self._show_upload(upload if raw and upload.suffix != SUFFIX else None, [])
        self._on_data(name, opened)

    def _read_again(self, option: str, value: str) -> None:
        if self._upload:
            self._upload = replace(self._upload, **{option: value or None})  # type: ignore[arg-type]
            self._on_data(self._upload.name, self._upload.opened)

    def _open_example(self, name: str) -> None:
        if name:
            self._on_data(name, lambda: example(name))
