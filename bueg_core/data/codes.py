"""Values that are probably codes for a missing answer, or slips of the hand."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from .arrays import Floats
from .columns import Column

LONGEST_SCALE = 10
USUAL_CODES = [
    sign * code
    for sign in (1, -1)
    for code in (7, 8, 9, 66, 77, 88, 97, 98, 99, 666, 777, 888, 997, 998, 999, 8888, 9998, 9999, 99999, 999999)
] + [-1, -2, -3, -4, -5, -6]


def _is_scale(values: Floats) -> bool:
    """Whole numbers in a short run, as on a rating scale."""
    return 1 < len(values) <= LONGEST_SCALE + 1 and np.ptp(values) <= LONGEST_SCALE and not (values % 1).any()


def _strays(distinct: Floats, counts: np.ndarray, scales: Counter[tuple[float, float]]) -> list[float]:
    """Peel values off both ends for as long as a gap sets them apart from the rest."""
    for high in range(max(len(distinct) - 4, 2), len(distinct)):
        rest, tail = distinct[:high], distinct[high:]
        gap, span, coded = tail[0] - rest[-1], np.ptp(rest), np.isin(tail, USUAL_CODES).all()
        if _is_scale(rest):
            shared = scales[rest[0], rest[-1]] > 1
            ends_abruptly = shared or counts[high - 1] >= max(0.05 * counts.sum(), 4)
            far = (coded and tail[0] > 0 and gap >= (2 if ends_abruptly else max(span, 3))) or (
                shared and gap > span + 1
            )
        else:
            far = coded and tail[0] > 50 and gap > span
        if far and not (len(rest) == 2 and gap <= span):
            return [*_strays(rest, counts[:high], scales), *tail]
    for low in range(min(4, len(distinct) - 2), 0, -1):
        tail, rest = distinct[:low], distinct[low:]
        gap, span = rest[0] - tail[-1], np.ptp(rest)
        if tail[-1] < 0 and np.isin(tail, USUAL_CODES).all():
            lopsided = rest[0] >= 0 and (gap >= 2 * np.median(np.diff(rest)) or rest[-1] > -2 * tail[0])
            if gap > span or (lopsided and gap >= 1 and not (_is_scale(rest) and rest[-1] == -tail[0])):
                return list(tail)
    return []


def suspect_codes(columns: Sequence[Column]) -> dict[str, list[float]]:
    """By column, the values that lie far outside its other answers."""
    scales = Counter((column.tally[0][0], column.tally[0][-1]) for column in columns if _is_scale(column.tally[0]))
    found = {}
    for column in columns:
        distinct, counts = column.tally
        if len(distinct) > 2 and not (_is_scale(distinct) and np.ptp(distinct) < len(distinct) and distinct[0] >= 0):
            found[column.name] = _strays(distinct, counts, scales)
    return {name: [int(x) if x % 1 == 0 else float(x) for x in strays] for name, strays in found.items() if strays}
