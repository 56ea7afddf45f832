"""How often honest tables get a doubt, and how often planted faults are found.

python -m benchmarks.doubts [SEED]
"""

import sys
from collections.abc import Callable
from string import ascii_lowercase

import numpy as np
import pandas as pd
from scipy import stats

import bueg_core as bueg

SIZES = (40, 150, 1000)

# Each gives a column from uniform draws, with parameters of its own.
HONEST: dict[str, Callable[[np.ndarray, np.random.Generator], np.ndarray]] = {
    "Poisson counts": lambda u, rng: stats.poisson.ppf(u, rng.choice([0.3, 1, 2, 4, 10])),
    "overdispersed counts": lambda u, rng: stats.nbinom.ppf(u, rng.choice([0.5, 1, 3]), rng.choice([0.15, 0.3, 0.5])),
    "counts with extra zeros": lambda u, rng: stats.poisson.ppf(((u - 0.3) / 0.7).clip(1e-9), rng.choice([2, 5, 9])),
    "log-normal": lambda u, rng: np.exp(rng.choice([0.5, 1]) * stats.norm.ppf(u)),
    "log-normal, whole": lambda u, rng: np.round(rng.choice([3, 20]) * np.exp(stats.norm.ppf(u))),
    "t(5)": lambda u, rng: stats.t.ppf(u, 5),
    "t(5), whole": lambda u, rng: np.round(rng.choice([5, 50]) + rng.choice([2, 10]) * stats.t.ppf(u, 5)),
    "skewed ratings": lambda u, rng: stats.binom.ppf(u, 4, rng.uniform(0.05, 0.6)),
}
KINDS = list(HONEST)
HONEST["all of those, mixed"] = lambda u, rng: HONEST[rng.choice(KINDS)](u, rng)


def uniforms(rows: int, columns: int, rng: np.random.Generator) -> np.ndarray:
    """Correlated through one factor."""
    shared = rng.choice([0, 0.3, 0.5])
    normal = np.sqrt(shared) * rng.normal(size=(rows, 1)) + np.sqrt(1 - shared) * rng.normal(size=(rows, columns))
    return stats.norm.cdf(normal)


def honest_table(kind: str, rows: int, rng: np.random.Generator) -> pd.DataFrame:
    """Of 6 to 20 columns. In half of the tables, all columns have the same parameters."""
    draws = uniforms(rows, rng.integers(6, 21), rng)
    same = rng.integers(10**6) if rng.random() < 0.5 else None
    columns = [HONEST[kind](u, rng if same is None else np.random.default_rng(same)) for u in draws.T]
    return pd.DataFrame(dict(zip(ascii_lowercase, columns, strict=False)))


def _with_cells(column: np.ndarray, value: float, count: int, table: pd.DataFrame) -> pd.DataFrame:
    column = column.astype(float)
    column[:count] = value
    return table.assign(x0=column)


def _in_all(table: pd.DataFrame, code: float, share: float, rng: np.random.Generator) -> pd.DataFrame:
    return table.mask(rng.random(table.shape) < share, code)


def _with_people(table: pd.DataFrame, rng: np.random.Generator) -> pd.DataFrame:
    """With about three rows each, which share half of their answers."""
    people = rng.integers(len(table) // 3, size=len(table))
    return table.mask(rng.random(table.shape) < 0.7, table.to_numpy()[people]).assign(v=100 + people)


# Each plants a fault in ratings from 1 to 5.
FAULTS: dict[str, Callable[[pd.DataFrame, np.random.Generator], pd.DataFrame]] = {
    "one 999 among ages": lambda t, rng: _with_cells(rng.integers(18, 70, len(t)), 999, 1, t),
    "one birth year among ages": lambda t, rng: _with_cells(18 + rng.poisson(6, len(t)), 1987, 1, t),
    "one 500 at mean 50, SD 10": lambda t, rng: _with_cells(rng.normal(50, 10, len(t)).round(1), 500, 1, t),
    "two -99 among incomes": lambda t, rng: _with_cells(rng.lognormal(10, 0.6, len(t)).round(), -99, 2, t),
    "one 9 in one item": lambda t, rng: _with_cells(t["x0"].to_numpy(), 9, 1, t),
    "one 33 in one item": lambda t, rng: _with_cells(t["x0"].to_numpy(), 33, 1, t),
    "7 in 5% of all cells": lambda t, rng: _in_all(t, 7, 0.05, rng),
    "0 in 5% of all cells": lambda t, rng: _in_all(t, 0, 0.05, rng),
    "two rows of zeros": lambda t, rng: t.mul(np.arange(len(t)) >= 2, axis=0),
    "a mean to one decimal": lambda t, rng: t.assign(score=t.iloc[:, :4].mean(axis=1).round(1)),
    "a total with gaps": lambda t, rng: (gappy := _in_all(t, np.nan, 0.03, rng)).assign(all=gappy.sum(axis=1)),
    "a person's code, named v": _with_people,
}


def faulty_table(kind: str, rows: int, rng: np.random.Generator) -> pd.DataFrame:
    ratings = 1 + stats.binom.ppf(uniforms(rows, rng.integers(6, 21), rng), 4, 0.5)
    return FAULTS[kind](pd.DataFrame(ratings).add_prefix("x"), rng)


def doubted(make: Callable[..., pd.DataFrame], kinds: list[str], tables: int, seed: int) -> pd.DataFrame:
    """The share of tables that get a doubt."""

    def share(kind: str, rows: int) -> float:
        made = (make(kind, rows, np.random.default_rng([seed, rows, number])) for number in range(tables))
        return float(np.mean([bool(bueg.check(table).doubts) for table in made]))

    return pd.DataFrame({rows: [share(kind, rows) for kind in kinds] for rows in SIZES}, index=kinds)


if __name__ == "__main__":
    seed = int(sys.argv[1]) if sys.argv[1:] else 4
    print(doubted(honest_table, list(HONEST), 500, seed).to_string(float_format="{:.1%}".format))
    print(doubted(faulty_table, list(FAULTS), 100, seed).to_string(float_format="{:.0%}".format))
