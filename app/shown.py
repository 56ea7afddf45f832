"""A fit with the state that made it. Views draw this, and never the settings that are still on their way."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

import bueg_core as bueg
from bueg_core.toolkit.charts import brief_names
from bueg_core.toolkit.fitting import BRIDGE_MEASURES, Communities, RepeatedNetwork, View, by_prefix, covering_method
from bueg_core.toolkit.simulation import Floats

from .source import Analysis, Result
from .state import COMMUNITIES, State


@dataclass(frozen=True, eq=False)
class Shown:
    state: State
    result: Result
    brief: bool = True  # whether long names are shortened, as on screen

    @property
    def in_full(self) -> "Shown":
        """For files and scripts."""
        return replace(self, brief=False)

    @cached_property
    def names(self) -> dict[str, str]:
        """What each node is called here."""
        nodes = self.result.fit.nodes
        return dict(zip(nodes, brief_names(nodes) if self.brief else nodes, strict=True))

    @cached_property
    def whole(self) -> Analysis:
        """With the edges that the visitor's certainty keeps. A fit under the paper's rule keeps that."""
        fit = self.result.fit.renamed(self.names)
        return fit.with_certainty(self.state.certainty) if fit.certainty else fit

    @property
    def fit(self) -> bueg.Fit | RepeatedNetwork:
        """The network on screen. One person has no between-person network."""
        whole = self.whole
        return whole if isinstance(whole, bueg.Fit) else whole.networks.get(self.state.network, whole.contemporaneous)

    @property
    def survey(self) -> bueg.Fit | None:
        """Under its own names, unless it is of repeated measures."""
        return self.result.fit if isinstance(self.result.fit, bueg.Fit) else None

    @cached_property
    def places(self) -> Floats:
        places = self.result.places.copy()
        moved = self.state.moved
        for node, x, y in zip(moved[::3], moved[1::3], moved[2::3], strict=False):
            if 0 <= node < len(places):
                places[int(node)] = np.clip([x, y], -1, 1)
        return places

    @property
    def method(self) -> str:
        return str(covering_method(self.state.method, self.state.measure))

    @cached_property
    def ways_to_communities(self) -> dict[str, str]:
        """Those of the menu that this fit allows."""
        allowed = {
            "codebook": self.fit.has_given_communities,
            "detect": True,
            "prefix": by_prefix(self.result.fit.nodes),
        }
        return {label: way for label, way in COMMUNITIES.items() if allowed[way]}

    @property
    def way_to_communities(self) -> str:
        return self.state.communities if self.state.communities in self.ways_to_communities.values() else "detect"

    @cached_property
    def groups_of_nodes(self) -> Communities:
        """The communities as the library takes them. A shortened name may have lost its prefix.

        The networks of repeated measures share theirs.
        """
        if self.way_to_communities == "prefix" and self.fit.nodes != self.result.fit.nodes:
            return list(self.in_full.fit.communities("prefix"))
        if self.way_to_communities == "detect" and isinstance(self.whole, bueg.RepeatedFit):
            return self.whole.contemporaneous.communities("detect").tolist()
        return self.way_to_communities

    @property
    def communities(self) -> Communities | None:
        """For the measure, if it needs them."""
        return self.groups_of_nodes if self.state.measure in BRIDGE_MEASURES else None

    @property
    def question(self) -> dict[str, Any]:
        """The arguments of the library's ranks, differences and headline."""
        return {"measure": self.state.measure, "level": self.state.level, "communities": self.communities}

    def named(self, places: tuple[int, ...]) -> list[str]:
        """Nothing, unless all are nodes."""
        nodes = self.fit.nodes
        return [nodes[place] for place in places] if all(place < len(nodes) for place in places) else []

    @cached_property
    def leaders(self) -> list[str]:
        """The nodes, from the likeliest to be first. The headline names that one."""
        return list(self.fit.ranks(**self.question).sort_values("p_top", ascending=False, kind="stable")["node"])

    @cached_property
    def selection(self) -> list[str]:
        """One node, or the two ends of an edge. Those of a self-loop are the same."""
        named = self.named(self.state.selection)
        return (named if self.fit.directed else list(dict.fromkeys(named))) or self.leaders[:1]

    @property
    def looks_at_arrivals(self) -> bool:
        """Whether a selected node's arrows are those that end in it."""
        return self.state.measure.startswith("in_")

    @property
    def view(self) -> View:
        state = self.state
        name = self.result.fit.view.data or state.source.name
        places = self.places.tolist()
        return View(name, state.measure, state.method, state.level, self.way_to_communities, places, state.network)
