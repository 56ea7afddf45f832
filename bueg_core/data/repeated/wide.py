"""A panel with a row a person and a column for each item and wave, as a table with a row an occasion."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...wording import counted, listed, quoted
from ..errors import DataError
from ..table import bare

MARK = r"(?:t|w|time|wave|visit|week|wk|day|month|year|session|mzp)[_. ]?"
MARKED = (
    re.compile(rf"(?P<item>.+?)[_. -]+{MARK}(?P<wave>\d+)", re.IGNORECASE),
    re.compile(rf"{MARK}(?P<wave>\d+)[_. -]*(?P<item>\D.*)", re.IGNORECASE),
    re.compile(r"(?P<item>.*(?:[a-z](?=[TW])|\d))[TWtw](?P<wave>\d+)"),
)
BARE = re.compile(r"(?P<item>.+?)[_. -]+(?P<wave>\d+)")  # which may as well number a scale's items
PERSON, WAVE = "person", "wave"


class Panel(NamedTuple):
    columns: dict[str, dict[int, str]]  # by item, and then by wave

    @property
    def waves(self) -> list[int]:
        return sorted({wave for own in self.columns.values() for wave in own})

    @property
    def names(self) -> list[str]:
        return [name for own in self.columns.values() for name in own.values()]

    def in_words(self) -> str:
        return f"{counted(len(self.columns), 'item')} at waves {listed(self.waves)}, such as {quoted(self.names[:2])}"


def _by_pattern(names: list[str], pattern: re.Pattern[str]) -> Panel:
    columns: dict[str, dict[int, str]] = defaultdict(dict)
    spelled: dict[str, str] = {}
    for name in names:
        if found := pattern.fullmatch(name):
            item = spelled.setdefault(found["item"].casefold(), found["item"])
            if columns[item].setdefault(int(found["wave"]), name) != name:
                return Panel({})
    return Panel({item: own for item, own in columns.items() if len(own) > 1})


def find_panel(names: list[str], marked: bool = False) -> Panel | None:
    """With `marked`, a name must say that its number is a wave's."""
    panel = max((_by_pattern(names, pattern) for pattern in MARKED), key=lambda panel: len(panel.names))
    if len(panel.columns) < 2 and not marked:
        panel = _by_pattern(names, BARE)
    return panel if len(panel.columns) > 1 else None


def _free(name: str, taken: list[str]) -> str:
    return _free(f"{name}_", taken) if name in taken else name


def lengthened(table: pd.DataFrame, panel: Panel, person: str | None) -> tuple[pd.DataFrame, str, str]:
    """Also the names of its person's and its wave's column. Other columns repeat at each wave."""
    cells, waves = bare(table), panel.waves
    others = [name for name in cells.columns if name not in set(panel.names)]
    if both := [name for name in others if name in panel.columns]:
        raise DataError(f"{quoted(both)} is a column, and also has one for each wave. Give it a wave, or another name.")
    wave = _free(WAVE, [*others, *panel.columns])
    long = cells[others].iloc[np.tile(np.arange(len(cells)), len(waves))].reset_index(drop=True)
    added: dict[str, object] = {}
    if person is None:
        person = _free(PERSON, [*others, *panel.columns])
        added[person] = np.tile(np.arange(1, len(cells) + 1), len(waves))
    added[wave] = np.repeat(waves, len(cells))
    nothing = pd.Series(np.nan, cells.index)
    for item, own in panel.columns.items():
        added[item] = pd.concat([cells[own[each]] if each in own else nothing for each in waves], ignore_index=True)
    long = pd.concat([long, pd.DataFrame(added)], axis=1)
    first_names = {name: name for name in others} | {item: own[min(own)] for item, own in panel.columns.items()}
    for field in ("descriptions", "communities", "labels"):
        said = table.attrs.get(field, {})
        long.attrs[field] = {new: said[old] for new, old in first_names.items() if old in said}
    read = f"Read the columns as a panel of {panel.in_words()}. Its rows are counted wave by wave."
    long.attrs["notices"] = [*table.attrs.get("notices", []), read]
    return long, person, wave
