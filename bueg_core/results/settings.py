"""The settings that a fit records."""

import secrets
from numbers import Integral
from typing import TypedDict

from ..data.table import ByColumn
from ..models.priors import PRIORS, Prior

DEFAULT_BURN_IN = 250
DEFAULT_DRAWS = 10_000  # over all chains
LONGEST_EXTENSION = 10  # times the default
MAX_CHAINS = 64
MAX_SWEEPS = 2_000_000  # over all chains, with burn-in


class Settings(TypedDict):
    """Arguments of `estimate`: `estimate(data, **fit.settings)` gives the same fit again."""

    columns: list[str] | None
    prior: Prior
    chains: int
    burn_in: int
    draws: int
    robust: bool
    ordinal: bool
    missing: str
    missing_values: ByColumn
    levels: ByColumn
    seed: int


def whole_number(name: str, value: object, least: int, most: int | None = None) -> int:
    if not isinstance(value, Integral) or isinstance(value, bool) or not least <= int(value) <= (most or int(value)):
        bounds = f"from {least:,} to {most:,}" if most else f"of {least:,} or more"
        raise ValueError(f"{name} must be a whole number {bounds}, not {value!r}.")
    return int(value)


def checked_prior(prior: object) -> Prior:
    if not isinstance(prior, PRIORS):
        raise ValueError(
            f"prior must be one of {', '.join(f'bueg.{kind.__name__}()' for kind in PRIORS)}, not {prior!r}."
        )
    return prior


def checked_seed(seed: int | None) -> int:
    """The seed, or a fresh one that can be recorded."""
    return secrets.randbelow(10**9) if seed is None else whole_number("seed", seed, 0)


def check_length(chains: int, sweeps: int) -> None:
    if chains * sweeps > MAX_SWEEPS:
        raise ValueError(
            f"{chains} chains of {sweeps:,} sweeps are past the limit of {MAX_SWEEPS:,} in all. Lower burn_in or draws."
        )
