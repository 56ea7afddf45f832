"""Correlations between columns, and the pairs and sets of columns that leave a network undefined."""

import numpy as np

from ..compute.arrays import Floats
from ..notice import Notice, Topic
from ..wording import listed, quoted
from .errors import DataError
from .sample import standardise

DETERMINED = 1e-4  # a column is determined when the others leave less than this share of its variance
NEARLY_DETERMINED = 0.01
FEW_SHARED_ROWS = 10
CHECKED_ROWS = 50_000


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


def _pairs(names: list[str], chosen: np.ndarray) -> str:
    return listed((f"'{names[a]}' with '{names[b]}'" for a, b in np.argwhere(np.triu(chosen, 1))), most=6)


def check_overlap(names: list[str], shared: Floats, rows: int) -> list[Notice]:
    if (shared < 0.5).any():
        raise DataError(
            f"No row has both answers for {_pairs(names, shared < 0.5)}, so the data say nothing about the edge "
            "between them. Leave out one column of each pair."
        )
    few = shared < min(FEW_SHARED_ROWS, rows / 2)
    if not few.any():
        return []
    text = f"Fewer than {FEW_SHARED_ROWS} rows have both answers for {_pairs(names, few)}."
    return [Notice(Topic.FEW_SHARED_ROWS, text)]


def determined_error(names: list[str]) -> DataError:
    return DataError(
        f"The columns {quoted(names, most=40)} determine each other, as a copy, a reversed item or a sum score does. "
        "Leave out the one that was computed from the others."
    )


def tightest_set(correlations: Floats, rows: int) -> tuple[float, np.ndarray]:
    """The least share of variance that any column keeps given all others, and the columns that take part."""
    nodes = len(correlations)
    values, vectors = np.linalg.eigh(correlations)
    precision = (vectors / values.clip(1e-13)) @ vectors.T
    worst = np.diagonal(precision).argmax()
    left = (rows - 1) / (rows - nodes) / precision[worst, worst]
    slopes = abs(precision[worst] / precision[worst, worst])
    return float(left), np.flatnonzero(slopes > min(max(np.sqrt(left), 1e-4), 0.2))


def check_dependence(names: list[str], values: Floats | None, correlations: Floats, shared: Floats) -> list[Notice]:
    """Refuse columns that determine each other, and mention those that nearly do."""
    copies = np.triu(1 - correlations**2 < DETERMINED, 1) & (shared >= min(FEW_SHARED_ROWS, shared.max()))
    if copies.any():
        raise determined_error([names[i] for i in np.argwhere(copies)[0]])
    columns, rows = np.arange(len(names)), int(shared.min())
    gappy = values is not None and rows < len(values)
    # With gaps, complete rows point to a suspect set, and then all rows that have that set must bear it out.
    for _ in range(2 if gappy else 1):
        if values is not None and gappy:
            part = values[:CHECKED_ROWS, columns]
            part = part[~np.isnan(part).any(axis=1)]
            varying = (part != part[:1]).any(axis=0)
            columns, rows = columns[varying], len(part)
            if len(columns) < 2:
                return []
            correlations = pairwise_correlations(part[:, varying])[0]
        if rows < len(columns) + 3:
            return []
        left, involved = tightest_set(correlations, rows)
        if left > NEARLY_DETERMINED:
            return []
        columns = columns[involved]
    if left < DETERMINED:
        raise determined_error([names[i] for i in columns])
    text = f"The columns {quoted(names[i] for i in columns)} nearly determine each other. Is one a score of the rest?"
    return [Notice(Topic.NEARLY_DETERMINED, text)]
