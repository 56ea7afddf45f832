"""Draw each person's mean, and take the scatters around those means. Only each person's sums are needed."""

from ...compute.compiling import inner
from ...compute.lanes import rows, splat, sqrt
from ...compute.squares import cholesky, clear, row_times, solve_lower, solve_upper
from ...compute.variates import gamma_above_one, normal
from .persons import NO_NODE
from .state import Chains


@inner
def _population_pull(chains: Chains) -> None:
    """Draw the population's mean, and leave it times the precision between persons in `pull`."""
    p, work = len(chains.average), chains.work
    centre, factor = rows(work.vector), rows(work.factor)
    for cell in range(p * p):
        factor[cell] = rows(work.k_between)[cell] * chains.persons.person_count
    cholesky(factor, p)
    for j in range(p):
        centre[j] = normal(rows(chains.between.streams))
    solve_upper(factor, centre, p)
    for j in range(p):
        centre[j] += rows(chains.average)[j]
    for j in range(p):
        rows(work.pull)[j] = row_times(rows(work.k_between), j, centre, 0, p)


@inner
def _factor_precision(chains: Chains, pairs: int, openings: int) -> None:
    """Of the mean of a person with so many pairs and openings."""
    p, work = len(chains.average), chains.work
    for cell in range(p * p):
        of_pair = rows(work.from_later)[cell] + rows(work.from_earlier)[cell]
        rows(work.factor)[cell] = rows(work.k_between)[cell] + pairs * of_pair + openings * rows(work.k_opening)[cell]
    cholesky(rows(work.factor), p)


@inner
def _draw_mean(chains: Chains, person: int) -> None:
    """It is left in `vector` too."""
    p, work, sums = len(chains.average), chains.work, chains.sums
    mean = rows(work.vector)
    for j in range(p):
        mean[j] = (
            rows(work.pull)[j] * chains.persons.weights[person]
            + row_times(rows(work.from_earlier), j, rows(sums.earlier), person, p)
            + row_times(rows(work.from_later), j, rows(sums.later), person, p)
            + row_times(rows(work.k_opening), j, rows(sums.opening), person, p)
        )
    solve_lower(rows(work.factor), mean, p)
    streams, first_node = rows(chains.between.streams), chains.persons.first_node[person]
    if first_node != NO_NODE:
        mean[first_node] += sqrt(2.0 * gamma_above_one(splat(0.5 * chains.persons.degrees[person]), streams))
    for j in range(first_node + 1, p):
        mean[j] += normal(streams)
    solve_upper(rows(work.factor), mean, p)
    for j in range(p):
        rows(chains.means)[person * p + j] = mean[j]


@inner
def _add_products(chains: Chains, person: int) -> None:
    """Each sum loses half of what the mean accounts for, since a scatter takes these products twice."""
    p, work, sums = len(chains.average), chains.work, chains.sums
    mean = rows(work.vector)
    for j in range(p):
        own = mean[j]
        earlier = rows(sums.earlier)[person * p + j] - 0.5 * chains.persons.pairs[person] * own
        later = rows(sums.later)[person * p + j] - 0.5 * chains.persons.pairs[person] * own
        opening = rows(sums.opening)[person * p + j] - 0.5 * chains.persons.openings[person] * own
        rows(chains.average)[j] += own * (chains.persons.weights[person] / chains.persons.person_count)
        for k in range(p):
            other = mean[k]
            rows(work.earlier_by_mean)[j * p + k] += earlier * other
            rows(work.later_by_mean)[j * p + k] += later * other
            rows(work.opening_by_mean)[j * p + k] += opening * other
            rows(work.between)[j * p + k] += own * other


@inner
def _take_scatters(chains: Chains) -> None:
    p, work, sums = len(chains.average), chains.work, chains.sums
    for whole, half, by_mean in (
        (work.earlier, sums.earlier_half, work.earlier_by_mean),
        (work.later, sums.later_half, work.later_by_mean),
        (work.opening, sums.opening_half, work.opening_by_mean),
    ):
        for j in range(p):
            for k in range(p):
                cell, mirrored = j * p + k, k * p + j
                rows(whole)[cell] = (
                    rows(half)[cell] + rows(half)[mirrored] - rows(by_mean)[cell] - rows(by_mean)[mirrored]
                )
    for j in range(p):
        for k in range(p):
            cell = j * p + k
            of_means = rows(work.later_by_mean)[cell] + rows(work.earlier_by_mean)[k * p + j]
            rows(work.later_by_earlier)[cell] = rows(sums.later_by_earlier)[cell] - of_means
            rows(work.between)[cell] -= chains.persons.person_count * rows(chains.average)[j] * rows(chains.average)[k]


@inner
def draw_means(chains: Chains) -> None:
    """Persons with the same counts stand side by side, and share the factor of their precision."""
    work, pairs, openings = chains.work, chains.persons.pairs, chains.persons.openings
    _population_pull(chains)
    for total in (work.earlier_by_mean, work.later_by_mean, work.opening_by_mean, work.between, chains.average):
        clear(total)
    for person in range(len(pairs)):
        if person == 0 or pairs[person] != pairs[person - 1] or openings[person] != openings[person - 1]:
            _factor_precision(chains, pairs[person], openings[person])
        _draw_mean(chains, person)
        _add_products(chains, person)
    _take_scatters(chains)
