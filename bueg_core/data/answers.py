"""A column's distinct answers. Work on those is the same for ten rows and for a million."""

import math
from collections.abc import Mapping, Sequence
from itertools import compress

import numpy as np
import pandas as pd

from ..compute.arrays import Booleans, Floats, Integers
from .cells import Cell, distinct_meanings, key, plain

MOSTLY = 0.8


def _folded(item: Cell) -> Cell:
    return item.casefold() if isinstance(item, str) else item


class Answers:
    """`meanings` has NaN for no answer. Letter case and stray spaces make no new answer."""

    def __init__(self, cells: pd.Series) -> None:
        self.places, self.meanings = distinct_meanings(cells)
        self.counts = np.bincount(self.places % len(self.meanings), minlength=len(self.meanings))

    @property
    def texts(self) -> list[str]:
        spelled: dict[str, str] = {}
        for item in self.meanings:
            if isinstance(item, str):
                spelled.setdefault(item.casefold(), item)
        return list(spelled.values())

    @property
    def numbers(self) -> list[float]:
        return sorted({item for item in self.meanings if not isinstance(item, str) and not math.isnan(item)})

    @property
    def is_text(self) -> Booleans:
        return np.array([isinstance(item, str) for item in self.meanings])

    def values(self) -> Floats:
        """By row, with NaN for text."""
        return np.array([np.nan if isinstance(item, str) else item for item in self.meanings])[self.places]

    def among(self, cells: Sequence[Cell]) -> Booleans:
        keys = set(map(key, cells))
        return np.array([_folded(item) in keys for item in self.meanings])

    def translate(self, new: Mapping[Cell, Cell]) -> None:
        keyed = {key(old): item for old, item in new.items()}
        self.meanings = [keyed.get(_folded(item), item) for item in self.meanings]

    def blank(self, codes: Sequence[Cell]) -> int:
        """Returns how many cells had those codes."""
        if not codes:
            return 0
        count = int(self.counts[self.among(codes)].sum())
        self.translate(dict.fromkeys(codes, np.nan))
        return count

    def follow(self, levels: Sequence[Cell]) -> bool:
        """Whether levels that were given for all columns are meant for this one."""
        known = self.among(levels)
        if any(isinstance(level, str) for level in levels):
            return any(compress(self.is_text, known))
        return bool(self.counts[known].sum() > MOSTLY * self.counts[~pd.isna(self.meanings)].sum())

    def rank(self, levels: Sequence[Cell]) -> None:
        """A number that is no level becomes text, since it has no place among the ranks."""
        strays: dict[Cell, Cell] = {number: str(plain(number)) for number in self.numbers}
        self.translate(strays | {level: float(rank) for rank, level in enumerate(levels, 1)})


def categories(cells: pd.Series, missing: Sequence[Cell] = ()) -> tuple[Integers, list[Cell]]:
    """Each row's place among the sorted answers, or −1 for none, and those answers."""
    answers = Answers(cells)
    answers.blank(missing)
    ordered: list[Cell] = [*answers.numbers, *sorted(answers.texts)]
    place_of = {_folded(answer): place for place, answer in enumerate(ordered)}
    places = np.array([place_of.get(_folded(item), -1) for item in answers.meanings])
    return places[answers.places], [*map(plain, ordered)]
