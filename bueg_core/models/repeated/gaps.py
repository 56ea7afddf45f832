"""Draw each missing answer, given its own occasion and those before and after it."""

from ...compute.compiling import inner
from ...compute.lanes import Lanes, Rows, rows, splat, sqrt
from ...compute.variates import normal
from .state import Chains, Gaps


@inner
def _times_moving(matrix: Rows, j: int, chains: Chains, gaps: Gaps, occasion: int, person: int) -> Lanes:
    """Row j of the matrix, times an occasion's answers less their person's mean."""
    p = len(chains.average)
    total = splat(0.0)
    for k in range(p):
        total += matrix[j * p + k] * (rows(gaps.answers)[occasion * p + k] - rows(chains.means)[person * p + k])
    return total


@inner
def _change(chains: Chains, gaps: Gaps, occasion: int, j: int, person: int, step: Lanes) -> None:
    """Move an answer, and every sum that it is in."""
    p, sums, answers = len(chains.average), chains.sums, rows(gaps.answers)
    here = occasion * p
    follows = gaps.follows[occasion]
    own_sums = rows(sums.later) if follows else rows(sums.opening)
    own_half = rows(sums.later_half) if follows else rows(sums.opening_half)
    answers[here + j] += 0.5 * step  # halfway, since its square is in both halves
    own_sums[person * p + j] += step
    for k in range(p):
        own_half[j * p + k] += step * answers[here + k]
    if follows:
        for k in range(p):
            rows(sums.later_by_earlier)[j * p + k] += step * answers[here - p + k]
    if gaps.follows[occasion + 1]:
        rows(sums.earlier)[person * p + j] += step
        for k in range(p):
            rows(sums.earlier_half)[j * p + k] += step * answers[here + k]
            rows(sums.later_by_earlier)[k * p + j] += step * answers[here + p + k]
    answers[here + j] += 0.5 * step


@inner
def draw_gaps(chains: Chains, gaps: Gaps) -> None:
    p, work = len(chains.average), chains.work
    for gap in range(len(gaps.node)):
        occasion, j, person = gaps.occasion[gap], gaps.node[gap], gaps.person[gap]
        own = rows(work.k) if gaps.follows[occasion] else rows(work.k_opening)
        precision = own[j * p + j]
        pull = -_times_moving(own, j, chains, gaps, occasion, person)
        if gaps.follows[occasion]:
            pull += _times_moving(rows(work.k_b), j, chains, gaps, occasion - 1, person)
        if gaps.follows[occasion + 1]:
            precision += rows(work.b_k_b)[j * p + j]
            pull += _times_moving(rows(work.b_k), j, chains, gaps, occasion + 1, person)
            pull -= _times_moving(rows(work.b_k_b), j, chains, gaps, occasion, person)
        step = (pull + sqrt(precision) * normal(rows(chains.innovations.streams))) / precision
        _change(chains, gaps, occasion, j, person, step)
