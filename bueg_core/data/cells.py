"""What the text in a cell means: nothing, a number or a word."""

import re
from collections.abc import Iterable
from itertools import product
from typing import TypeAlias

import numpy as np
import pandas as pd

Cell: TypeAlias = float | str

# "None" is not here, since it is an answer on many symptom scales.
BLANK_WORDS = ("", ".", "-", "–", "—", "na", "n/a", "n.a.", "nan", "null", "<na>", "#n/a", "#null!", "missing")
BLANK_SPELLINGS = sorted(
    {pad + case(word) for word, case, pad in product(BLANK_WORDS, (str.lower, str.upper, str.title), ("", " "))}
    | {"NaN"}
)

POINT_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?", re.ASCII)
COMMA_DECIMAL = re.compile(r"[+-]?\d*,\d+([eE][+-]?\d+)?", re.ASCII)
SPELLED = {"true": 1.0, "false": 0.0, "inf": np.inf, "-inf": -np.inf}


def trimmed(cell: object) -> str:
    """Without spaces around it, and with one plain space for each run of white space inside it."""
    return " ".join(str(cell).replace("−", "-").replace("\u200b", "").replace("\ufeff", "").split())


def is_number(text: str) -> bool:
    return bool(POINT_NUMBER.fullmatch(text) or COMMA_DECIMAL.fullmatch(text))


def is_blank(text: str) -> bool:
    return text.casefold() in BLANK_WORDS


def meaning(cell: object) -> Cell:
    """A number, NaN for no answer, or else the trimmed text."""
    if isinstance(cell, int | float | np.integer | np.floating | np.bool_):
        return float(cell)
    text = trimmed(cell)
    if POINT_NUMBER.fullmatch(text):
        return float(text)
    return np.nan if is_blank(text) else SPELLED.get(text.casefold(), text)


def plain(cell: object) -> Cell:
    """As a codebook and a script write it: a whole number as an int, and infinity as text."""
    found = meaning(cell)
    if isinstance(found, str) or np.isnan(found):
        return trimmed(cell)
    if np.isinf(found):
        return str(found)
    return int(found) if found.is_integer() else found


def plain_cells(cells: Iterable[object]) -> tuple[Cell, ...]:
    """Each once, and without NaN or None, which are no answer anyway."""
    return tuple(dict.fromkeys(plain(cell) for cell in cells if not pd.isna(cell)))


def key(cell: object) -> Cell:
    """The same for two ways of writing one answer."""
    found = meaning(cell)
    return found.casefold() if isinstance(found, str) else found


def distinct_meanings(column: pd.Series) -> tuple[np.ndarray, list[Cell]]:
    """Each row's place in a list of the distinct cells' meanings. The list ends with NaN, for the empty cells."""
    places, cells = pd.factorize(column)
    return places, [*map(meaning, cells.tolist()), np.nan]
