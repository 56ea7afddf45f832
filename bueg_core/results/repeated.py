"""The result of `estimate_repeated`: three networks of the same items."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Self

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..compute.progress import Progress, part_of, reporting
from ..data.codebook import Codebook
from ..data.repeated.series import Counts, Series
from ..mcmc.draws import Draws
from ..mcmc.run import Run
from ..models.gaussian.model import GaussianModel
from ..models.repeated.evidence import SeriesEvidence
from ..models.repeated.model import BETWEEN, CONTEMPORANEOUS, TEMPORAL, TemporalModel
from ..notice import Notice
from ..wording import counted
from .communities import Communities
from .conversions import summary_html
from .descriptives import Moments, descriptives_table
from .estimated import Estimated
from .settings import Settings
from .view import View

TITLES = {TEMPORAL: "Temporal", CONTEMPORANEOUS: "Contemporaneous", BETWEEN: "Between-person"}
MEANINGS = {
    TEMPORAL: "An arrow says that an item predicts another at the next occasion, given all items now.",
    CONTEMPORANEOUS: "An edge joins items that move together within an occasion, given the one before and all others.",
    BETWEEN: "An edge joins items whose usual levels go together across persons, given the levels of all others.",
}


class RepeatedNetwork(Estimated[TemporalModel | GaussianModel]):
    """One of the three. It has the tables and plots of a `Fit`."""

    name = TEMPORAL
    shared_affinity: Floats  # of the layout that all three have

    def among(self, name: str, shared_affinity: Floats) -> Self:
        self.name, self.shared_affinity, self.heading = name, shared_affinity, f"{TITLES[name]} network"
        return self

    @property
    def n(self) -> int:
        """The persons between whom it lies, or else the pairs of consecutive occasions."""
        return self.model.evidence.n

    @property
    def kappa(self) -> float:
        return self.model.evidence.kappa

    @property
    def sample_in_words(self) -> str:
        return counted(self.n, "person") if self.name == BETWEEN else f"{counted(self.n, 'pair')} of occasions"

    @property
    def affinity(self) -> Floats:
        return self.shared_affinity

    def _over(self, run: Run[Any] | None, draws: Draws, settings: Settings) -> Self:
        other = type(self)(self.codebook, settings, self.model, draws, [], run, self.workers, self.certainty)
        return other.among(self.name, self.shared_affinity)


def side_by_side(networks: dict[str, RepeatedNetwork], affinity: Floats) -> dict[str, RepeatedNetwork]:
    return {name: network.among(name, affinity) for name, network in networks.items()}


@dataclass(eq=False, repr=False)
class RepeatedFit:
    """`estimate_repeated(data, **fit.settings)` gives the same again. A loaded one has no `series` or `evidence`."""

    networks: dict[str, RepeatedNetwork]
    settings: dict[str, Any]
    counts: Counts
    data_notices: list[Notice]
    moments: Moments
    between_shares: Floats  # of each item's variance
    series: Series | None = None
    evidence: SeriesEvidence | None = None
    view: View = field(default_factory=View)

    @property
    def temporal(self) -> RepeatedNetwork:
        """Arrows from the earlier item, `node_a`, to the later one, in SDs within persons. It has self-loops."""
        return self.networks[TEMPORAL]

    @property
    def contemporaneous(self) -> RepeatedNetwork:
        """Partial correlations within an occasion, of what the occasion before does not predict."""
        return self.networks[CONTEMPORANEOUS]

    @property
    def between(self) -> RepeatedNetwork | None:
        """Partial correlations of the persons' means. It is None for too few persons, and a notice says so."""
        return self.networks.get(BETWEEN)

    @property
    def n(self) -> int:
        """The occasions, over all persons."""
        return self.counts.occasions

    @property
    def pairs(self) -> int:
        """The pairs of consecutive occasions that the temporal and the contemporaneous network rest on."""
        return self.counts.pairs

    @property
    def nodes(self) -> list[str]:
        return self.temporal.nodes

    @property
    def codebook(self) -> Codebook:
        return self.temporal.codebook

    @property
    def certainty(self) -> float | None:
        return self.temporal.certainty

    @property
    def sample_in_words(self) -> str:
        return self.counts.in_words()

    @property
    def places(self) -> Floats:
        return np.array(self.view.places) if self.view.places else self.temporal.places

    @property
    def converged(self) -> bool:
        return all(network.converged for network in self.networks.values())

    @property
    def notices(self) -> list[Notice]:
        """What was done to the data, and what to know before trusting each network."""
        own = [notice.about(network.heading) for network in self.networks.values() for notice in network.notices]
        return self.data_notices + own

    def descriptives(self) -> pd.DataFrame:
        """A row an item, over all occasions. `between_share` is the share of its variance that lies between persons."""
        table = descriptives_table(self.temporal, self.moments, self.counts.occasions)
        return table.assign(between_share=self.between_shares if self.counts.persons > 1 else np.nan)

    def stacked(self, table: Callable[[RepeatedNetwork], pd.DataFrame]) -> pd.DataFrame:
        tables = {name: table(network) for name, network in self.networks.items()}
        return pd.concat(tables, names=["network"]).reset_index(0).reset_index(drop=True)

    def edges(self, level: float = defaults.LEVEL, certainty: float | None = None) -> pd.DataFrame:
        """Those of all networks, with a column `network`."""
        return self.stacked(lambda network: network.edges(level, certainty))

    def centrality(
        self,
        method: str | None = None,
        level: float = defaults.LEVEL,
        communities: Communities | None = None,
        relative: bool = False,
    ) -> pd.DataFrame:
        """Those of all networks, with a column `network`. Communities are detected in the contemporaneous one."""
        members = None if communities is None else self.contemporaneous.communities(communities)
        return self.stacked(lambda own: own.centrality(own.covering(method), level, members, relative))

    def _with_each(self, change: Callable[[RepeatedNetwork], RepeatedNetwork], **settings: Any) -> Self:
        networks = {name: change(network) for name, network in self.networks.items()}
        return replace(self, networks=networks, settings=self.settings | settings)

    def with_certainty(self, certainty: float | None) -> Self:
        """The same draws, with an edge kept when its sign has this probability. None changes nothing."""
        return self._with_each(lambda network: network.with_certainty(certainty))

    def renamed(self, names: Mapping[str, str]) -> Self:
        return self._with_each(lambda network: network.renamed(names))

    def with_burn_in(self, burn_in: int, progress: Progress = None) -> Self:
        """As `Fit.with_burn_in`, for each network."""
        return self._with_each(lambda network: network.with_burn_in(burn_in, progress), burn_in=burn_in)

    def with_length(self, burn_in: int, draws: int | None = None, progress: Progress = None) -> Self:
        """Exactly what `estimate_repeated` gives with this burn-in and these draws."""
        with reporting(progress, "Sampling") as report:
            parts = {name: part_of(report, place, len(self.networks)) for place, name in enumerate(self.networks)}
            return self._with_each(
                lambda network: network.with_length(burn_in, draws, parts[network.name]), burn_in=burn_in, draws=draws
            )

    def _title(self) -> str:
        return f"Repeated measures of {len(self.nodes)} items: {self.sample_in_words}, in {self.pairs:,} pairs"

    def _lines(self) -> list[str]:
        kept = [
            f"{own.heading}: {own.selection.kept.sum()} of {len(own.weights)} edges kept"
            for own in self.networks.values()
        ]
        verdict = "converged" if self.converged else "NOT converged"
        return [
            *kept,
            f"{self.settings['prior']!r}, {self.temporal.rule_in_words}, seed {self.settings['seed']}, {verdict}",
        ]

    def __repr__(self) -> str:
        return "\n".join([self._title(), *self._lines(), *(f"Note: {notice}" for notice in self.notices)])

    def _repr_html_(self) -> str:
        largest = self.stacked(lambda own: own.edges().sort_values("estimate", key=abs, ascending=False).head(3))
        table = largest[["network", "node_a", "node_b", "estimate", "lower", "upper"]]
        return summary_html(self._title(), [*self._lines(), "The largest edges of each:"], table, self.notices)
