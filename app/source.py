"""The data that a visitor analyses, and the fits of the examples, which all visitors share."""

import threading
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

import pandas as pd

import bueg_core as bueg
from bueg_core import defaults
from bueg_core.toolkit.data import codebook_for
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
    codebook: bueg.Codebook = field(default_factory=bueg.Codebook)  # only what the visitor has decided
    fit: bueg.Fit | None = None


@cache
def example(name: str) -> Source:
    if name != "bfi":
        return Source(name, f"bueg.load_example({name!r})", bueg.load_example(name))
    table = bueg.load_example(name, covariates=True)
    book = codebook_for(list(table.columns), leave_out=table.columns[25:])
    return Source(name, "bueg.load_example('bfi', covariates=True)", table, book)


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
            SHARED[source] = summarised(
                bueg.estimate(source.table, codebook=source.codebook, **DEFAULT_OPTIONS, progress=False)
            )
        return SHARED[source]
