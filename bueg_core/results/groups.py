"""`compare_groups`: from one table with a column of groups, or from each group's own data, to a Comparison."""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from ..compute.arrays import Booleans, Floats
from ..compute.progress import Progress, part_of, reporting
from ..data.answers import categories
from ..data.cells import Cell, key, plain, plain_cells
from ..data.check import Data, Examined, examine, sample_of
from ..data.codebook import Role
from ..data.correlations import Correlations
from ..data.doubts import Choice, DoubtError
from ..data.errors import DataError
from ..data.examined import Rows
from ..data.options import Options
from ..data.participants import sample_of_rows
from ..data.sample import Sample, filled_scores
from ..data.table import Names, Table, as_list, check_known
from ..models.gaussian.pairing import error_overlap
from ..models.gaussian.sandwich import leverage_correction
from ..notice import Notice, Topic
from ..wording import counted, listed, quoted
from .comparison import Comparison, labels_of_groups
from .estimation import fit_sample
from .fit import Fit
from .settings import recorded, split_options

MOST_GROUPS = 12


class Group(NamedTuple):
    """`people` has the person or school of each of the sample's rows, or None for a row that has none."""

    where: str
    sample: Sample
    person: str | None
    people: list[Cell | None]


@contextmanager
def _about(where: str) -> Iterator[None]:
    try:
        yield
    except DoubtError as error:
        raise DoubtError([replace(doubt, cause=f"{where}: {doubt.cause}") for doubt in error.doubts]) from None
    except DataError as error:
        raise DataError(f"{where}: {error}") from None


def _settled(examined: Examined) -> None:
    """Where an identifier repeats, the choice goes by this function's own name for it."""

    def renamed(choice: Choice) -> Choice:
        options = {"person" if name == "nested_in" else name: value for name, value in choice.options.items()}
        return choice._replace(options=options)

    if doubts := examined.codebook.doubts:
        raise DoubtError([replace(doubt, choices=tuple(map(renamed, doubt.choices))) for doubt in doubts])


def _group(where: str, examined: Examined, missing: str, among: Booleans | None = None) -> Group:
    """People who come once in a group are not nested in it."""
    if not isinstance(examined, Rows):
        return Group(where, sample_of(examined, missing), None, [])
    book = examined.codebook
    person = next(iter(book.named(Role.NESTING)), None)
    if person is None:
        return Group(where, sample_of_rows(examined, missing, among), None, [])
    places, codes = categories(examined.cells[person], book[person].missing_values or ())
    own = places[examined.kept if among is None else examined.kept & among]
    if np.bincount(own[own >= 0], minlength=1).max() < 2:
        unnested = book.with_entry(person, role=Role.LEFT_OUT, reason="links the groups")
        examined = replace(examined, codebook=replace(unnested, notices=book.notices))
    sample = sample_of_rows(examined, missing, among)
    return Group(where, sample, person, [key(codes[place]) if place >= 0 else None for place in places[sample.rows]])


def split_rows(rows: Rows, by: str, without: Sequence[Cell]) -> dict[Cell, Booleans]:
    """Each group's rows, in order of the groups' names."""
    places, groups = categories(rows.cells[by], rows.codebook[by].missing_values or ())
    check_known(map(str, without), [str(group) for group in groups], "group")
    present = [place for place in np.unique(places[rows.kept & (places >= 0)]) if groups[place] not in without]
    if not 2 <= len(present) <= MOST_GROUPS:
        raise DataError(f"'{by}' has {counted(len(present), 'value')}. Compare by a column with 2 to {MOST_GROUPS}.")
    return {groups[place]: places == place for place in present}


def _of_one_table(
    data: Table, by: str | None, without: Sequence[Cell], missing: str, options: Options
) -> tuple[str, dict[Cell, Group], list[Notice]]:
    """All rows are checked together, so that every group has the same nodes and the same reading of its codes."""
    rows = examine(data, **(options | {"group": by}))
    if not isinstance(rows, Rows):
        raise DataError("One matrix has no groups. Give each group's own, as {label: Correlations(matrix, n)}.")
    if len(named := rows.codebook.named(Role.GROUP)) != 1:
        raise DataError("Name the one column that holds the groups, with by= or in the codebook.")
    _settled(rows)
    (by,) = named
    members = split_rows(rows, by, without)
    notices = list(rows.codebook.notices)
    if ungrouped := int((rows.kept & ~np.any(list(members.values()), axis=0)).sum()):
        also = f", or with {listed(labels_of_groups(rows.codebook, by, list(without)))}" if without else ""
        text = f"Left out {counted(ungrouped, 'row')} with no value for '{by}'{also}."
        notices.append(Notice(Topic.UNGROUPED_ROWS, text))
    groups = {}
    for label, among in members.items():
        with _about(where := f"Where {by} is {labels_of_groups(rows.codebook, by, [label])[0]}"):
            groups[label] = _group(where, rows, missing, among)
    return by, groups, notices


