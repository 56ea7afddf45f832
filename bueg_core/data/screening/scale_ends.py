"""A code that touches the scale, such as 0 or 6 beside 1 to 5, shows only in who gives it."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from ...compute.arrays import Floats
from ..columns import Column
from .glance import Glance

OUT_OF_LINE = 3.5  # standard errors
FEWEST_CELLS = 10
LARGEST_SHARE = 0.25
SHORTEST_SCALE = 4  # steps, with the code


def _is_out_of_line(values: Floats, expected: Floats, ends: Sequence[float], inward: int) -> bool:
    """Those who give a real end of a scale lie further out on the other items than those who give the next answer."""
    at_end, beside = (values == ends[0]) | (values == ends[-1]), values == ends[-1] + inward
    if min(at_end.sum(), beside.sum()) < FEWEST_CELLS or at_end.mean() > LARGEST_SHARE:
        return False
    outward = -inward * expected
    of_end, of_beside = outward[at_end], outward[beside]
    end_mean, beside_mean = of_end.mean(), of_beside.mean()
    rows = min(at_end.any(axis=1).sum(), at_end.sum()), beside.any(axis=1).sum()  # one row's cells are not independent
    error = np.sqrt(of_end.var() / rows[0] + of_beside.var() / rows[1])
    return bool(beside_mean - end_mean > OUT_OF_LINE * error and end_mean < beside_mean / 2)


def codes_at_the_ends(items: Sequence[Column], glance: Glance) -> dict[str, list[float]]:
    """By column. Items that share an end are judged together."""
    sharing: dict[tuple[float, int], list[int]] = defaultdict(list)
    for place, item in enumerate(items):
        if item.is_rating and item.ends[1] - item.ends[0] >= SHORTEST_SCALE and not item.entry.levels:
            sharing[item.ends[0], 1].append(place)
            sharing[item.ends[1], -1].append(place)
    found: dict[str, list[float]] = defaultdict(list)
    for (end, inward), places in sharing.items():
        values, expected = glance.values[:, places], glance.expected[:, places]
        for ends in ([end], [end, end + inward]) if len(places) > 1 else ():
            if _is_out_of_line(values, expected, ends, inward):
                for place in places:
                    found[items[place].name] += [value for value in ends if value in items[place].tally[0]]
                break
    return dict(found)
