"""Labelled tables over one network's draws, whichever model made them."""

from collections.abc import Iterable, Sequence
from copy import copy
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..networks import contrasts
from ..networks.measures import measures_of
from ..networks.methods import covering_method, interval, method_for
from ..networks.posterior import PRUNING_LEVEL, Posterior
from ..networks.ranks import ranks
from ..networks.selection import Selection, bayes_factors, checked_certainty, select, usual_certainty
from ..wording import in_words
from .communities import Communities
from .conversions import graph_of
from .graph import Graph
from .tables import edge_name, network_table, pair_columns
from .trace import Trace

if TYPE_CHECKING:
    import networkx as nx

MOST_COMPARED_EDGES = 1000
EVIDENCE_NOTE = (
    "The evidence, sign certainty and estimate of an edge draw on what the prior has learnt from the other edges. Its "
    "Bayes factor uses the edge's own data alone, and its interval allows for both. So a small edge inside a cluster "
    "can be present while its Bayes factor is below 1 and its interval holds 0. Report the evidence as the network's "
    "rule, and the Bayes factor and interval for a claim about one edge."
)
DRAWN_NOTE = (
    '"Drawn" is a centrality in the drawn network, which has only the kept edges. The estimate is for the '
    "population, where edges too doubtful to draw count too. So the drawn value can lie outside the interval."
)


