"""The result of `estimate`: labelled tables over the draws."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pandas as pd

from ..compute.arrays import Floats, Integers
from ..compute.caching import cached_property
from ..compute.progress import Progress, reporting
from ..compute.workers import parallel_map
from ..data.table import check_known
from ..mcmc.convergence import bulk_diagnostics, tail_size
from ..mcmc.draws import Draws, stored_count
from ..mcmc.run import Run
from ..models.gaussian.evidence import Evidence
from ..networks import contrasts
from ..networks.measures import BRIDGE_MEASURES, MEASURES, PATH_MEASURES
from ..networks.methods import interval, method_for
from ..networks.posterior import Posterior
from ..networks.predictability import predictability
from ..notice import Notice
from ..wording import quoted
from . import conversions
from .communities import assign_communities
from .notices import convergence_notice, posterior_notices
from .sampling import all_converged, lengthen
from .settings import Settings, whole_number
from .tables import edge_name, edge_names, network_table, pair_columns
from .trace import Trace

MOST_COMPARED_EDGES = 1000


@dataclass(eq=False, repr=False)
class Fit:
    """An estimated network with its draws. `estimate` and `load` make one."""

    nodes: list[str]
    settings: Settings
    draws: Draws
    evidence: Evidence
    descriptions: dict[str, str]
    data_notices: list[Notice]
    run: Run | None = None  # a loaded fit has none, and cannot sample further
    workers: int | None = None

    @cached_property
    def posterior(self) -> Posterior:
        return Posterior(
            self.draws, self.settings["burn_in"], self.evidence, self.settings["prior"].spiked, self.workers
        )

    @property
    def n(self) -> int:
        """The participants that the fit rests on."""
        return self.evidence.n

    @property
    def kappa(self) -> float:
        """The factor by which `robust` has widened the variances."""
        return self.evidence.kappa

    @cached_property
    def converged(self) -> bool:
        """Whether log det K and every strength have an R-hat below 1.01 and an effective size of 400 or more."""
        return all_converged(self.draws, self.settings["burn_in"], self.workers)

    @cached_property
    def notices(self) -> list[Notice]:
        """What was done to the data, and what to know before trusting the result."""
        warning = [] if self.converged else [convergence_notice(self.posterior)]
        return [*warning, *self.data_notices, *posterior_notices(self.posterior, self.nodes)]

    def with_burn_in(self, burn_in: int, progress: Progress = None) -> "Fit":
        """A new Fit over the same draws. If fewer than half of them would remain, the chains run on."""
        burn_in, run, draws = whole_number("burn_in", burn_in, 0), self.run, self.draws
        if run and 2 * (draws.sweeps - burn_in) < self.settings["draws"]:
            with reporting(progress, "Sampling") as report:
                run = lengthen(run, burn_in, self.settings["draws"], self.workers, report)
            draws = run.draws
        if stored_count(burn_in, draws.thin) >= draws.stored.shape[1]:
            raise ValueError(f"A loaded fit cannot sample further, so its burn-in must stay below {draws.sweeps:,}.")
        return replace(
            self, settings={**self.settings, "burn_in": burn_in, "draws": draws.sweeps - burn_in}, draws=draws, run=run
        )

    def network(self, pruned: bool = True) -> pd.DataFrame:
        """The matrix of edge estimates. When pruned, an edge whose 95% interval holds 0 is 0."""
        return network_table(self.posterior.pruned if pruned else self.posterior.description.mode, self.nodes)

    def edges(self, level: float = 0.95) -> pd.DataFrame:
        """A row an edge. `p_sign` is the probability of its likelier sign, and `kept` is judged at 95%."""
        about = self.posterior.description
        rest = {"mean": about.mean, "sd": about.sd, "p_sign": np.maximum(about.positive, about.negative)}
        bounds = self.posterior.edge_interval(level)._asdict()
        return pd.DataFrame(pair_columns(self.nodes) | bounds | rest | {"kept": self.posterior.kept})

    def communities(self, communities: Any = "detect") -> pd.Series:
        """Each node's community: by "prefix", found in the pruned network ("detect"), or as given.

        Give {node: label}, {label: nodes}, a label for each node in order, or lists of nodes.
        """
        return assign_communities(communities, self.network())

    def community_codes(self, communities: Any, measure: str = "strength") -> Integers | None:
        """Communities as the array layer takes them, after a check that `measure` can be computed."""
        if measure not in MEASURES + BRIDGE_MEASURES:
            raise ValueError(f"There is no measure {measure!r}. There are {quoted(MEASURES + BRIDGE_MEASURES)}.")
        if communities is None and measure in BRIDGE_MEASURES:
            raise ValueError(f'{measure} needs communities, such as communities="prefix" or "detect".')
        return None if communities is None else pd.factorize(self.communities(communities))[0]

    def centrality(self, method: str | None = None, level: float = 0.95, communities: Any = None) -> pd.DataFrame:
        """A row for each node and each measure that the method covers. Communities add the bridge measures.

        The default method is "span". The paper's are "paper", "simple", "shift" and "edge_weights" with its variants;
        they hold their level only in large samples.
        """
        codes = self.community_codes(communities)
        used = {name: method_for(method, name) for name in MEASURES + (() if codes is None else BRIDGE_MEASURES)}
        covered = {name: rule for name, rule in used.items() if rule}
        bounds = np.hstack([interval(self.posterior, rule, name, level, codes) for name, rule in covered.items()])
        count = len(self.nodes)
        return pd.DataFrame(
            {"node": self.nodes * len(covered), "measure": np.repeat(list(covered), count)}
            | dict(zip(("estimate", "lower", "upper"), bounds, strict=True))
            | {"method": np.repeat(list(covered.values()), count)}
        )

    def ranks(self, measure: str = "strength", level: float = 0.95, communities: Any = None) -> pd.DataFrame:
        """Each node's rank, where 1 is the most central, and `p_top`, its probability of being first."""
        (median, lower, upper), top = contrasts.ranks(
            self.posterior, measure, level, self.community_codes(communities, measure)
        )
        return pd.DataFrame({"node": self.nodes, "median": median, "lower": lower, "upper": upper, "p_top": top})

    def differences(self, measure: str = "strength", level: float = 0.95, communities: Any = None) -> pd.DataFrame:
        """`node_a` minus `node_b`, for every pair. They differ when the interval excludes 0."""
        found = contrasts.node_differences(self.posterior, measure, level, self.community_codes(communities, measure))
        return pd.DataFrame(pair_columns(self.nodes) | found._asdict())

    def edge_differences(self, edges: Any = None, level: float = 0.95) -> pd.DataFrame:
        """`edge_a` minus `edge_b`, among the given pairs of nodes or else among the kept edges."""
        chosen = (
            np.flatnonzero(self.posterior.kept)
            if edges is None
            else np.array([self.edge_index(*pair) for pair in edges], int)
        )
        if len(chosen) > MOST_COMPARED_EDGES:
            raise ValueError(
                f"The limit is {MOST_COMPARED_EDGES:,} edges, and there are {len(chosen):,}. Name the edges to compare."
            )
        names = edge_names(self.nodes)
        found = contrasts.edge_differences(self.posterior, chosen, level)
        return pd.DataFrame(pair_columns([names[edge] for edge in chosen], "edge") | found._asdict())

    def predictability(self, level: float = 0.95) -> pd.DataFrame:
        """The share of each node's variance that the other nodes explain."""
        return pd.DataFrame({"node": self.nodes} | predictability(self.posterior, level)._asdict())

    def node_index(self, node: str) -> int:
        check_known([node], self.nodes, "node")
        return self.nodes.index(node)

    def edge_index(self, a: str, b: str) -> int:
        """The edge's row in `edges()`."""
        first, second = sorted(map(self.node_index, (a, b)))
        if first == second:
            raise ValueError(f"An edge joins two different nodes, not '{a}' with itself.")
        return first * (2 * len(self.nodes) - first - 3) // 2 + second - 1

    def edge_trace(self, a: str, b: str) -> Trace:
        return Trace(
            edge_name(a, b), self.draws.edges[self.edge_index(a, b)], self.draws.thin, self.settings["burn_in"]
        )

    def node_trace(self, node: str, measure: str = "strength", communities: Any = None) -> Trace:
        index, codes = self.node_index(node), self.community_codes(communities, measure)
        if measure in PATH_MEASURES:
            values = self.draws.paths[PATH_MEASURES.index(measure) * len(self.nodes) + index]
        else:
            others = [other for other in range(len(self.nodes)) if other != index]
            if codes is not None and measure in BRIDGE_MEASURES:
                others = [other for other in others if codes[other] != codes[index]]
            own = self.draws.edges[[self.edge_index(node, self.nodes[other]) for other in others]]
            values = (abs(own) if measure.endswith("strength") else own).sum(axis=0)
        return Trace(f"{measure.replace('_', ' ')} of {node}", values, self.draws.thin, self.settings["burn_in"])

    def shrinkage_trace(self) -> Trace:
        """λ, or τ for the horseshoe."""
        if (symbol := self.settings["prior"].shrinkage) is None:
            raise ValueError("The flat prior has no shrinkage parameter.")
        return Trace(symbol, self.draws.shrinkage, 1, self.settings["burn_in"])

    def diagnostics(self) -> pd.DataFrame:
        """R-hat and effective sizes for each strength, log det K, λ or τ, and each edge.

        R-hat is NaN for a value that never moves, such as an edge that is 0 in every draw.
        """
        burn_in, symbol = self.settings["burn_in"], self.settings["prior"].shrinkage
        names = [*(f"strength of {node}" for node in self.nodes), "log det K", *filter(None, [symbol])]
        traces = [
            *self.draws.monitors[: len(names), burn_in:],
            *self.draws.edges[:, stored_count(burn_in, self.draws.thin) :],
        ]

        def diagnose(trace: Floats) -> tuple[float, ...]:
            return *bulk_diagnostics(trace), tail_size(trace)

        table = pd.DataFrame(parallel_map(diagnose, traces, self.workers), columns=["r_hat", "ess_bulk", "ess_tail"])
        table.insert(0, "parameter", names + edge_names(self.nodes))
        return table

    def to_arviz(self) -> Any:
        """The draws after burn-in as a DataTree for ArviZ: edges, the four measures, predictability and λ or τ."""
        return conversions.to_arviz(self)

    def to_networkx(self, pruned: bool = True) -> Any:
        """A Graph whose edges have `weight`, `lower`, `upper` and `p_sign`, and whose nodes have centralities."""
        return conversions.to_networkx(self, pruned)

    def __repr__(self) -> str:
        return conversions.to_text(self)

    def _repr_html_(self) -> str:
        return conversions.to_html(self)
