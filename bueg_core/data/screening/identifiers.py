"""Which columns identify a person or a place, and do their values repeat?"""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ...compute.arrays import Floats
from ..columns import Column, Kind
from ..labels import MOST_LABELS
from . import naming
from .glance import Glance
from .likeness import companions, is_balanced, is_designed

ALIKE_WITHIN = 0.1  # the correlation between two rows of a unit
CHANCE = 2.8  # standard errors
HIGHEST_ANSWER = 100
CODE = re.compile(r"[\w.+-]*[\d@][\w.@+-]*")
TREND_TERMS = 6
COMPARED_ITEMS = 10
MATERIAL = 0.05  # of the rows; fewer repeats cannot narrow an interval much


class Repeat(NamedTuple):
    name: str
    units: int
    sizes: str  # such as "4" or "2 to 5"
    repeated: float  # the share of rows whose value came before


def repeat_of(name: str, cells: pd.Series) -> Repeat | None:
    places = pd.factorize(cells)[0]
    sizes = np.bincount(places[places >= 0])
    if len(sizes) < 2 or sizes.max() < 2:
        return None
    in_words = f"{sizes.min():,}" + (f" to {sizes.max():,}" if np.ptp(sizes) else "")
    return Repeat(name, len(sizes), in_words, float((sizes - 1).sum() / len(cells)))


def _numbers_the_rows(column: Column) -> bool:
    distinct, count = column.tally[0], len(column.values)
    if len(distinct) < max(count, 10) or np.ptp(distinct) > 1.5 * count:
        return False
    steps = np.diff(column.values)
    return bool((steps > 0).all() or (steps < 0).all())


def _is_numeric_identifier(column: Column, has_companions: bool) -> bool:
    many = len(column.tally[0]) > MOST_LABELS
    if naming.names_an_identifier(column.name):
        too_high = many and column.is_whole and column.ends[1] > HIGHEST_ANSWER
        return naming.names_only_an_identifier(column.name) or not has_companions or too_high or is_designed(column)
    in_equal_units = many and is_balanced(column) and not has_companions
    return column.is_whole and (in_equal_units or _numbers_the_rows(column))


def _marks_units(labels: Floats, scores: Floats) -> bool:
    """Whether rows that share a label have alike scores, beyond any smooth trend along the labels' order."""
    given = ~np.isnan(labels)
    _, units, sizes = np.unique(labels[given], return_inverse=True, return_counts=True)
    if len(sizes) <= MOST_LABELS or len(units) < 2 * len(sizes) or not scores.size:
        return False
    ranks = (np.cumsum(sizes) - sizes / 2)[units] / len(units)
    trend = np.vander(ranks - 0.5, TREND_TERMS)
    residuals = scores[given] - trend @ np.linalg.lstsq(trend, scores[given])[0]
    # A unit's products of different rows have mean 0 by chance, however long the tails are.
    sums = np.array([np.bincount(units, column) for column in residuals.T])
    squares = np.array([np.bincount(units, column) for column in np.square(residuals).T])
    products = (np.square(sums) - squares) / sizes
    alike = products.sum(axis=1) / (squares @ (1 - 1 / sizes)).clip(1e-12)
    by_unit = products.sum(axis=0)
    return bool(np.median(alike) > ALIKE_WITHIN and by_unit.sum() > CHANCE * np.sqrt(np.square(by_unit).sum()))


def identifiers(columns: Sequence[Column]) -> tuple[list[str], list[str]]:
    """Those that are known by their own name and cells, and those that only the items' answers could show to be."""
    numeric = [column for column in columns if column.kind is Kind.NUMBERS and len(column.odd) <= MOST_LABELS]
    company = dict(zip((column.name for column in numeric), companions(numeric) > 0, strict=True))
    known, possible = [], []
    for column in columns:
        name = column.name
        if name in company:
            is_known = _is_numeric_identifier(column, company[name])
            may_be = column.is_whole and not company[name] and len(column.tally[0]) > MOST_LABELS
        else:
            is_known = column.kind in (Kind.TEXT, Kind.LABELS, Kind.NUMBERS) and naming.names_an_identifier(name)
            may_be = column.kind in (Kind.TEXT, Kind.NUMBERS)
        if is_known:
            known.append(name)
        elif may_be:
            possible.append(name)
    return known, possible


def gathers_rows(column: Column, cells: pd.Series, items: Sequence[Column], glance: Glance) -> bool:
    """Whether a column, whatever its name, gathers rows as a person's or a school's code would."""
    labels = column.values[glance.rows]
    if column.kind is Kind.TEXT or len(column.odd) > MOST_LABELS:
        places, texts = pd.factorize(cells.iloc[glance.rows])
        sizes = np.bincount(places[places >= 0])
        like_codes = all(CODE.fullmatch(str(text)) for text in texts[:100])
        if len(sizes) > MOST_LABELS and sizes.max() > 1 and (like_codes or sizes.min() == sizes.max()):
            return True
        labels = np.where(places < 0, np.nan, places)
    others = [place for place, item in enumerate(items) if item.name != column.name][:COMPARED_ITEMS]
    return _marks_units(labels, glance.scores[:, others])
