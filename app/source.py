"""The data that a visitor analyses, and the fits of the examples, which all visitors share."""

import threading
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

import bueg_core as bueg
from bueg_core import defaults
from bueg_core.toolkit.data import ByColumn, Data
from bueg_core.toolkit.fitting import DEFAULT_PRIOR, positions
from bueg_core.toolkit.simulation import Floats

SEED = 1
DEFAULT_OPTIONS: dict[str, Any] = {
    "prior": DEFAULT_PRIOR,
    "burn_in": defaults.BURN_IN,
    "draws": None,
    "robust": defaults.ROBUST,
    "ordinal": defaults.ORDINAL,
    "missing": defaults.MISSING,
    "seed": SEED,
}


@dataclass(frozen=True, eq=False)
class Source:
    """`expression` is the Python that gives the table. A saved fit comes without one, as `fit`."""

    name: str
    expression: str
    table: pd.DataFrame | None = None
    n: int | None = None  # set when the table is a correlation matrix
    columns: list[str] | None = None
    missing_values: ByColumn = None
    levels: ByColumn = None
    fit: bueg.Fit | None = None

    @property
    def data(self) -> Data:
        return bueg.Correlations(self.table, self.n) if self.n else self.table

    @property
    def data_expression(self) -> str:
        return f"bueg.Correlations({self.expression}, n={self.n})" if self.n else self.expression

    @property
    def options(self) -> dict[str, Any]:
        return {"columns": self.columns, "missing_values": self.missing_values, "levels": self.levels}


@cache
def example(name: str) -> Source:
    if name != "bfi":
        return Source(name, f"bueg.load_example({name!r})", bueg.load_example(name))
    table = bueg.load_example(name, covariates=True)
    return Source(name, "bueg.load_example('bfi', covariates=True)", table, columns=list(table.columns[:25]))


class Result(NamedTuple):
    fit: bueg.Fit
    places: Floats


def summarised(fit: bueg.Fit, places: Floats | None = None) -> Result:
    """Do the slow summaries now, off the thread that serves every visitor. The fit remembers them."""
    _ = fit.notices, fit.centrality()
    return Result(fit, positions(fit) if places is None else places)


SHARED: dict[Source, Result] = {}
_sharing = threading.Lock()


def shared_result(source: Source) -> Result:
    """An example's default fit, computed once. It never gives up its turn, since others may wait for it."""
    with _sharing:
        if source not in SHARED:
            SHARED[source] = summarised(bueg.estimate(source.data, **source.options, **DEFAULT_OPTIONS, progress=False))
        return SHARED[source]
