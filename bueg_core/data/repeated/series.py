"""The checked numbers that the model of repeated measures sees."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Booleans, Floats, Integers
from ...compute.caching import cached_property
from ...notice import Notice
from ...wording import counted
from ..codebook import Codebook


class Counts(NamedTuple):
    persons: int
    occasions: int
    pairs: int

    def in_words(self) -> str:
        return f"{counted(self.occasions, 'occasion')} of {counted(self.persons, 'person')}"


@dataclass(frozen=True)
class Series:
    """A row an occasion, person by person and in order of time, with NaN for a missing answer.

    `values` are the answers as given. `scores` are what trends and covariates leave of them, around 0 and in units of
    about their SD within persons. `persons` count from 0. `follows` marks the later occasion of each pair.
    """

    nodes: list[str]
    values: Floats
    scores: Floats
    persons: Integers
    follows: Booleans
    notices: list[Notice] = field(default_factory=list)
    codebook: Codebook = field(default_factory=Codebook)

    @property
    def person_count(self) -> int:
        return int(self.persons[-1]) + 1

    @property
    def pair_count(self) -> int:
        return int(np.count_nonzero(self.follows))

    @property
    def counts(self) -> Counts:
        return Counts(self.person_count, len(self.values), self.pair_count)

    @property
    def sample_in_words(self) -> str:
        return self.counts.in_words()

    @cached_property
    def missing_cells(self) -> int:
        return int(np.count_nonzero(np.isnan(self.values)))


def sums_by(units: Integers, values: Floats, count: int = 0) -> Floats:
    """Units × columns."""
    return np.column_stack([np.bincount(units, column, count) for column in values.T])


def person_means(values: Floats, persons: Integers) -> Floats:
    """Persons × columns. A person who never answers an item gets the mean of all."""
    given = ~np.isnan(values)
    sums, counts = sums_by(persons, np.where(given, values, 0.0)), sums_by(persons, given)
    return np.where(counts > 0, sums / counts.clip(1), sums.sum(axis=0) / counts.sum(axis=0).clip(1))


def within_persons(values: Floats, persons: Integers) -> Floats:
    """Each answer less its person's mean."""
    return values - person_means(values, persons)[persons]
