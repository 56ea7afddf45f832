"""A table on its way to becoming the visitor's data: what it holds, and whether it can be analysed yet."""

import io
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import bueg_core as bueg
from bueg_core.toolkit.data import Column, DoubtError, Rows, Sample, examine, read_bytes, sample_of
from bueg_core.toolkit.export import SUFFIX, read_fit

from .source import Source


@dataclass(frozen=True)
class Upload:
    """A file, and how to read it. A new file starts with none of those choices."""

    name: str
    raw: bytes
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def opened(self) -> Source:
        if self.suffix == SUFFIX:
            return Source(self.name, f"bueg.load({self.name!r})", fit=read_fit(io.BytesIO(self.raw)))
        options = {"sheet": self.sheet, "encoding": self.encoding, "separator": self.separator}
        arguments = "".join(f", {option}={value!r}" for option, value in options.items() if value)
        return Source(self.name, f"bueg.read({self.name!r}{arguments})", read_bytes(self.raw, self.name, **options))


class Draft(NamedTuple):
    """`book` is the complete codebook, with its doubts. There is a `sample` once nothing stands in the way."""

    source: Source
    book: bueg.Codebook
    columns: dict[str, Column]
    sample: Sample | None = None
    obstacle: str = ""  # other than a doubt

    @property
    def is_ready(self) -> bool:
        return bool(self.sample or self.source.fit)

    @property
    def is_matrix(self) -> bool:
        return self.source.table is not None and not self.columns


def checked(source: Source, missing: str) -> Draft:
    """Raises a DataError only where there is no codebook to edit."""
    if source.fit:
        return Draft(source, source.fit.codebook, {})
    examined = examine(source.table, codebook=source.codebook)
    draft = Draft(source, examined.codebook, examined.columns if isinstance(examined, Rows) else {})
    try:
        return draft._replace(sample=sample_of(examined, missing))
    except DoubtError as error:
        return draft._replace(book=replace(draft.book, doubts=error.doubts))
    except bueg.DataError as error:
        return draft._replace(obstacle=str(error))
