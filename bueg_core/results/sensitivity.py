"""`prior_sensitivity`: would another prior change the conclusion?"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import pandas as pd

from .. import defaults
from ..compute.progress import Progress, part_of, reporting
from ..data.check import Data, prepare
from ..data.sample import Sample
from ..models.priors import PRIORS, Prior, RatePrior, checked_prior
from ..notice import Notice, Topic
from .communities import Communities
from .estimation import fit_sample
from .fit import Fit
from .settings import Sampling, recorded, split_options

HYPERPRIORS = {"small λ": (1, 1), "large λ": (50, 1)}  # shape and rate
NOTABLE_MOVE = 3  # places in a ranking


def usual_priors(own: Prior) -> dict[str, Prior]:
    """Every prior, those with a λ also under hyperpriors that want it near 1 and near 50, and the user's own."""
    priors: dict[str, Prior] = {}
    for kind in PRIORS.values():
        priors[kind.label] = kind()
        if issubclass(kind, RatePrior):
            priors |= {f"{kind.label}, {name}": kind(*numbers) for name, numbers in HYPERPRIORS.items()}
    return priors if own in priors.values() else {f"{own.label}, your λ": own} | priors


@dataclass(frozen=True, eq=False)
class Sensitivity:
    """`all_edges` and `all_centralities` are each prior's tables, stacked, with a `prior` column."""

    priors: dict[str, Prior]
    nodes: list[str]
    notices: list[Notice]
    all_edges: pd.DataFrame = field(repr=False)
    all_centralities: pd.DataFrame = field(repr=False)

    def renamed(self, names: Mapping[str, str]) -> "Sensitivity":
        return replace(
            self,
            nodes=[names[node] for node in self.nodes],
            all_edges=self.all_edges.assign(**{end: self.all_edges[end].map(names) for end in ("node_a", "node_b")}),
            all_centralities=self.all_centralities.assign(node=self.all_centralities["node"].map(names)),
        )

    def edges(self) -> pd.DataFrame:
        """Each prior's pruned network. An edge `changes` when some priors keep it and others do not."""
        pruned = self.all_edges.assign(estimate=self.all_edges["estimate"].where(self.all_edges["kept"], 0.0))
        table = pruned.pivot_table("estimate", ["node_a", "node_b"], "prior", sort=False).rename_axis(columns=None)
        return table.assign(changes=(table != 0).any(axis=1) & (table == 0).any(axis=1)).reset_index()

    def ranks(self, measure: str = "strength") -> pd.DataFrame:
        """Each prior's ranking. A node `changes` when it moves three places or more, or out of first place."""
        rows = self.all_centralities[self.all_centralities["measure"] == measure]
        if rows.empty:
            raise ValueError(f"There is no measure {measure!r} under this method.")
        estimates = rows.pivot_table("estimate", "node", "prior", sort=False).rename_axis(columns=None)
        table = estimates.rank(ascending=False, method="min").astype(int)
        best, worst = table.min(axis=1), table.max(axis=1)
        return table.assign(changes=(worst - best >= NOTABLE_MOVE) | ((best == 1) & (worst > 1))).reset_index()


def prior_sensitivity(
    data: Data,
    priors: Mapping[str, Prior] | None = None,
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    seed: int | None = None,
    progress: Progress = None,
    certainty: float | None = None,
    workers: int | None = None,
    **options: Any,
) -> Sensitivity:
    """Estimate under several priors, given as {label: prior}, and summarise all with one method.

    The default is every prior that the sample size allows, with a range of λ hyperpriors and your own `prior`.
    Each prior keeps edges by its own rule, and `certainty` is that of the adaptive one.
    The other options are those of `estimate`.
    """
    sampling, given = split_options(options | {"seed": seed})
    sample = prepare(data, sampling.missing, **given)
    return sensitivity_of(sample, sampling, priors, method, level, communities, certainty, workers, progress)


def sensitivity_of(
    sample: Sample,
    sampling: Sampling,
    priors: Mapping[str, Prior] | None,
    method: str | None,
    level: float,
    communities: Communities | None,
    certainty: float | None,
    workers: int | None,
    progress: Progress,
    known: Fit | None = None,
) -> Sensitivity:
    """`known` is a fit of this sample, which stands for its own prior."""
    own = recorded({"codebook": sample.codebook}, list(sample.codebook.columns))
    notices = []
    if priors is None:
        priors = usual_priors(sampling.prior)
        nodes = len(sample.nodes)
        enough = max(sample.free_rows, Prior().fewest_rows(nodes))  # with too few for every prior, `estimate` says so
        for label in [label for label, prior in priors.items() if prior.fewest_rows(nodes) > enough]:
            notices.append(Notice(Topic.PRIOR_LEFT_OUT, f"The {label} prior is left out, since it needs more rows."))
            del priors[label]
    edges, centralities = [], []
    with reporting(progress, "Sampling") as report:
        for number, (label, prior) in enumerate(priors.items()):
            part = part_of(report, number, len(priors))
            if known and prior == known.settings["prior"]:
                fit = known
            else:
                fit = fit_sample(sample, sampling._replace(prior=checked_prior(prior)), own, workers, part)
            if prior.by_sign:
                fit = fit.with_certainty(certainty)
            if communities is not None:
                communities = fit.communities(communities)  # the first prior's serve for all
            edges.append(fit.edges(level).assign(prior=label))
            centralities.append(fit.centrality(method, level, communities).assign(prior=label))
            notices += [notice.about(label) for notice in fit.notices if notice.topic is Topic.UNCONVERGED]
    return Sensitivity(dict(priors), sample.nodes, notices, pd.concat(edges), pd.concat(centralities))
