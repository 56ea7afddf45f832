"""Groups that come as files of their own, such as the correlation matrices of several samples."""

from dataclasses import replace
from functools import partial

import panel as pn
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.data import MAX_BYTES, SUFFIXES, check_size
from bueg_core.toolkit.fitting import MOST_GROUPS

from ..source import Source, Upload
from ..state import NO_COLUMN, State
from ..store import Store
from .codebook_editor import PARTICIPANTS
from .controls import NumberBox
from .inputs import Button
from .transfer import FilePicker
from .widgets import Text, wrapping


class OtherFiles(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.picker = FilePicker(
            self._received, text="Add a group's file", accept=",".join(SUFFIXES), limits={"": MAX_BYTES}
        )
        self.rows = pn.Column(sizing_mode="stretch_width")
        store.watch(self._list, "source")

    def __panel__(self) -> Viewable:
        return pn.Column(self.rows, self.picker, sizing_mode="stretch_width")

    def _use(self, others: list[Source]) -> None:
        state = self.store.state
        self.store.go(state.changed(source=state.source.with_others(others), by=NO_COLUMN, without=(), comparing=False))

    def _received(self, name: str, size: int, raw: bytes | None) -> None:
        def work(_: object) -> Source:
            try:
                check_size(size)
                if (opened := Upload(name, raw or b"").opened()).table is None:
                    raise bueg.DataError("A group needs its data, and not a saved fit.")
            except bueg.DataError as error:
                raise ValueError(f"{name} cannot be used. {error}") from None
            return opened

        self.store.desk.complain("")
        self.store.desk.run(
            f"file {name}", "Reading the file", work, lambda other: self._use([*self.store.state.source.others, other])
        )

    def _count(self, place: int, n: float) -> None:
        others = list(self.store.state.source.others)
        others[place] = replace(others[place], codebook=bueg.Codebook(n=int(n)))
        self._use(others)

    def _remove(self, place: int) -> None:
        self._use([other for number, other in enumerate(self.store.state.source.others) if number != place])

    def _list(self, state: State) -> None:
        source = state.source
        first = f"{source.name} ({source.codebook.n:,} participants)" if source.codebook.n else source.name
        rows = [Text(f"The first group is {first}. The others:").pane] if source.others else []
        for place, other in enumerate(source.others):
            box = NumberBox(
                PARTICIPANTS,
                partial(self._count, place),
                self.store.desk.complain,
                width=130,
                visible=bool(source.codebook.n),
            )
            box.show(other.codebook.n)
            name = Text(other.name, width=220, sizing_mode="fixed", margin=(14, 8))
            rows.append(wrapping(name, box.widget, Button("Remove", partial(self._remove, place), "link")))
        self.rows[:] = rows
        self.picker.visible = source.table is not None and len(source.others) < MOST_GROUPS - 1
