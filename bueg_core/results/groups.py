"""`compare_groups`: one network a group, and their differences."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Booleans
from ..compute.progress import Progress, part_of, reporting
from ..data.answers import categories
from ..data.cells import Cell, plain_cells
from ..data.check import examine, settled
from ..data.codebook import Codebook, Role
from ..data.errors import DataError
from ..data.examination import Rows
from ..data.options import Options
from ..data.participants import sample_of_rows
from ..data.table import Names, Table, as_list, check_known
from ..networks.contrasts import edges_between, measure_between, total_strength_between
from ..networks.measures import BRIDGE_MEASURES, MEASURES
from ..networks.posterior import Posterior
from ..networks.summaries import Interval
from ..notice import Notice, Topic
from ..wording import counted, listed, quoted
from .communities import Communities
from .estimation import fit_sample
from .fit import Fit
from .settings import recorded, split_options
from .tables import pair_columns

MOST_GROUPS = 12


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Each table gives `group_a` minus `group_b`, for every pair of groups. `differs` means the interval excludes 0."""

    by: str
    fits: dict[Cell, Fit]
    seed: int
    notices: list[Notice]

    @property
    def nodes(self) -> list[str]:
        return next(iter(self.fits.values())).nodes

    def with_certainty(self, certainty: float | None) -> "Comparison":
        """With each group's drawn network at this certainty. The differences do not depend on it."""
        return replace(self, fits={group: fit.with_certainty(certainty) for group, fit in self.fits.items()})

    def with_labels(self) -> "Comparison":
        """With each group called by its label in the codebook, such as an SPSS value label, in place of its number."""
        labels = labels_of_groups(next(iter(self.fits.values())).codebook, self.by, list(self.fits))
        return replace(self, fits=dict(zip(labels, self.fits.values(), strict=True)))

    def _table(
        self, labels: Mapping[str, object], difference: Callable[[Posterior, Posterior], Interval]
    ) -> pd.DataFrame:
        tables = []
        for a, b in combinations(self.fits, 2):
            found = difference(self.fits[a].posterior, self.fits[b].posterior)
            columns = {"group_a": a, "group_b": b, **labels, **found._asdict(), "differs": found.excludes_zero}
            tables.append(pd.DataFrame(columns))
        return pd.concat(tables, ignore_index=True)

    def edges(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        return self._table(pair_columns(self.nodes), lambda a, b: edges_between(a, b, level))

    def centrality(self, level: float = defaults.LEVEL, communities: Communities | None = None) -> pd.DataFrame:
        """Communities add the bridge measures. "detect" finds them in the largest group."""
        codes = max(self.fits.values(), key=lambda fit: fit.n).community_codes(communities)
        measures = MEASURES + (() if codes is None else BRIDGE_MEASURES)
        labels = {"node": self.nodes * len(measures), "measure": np.repeat(measures, len(self.nodes))}

        def difference(first: Posterior, second: Posterior) -> Interval:
            return Interval(*np.hstack([measure_between(first, second, name, level, codes) for name in measures]))

        return self._table(labels, difference)

    def total_strength(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        """The sum of all edges' sizes."""
        return self._table({}, lambda a, b: total_strength_between(a, b, level))

    def summary(self, level: float = defaults.LEVEL, communities: Communities | None = None) -> pd.DataFrame:
        """How many differences were tested and flagged, and how many chance alone would flag at most on average."""
        tables = {
            "edges": self.edges(level),
            "centralities": self.centrality(level, communities),
            "total strength": self.total_strength(level),
        }
        rows = [
            (name, len(table), table["differs"].sum(), round((1 - level) * len(table), 2))
            for name, table in tables.items()
        ]
        return pd.DataFrame(rows, columns=["compared", "tested", "flagged", "by_chance"])

    def __repr__(self) -> str:
        sizes = ", ".join(f"{group} (n = {fit.n:,})" for group, fit in self.fits.items())
        notes = (f"Note: {notice}" for notice in self.notices)
        return "\n".join([f"Groups by {self.by}: {sizes}", self.summary().to_string(index=False), *notes])


def labels_of_groups(book: Codebook, by: str, groups: list[Cell]) -> list[Cell]:
    labels = [dict(book.entry(by).labels or ()).get(group, group) for group in groups]
    return labels if len(set(labels)) == len(groups) else groups


def split_rows(rows: Rows, by: str, without: Sequence[Cell]) -> dict[Cell, Booleans]:
    """Each group's rows, in order of the groups' names."""
    places, groups = categories(rows.cells[by], rows.codebook[by].missing_values or ())
    check_known(map(str, without), [str(group) for group in groups], "group")
    present = [place for place in np.unique(places[rows.kept & (places >= 0)]) if groups[place] not in without]
    if not 2 <= len(present) <= MOST_GROUPS:
        raise DataError(f"'{by}' has {counted(len(present), 'value')}. Compare by a column with 2 to {MOST_GROUPS}.")
    return {groups[place]: places == place for place in present}


def _examined(data: Table, by: str | None, options: Options) -> tuple[Rows, str]:
    """All rows are checked together, so that every group has the same nodes and the same reading of its codes."""
    examined = examine(data, **(options | {"group": by}))
    if not isinstance(examined, Rows):
        raise DataError("Groups need the participants' rows, which a correlation matrix does not have.")
    named = examined.codebook.named(Role.GROUP)
    if len(named) != 1:
        raise DataError("Name the one column that holds the groups, with by= or in the codebook.")
    settled(examined)
    return examined, named[0]


def _shared_units(rows: Rows, by: str) -> list[Notice]:
    shared = [name for name in rows.codebook.named(Role.NESTING) if rows.cells.groupby(name)[by].nunique().max() > 1]
    text = (
        f"Some values of {quoted(shared)} come in several groups, but the differences take the groups as independent."
    )
    return [Notice(Topic.REPEATS, text)] if shared else []


def compare_groups(
    data: Table,
    by: str | None = None,
    columns: Names | None = None,
    seed: int | None = None,
    progress: Progress = None,
    workers: int | None = None,
    without: Cell | Iterable[Cell] = (),
    **options: Any,
) -> Comparison:
    """Estimate a network for each value of the column `by`, or of the codebook's group.

    `without` names groups to leave out. The other options are those of `estimate`.
    """
    sampling, given = split_options(options | {"seed": seed, "columns": columns})
    rows, by = _examined(data, None if by is None else str(by), given)
    without = plain_cells(as_list(without))
    groups = split_rows(rows, by, without)
    own = recorded({"codebook": rows.codebook}, list(rows.columns))
    notices = [*rows.codebook.notices, *_shared_units(rows, by)]
    if ungrouped := int((rows.kept & ~np.any(list(groups.values()), axis=0)).sum()):
        also = f", or with {listed(labels_of_groups(rows.codebook, by, list(without)))}" if without else ""
        text = f"Left out {counted(ungrouped, 'row')} with no value for '{by}'{also}."
        notices.append(Notice(Topic.UNGROUPED_ROWS, text))
    fits = {}
    with reporting(progress, "Sampling") as report:
        for number, (group, members) in enumerate(groups.items()):
            where = f"Where {by} is {labels_of_groups(rows.codebook, by, [group])[0]}"
            try:
                sample = sample_of_rows(rows, sampling.missing, members)
                part = part_of(report, number, len(groups))
                fits[group] = fit_sample(sample, sampling._replace(seed=sampling.seed + number), own, workers, part)
            except DataError as error:
                raise DataError(f"{where}: {error}") from None
            told = [
                notice
                for notice in fits[group].notices
                if notice not in notices and notice.topic is not Topic.DRAWN_APART
            ]
            notices += [notice.about(where) for notice in told]
    return Comparison(by, fits, sampling.seed, notices)
