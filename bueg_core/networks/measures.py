"""The centrality measures, as qgraph defines them, on stacks of networks given as edges × networks."""

from typing import NamedTuple

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from ..compute.compiling import inner
from ..compute.lanes import Lanes, Rows
from .pairs import Pairs
from .paths import PATH_MEASURES, path_measures


class EdgeSum(NamedTuple):
    """A measure that adds up some of a node's edges."""

    signed: bool
    arriving: bool = True
    leaving: bool = True
    bridging: bool = False  # only those to other communities


SUMS = {
    "strength": EdgeSum(signed=False),
    "expected_influence": EdgeSum(signed=True),
    "bridge_strength": EdgeSum(signed=False, bridging=True),
    "bridge_expected_influence": EdgeSum(signed=True, bridging=True),
    "out_strength": EdgeSum(signed=False, arriving=False),
    "in_strength": EdgeSum(signed=False, leaving=False),
    "out_influence": EdgeSum(signed=True, arriving=False),
    "in_influence": EdgeSum(signed=True, leaving=False),
}
MEASURES = ("strength", *PATH_MEASURES, "expected_influence")
DIRECTED_MEASURES = ("out_strength", "in_strength", "out_influence", "in_influence")
BRIDGE_MEASURES = tuple(name for name, edge_sum in SUMS.items() if edge_sum.bridging)
ALL_MEASURES = MEASURES + DIRECTED_MEASURES + BRIDGE_MEASURES


def measures_of(pairs: Pairs, bridges: bool = False) -> tuple[str, ...]:
    """Those that such a network has, with the usual one first."""
    own = DIRECTED_MEASURES if pairs.directed else MEASURES
    return own + BRIDGE_MEASURES if bridges else own


def nearest_measure(measure: str, directed: bool) -> str:
    """The measure, or what comes closest in a network of the other kind."""
    own = DIRECTED_MEASURES if directed else MEASURES
    if measure not in (MEASURES if directed else DIRECTED_MEASURES):
        return measure
    return next(name for name in own if is_signed(name) == is_signed(measure))


def is_signed(measure: str) -> bool:
    return measure in SUMS and SUMS[measure].signed


def node_sum(edges: Floats, pairs: Pairs, node: int, measure: str, communities: Integers | None) -> Floats:
    """One node's value of a measure in SUMS. `edges` has an edge on its first axis, and may have any others."""
    edge_sum = SUMS[measure]
    first, second = pairs.ends
    total = np.zeros(edges.shape[1:], edges.dtype)
    for counted, own in ((edge_sum.arriving, pairs.arriving[node]), (edge_sum.leaving, pairs.leaving[node])):
        if not counted:
            continue
        if edge_sum.bridging:
            assert communities is not None
            own = own[communities[first[own]] != communities[second[own]]]
        values = edges[own]
        total += (values if edge_sum.signed else np.abs(values, out=values)).sum(axis=0)
    return total


@inner
def add_to_strengths(strengths: Rows, first: int, second: int, edge: Lanes) -> None:
    """Strength for a sampler, which follows it at the sweeps whose edges it does not store too."""
    strengths[first] += abs(edge)
    strengths[second] += abs(edge)


def measure_networks(
    edges: Floats, measure: str, communities: Integers | None = None, pairs: Pairs | None = None
) -> Floats:
    """Nodes × networks, which are undirected unless `pairs` says otherwise. Bridge measures need the communities."""
    pairs = pairs or Pairs.of_undirected(edges)
    if measure in PATH_MEASURES:
        return path_measures(edges, pairs.nodes)[measure]
    return np.array([node_sum(edges, pairs, node, measure, communities) for node in range(pairs.nodes)])


def measure_network(
    edges: Floats, measure: str, communities: Integers | None = None, pairs: Pairs | None = None
) -> Floats:
    """Each node's value in one network."""
    return measure_networks(edges[:, None], measure, communities, pairs)[:, 0]


def is_connected(present: Booleans) -> bool:
    """Whether these undirected edges join all nodes."""
    return bool(measure_network(present.astype(float), "closeness").any())
