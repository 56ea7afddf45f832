"""Correlations between columns, and the sets of columns that leave a network undefined."""

from collections.abc import Iterable

import numpy as np

from ..compute.arrays import Floats
from ..notice import Notice, Topic
from ..wording import listed, quoted
from .doubts import Choice, Doubt, DoubtError
from .errors import DataError
from .sample import standardise

DETERMINED = 1e-4  # a column is determined when the others leave less than this share of its variance
NEARLY_DETERMINED = 0.01
FEW_SHARED_ROWS = 10


def pairwise_correlations(values: Floats) -> tuple[Floats, Floats]:
    """Each pair's correlation over the rows that have both, and the number of those rows."""
    scores = standardise(values)
    absent = np.isnan(scores)
    if not absent.any():
        return scores.T @ scores / len(scores), np.full((values.shape[1],) * 2, float(len(values)))
    scores[absent] = 0.0
    # Sums over shared rows are sums over all rows, less those over the rows where the other column is absent.
    incomplete = absent.any(axis=1)
    gaps, part = absent[incomplete].astype(float), scores[incomplete]
    answered = len(values) - gaps.sum(axis=0)
    shared = answered[:, None] + answered - len(values) + gaps.T @ gaps
    sums, squares = -part.T @ gaps, answered[:, None] - np.square(part).T @ gaps
    with np.errstate(divide="ignore", invalid="ignore"):
        spread = squares - sums**2 / shared
        correlations = (scores.T @ scores - sums * sums.T / shared) / np.sqrt(spread * spread.T)
    return np.where(np.minimum(spread, spread.T) > 1e-8, correlations, 0.0), shared


def shared_rows(values: Floats) -> Floats:
    """How many rows have both answers, for each pair."""
    given = (~np.isnan(values)).astype(np.float32)
    return given.T @ given


def pairs_in_words(names: list[str], chosen: np.ndarray) -> str:
    return listed((f"'{names[a]}' with '{names[b]}'" for a, b in np.argwhere(np.triu(chosen, 1))), most=6)


def never_together(names: list[str], shared: Floats) -> Doubt | None:
    apart = shared < 0.5
    np.fill_diagonal(apart, False)
    if not apart.any():
        return None
    cause = f"No row has both answers for {pairs_in_words(names, apart)}, so the data say nothing about their edge."
    concerned = tuple(name for name, row in zip(names, apart, strict=True) if row.any())
    going = []
    while apart.any():
        worst = np.lexsort((np.diagonal(shared), -apart.sum(axis=1)))[0]
        apart[worst] = apart[:, worst] = False
        going.append(names[worst])
    return Doubt("overlap", cause, concerned, (Choice("Leave out one of each pair", {"leave_out": going}),))


def check_overlap(names: list[str], shared: Floats, rows: int) -> list[Notice]:
    if doubt := never_together(names, shared):
        raise DoubtError([doubt])
    few = shared < min(FEW_SHARED_ROWS, rows / 2)
    if not few.any():
        return []
    text = f"Fewer than {FEW_SHARED_ROWS} rows have both answers for {pairs_in_words(names, few)}."
    return [Notice(Topic.FEW_SHARED_ROWS, text)]


def tightest_set(correlations: Floats, rows: int) -> tuple[float, np.ndarray]:
    """The least share of variance that any column keeps given all others, and the columns that take part."""
    nodes = len(correlations)
    values, vectors = np.linalg.eigh(correlations)
    precision = (vectors / values.clip(1e-13)) @ vectors.T
    worst = np.diagonal(precision).argmax()
    left = (rows - 1) / (rows - nodes) / precision[worst, worst]
    slopes = abs(precision[worst] / precision[worst, worst])
    return float(left), np.flatnonzero(slopes > min(max(np.sqrt(left), 1e-4), 0.2))


def nearly_determined(names: Iterable[str]) -> Notice:
    text = f"The columns {quoted(names)} nearly determine each other. Is one a score of the rest?"
    return Notice(Topic.NEARLY_DETERMINED, text)


def check_dependence(names: list[str], correlations: Floats, rows: int) -> list[Notice]:
    """The last guard, on the very correlations that are fitted. Fewer rows than columns determine any of them."""
    if rows < len(names) + 3:
        return []
    left, involved = tightest_set(correlations, rows)
    if left < DETERMINED:
        raise DataError(
            f"The columns {quoted((names[i] for i in involved), most=40)} determine each other, as a copy, a reversed "
            "item or a sum score does. Leave out the one that was computed from the others."
        )
    return [nearly_determined(names[i] for i in involved)] if left < NEARLY_DETERMINED else []
