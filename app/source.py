"""The data that a visitor analyses, and the fits of the examples, which all visitors share."""

import io
import secrets
import threading
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cache, cached_property
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import pandas as pd

import bueg_core as bueg
from bueg_core.toolkit.data import TIMING, codebook_for, example_items, prepare, read_bytes
from bueg_core.toolkit.export import SUFFIX, read_result
from bueg_core.toolkit.fitting import Comparison, RepeatedNetwork, layout, sample_affinity, sampler_was_compiled
from bueg_core.toolkit.simulation import Floats

SEED = 1
OWN = "own"
BRIEF_WAIT = 1.5  # seconds

Analysis: TypeAlias = bueg.Fit | bueg.RepeatedFit


def networks_of(fit: Analysis) -> list[bueg.Fit | RepeatedNetwork]:
    return [fit] if isinstance(fit, bueg.Fit) else [*fit.networks.values()]


def _new_key(origin: str = OWN) -> str:
    return f"{origin}-{secrets.token_hex(4)}"


@dataclass(frozen=True)
class Upload:
    """A file, and how to read it. A new file starts with none of those choices."""

    name: str
    raw: bytes = field(repr=False)
    sheet: str | None = None
    encoding: str | None = None
    separator: str | None = None

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix.lower()

    def opened(self) -> "Source":
        if self.suffix == SUFFIX:
            saved, loading = read_result(io.BytesIO(self.raw)), f"bueg.load({self.name!r})"
            if isinstance(saved, Comparison):
                largest = next(group for group, fit in saved.fits.items() if fit is saved.largest)
                name = f"{saved.name_of(largest)} of {self.name}"
                return Source(name, loading, fit=saved.largest, comparison=saved)
            return Source(self.name, loading, fit=saved)
        options = {"sheet": self.sheet, "encoding": self.encoding, "separator": self.separator}
        arguments = "".join(f", {option}={value!r}" for option, value in options.items() if value)
        table = read_bytes(self.raw, self.name, **options)
        return Source(self.name, f"bueg.read({self.name!r}{arguments})", table, upload=self)


@dataclass(frozen=True, eq=False)
class Source:
    """`expression` is the Python that gives the table. A saved fit comes without one, as `fit`.

    Of a saved comparison, `fit` is the largest group's. `others` are further groups, each from a file of its own.
    """

    name: str
    expression: str
    table: pd.DataFrame | None = field(default=None, repr=False)
    codebook: bueg.Codebook = field(default_factory=bueg.Codebook, repr=False)  # only what the visitor has decided
    fit: Analysis | None = field(default=None, repr=False)
    upload: Upload | None = None
    comparison: Comparison | None = field(default=None, repr=False)
    others: tuple["Source", ...] = ()
    key: str = field(default_factory=_new_key)  # for the address: an example's name, or a random word

    @property
    def origin(self) -> str:
        """The example that it started from, or OWN."""
        return self.key.partition("-")[0]

    @property
    def is_shared(self) -> bool:
        return self.key == self.origin

    @cached_property
    def is_repeated(self) -> bool:
        return isinstance(self.fit, bueg.RepeatedFit) or self.codebook.is_repeated

    def estimate(self, **options: Any) -> Analysis:
        assert self.table is not None
        return (
            bueg.estimate_repeated(self.table, **options) if self.is_repeated else bueg.estimate(self.table, **options)
        )

    @property
    def first_codebook(self) -> bueg.Codebook:
        return bueg.Codebook() if self.origin == OWN else example(self.origin).codebook

    def with_codebook(self, codebook: bueg.Codebook) -> "Source":
        if self.origin != OWN and codebook == self.first_codebook and not self.others:
            return example(self.origin)
        return self if codebook == self.codebook else replace(self, codebook=codebook, key=_new_key(self.origin))

    def with_others(self, others: Iterable["Source"]) -> "Source":
        return replace(self, others=tuple(others), key=_new_key(self.origin))

    @cached_property
    def size(self) -> int:
        """About the bytes that it keeps in memory."""
        if self.fit:
            fits = self.comparison.fits.values() if self.comparison else networks_of(self.fit)
            return sum(draws.nbytes for fit in fits for draws in (fit.draws.stored | fit.draws.monitors).values())
        assert self.table is not None
        own = int(self.table.memory_usage().sum()) + (2 * len(self.upload.raw) if self.upload else 0)
        return own + sum(other.size for other in self.others)

    def layout(self, fit: Analysis) -> Floats:
        """From the data alone, so that no setting moves the nodes. Any fit of them will do."""
        if self.fit or self.is_repeated or fit.settings["missing"] == "impute":
            return fit.places
        sample = prepare(self.table, codebook=self.codebook)
        return layout([sample_affinity(sample.correlations, sample.n)])


@cache
def example(name: str) -> Source:
    table = bueg.load_example(name, covariates=True)
    items = example_items(name).index
    others = [column for column in table.columns if len(items) and column not in items]
    expression = f"bueg.load_example({name!r}{', covariates=True' if others else ''})"
    return Source(
        name, expression, table, codebook_for(list(table.columns), leave_out=others, **TIMING.get(name, {})), key=name
    )


class Result(NamedTuple):
    fit: Analysis
    places: Floats


def summarised(fit: Analysis, places: Floats) -> Result:
    """Do the slow summaries now, off the thread that serves every visitor. The fit remembers them."""
    _ = fit.notices, fit.centrality()
    return Result(fit, places)


SHARED: dict[str, Result] = {}
_sharing = threading.Lock()


def shared_result(source: Source) -> Result:
    """An example's default fit, computed once. It never gives up its turn, since others may wait for it."""
    with _sharing:
        if source.key not in SHARED:
            fit = source.estimate(codebook=source.codebook, seed=SEED, progress=False)
            SHARED[source.key] = summarised(fit, source.layout(fit))
        return SHARED[source.key]


def prepare_first_page() -> None:
    """On the very first start, the other priors get ready too, so that no later change of prior has to compile."""
    first = example("bfi")
    shared_result(first)
    if sampler_was_compiled():
        for prior, missing in product((bueg.Lasso(), bueg.Adaptive()), ("impute", "drop")):
            first.estimate(codebook=first.codebook, prior=prior, missing=missing, burn_in=0, draws=10, progress=False)


def wait_for_shared(source: Source) -> None:
    """If its fit is about to be there. A page that is built with its plots is drawn a second sooner."""
    if source.is_shared and not SHARED and _sharing.acquire(timeout=BRIEF_WAIT):
        _sharing.release()
