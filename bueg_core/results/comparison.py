"""The result of `compare_groups`: one network a group, and their differences."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import combinations
from typing import NamedTuple

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..data.cells import Cell
from ..data.codebook import Codebook, Role
from ..networks.contrasts import measure_between, total_strength, total_strength_between
from ..networks.homogeneity import Contrast, Homogeneity, difference_interval, homogeneity, p_values_of, q_values
from ..networks.layout import layout
from ..networks.measures import BRIDGE_MEASURES, MEASURES
from ..networks.posterior import Posterior
from ..networks.summaries import Interval, Normal
from ..notice import Notice
from .communities import Communities
from .fit import Fit
from .tables import pair_columns


class Pair(NamedTuple):
    groups: dict[str, Cell]
    first: Posterior
    second: Posterior
    edges: Contrast
    correlations: Contrast | None

    @property
    def narrowing(self) -> float:
        """The error of a difference of centralities, over that between independent groups."""
        return float(np.sqrt(1 - np.mean(self.edges.overlap)))

    def test(self) -> Homogeneity:
        return homogeneity(self.edges, self.correlations)


def _tested(fit: Fit, corrections: Floats) -> tuple[Normal, Normal]:
    """A group's edges, and its correlations."""
    both = fit.posterior.fisher_edges, fit.evidence.fisher_correlations()
    edges, correlations = (
        Normal(own.centre, own.error * np.sqrt(by)) for own, by in zip(both, corrections, strict=True)
    )
    return edges, correlations


def labels_of_groups(book: Codebook, by: str, groups: list[Cell]) -> list[Cell]:
    labels = [dict(book.entry(by).labels or ()).get(group, group) for group in groups]
    return labels if len(set(labels)) == len(groups) else groups