def _of_own_data(
    data: Mapping[Any, Data], without: Sequence[Cell], missing: str, options: Options
) -> dict[Cell, Group]:
    """The nodes are matched by name."""
    check_known(map(str, without), [str(label) for label in data], "group")
    given = {plain(label): own for label, own in data.items() if plain(label) not in without}
    if not 2 <= len(given) <= MOST_GROUPS:
        raise DataError(f"There are data for {counted(len(given), 'group')}. Compare 2 to {MOST_GROUPS}.")
    groups: dict[Cell, Group] = {}
    nodes: list[str] = []
    for label, own in given.items():
        with _about(where := f"In '{label}'"):
            examined = examine(own, **options)
            _settled(examined)
            nodes = nodes or examined.codebook.items
            if unshared := sorted(set(nodes) ^ set(examined.codebook.items)):
                raise DataError(f"Not every group has {quoted(unshared)}. Choose the columns that all have.")
            in_order = replace(examined, codebook=replace(examined.codebook, order=tuple(nodes)))
            groups[label] = _group(where, in_order, missing)
    return groups


def _holds_groups(data: object) -> bool:
    """A mapping may also be one table, given by its columns."""
    first: Any = next(iter(data.values()), None) if isinstance(data, Mapping) else None
    return isinstance(first, Correlations | str | os.PathLike) or np.ndim(first) == 2


def _link(groups: list[Group]) -> tuple[Floats | None, list[Notice]]:
    """Each pair's overlap. A row with no person is a person of its own."""
    person = groups[0].person
    if person is None or any(group.person is None for group in groups):
        return None, []
    numbers = pd.factorize(np.array([code for group in groups for code in group.people], object))[0]
    numbers[numbers < 0] = numbers.max() + 1 + np.arange(np.sum(numbers < 0))
    people = np.split(numbers, np.cumsum([group.sample.n for group in groups])[:-1])
    shared = np.sum(np.bincount(np.concatenate([np.unique(own) for own in people])) > 1)
    if not shared:
        return None, [Notice(Topic.REPEATS, f"No value of '{person}' comes in two groups, so they are independent.")]
    pairs = combinations(zip((group.sample for group in groups), people, strict=True), 2)
    overlaps = [[error_overlap(*a, *b, marginal) for marginal in (False, True)] for a, b in pairs]
    text = (
        f"Rows are linked by '{person}': {shared:,} of its {numbers.max() + 1:,} people or units are in several groups."
    )
    return np.array(overlaps), [Notice(Topic.LINKED, text)]


def _correction(fit: Fit) -> Floats:
    """Only the sandwich needs one."""
    sample, settings = fit.sample, fit.settings
    if sample and sample.values is not None and settings["robust"] and not settings["ordinal"]:
        return leverage_correction(filled_scores(sample.residuals()))
    return np.ones((2, len(fit.weights)))


def compare_groups(
    data: Table | Mapping[Any, Data],
    by: str | None = None,
    columns: Names | None = None,
    seed: int | None = None,
    progress: Progress = None,
    workers: int | None = None,
    without: Cell | Iterable[Cell] = (),
    person: str | None = None,
    **options: Any,
) -> Comparison:
    """Estimate a network for each group, and their differences.

    Args:
        data: One table, or {label: a group's own table or `Correlations`}.
        by: The column that holds the groups. By default it is the codebook's.
        without: Groups to leave out.
        person: The column that says who is who, where the same people are in several groups, such as two waves.
        options: Those of `estimate`.
    """
    if person is not None and options.get("nested_in") not in (None, person):
        raise DataError("Give either the person or what people are nested in. The larger units allow for both.")
    linking = {} if person is None else {"nested_in": person}
    sampling, given = split_options(options | linking | {"seed": seed, "columns": columns})
    without, by = plain_cells(as_list(without)), None if by is None else str(by)
    notices: list[Notice]
    if isinstance(data, Mapping) and _holds_groups(data):
        by, groups, notices = by or "group", _of_own_data(data, without, sampling.missing, given), []
    else:
        by, groups, notices = _of_one_table(data, by, without, sampling.missing, given)
    overlaps, linked = _link(list(groups.values()))
    fits = {}
    with reporting(progress, "Sampling") as report:
        for number, (label, group) in enumerate(groups.items()):
            own = recorded({"codebook": group.sample.codebook}, list(group.sample.codebook.columns))
            part = part_of(report, number, len(groups))
            with _about(group.where):
                fits[label] = fit_sample(
                    group.sample, sampling._replace(seed=sampling.seed + number), own, workers, part
                )
    told = [[notice for notice in fit.notices if notice.topic is not Topic.DRAWN_APART] for fit in fits.values()]
    notices += [notice for notice in told[0] if notice not in notices and all(notice in own for own in told)]
    notices += [
        notice.about(group.where)
        for group, own in zip(groups.values(), told, strict=True)
        for notice in own
        if notice not in notices
    ]
    corrections = np.array([_correction(fit) for fit in fits.values()])
    person = None if overlaps is None else next(iter(groups.values())).person
    return Comparison(by, fits, sampling.seed, notices + linked, corrections, person, overlaps)
