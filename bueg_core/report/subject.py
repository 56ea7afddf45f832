"""What a report is about. The figures, the tables and the methods text all read this one value."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

import pandas as pd

from .. import defaults
from ..classical.point import PointNetwork
from ..compute.arrays import Floats
from ..compute.caching import cached_property
from ..compute.progress import Progress
from ..data.sample import Sample
from ..models.gaussian.sampler import expected_seconds
from ..models.model import Model
from ..models.priors import PRIORS, Prior
from ..networks.measures import nearest_measure
from ..networks.methods import cautions_for, covering_method
from ..networks.summaries import tail
from ..notice import Topic
from ..plots.placing import Places, placed
from ..results.communities import Communities
from ..results.comparison import Comparison
from ..results.estimated import Estimated
from ..results.fit import Fit
from ..results.graph import Graph
from ..results.repeated import RepeatedFit
from ..results.sensitivity import Sensitivity, sensitivity_of
from ..results.settings import split_options
from ..wording import counted

Result = Fit | Comparison | RepeatedFit | PointNetwork
LONGEST_CHECK = 1.5  # expected seconds of one fit, up to which a report tries other priors unasked


@dataclass(frozen=True, eq=False)
class Subject:
    """`write_report` explains the fields."""

    result: Result
    method: str | None = None
    level: float = defaults.LEVEL
    communities: Communities | None = None
    comparison: Comparison | None = None
    measure: str | None = None
    name: str | None = None
    places: Places | None = None
    color: str | None = None
    supplement: PointNetwork | Iterable[PointNetwork] = ()
    sensitivity: Sensitivity | bool | None = None
    greyscale: bool = False
    edge_labels: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.result, Result):
            raise ValueError(
                "Give the whole result of `estimate`, `compare_groups`, `estimate_repeated`, `ebic_glasso`, "
                "`bootstrap` or `confirm`."
            )
        if not all(isinstance(result, PointNetwork) for result in self.classical):
            raise ValueError("A supplement holds results of `ebic_glasso`, `bootstrap` and `confirm`.")
        if self.repeated and (self.comparison or self.classical):
            raise ValueError("A report on repeated measures has no comparison and no classical supplement.")
        _ = tail(self.level), covering_method(self.method, self.chosen_measure)

    @property
    def fit(self) -> Fit | None:
        return self.result if isinstance(self.result, Fit) else None

    @property
    def repeated(self) -> RepeatedFit | None:
        return self.result if isinstance(self.result, RepeatedFit) else None

    @cached_property
    def groups(self) -> Comparison | None:
        """Drawn by the fit's own rule."""
        if isinstance(self.result, Comparison):
            return self.result
        return self.comparison and self.comparison.with_certainty(self.fit.certainty if self.fit else None)

    @cached_property
    def classical(self) -> list[PointNetwork]:
        more = list(self.supplement) if isinstance(self.supplement, Iterable) else [self.supplement]
        return [self.result, *more] if isinstance(self.result, PointNetwork) else more

    @property
    def graph(self) -> Graph:
        """The one whose nodes and communities the report goes by."""
        if isinstance(self.result, RepeatedFit):
            return self.result.contemporaneous
        return self.result.largest if isinstance(self.result, Comparison) else self.result

    @property
    def fits(self) -> dict[str, Fit]:
        """Those that are reported in full, with what to call each."""
        if isinstance(self.result, Comparison):
            return {self.result.name_of(group): fit for group, fit in self.result.fits.items()}
        return {"": self.fit} if self.fit else {}

    @property
    def runs(self) -> Mapping[str, Estimated[Model]]:
        """Every network that was sampled for the report, with what to call it."""
        if self.repeated:
            return {f"the {network.heading.lower()}": network for network in self.repeated.networks.values()}
        return self.fits

    @property
    def size_in_words(self) -> str:
        result = self.result
        size = counted(len(result.fits), "group") if isinstance(result, Comparison) else result.sample_in_words
        return f"{len(result.nodes)} nodes and {size}"

    @cached_property
    def members(self) -> pd.Series:
        return self.graph.communities(self.communities)

    @property
    def communities_were_detected(self) -> bool:
        if self.communities is None:
            return not self.graph.has_given_communities
        return isinstance(self.communities, str) and self.communities == "detect"

    @property
    def has_bridges(self) -> bool:
        return 1 < self.members.nunique() < len(self.members)

    @property
    def reports_bridges(self) -> bool:
        """Three networks have them only between communities that were given."""
        return self.has_bridges and not (self.repeated and self.communities_were_detected)

    def measure_in(self, graph: Graph) -> str:
        """A report always has communities, so they need not be found for this."""
        measure = nearest_measure(self.measure, graph.directed) if self.measure and self.repeated else self.measure
        return graph.checked_measure(measure, defaults.COMMUNITIES)

    @property
    def chosen_measure(self) -> str:
        return self.measure_in(self.graph)

    def method_for(self, measure: str) -> str | None:
        return covering_method(self.method, measure)

    def members_of(self, nodes: list[str]) -> pd.Series | None:
        """For another result, if all its nodes are among these."""
        return self.members[nodes] if self.members.index.isin(nodes).sum() == len(nodes) else None

    def bridging(self, nodes: list[str]) -> pd.Series | None:
        return self.members_of(nodes) if self.has_bridges else None

    def places_of(self, other: Graph | Comparison | RepeatedFit) -> Floats:
        """One layout for all figures, as far as they have the same nodes."""
        if self.members_of(other.nodes) is None:
            return other.places
        own = self.result.places if self.places is None else placed(self.graph.nodes, self.places)
        return own[self.members.index.get_indexer(pd.Index(other.nodes))]

    def _sample_to_refit(self, fit: Fit) -> Sample | None:
        if fit.sample is None or self.sensitivity is False:
            return None
        is_quick = expected_seconds(fit.sample, fit.settings["ordinal"]) <= LONGEST_CHECK
        return fit.sample if self.sensitivity or is_quick else None

    def other_priors(self, fit: Fit) -> dict[str, Prior]:
        """The fit's own comes first. It is empty where the report tries none."""
        if isinstance(self.sensitivity, Sensitivity):
            return self.sensitivity.priors if fit is self.fit else {}
        if (sample := self._sample_to_refit(fit)) is None:
            return {}
        own = fit.settings["prior"]
        others = {
            kind.label: kind() for kind in PRIORS.values() if kind().fewest_rows(len(fit.nodes)) <= sample.free_rows
        }
        return {own.label: own} | {label: prior for label, prior in others.items() if label != own.label}

    def under_other_priors(self, fit: Fit, progress: Progress = False) -> Sensitivity | None:
        priors = self.other_priors(fit)
        if not priors or isinstance(self.sensitivity, Sensitivity):
            return self.sensitivity if priors else None  # type: ignore[return-value]
        assert fit.sample
        sampling = split_options(fit.settings)[0]._replace(draws=None, burn_in=defaults.BURN_IN)
        method = self.method_for(self.chosen_measure)
        return sensitivity_of(
            fit.sample, sampling, priors, method, self.level, self.members, fit.certainty, fit.workers, progress, fit
        )

    @property
    def notices(self) -> list[str]:
        results = [self.result, *([self.groups] if self.groups else []), *self.classical]
        told = [notice for result in results for notice in result.notices if notice.topic is not Topic.NAMED_PERSONS]
        return list(dict.fromkeys([*told, *cautions_for(self.method)]))
