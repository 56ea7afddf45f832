"""What each column holds: answers as numbers or as labels, or something that is no node."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..compute.caching import cached_property
from .cells import distinct_meanings, meaning
from .table import Cell

MOST_LABELS = 12
DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}:\d\d")
WITH_UNIT = re.compile(r"[$€£<>~]? ?[+-]?\d[\d.,' ]* ?(%|[^\W\d]{0,7})")
ID_NAME = re.compile(
    r"(.*[ _.])?(id|ID|Id)|.*[a-z](Id|ID)|(id|ID)[ _.].*|"
    r"(?i:(participant|subject|subj|respondent|person|case|record|row|user|p|s)[ _.]?(id|nr|no|num|number|code)"
    r"|participant|subject|respondent|unnamed: 0|timestamp)"
)
SCALE_WORDS = re.compile(r"agree|never|rarely|sometimes|often|always|not at all|mild|moderate|severe", re.IGNORECASE)


class Kind(StrEnum):
    """The value says it in a user's words."""

    NUMBERS = "numbers"
    LABELS = "labelled answers"
    ODD = "numbers and text"
    TEXT = "text"
    DATE = "dates"
    ID = "an identifier"
    METADATA = "survey metadata"
    CONSTANT = "one value only"
    EMPTY = "empty"


@dataclass(frozen=True)
class Column:
    """`values` has NaN for no answer and for text. `labels` are the distinct answers of a column with text."""

    name: str
    kind: Kind
    values: Floats
    labels: list[str] = field(default_factory=list)
    odd_cells: list[tuple[int, str]] = field(default_factory=list)  # the first few rows that hold text, from 0
    blanked: int = 0  # cells that held a declared missing code

    @cached_property
    def tally(self) -> tuple[Floats, np.ndarray]:
        """The distinct numbers in order, and how often each occurs."""
        return np.unique(self.values[~np.isnan(self.values)], return_counts=True)


def _key(item: float | str) -> float | str:
    return item.casefold() if isinstance(item, str) else item


def _numeric(name: str, values: Floats, blanked: int) -> Column:
    column = Column(name, Kind.NUMBERS, values, blanked=blanked)
    distinct, counts = column.tally
    if len(distinct) < 2:
        return replace(column, kind=Kind.CONSTANT if len(distinct) else Kind.EMPTY)
    if len(distinct) > 9 and np.isfinite(distinct).all() and not (distinct % 1).any():
        named = ID_NAME.fullmatch(name) and (len(distinct) > MOST_LABELS or counts.max() == 1)
        counting = len(distinct) == len(values) and np.ptp(distinct) < 1.5 * len(values)
        if named or (counting and abs(np.sign(np.diff(values)).sum()) == len(values) - 1):
            return replace(column, kind=Kind.ID)
    return column


def _text_kind(texts: list[str], text_cells: int, number_cells: int, distinct: int) -> Kind:
    sample = texts[:200]
    if number_cells >= text_cells:
        return Kind.ODD
    if 2 * sum(bool(DATE.match(text)) for text in sample) > len(sample):
        return Kind.DATE
    if distinct <= MOST_LABELS and 2 * distinct <= text_cells + number_cells:
        return Kind.LABELS if distinct > 1 else Kind.CONSTANT
    return Kind.ODD if 2 * sum(bool(WITH_UNIT.fullmatch(text)) for text in sample) > len(sample) else Kind.TEXT


def recognise(name: str, cells: pd.Series, missing: Sequence[Cell] = (), levels: Sequence[Cell] = ()) -> Column:
    """Blank the `missing` codes, number the labels in the order of `levels`, and say what is left."""
    codes = [_key(meaning(code)) for code in missing]
    if cells.dtype.kind in "Mm":
        return Column(name, Kind.DATE, np.full(len(cells), np.nan))
    if cells.dtype.kind in "iufb":
        values = cells.to_numpy(float, na_value=np.nan)
        if not codes:
            return _numeric(name, values, 0)
        declared = np.isin(values, [code for code in codes if not isinstance(code, str)])
        return _numeric(name, np.where(declared, np.nan, values), int(declared.sum()))
    places, meanings = distinct_meanings(cells)
    if not len(levels) and isinstance(cells.dtype, pd.CategoricalDtype) and cells.dtype.ordered:
        levels = [level for level in cells.dtype.categories if _key(meaning(level)) not in codes]
    order = {_key(meaning(level)): float(rank) for rank, level in enumerate(levels, 1)}
    counts = np.bincount(places % len(meanings), minlength=len(meanings))
    declared = np.array([_key(item) in codes for item in meanings])
    meanings = [np.nan if blank else item for item, blank in zip(meanings, declared, strict=True)]
    ordered = any(isinstance(item, str) and _key(item) in order for item in meanings)
    if ordered:
        meanings = [
            order.get(_key(item), item if isinstance(item, str) or np.isnan(item) else f"{item:g}") for item in meanings
        ]
    is_text = np.array([isinstance(item, str) for item in meanings])
    values = np.array([np.nan if isinstance(item, str) else item for item in meanings])[places]
    if not is_text.any():
        return _numeric(name, values, int(counts[declared].sum()))
    answers = {_key(item): item for item in reversed(meanings) if isinstance(item, str) or not np.isnan(item)}
    texts = [item for item in meanings if isinstance(item, str)]
    kind = _text_kind(texts, counts[is_text].sum(), int(np.sum(~np.isnan(values))), len(answers))
    if ID_NAME.fullmatch(name) and len(answers) > MOST_LABELS:
        kind = Kind.ID
    labels = [item if isinstance(item, str) else f"{item:g}" for item in reversed(answers.values())]
    odd = [(int(row), str(meanings[places[row]])) for row in np.flatnonzero(is_text[places])[:5]]
    return Column(name, Kind.ODD if ordered else kind, values, labels[: MOST_LABELS + 1], odd)


def label_sets(columns: Sequence[Column]) -> list[tuple[list[str], list[str]]]:
    """The columns that share a set of labels, and those labels."""
    sets: list[tuple[list[str], dict[str, str]]] = []
    for column in sorted(columns, key=lambda column: -len(column.labels)):
        own = {label.casefold(): label for label in column.labels}
        shared = next((item for item in sets if 2 * len(own.keys() & item[1].keys()) > len(own)), None)
        if shared is None:
            sets.append(shared := ([], {}))
        shared[0].append(column.name)
        shared[1].update(own | shared[1])
    position = {column.name: index for index, column in enumerate(columns)}
    return [(sorted(names, key=position.__getitem__), list(labels.values())) for names, labels in sets]


def in_context(columns: list[Column]) -> list[Column]:
    """Judge what one column cannot show: labels are answers when items share them, and an export has metadata."""
    labelled = [column for column in columns if column.kind is Kind.LABELS]
    uses = Counter(label.casefold() for column in labelled for label in column.labels)
    exported = any(column.name.casefold() in ("responseid", "recordeddate") for column in columns)
    metadata = ("status", "progress", "duration (in seconds)", "finished", "locationlatitude", "locationlongitude")

    def kind(column: Column) -> Kind:
        if exported and column.name.casefold() in metadata:
            return Kind.METADATA
        if column.kind is not Kind.LABELS or not np.isnan(column.values).all():
            return column.kind
        answers = sum(uses[label.casefold()] > 1 or bool(SCALE_WORDS.search(label)) for label in column.labels)
        return Kind.LABELS if 2 * answers >= len(column.labels) else Kind.TEXT

    return [column if kind(column) is column.kind else replace(column, kind=kind(column)) for column in columns]
