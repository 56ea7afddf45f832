"""All tests of the items' numbers, in turn.

Each takes the likeliest reading of the findings before it for granted, so that one round of answers settles them all.
"""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from ...compute.arrays import Integers
from ..cells import key
from ..codebook import EVERY_VALUE, Codebook
from ..columns import Column
from .derived import Relation, relations
from .far_values import codes_among_categories, far_values
from .glance import Glance
from .identifiers import gathers_rows
from .likeness import Strangers, strangers
from .rows import ZeroRows, copied_rows, zero_rows
from .scale_ends import codes_at_the_ends


class Screening:
    """Its attributes are the findings. `items` are those that are left, without the values that are in doubt."""

    def __init__(self, items: Sequence[Column], book: Codebook) -> None:
        self.items, self.book = list(items), book
        self.zeros: ZeroRows | None = None
        self.copies: Integers = np.empty(0, int)
        self.far: dict[str, list[float]] = {}
        self.units: list[str] = []
        self.strangers = Strangers([], [], [])
        self.relations: list[Relation] = []
        self._glance: Glance | None = None

    @property
    def glance(self) -> Glance:
        self._glance = self._glance or Glance(self.items)
        return self._glance

    def _go_on_with(self, items: Sequence[Column]) -> None:
        items = [item for item in items if len(item.tally[0]) > 1]
        if len(items) != len(self.items) or any(new is not old for new, old in zip(items, self.items, strict=True)):
            self.items, self._glance = items, None

    def _without(self, names: Sequence[str]) -> None:
        self._go_on_with([item for item in self.items if item.name not in names])

    def _without_rows(self, rows: Integers) -> None:
        gone = np.isin(np.arange(len(self.items[0].values)), rows)
        self._go_on_with([replace(item, values=np.where(gone, np.nan, item.values)) for item in self.items])

    def _doubt_values(self, found: dict[str, list[float]], columns: Sequence[Column]) -> None:
        doubted = {}
        for column in columns:
            if column.name in found and not column.entry.levels:
                kept = set(map(key, [*(column.entry.keep_values or ()), *self.book.keep_values]))
                if values := [
                    value for value in found[column.name] if np.isinf(value) or not kept & {value, EVERY_VALUE}
                ]:
                    doubted[column.name] = values
                    self.far[column.name] = sorted(self.far.get(column.name, []) + values)
        self._go_on_with([item.without(doubted.get(item.name, ())) for item in self.items])

    def _look_at_rows(self) -> None:
        if "copies" not in self.book.ignore:
            self.copies = copied_rows(self.items)
            if len(self.copies):
                self._without_rows(self.copies)
        if "zeros" not in self.book.ignore and (found := zero_rows(self.items)):
            self.zeros = found
            if "zeros" in self.book.drop_rows:
                self._without_rows(found.rows)
            else:
                self._go_on_with([item.without([0] if item.name in found.columns else []) for item in self.items])

    def run(
        self,
        covariates: Sequence[Column],
        categories: Sequence[Column],
        possible_units: Sequence[Column],
        cells: pd.DataFrame,
        undecided: set[str],
    ) -> None:
        """`undecided` names the items whose role the user has not given."""
        self._look_at_rows()
        self._doubt_values(far_values([*self.items, *covariates]), [*self.items, *covariates])
        self._doubt_values(codes_among_categories(categories), categories)
        if len(self.items) > 1:
            self.units = [
                column.name
                for column in possible_units
                if gathers_rows(column, cells[column.name], self.items, self.glance)
            ]
            self._without(self.units)
        if len(self.items) > 1:
            self.strangers = strangers(self.items, self.glance, undecided)
            self._without(self.strangers.bookkeeping + self.strangers.doubtful)
        if len(self.items) > 1:
            self._doubt_values(codes_at_the_ends(self.items, self.glance), self.items)
        if len(self.items) > 1:
            self.relations = relations(self.items, self.glance)
