"""A table on its way to becoming the visitor's data: what it holds, and whether it can be analysed yet."""

from dataclasses import replace
from typing import NamedTuple

import bueg_core as bueg
from bueg_core.toolkit.data import Column, DoubtError, Rows, Sample, Series, examine, sample_of, series_of
from bueg_core.toolkit.fitting import expected_seconds, expected_series_seconds

from .source import Source


class Draft(NamedTuple):
    """`book` is the complete codebook, with its doubts. There is a `sample` once nothing stands in the way."""

    source: Source
    missing: str
    book: bueg.Codebook
    columns: dict[str, Column]
    sample: Sample | Series | None = None
    obstacle: str = ""  # other than a doubt

    @property
    def is_ready(self) -> bool:
        return bool(self.sample or self.source.fit)

    @property
    def has_gaps(self) -> bool:
        items = [self.columns[name] for name in self.book.items if name in self.columns]
        return any(item.tally[1].sum() < len(item.values) for item in items)

    @property
    def is_repeated(self) -> bool:
        return self.source.is_repeated

    def seconds(self, ordinal: bool) -> float:
        """That a default run would take."""
        if isinstance(self.sample, Series):
            return expected_series_seconds(self.sample)
        return expected_seconds(self.sample, ordinal) if self.sample else 0

    @property
    def is_matrix(self) -> bool:
        return self.source.table is not None and not self.columns


def checked(source: Source, missing: str) -> Draft:
    """Raises a DataError only where there is no codebook to edit."""
    if source.fit:
        return Draft(source, missing, source.fit.codebook, {})
    examined = examine(source.table, codebook=source.codebook)
    draft = Draft(source, missing, examined.codebook, examined.columns if isinstance(examined, Rows) else {})
    try:
        sample = series_of(examined, missing) if source.is_repeated else sample_of(examined, missing)
        return draft._replace(book=sample.codebook, sample=sample)
    except DoubtError as error:
        return draft._replace(book=replace(draft.book, doubts=error.doubts))
    except bueg.DataError as error:
        return draft._replace(obstacle=str(error))