@dataclass(frozen=True, eq=False, repr=False)
class Comparison:
    """Each table gives `group_a` minus `group_b`, for every pair of groups.

    `differs` holds the false discovery rate of its table at 1 − `level`. With `fdr=False` it only says that the
    interval misses 0.
    """

    by: str
    fits: dict[Cell, Fit]
    seed: int
    notices: list[Notice]
    corrections: Floats  # groups × (edge, correlation) × pairs of nodes: the tests' variances over the fits' own
    person: str | None = None  # the column that links the groups' rows
    overlaps: Floats | None = None  # for each pair of linked groups, and likewise: how their errors correlate

    @property
    def nodes(self) -> list[str]:
        return self.largest.nodes

    @property
    def largest(self) -> Fit:
        return max(self.fits.values(), key=lambda fit: fit.n)

    @property
    def places(self) -> Floats:
        """One layout for all groups."""
        saved = self.largest.view.places
        fits = self.fits.values()
        return np.array(saved) if saved else layout([fit.affinity for fit in fits], [fit.weights for fit in fits])

    @property
    def is_nested(self) -> bool:
        """Within a group. The design effect of such rows is known for their edges, and not for their correlations."""
        return any(fit.codebook.named(Role.NESTING) for fit in self.fits.values())

    def name_of(self, group: Cell) -> str:
        """Such as "wave 2". A group that has a word for its name needs no more."""
        return group if isinstance(group, str) and len(group) > 2 else f"{self.by} {group}"

    def _with_fits(self, change: Callable[[Fit], Fit]) -> "Comparison":
        return replace(self, fits={group: change(fit) for group, fit in self.fits.items()})

    def with_certainty(self, certainty: float | None) -> "Comparison":
        """With each group's drawn network at this certainty. The differences do not depend on it."""
        return self._with_fits(lambda fit: fit.with_certainty(certainty))

    def renamed(self, names: Mapping[str, str]) -> "Comparison":
        return self._with_fits(lambda fit: fit.renamed(names))

    def with_labels(self) -> "Comparison":
        """With each group called by its label in the codebook, such as an SPSS value label, in place of its number."""
        labels = labels_of_groups(self.largest.codebook, self.by, list(self.fits))
        return replace(self, fits=dict(zip(labels, self.fits.values(), strict=True)))

    @property
    def _pairs(self) -> list[Pair]:
        tested = {
            group: _tested(fit, own) for (group, fit), own in zip(self.fits.items(), self.corrections, strict=True)
        }
        pairs = []
        for number, (a, b) in enumerate(combinations(self.fits, 2)):
            overlaps = (0.0, 0.0) if self.overlaps is None else self.overlaps[number]
            edges, correlations = map(Contrast, tested[a], tested[b], overlaps)
            first, second = self.fits[a].posterior, self.fits[b].posterior
            pairs.append(
                Pair({"group_a": a, "group_b": b}, first, second, edges, None if self.is_nested else correlations)
            )
        return pairs

    def _stacked(self, columns: Callable[[Pair], dict[str, object]], level: float, fdr: bool) -> pd.DataFrame:
        """Each pair's q-values allow for its own rows. The pairs then share the error rate equally."""
        pairs = self._pairs
        table = pd.concat([pd.DataFrame(pair.groups | columns(pair)) for pair in pairs], ignore_index=True)
        table["q_value"] = (len(pairs) * table["q_value"]).clip(upper=1)
        misses_zero = (table["lower"] > 0) | (table["upper"] < 0)
        return table.assign(differs=misses_zero & (table["q_value"] <= 1 - level) if fdr else misses_zero)

    def describe(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        """A row a group: its size, its number of kept edges, and its total strength with an interval."""
        rows = [
            (group, fit.n, int(fit.selection.kept.sum()), *total_strength(fit.posterior, level).at(0))
            for group, fit in self.fits.items()
        ]
        return pd.DataFrame(rows, columns=["group", "n", "edges_kept", "total_strength", "lower", "upper"])

    def overall(self) -> pd.DataFrame:
        """Do two groups' networks differ at all? `similarity` is the correlation between their edges.

        `q_value` allows for the number of pairs.
        """
        rows = []
        for pair in self._pairs:
            edges = pd.Series(pair.first.description.mean), pd.Series(pair.second.description.mean)
            similarity = edges[0].corr(edges[1]) if len(edges[0]) > 2 else np.nan
            rows.append(pair.groups | {"p_value": pair.test().p_value, "similarity": similarity})
        table = pd.DataFrame(rows)
        return table.assign(q_value=(len(table) * table["p_value"]).clip(upper=1))

    def edges(self, level: float = defaults.LEVEL, fdr: bool = True) -> pd.DataFrame:
        """Differences of the unshrunk edges, so that no prior pulls the groups together."""

        def columns(pair: Pair) -> dict[str, object]:
            found = difference_interval(pair.edges, level)
            test = pair.test()
            return {
                **pair_columns(self.nodes),
                **found._asdict(),
                "p_value": test.edge_p_values,
                "q_value": test.edge_q_values,
            }

        return self._stacked(columns, level, fdr)

    def centrality(
        self, level: float = defaults.LEVEL, communities: Communities | None = None, fdr: bool = True
    ) -> pd.DataFrame:
        """Communities add the bridge measures. "detect" finds them in the largest group."""
        codes = self.largest.community_codes(communities)
        measures = MEASURES + (() if codes is None else BRIDGE_MEASURES)
        labels = {"node": self.nodes * len(measures), "measure": np.repeat(measures, len(self.nodes))}

        def columns(pair: Pair) -> dict[str, object]:
            parts = [measure_between(pair.first, pair.second, name, level, codes, pair.narrowing) for name in measures]
            found = Interval(*np.hstack(parts))
            return {**labels, **found._asdict(), "q_value": q_values(p_values_of(found, level))}

        return self._stacked(columns, level, fdr)

    def total_strength(self, level: float = defaults.LEVEL, fdr: bool = True) -> pd.DataFrame:
        """The sum of all edges' sizes: each group's own, and their difference."""

        def columns(pair: Pair) -> dict[str, object]:
            found = total_strength_between(pair.first, pair.second, level, pair.narrowing)
            a, b = (total_strength(group, level).estimate for group in (pair.first, pair.second))
            return {"strength_a": a, "strength_b": b, **found._asdict(), "q_value": p_values_of(found, level)}

        return self._stacked(columns, level, fdr)

    def summary(
        self, level: float = defaults.LEVEL, communities: Communities | None = None, fdr: bool = True
    ) -> pd.DataFrame:
        """How many differences were tested and flagged, and how many of those may be due to chance, on average."""
        tables = {
            "edges": self.edges(level, fdr),
            "centralities": self.centrality(level, communities, fdr),
            "total strength": self.total_strength(level, fdr),
        }
        rows = [(name, len(table), table["differs"].sum()) for name, table in tables.items()]
        counts = pd.DataFrame(rows, columns=["compared", "tested", "flagged"])
        return counts.assign(by_chance=((1 - level) * counts["flagged" if fdr else "tested"]).round(2))

    def in_words(self, level: float = defaults.LEVEL, communities: Communities | None = None) -> str:
        linked = f", with rows linked by {self.person}" if self.person else ""
        tables = (self.describe(level), self.overall(), self.summary(level, communities))
        printed = [table.to_string(index=False, float_format="{:.3g}".format) for table in tables]
        notes = "\n".join(f"Note: {notice}" for notice in self.notices)
        return "\n\n".join([f"Groups by {self.by}{linked}", *printed, notes]).rstrip()

    def __repr__(self) -> str:
        return self.in_words()
