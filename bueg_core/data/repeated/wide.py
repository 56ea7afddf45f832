"""A panel with a row a person and a column for each item and wave, as a table with a row an occasion."""

import re
from collections import defaultdict
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...wording import counted, listed, quoted
from ..errors import DataError
from ..screening.naming import names_a_person
from ..table import bare

MARK = r"(?:t|w|time|wave|visit|week|wk|day|month|year|session|mzp)[_. ]?"
MARKED = (
    re.compile(rf"(?P<item>.+?)[_. -]+(?:{MARK}|[my])(?P<wave>\d+)", re.IGNORECASE),
    re.compile(rf"{MARK}(?P<wave>\d+)[_. -]*(?P<item>\D.*)", re.IGNORECASE),
    re.compile(r"(?P<item>.*(?:[a-z](?=[TW])|\d))[TWtw](?P<wave>\d+)"),
)
BARE = re.compile(r"(?P<item>.+?)[_. -]+(?P<wave>\d+)")  # which may as well number a scale's items
JOINED = re.compile(r"(?P<item>.*\D)(?P<wave>\d+)")
STAGE = re.compile(
    r"(?P<item>.+?)[_. -]+(?P<wave>pre|bl|base|baseline|mid|post|end|(?:fu|follow[_ -]?up)[_ ]?\d*m?)", re.IGNORECASE
)
STAGES = {"pre": 0, "bl": 0, "base": 0, "baseline": 0, "mid": 1, "post": 2, "end": 2}  # follow-ups come after these
WIDE_NAMES = "A wide panel needs a column for each item and wave, named like sad_t1, sad_t2 and sad_t3."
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


def _numbers_of(labels: set[str]) -> dict[str, int]:
    """Waves that are named by their stage count from 1."""
    if all(map(str.isdigit, labels)):
        return {label: int(label) for label in labels}
    ordered = sorted(labels, key=lambda label: (STAGES.get(label, len(STAGES)), int(re.sub(r"\D", "", label) or 0)))
    return {label: number for number, label in enumerate(ordered, 1)}


def _by_pattern(names: list[str], pattern: re.Pattern[str]) -> Panel:
    matches = [found for name in names if (found := pattern.fullmatch(name))]
    waves = _numbers_of({found["wave"].casefold() for found in matches})
    columns: dict[str, dict[int, str]] = defaultdict(dict)
    spelled: dict[str, str] = {}
    for found in matches:
        item = spelled.setdefault(found["item"].casefold(), found["item"])
        if columns[item].setdefault(waves[found["wave"].casefold()], found.string) != found.string:
            return Panel({})
    return Panel({item: own for item, own in columns.items() if len(own) > 1})


def find_panel(names: list[str], marked: bool = False) -> Panel | None:
    """With `marked`, a name must say that it is a wave's. Names such as sad1 count only beside a person's code."""
    best = max((_by_pattern(names, pattern) for pattern in (*MARKED, STAGE)), key=lambda panel: len(panel.names))
    unmarked = [] if marked else [BARE, JOINED] if any(map(names_a_person, names)) else [BARE]
    panels = [best, *(_by_pattern(names, pattern) for pattern in unmarked)]
    return next((panel for panel in panels if len(panel.columns) > 1), None)


def _free(name: str, taken: list[str]) -> str:
    return _free(f"{name}_", taken) if name in taken else name


def lengthened(table: pd.DataFrame, panel: Panel, person: str | None) -> tuple[pd.DataFrame, str, str]:
    """Also the names of its person's and its wave's column. Other columns repeat at each wave."""
    cells, waves = bare(table), panel.waves
    others = [name for name in cells.columns if name not in set(panel.names)]
    if both := [name for name in others if name in panel.columns]:
        raise DataError(f"Some columns, such as '{both[0]}', have no wave in their name. {WIDE_NAMES}")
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
    read = f"Read the columns as a panel of {panel.in_words()}."
    long.attrs["waves"] = waves
    long.attrs["notices"] = [*table.attrs.get("notices", []), read]
    return long, person, wave
