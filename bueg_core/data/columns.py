"""One column as numbers, with what was found in reading it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from ..compute.arrays import Floats, Integers
from ..compute.caching import cached_property
from .cells import Cell, key
from .codebook import Entry

LONGEST_SCALE = 10  # steps from its lowest answer to its highest


class Kind(StrEnum):
    """The value says it in a user's words."""

    NUMBERS = "numbers"
    LABELS = "labels"  # without an order
    TEXT = "text"
    DATE = "dates"
    CONSTANT = "one value only"
    EMPTY = "empty"


class Odd(NamedTuple):
    """A cell's text that is no answer of its column, and the first row that has it, from 0."""

    text: str
    row: int


@dataclass(frozen=True)
class Column:
    """`values` has NaN for no answer and for text. `entry` has the levels and codes that were applied."""

    name: str
    values: Floats
    entry: Entry
    text_kind: Kind | None = None
    answers: Sequence[Cell] = ()  # the distinct ones as the file has them, if they are few
    odd: Sequence[Odd] = ()
    blanked: int = 0  # cells that held a missing code
    no_answers: Mapping[Cell, str] = field(default_factory=dict)  # codes, with the label that shows them to be such
    was_numbered: bool = False  # whether its numbers, or their order, were found inside its labels

    @cached_property
    def tally(self) -> tuple[Floats, Integers]:
        """The distinct numbers in order, and how often each occurs."""
        distinct, counts = np.unique(self.values, return_counts=True)
        given = ~np.isnan(distinct)
        return distinct[given], counts[given]

    @cached_property
    def kind(self) -> Kind:
        if self.text_kind:
            return self.text_kind
        size = len(self.tally[0]) + len(self.odd)
        return Kind.NUMBERS if size > 1 else Kind.CONSTANT if size else Kind.EMPTY

    @cached_property
    def is_whole(self) -> bool:
        distinct = self.tally[0]
        return bool((distinct == np.rint(distinct)).all())

    @cached_property
    def ends(self) -> tuple[float, float]:
        distinct = self.tally[0]
        return (float(distinct[0]), float(distinct[-1])) if len(distinct) else (np.nan, np.nan)

    @property
    def is_rating(self) -> bool:
        """Whole numbers in a short run."""
        return 0 < self.ends[1] - self.ends[0] <= LONGEST_SCALE and self.is_whole

    def without(self, codes: Sequence[Cell]) -> "Column":
        numbers = [code for code in map(key, codes) if not isinstance(code, str)]
        return replace(self, values=np.where(np.isin(self.values, numbers), np.nan, self.values)) if numbers else self


def side_by_side(columns: Sequence[Column], rows: slice | np.ndarray = slice(None)) -> Floats:
    return np.array([column.values[rows] for column in columns]).T
