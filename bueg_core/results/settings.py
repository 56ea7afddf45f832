"""The settings that a fit records."""

import math
import secrets
from numbers import Integral
from typing import TypedDict

from ..data.table import ByColumn
from ..models.priors import Prior

MAX_SEED = 10**9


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
    if isinstance(value, Integral) and not isinstance(value, bool) and least <= int(value) <= (most or math.inf):
        return int(value)
    bounds = f"from {least:,} to {most:,}" if most else f"of {least:,} or more"
    raise ValueError(f"{name} must be a whole number {bounds}, not {value!r}.")


def checked_seed(seed: int | None) -> int:
    """The seed, or a fresh one that can be recorded."""
    return secrets.randbelow(MAX_SEED) if seed is None else whole_number("seed", seed, 0)
