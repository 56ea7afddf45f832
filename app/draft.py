"""A table on its way to becoming the visitor's data: what it holds, and whether it can be analysed yet."""

from dataclasses import replace
from typing import NamedTuple

import bueg_core as bueg
from bueg_core.toolkit.data import Column, DoubtError, Rows, Sample, examine, sample_of

from .source import Source


class Draft(NamedTuple):
    """`book` is the complete codebook, with its doubts. There is a `sample` once nothing stands in the way."""

    source: Source
    missing: str
    book: bueg.Codebook
    columns: dict[str, Column]
    sample: Sample | None = None
    obstacle: str = ""  # other than a doubt

    @property
    def is_ready(self) -> bool:
        return bool(self.sample or self.source.fit)

    @property
    def has_gaps(self) -> bool:
        items = [self.columns[name] for name in self.book.items if name in self.columns]
        return any(item.tally[1].sum() < len(item.values) for item in items)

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
        return draft._replace(sample=sample_of(examined, missing))
    except DoubtError as error:
        return draft._replace(book=replace(draft.book, doubts=error.doubts))
    except bueg.DataError as error:
        return draft._replace(obstacle=str(error))
