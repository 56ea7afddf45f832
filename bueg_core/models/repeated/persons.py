"""The persons as the first run sees them, and fewer stand-ins for many who have the same occasions.

The sweeps use those persons' sums only through their products with each other. So any rotation of the persons gives the
same draws, and QR finds one in which all but a few have no sums. What is left of the rest is noise, whose scatter
Bartlett's decomposition draws with one row a node.
"""

from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats, Integers
from ...data.repeated.series import Series, sums_by

NO_NODE = -1


class Persons(NamedTuple):
    """A value for each person or stand-in, and the totals of the real ones."""

    pairs: Integers
    openings: Integers
    weights: Floats  # of the population's mean in theirs: 1 for a real person
    first_node: Integers  # of a row of Bartlett's triangle, or NO_NODE
    degrees: Floats  # of that row's χ²
    person_count: int
    pair_count: int
    opening_count: int


class Cast(NamedTuple):
    persons: Persons
    sums: Floats  # persons × (earlier, later, opening) × nodes
    real: Integers  # each one's number in the series, or −1 for a stand-in


def _stand_ins(sums: Floats) -> tuple[Floats, Integers, Floats]:
    """Their sums with a last column of weights, and the `first_node` and `degrees` of each."""
    nodes = sums.shape[1] // 3
    rotated = np.linalg.qr(sums, "r")
    first_node = np.append(np.full(len(rotated), NO_NODE), np.arange(nodes))
    return np.pad(rotated, ((0, nodes), (0, 0))), first_node, len(sums) - len(rotated) - first_node.astype(float)


def cast_of(series: Series, filled: Floats, stand_ins: bool) -> Cast:
    """A person with a missing answer has sums that change, and always stays real."""
    persons, count, nodes = series.persons, series.person_count, len(series.nodes)
    later = np.flatnonzero(series.follows)
    parts = later - 1, later, np.flatnonzero(~series.follows)
    sums = np.column_stack([*(sums_by(persons[part], filled[part], count) for part in parts), np.ones(count)])
    pairs, openings = (np.bincount(persons[part], minlength=count) for part in parts[1:])
    has_gaps = np.bincount(persons, np.isnan(series.scores).any(axis=1)) > 0
    kinds, kind = np.unique(np.column_stack([pairs, openings, has_gaps]), axis=0, return_inverse=True)
    groups = []
    for number, (own_pairs, own_openings, incomplete) in enumerate(kinds):
        real = np.flatnonzero(kind == number)
        if stand_ins and not incomplete and len(real) > 4 * nodes + 2:
            own, first_node, degrees = _stand_ins(sums[real])
            real = np.full(len(own), -1)
        else:
            own, first_node, degrees = sums[real], np.full(len(real), NO_NODE), np.zeros(len(real))
        groups.append((np.full(len(own), own_pairs), np.full(len(own), own_openings), own, first_node, degrees, real))
    all_pairs, all_openings, sums, first_node, degrees, real = map(np.concatenate, zip(*groups, strict=True))
    found = Persons(all_pairs, all_openings, sums[:, -1].copy(), first_node, degrees, count, len(later), len(parts[2]))
    return Cast(found, sums[:, :-1].reshape(-1, 3, nodes), real)
