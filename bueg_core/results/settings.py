"""The settings that a fit records."""

import math
import secrets
from collections.abc import Mapping
from numbers import Integral
from typing import Any, NamedTuple, TypedDict, cast

from .. import defaults
from ..data.check import check_missing
from ..data.codebook import Codebook
from ..data.options import Options, codebook_for
from ..data.table import ByColumn, as_names, by_column
from ..mcmc.length import MAX_CHAINS
from ..models.priors import DEFAULT_PRIOR, Prior, checked_prior

MAX_SEED = 10**9


class DataSettings(TypedDict):
    """The options about the data, as given. Those without a key here are folded into the codebook."""

    columns: list[str] | None
    missing_values: ByColumn
    levels: ByColumn
    adjust: list[str] | None
    nested_in: str | None
    codebook: Codebook | None


class Settings(DataSettings):
    """Arguments of `estimate`: `estimate(data, **fit.settings)` gives the same fit again."""

    prior: Prior
    chains: int
    burn_in: int
    draws: int
    robust: bool
    ordinal: bool
    missing: str
    seed: int


REPEATED_SETTINGS = (
    "person",
    "day",
    "time",
    "detrend",
    *(name for name in Settings.__annotations__ if name != "ordinal"),
)


class Sampling(NamedTuple):
    """The checked options of a run that is still to come."""

    prior: Prior
    chains: int
    burn_in: int
    draws: int | None
    robust: bool
    ordinal: bool
    missing: str
    seed: int

    def settings(self, given: DataSettings, sweeps: int) -> Settings:
        return cast(Settings, {**given, **self._asdict(), "draws": sweeps - self.burn_in})


def recorded(options: Options, names: list[str]) -> DataSettings:
    """`names` are the columns of the data."""
    others = {
        name: value for name, value in options.items() if name == "codebook" or name not in DataSettings.__annotations__
    }
    book = codebook_for(names, **cast(Options, others))
    nested_in = as_names(options.get("nested_in"))
    return DataSettings(
        columns=as_names(options.get("columns")),
        missing_values=by_column(options.get("missing_values")),
        levels=by_column(options.get("levels")),
        adjust=as_names(options.get("adjust")),
        nested_in=nested_in[0] if nested_in else None,
        codebook=None if book == Codebook() else book,
    )


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= (most or math.inf):
        return int(value)
    bounds = f"from {least:,} to {most:,}" if most else f"of {least:,} or more"
    raise ValueError(f"{name} must be a whole number {bounds}, not {value!r}.")


def checked_seed(seed: int | None) -> int:
    """The seed, or a fresh one that can be recorded."""
    return secrets.randbelow(MAX_SEED) if seed is None else whole_number("seed", seed, 0)


def checked_sampling(
    prior: Prior = DEFAULT_PRIOR,
    chains: int = defaults.CHAINS,
    burn_in: int = defaults.BURN_IN,
    draws: int | None = None,
    robust: bool = defaults.ROBUST,
    ordinal: bool = defaults.ORDINAL,
    missing: str = defaults.MISSING,
    seed: int | None = None,
) -> Sampling:
    check_missing(missing)
    return Sampling(
        prior=checked_prior(prior),
        chains=whole_number("chains", chains, 1, MAX_CHAINS),
        burn_in=whole_number("burn_in", burn_in, 0),
        draws=None if draws is None else whole_number("draws", draws, 1),
        robust=bool(robust),
        ordinal=bool(ordinal),
        missing=missing,
        seed=checked_seed(seed),
    )


def split_options(options: Mapping[str, Any]) -> tuple[Sampling, Options]:
    """The options of `estimate`, as those about the run and those about the data."""
    sampling = checked_sampling(**{name: value for name, value in options.items() if name in Sampling._fields})
    return sampling, cast(Options, {name: value for name, value in options.items() if name not in Sampling._fields})
