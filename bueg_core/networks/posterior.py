"""One network's draws after burn-in, and what follows from them. Nothing here knows a node's name."""

from collections.abc import Callable, Collection, Hashable
from typing import TypeVar, cast

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from ..compute.caching import cached_property
from ..compute.sorting import sorted_rows
from ..compute.triangle import as_edges
from ..compute.workers import parallel_map
from ..mcmc.draws import Draws
from .measures import BRIDGE_MEASURES, SUMS, measure_networks, node_sum
from .pairs import Pairs
from .summaries import NEGLIGIBLE, Description, Interval, Normal, bonferroni, describe, equal_tailed, quantile, tail

Value = TypeVar("Value")

PRUNING_LEVEL = 0.95
PRIOR_SAY = 2
SORTED_AT_ONCE = 400_000
USUAL_SHARES = (0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.975, 0.995)


class Posterior:
    """`draws` has "edges", in the order of `pairs`. It may have "predictability", and any measure under its name.

    `spiked` says that an edge can be exactly 0, and `by_sign` that its estimate is its mean and not its mode. A model
    that knows more than its draws say overrides the members at the end of this class.
    """

    def __init__(
        self,
        pairs: Pairs,
        draws: Draws,
        burn_in: int = 0,
        spiked: bool = False,
        by_sign: bool = True,
        workers: int | None = None,
    ) -> None:
        self.pairs = pairs
        self.nodes = pairs.nodes
        self.draws = draws
        self.burn_in = burn_in
        self.spiked = spiked
        self.by_sign = by_sign
        self.workers = workers
        self._quantiles: dict[float, Floats] = {}
        self._memory: dict[tuple[Hashable, str, bytes], object] = {}

    @cached_property
    def edges(self) -> Floats:
        """Edges × draws."""
        return self.draws.pooled("edges", self.burn_in)

    def _sort_edges(self, shares: tuple[float, ...]) -> Description:
        """Sorts a block at a time and keeps the quantiles, since a sorted copy would double the memory."""
        edges = self.edges
        step = max(SORTED_AT_ONCE // edges.shape[1], 1)

        def summarise(start: int) -> tuple[list[Floats], Description]:
            ordered = sorted_rows(edges[start : start + step])
            return [quantile(ordered, share) for share in shares], describe(ordered)

        blocks = parallel_map(summarise, range(0, len(edges), step), self.workers)
        quantiles, descriptions = zip(*blocks, strict=True)
        self._quantiles.update(zip(shares, np.hstack(quantiles), strict=True))
        return Description(*np.hstack(descriptions))

    @cached_property
    def description(self) -> Description:
        return self._sort_edges(USUAL_SHARES)

    def edge_quantiles(self, *shares: float) -> list[Floats]:
        _ = self.description
        shares = tuple(round(share, 12) for share in shares)
        if not self._quantiles.keys() >= set(shares):
            self._sort_edges(shares)
        return [self._quantiles[share] for share in shares]

    @property
    def estimates(self) -> Floats:
        return self.description.mean if self.by_sign else self.description.mode

    def edge_interval(self, level: float) -> Interval:
        """A spike pulls middling edges towards 0, so under it the interval also takes in the unshrunk one."""
        drawn = Interval(self.estimates, *self.edge_quantiles(tail(level), 1 - tail(level)))
        return drawn.taking_in(self.unshrunk.interval(level)) if self.spiked else drawn

    @cached_property
    def significant(self) -> Booleans:
        return self.edge_interval(PRUNING_LEVEL).excludes_zero

    @cached_property
    def pruned(self) -> Floats:
        """The paper's network: the modes of the edges whose 95% interval excludes 0."""
        return np.where(self.significant, self.description.mode, 0.0)

    @cached_property
    def p_negligible(self) -> Floats:
        """The share of draws below NEGLIGIBLE in size, but at most PRIOR_SAY times what the data alone give.

        A prior of mostly small edges would otherwise call an edge negligible of which the data say nothing.
        """
        return np.minimum(self.description.negligible, PRIOR_SAY * self.unshrunk.within(NEGLIGIBLE))

    def either_way(self, edges: Floats) -> Floats:
        """For each unordered pair, the size of its larger edge."""
        sizes = abs(self.pairs.matrix(edges))
        return as_edges(np.maximum(sizes, sizes.T))

    def measure(self, networks: Floats, measure: str, communities: Integers | None) -> Floats:
        """Nodes × networks, for any edges × networks of this shape."""
        return measure_networks(networks, measure, communities, self.pairs)

    def remembered(
        self, key: Hashable, measure: str, communities: Integers | None, compute: Callable[[], Value]
    ) -> Value:
        """What `compute` gives for this measure. It runs once, since a page asks for the same several times."""
        groups = communities.tobytes() if communities is not None and measure in BRIDGE_MEASURES else b""
        if (key, measure, groups) not in self._memory:
            self._memory[key, measure, groups] = compute()
        return cast(Value, self._memory[key, measure, groups])

    def measure_draws(self, measure: str, communities: Integers | None = None) -> Floats:
        """Nodes × draws: the measure on each unpruned draw."""
        if measure in self.draws:
            return self.draws.pooled(measure, self.burn_in)
        return self.remembered("draws", measure, communities, lambda: self.measure(self.edges, measure, communities))

    def sorted_draws(self, measure: str, communities: Integers | None = None) -> Floats:
        return self.remembered(
            "sorted", measure, communities, lambda: sorted_rows(self.measure_draws(measure, communities))
        )

    def prepare(self, measures: Collection[str], communities: Integers | None) -> None:
        """Sort the draws of several measures on all cores. Those that the run did not store take longest."""
        order = sorted(measures, key=self.draws.__contains__)
        list(
            parallel_map(
                lambda name: self.sorted_draws(name, communities), order, self.workers if len(order) > 1 else 1
            )
        )

    def node_chains(self, node: int, measure: str, communities: Integers | None) -> Floats:
        """One node's measure as stored sweeps × chains, with the burn-in."""
        edges = self.draws.stored["edges"]
        if measure in SUMS:
            return node_sum(edges, self.pairs, node, measure, communities)
        if measure in self.draws:
            return self.draws.after(measure, 0)[node]
        return self.measure(self.draws.pooled("edges", 0), measure, communities)[node].reshape(edges.shape[1:])

    # What a model may know better.

    @cached_property
    def unshrunk(self) -> Normal:
        """Each edge without the prior's pull."""
        return Normal(self.description.mean, self.description.sd)

    @cached_property
    def fisher_edges(self) -> Normal:
        """Each edge's Fisher transform, for tests, with as little of the prior in it as the data allow."""
        centre, error = self.unshrunk
        return Normal(np.arctanh(centre), error / (1 - centre**2))

    @cached_property
    def rivals(self) -> Floats:
        """Edges × networks of another shape than the prior favours, which the data allow too."""
        return self.description.mean[:, None]

    @cached_property
    def linked(self) -> Booleans:
        """For each unordered pair, whether its nodes go together beyond chance, allowing for the number of pairs."""
        centre, error = self.unshrunk
        beyond = abs(centre) > error * bonferroni(PRUNING_LEVEL, len(centre))
        return self.either_way(beyond.astype(float)) > 0

    @property
    def node_noise(self) -> Floats:
        """The variance of each node's edges, over what the draws assume, up to a common factor."""
        return np.ones(self.nodes)

    @property
    def affinity(self) -> Floats:
        """For each unordered pair, how near each other a drawing should put its nodes."""
        return self.either_way(self.description.mean)

    def predictability(self, level: float) -> Interval:
        """The share of each node's variance that the other nodes explain."""
        return equal_tailed(sorted_rows(self.draws.pooled("predictability", self.burn_in)), level)
