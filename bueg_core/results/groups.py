"""`compare_groups`: one network a group, and their differences."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Any

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Booleans
from ..compute.progress import Progress, part_of, reporting
from ..data.cells import distinct_meanings, meaning
from ..data.check import prepare
from ..data.errors import DataError
from ..data.table import (
    ByColumn,
    Cell,
    Names,
    Table,
    as_list,
    as_table,
    by_column,
    check_distinct,
    check_known,
    for_column,
)
from ..networks.contrasts import edges_between, measure_between, total_strength_between
from ..networks.measures import BRIDGE_MEASURES, MEASURES
from ..networks.posterior import Posterior
from ..networks.summaries import Interval
from ..notice import Notice, Topic
from ..wording import counted
from .communities import Communities
from .estimation import estimate
from .fit import Fit
from .settings import checked_seed
from .tables import pair_columns

MOST_GROUPS = 12
TOLD_BY_GROUP = (Topic.IMPUTED, Topic.EMPTY_ROWS)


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

    def summary(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        """How many differences were tested and flagged, and how many chance alone would flag at most on average."""
        tables = {
            "edges": self.edges(level),
            "centralities": self.centrality(level),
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


def split_rows(cells: pd.Series, missing: list[Cell]) -> dict[Cell, Booleans]:
    """Each group's rows, in order of the groups' names. Letter case and stray spaces make no new group."""
    places, meanings = distinct_meanings(cells)
    spelled: dict[str, Cell] = {}
    absent = {str(meaning(code)).casefold() for code in [*missing, np.nan]}
    keys = np.array([str(item).casefold() for item in meanings])
    for key, item in zip(keys, meanings, strict=True):
        if key not in absent:
            spelled.setdefault(key, item if isinstance(item, str) or item % 1 else int(item))
    if not 2 <= len(spelled) <= MOST_GROUPS:
        raise DataError(
            f"'{cells.name}' has {counted(len(spelled), 'value')}. Compare by a column with 2 to {MOST_GROUPS}."
        )
    ordered = sorted(spelled.items(), key=lambda pair: (isinstance(pair[1], str), pair[1]))
    return {group: (keys == key)[places] for key, group in ordered}


def _without(option: ByColumn, name: str) -> ByColumn:
    return {key: items for key, items in option.items() if key != name} if isinstance(option, dict) else option


def compare_groups(
    data: Table,
    by: str,
    columns: Names | None = None,
    seed: int | None = None,
    progress: Progress = None,
    **options: Any,
) -> Comparison:
    """Estimate a network for each value of the column `by`. The other options are those of `estimate`."""
    table = as_table(data)
    by = str(by)
    seed = checked_seed(seed)
    check_known([by], list(table.columns))
    check_distinct(name for name in table.columns if name == by)
    codes = by_column(options.pop("missing_values", None))
    options["levels"] = _without(by_column(options.get("levels")), by)
    groups = split_rows(table[by], for_column(codes, by))
    # All rows are checked together, so that every group has the same nodes and the same reading of its codes.
    others = None if columns is None else [name for name in map(str, as_list(columns)) if name != by]
    whole = prepare(table.drop(columns=by), others, missing_values=_without(codes, by), levels=options["levels"])
    notices = [notice for notice in whole.notices if notice.topic not in TOLD_BY_GROUP]
    if ungrouped := len(table) - sum(rows.sum() for rows in groups.values()):
        notices.append(Notice(Topic.UNGROUPED_ROWS, f"Left out {counted(ungrouped, 'row')} with no value for '{by}'."))
    fits = {}
    settled = {name: for_column(codes, name) for name in whole.nodes}
    with reporting(progress, "Sampling") as report:
        for number, (group, rows) in enumerate(groups.items()):
            try:
                fits[group] = estimate(
                    table[rows],
                    whole.nodes,
                    missing_values=settled,
                    seed=seed + number,
                    progress=part_of(report, number, len(groups)),
                    **options,
                )
            except DataError as error:
                raise DataError(f"Where {by} is {group}: {error}") from None
            own = [
                notice
                for notice in fits[group].notices
                if notice not in notices and notice.topic is not Topic.DRAWN_APART
            ]
            notices += [notice.about(f"Where {by} is {group}") for notice in own]
    return Comparison(by, fits, seed, notices)
