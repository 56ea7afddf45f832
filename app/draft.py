"""A table on its way to becoming the visitor's data: what it holds, and whether it can be analysed yet."""

import io
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import pandas as pd

import bueg_core as bueg
from bueg_core.toolkit.data import ANSWERS, Column, Kind, Sample, for_column, prepare, read_bytes, survey
from bueg_core.toolkit.export import SUFFIX, read_fit

from .source import Source

BARS = "▁▂▃▄▅▆▇█"


class Draft(NamedTuple):
    """It has a `sample` once it passes the check, and else an `error`."""

    source: Source
    columns: list[Column]
    sample: Sample | None
    error: bueg.DataError | None

    @property
    def chosen(self) -> list[str]:
        automatic = [column.name for column in self.columns if column.kind in ANSWERS]
        return (
            self.source.columns if self.source.columns is not None else self.sample.nodes if self.sample else automatic
        )


def opened(raw: bytes, name: str, sheet: str | None = None, encoding: str | None = None) -> Source:
    if name.lower().endswith(SUFFIX):
        return Source(name, f"bueg.load({name!r})", fit=read_fit(io.BytesIO(raw)))
    options = "".join(f", {option}={value!r}" for option, value in (("sheet", sheet), ("encoding", encoding)) if value)
    return Source(name, f"bueg.read({name!r}{options})", read_bytes(raw, name, sheet, encoding))


def checked(source: Source, missing: str) -> Draft:
    if source.table is None:
        return Draft(source, [], None, None)
    columns = survey(source.table, source.missing_values, source.levels)
    try:
        return Draft(source, columns, prepare(source.data, missing=missing, **source.options), None)
    except bueg.DataError as error:
        return Draft(source, columns, None, error)


def with_codes(source: Source, codes: dict[str, list]) -> Source:
    """Adds to the codes that each column has already."""
    names, known = [] if source.table is None else source.table.columns, source.missing_values
    merged = {name: [*dict.fromkeys([*for_column(known, name), *codes.get(name, [])])] for name in names}
    return replace(
        source,
        missing_values={
            name: items
            for name, items in merged.items()
            if items or name in codes or (isinstance(known, dict) and name in known)
        },
    )


def with_order(source: Source, names: list[str], order: list[str], unused: list[str]) -> Source:
    """Labels left out of the order, such as "Prefer not to say", count as no answer."""
    known = source.levels if isinstance(source.levels, dict) else {}
    ordered = replace(source, levels=known | {name: [*order] for name in names})
    return with_codes(ordered, dict.fromkeys(names, unused)) if unused else ordered


def _distribution(column: Column) -> str:
    distinct, counts = column.tally
    if column.labels or not len(distinct) or not np.isfinite(distinct).all():
        return ", ".join(column.labels[:5])
    if len(distinct) > 11:
        counts = np.histogram(distinct, 11, weights=counts)[0]
    return f"{distinct[0]:.4g} {''.join(BARS[int(7 * count / counts.max())] for count in counts)} {distinct[-1]:.4g}"


def overview(draft: Draft) -> pd.DataFrame:
    """A row for each column."""
    table, rows = draft.source.table, []
    assert table is not None
    for column in draft.columns:
        absent = np.isnan(column.values) if column.kind is Kind.NUMBERS else table[column.name].isna()
        description = table.attrs.get("descriptions", {}).get(column.name, "")
        rows.append((column.name, str(column.kind), f"{absent.mean():.1%}", _distribution(column), description))
    return pd.DataFrame(rows, columns=["Column", "Recognised as", "Missing", "Distribution", "Description"])