class Network(Graph):
    """In a directed one, an edge leads from `node_a` to `node_b`, and from a matrix's row to its column.

    Where `measure` is None, it is strength, or out-strength in a directed network.
    """

    def __init__(
        self,
        nodes: list[str],
        posterior: Posterior,
        descriptions: dict[str, str] | None = None,
        certainty: float | None = None,
        given_communities: dict[str, str] | None = None,
    ) -> None:
        super().__init__(nodes, posterior.pairs, descriptions, given_communities)
        self.posterior = posterior
        self.certainty = certainty or usual_certainty(posterior)
        """An edge is kept when its sign has this probability, or for None, when its 95% interval excludes 0."""

    @property
    def selection(self) -> Selection:
        """Every table and figure takes its edges from here."""
        return select(self.posterior, self.certainty)

    @property
    def weights(self) -> Floats:
        return self.selection.edges

    @property
    def affinity(self) -> Floats:
        return self.posterior.affinity

    @property
    def rule_in_words(self) -> str:
        if self.certainty is None:
            return f"{PRUNING_LEVEL:.0%} interval excludes 0"
        return f"sign at least {100 * self.certainty:g}% certain"

    def with_certainty(self, certainty: float | None) -> Self:
        """The same draws, with an edge kept when its sign has this probability. None changes nothing.

        All tables, figures and reports of the result follow it. No interval depends on it.
        """
        if certainty is None or certainty == self.certainty:
            return self
        other = copy(self)
        other.certainty = checked_certainty(certainty)
        return other

    def network(self, pruned: bool = True, certainty: float | None = None) -> pd.DataFrame:
        """The matrix of edge estimates. When pruned, an edge that is not kept is 0."""
        edges = self.with_certainty(certainty).selection.edges if pruned else self.posterior.estimates
        return network_table(edges, self.nodes, self.directed)

    def edges(self, level: float = defaults.LEVEL, certainty: float | None = None) -> pd.DataFrame:
        """A row an edge. `level` sets the intervals, and `certainty` which edges are kept.

        `p_sign` is the probability of the likelier sign, and `p_negligible` that of a size below 0.1. `evidence` is
        "present" for a kept edge, else "negligible" where that is certain enough, and else "undecided".
        `bayes_factor` weighs an edge against none, under a fixed prior and not the fit's own.
        """
        about = self.posterior.description
        selection = self.with_certainty(certainty).selection
        return pd.DataFrame(
            {
                **pair_columns(self.nodes, directed=self.directed),
                **self.posterior.edge_interval(level)._asdict(),
                "mean": about.mean,
                "sd": about.sd,
                "p_sign": about.p_sign,
                "kept": selection.kept,
                "evidence": selection.evidence,
                "p_negligible": self.posterior.p_negligible,
                "bayes_factor": bayes_factors(self.posterior),
            }
        )

    def _centrality(
        self, measures: Sequence[str], method: str | None, level: float, communities: Communities | None, relative: bool
    ) -> pd.DataFrame:
        codes = self.community_codes(communities)
        methods = {measure: rule for measure in measures if (rule := method_for(method, measure))}
        if not methods:
            raise ValueError(f"The {in_words(str(method))} method covers strength and closeness only.")
        kept = self.selection.edges[:, None]
        self.posterior.prepare(methods, codes)
        parts = []
        for measure, rule in methods.items():
            drawn = self.posterior.measure(kept, measure, codes)[:, 0]
            parts.append(
                {
                    "node": np.array(self.nodes, object),
                    "measure": np.full(len(self.nodes), measure),
                    **interval(self.posterior, rule, measure, level, codes, relative)._asdict(),
                    "method": np.full(len(self.nodes), rule),
                    "drawn": drawn - drawn.mean() if relative else drawn,
                }
            )
        return pd.DataFrame({name: np.concatenate([part[name] for part in parts]) for name in parts[0]})

    def centrality(
        self,
        method: str | None = None,
        level: float = defaults.LEVEL,
        communities: Communities | None = None,
        relative: bool = False,
    ) -> pd.DataFrame:
        """A row for each node and each measure that the method covers. Communities add the bridge measures.

        The default method is "span". The paper's are "paper", "simple", "shift" and "edge_weights" with its variants;
        they hold their level only in large samples.

        `estimate` allows for all edges, kept or not. `drawn` is the value in the network of the kept edges alone.
        `relative` gives each node minus the average node, by span. That shows best which nodes stand out.
        """
        measures = measures_of(self.posterior.pairs, bridges=communities is not None)
        return self._centrality(measures, method, level, communities, relative)

    def covering(self, method: str | None, measure: str | None = None) -> str | None:
        """The method, or its stand-in where it does not cover this measure, or the usual one."""
        return covering_method(method, self.checked_measure(measure, defaults.COMMUNITIES))

    def one_centrality(
        self,
        measure: str | None,
        method: str | None,
        level: float,
        communities: Communities | None,
        relative: bool = False,
    ) -> pd.DataFrame:
        """The rows of `centrality` for one measure."""
        return self._centrality([self.checked_measure(measure, communities)], method, level, communities, relative)

    def ranks(
        self, measure: str | None = None, level: float = defaults.LEVEL, communities: Communities | None = None
    ) -> pd.DataFrame:
        """Each node's rank, where 1 is the most central, and `p_top`, its probability of being first."""
        measure = self.checked_measure(measure, communities)
        found = ranks(self.posterior, measure, level, self.community_codes(communities))
        return pd.DataFrame({"node": self.nodes, **found._asdict()})

    def differences(
        self, measure: str | None = None, level: float = defaults.LEVEL, communities: Communities | None = None
    ) -> pd.DataFrame:
        """`node_a` minus `node_b`, for every pair. They differ when the interval excludes 0."""
        measure = self.checked_measure(measure, communities)
        found = contrasts.node_differences(self.posterior, measure, level, self.community_codes(communities))
        return pd.DataFrame(pair_columns(self.nodes) | found._asdict())

    def edge_differences(
        self, edges: Iterable[tuple[str, str]] | None = None, level: float = defaults.LEVEL, absolute: bool = False
    ) -> pd.DataFrame:
        """`edge_a` minus `edge_b`, among the given pairs of nodes or else among the kept edges.

        `absolute` compares their sizes, so that −.3 is stronger than .2.
        """
        if edges is None:
            chosen = np.flatnonzero(self.selection.kept)
        else:
            chosen = np.array([self.edge_index(*pair) for pair in edges], int)
        if len(chosen) > MOST_COMPARED_EDGES:
            raise ValueError(
                f"The limit is {MOST_COMPARED_EDGES:,} edges, and there are {len(chosen):,}. Name the edges to compare."
            )
        found = contrasts.edge_differences(self.posterior, chosen, level, absolute)
        return pd.DataFrame(pair_columns(self.edge_names(chosen), "edge") | found._asdict())

    @property
    def has_predictability(self) -> bool:
        return "predictability" in self.posterior.draws

    def predictability(self, level: float = defaults.LEVEL) -> pd.DataFrame:
        """The share of each node's variance that the other nodes explain."""
        if not self.has_predictability:
            raise ValueError("This network's model gives no predictability.")
        return pd.DataFrame({"node": self.nodes, **self.posterior.predictability(level)._asdict()})

    def edge_trace(self, a: str, b: str) -> Trace:
        draws = self.posterior.draws
        values = draws.stored["edges"][self.edge_index(a, b)]
        return Trace(edge_name(a, b, self.directed), values, draws.thin, self.posterior.burn_in)

    def node_trace(self, node: str, measure: str | None = None, communities: Communities | None = None) -> Trace:
        measure = self.checked_measure(measure, communities)
        values = self.posterior.node_chains(self.node_index(node), measure, self.community_codes(communities))
        return Trace(f"{in_words(measure)} of {node}", values, self.posterior.draws.thin, self.posterior.burn_in)

    def to_networkx(
        self,
        pruned: bool = True,
        method: str | None = None,
        level: float = defaults.LEVEL,
        communities: Communities | None = None,
    ) -> "nx.Graph":
        """A Graph whose edges have `weight`, `lower`, `upper` and `p_sign`, and whose nodes have centralities."""
        edges, central = self.edges(level), self.centrality(method, level, communities)
        graph = graph_of(edges[edges["kept"]] if pruned else edges, central, self.descriptions, self.directed)
        graph.graph.update(method=method or defaults.METHOD, level=level)
        return graph
