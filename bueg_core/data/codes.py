"""Values that are probably codes for a missing answer, or slips of the hand."""

from collections import Counter
from collections.abc import Sequence
from itertools import product

import numpy as np

from ..compute.arrays import Floats
from .columns import Column

LONGEST_SCALE = 10
MOST_CODES = 4  # at either end
HIGH_CODES = {7, 8, 9, 66, 77, 88, 97, 98, 99, 666, 777, 888, 997, 998, 999, 8888, 9998, 9999, 99999, 999999}
LOW_CODES = {-code for code in (*range(1, 7), *HIGH_CODES)}

Scales = Counter[tuple[float, float]]
"""How many columns run from this lowest to this highest answer."""


def _is_scale(values: Floats) -> bool:
    """Whole numbers in a short run, as on a rating scale."""
    return 1 < len(values) <= LONGEST_SCALE + 1 and values[-1] - values[0] <= LONGEST_SCALE and not (values % 1).any()


def _far_below(tail: Floats, core: Floats, scales: Scales) -> bool:
    gap, span = core[0] - tail[-1], core[-1] - core[0]
    if core[0] < 0:
        return gap > span
    if _is_scale(core):  # just below 0 is a code only where other items show that the scale starts at 0
        return core[0] > 0 or -tail[-1] > core[-1] or (scales[core[0], core[-1]] > 1 and tail[0] != -core[-1])
    return gap > span / 4 or (gap >= 7 and core[0] >= 0)


def _far_above(tail: Floats, core: Floats, top_share: float, scales: Scales) -> bool:
    """`top_share` is that of the core's highest answer. A scale ends abruptly, and a count thins out."""
    gap, span, coded = tail[0] - core[-1], core[-1] - core[0], HIGH_CODES.issuperset(tail.tolist())
    if not _is_scale(core):
        return coded and tail[0] > 50 and gap > span
    shared = scales[core[0], core[-1]] > 1
    return (coded and gap >= (2 if shared or top_share >= 0.08 else max(span, 3))) or (shared and gap > span + 1)


def _strays(distinct: Floats, counts: np.ndarray, scales: Scales) -> list[float]:
    """The most values that can be peeled off the two ends, such that gaps set them apart from the core."""
    size = len(distinct)
    lows = [low for low in range(min(MOST_CODES, size), 0, -1) if LOW_CODES.issuperset(distinct[:low].tolist())]
    peelable = size <= LONGEST_SCALE + 1 + 2 * MOST_CODES or distinct[-1] in HIGH_CODES
    highs = [
        high for high in range(max(size - MOST_CODES, 2), size) if peelable and distinct[high] - distinct[high - 1] >= 2
    ]
    for low, high in product([*lows, 0], [*highs, size]):
        core = distinct[low:high]
        if len(core) < 2 or (low and not _far_below(distinct[:low], core, scales)):
            continue
        top_share = counts[high - 1] / max(counts.sum(), 50)
        if high == size or _far_above(distinct[high:], core, top_share, scales):
            return [*distinct[:low], *distinct[high:]]
    return []


def suspect_codes(columns: Sequence[Column]) -> dict[str, list[float]]:
    """By column, the values that lie far outside its other answers."""
    scales = Counter((column.tally[0][0], column.tally[0][-1]) for column in columns if _is_scale(column.tally[0]))
    found = {column.name: _strays(*column.tally, scales) for column in columns}
    return {name: [int(x) if x % 1 == 0 else float(x) for x in strays] for name, strays in found.items() if strays}
