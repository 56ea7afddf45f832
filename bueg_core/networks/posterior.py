"""The draws after burn-in, and the networks and measures that follow from them. Nothing here knows a node's name."""

import numpy as np

from ..compute.arrays import Booleans, Floats, Integers
from ..compute.caching import cached_property
from ..compute.workers import parallel_map
from ..mcmc.draws import Draws, stored_count
from ..models.gaussian.evidence import Evidence
from ..models.gaussian.sandwich import partial_correlations
from .measures import BRIDGE_MEASURES, PATH_MEASURES, as_matrix, implied_precision, is_connected, measure_networks
from .summaries import Description, Interval, critical_value, describe, quantile, tail

PRUNING_LEVEL = 0.95
SORTED_AT_ONCE = 400_000
USUAL_SHARES = (0.005, 0.025, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 0.95, 0.975, 0.995)


class Posterior:
    def __init__(self, draws: Draws, burn_in: int, evidence: Evidence, spiked: bool, workers: int | None) -> None:
        self.draws, self.burn_in, self.evidence, self.spiked, self.workers = draws, burn_in, evidence, spiked, workers
        self.nodes = draws.nodes
        self._quantiles: dict[float, Floats] = {}
        self._measures: dict[tuple[str, bytes], tuple[Floats, Floats]] = {}

    def after_burn_in(self, stored: Floats) -> Floats:
        """Parameters × draws, from parameters × stored sweeps × chains."""
        return stored[:, stored_count(self.burn_in, self.draws.thin) :].reshape(len(stored), -1)

    @cached_property
    def edges(self) -> Floats:
        return self.after_burn_in(self.draws.edges)

    def _sort_edges(self, shares: tuple[float, ...]) -> Description:
        """Sorts a block at a time and keeps the quantiles, since a sorted copy would double the memory."""
        edges = self.edges
        step = max(SORTED_AT_ONCE // edges.shape[1], 1)

        def summarise(start: int) -> Floats:
            ordered = np.sort(edges[start : start + step])
            return np.array([*(quantile(ordered, share) for share in shares), *describe(ordered)])

        table = np.hstack(list(parallel_map(summarise, range(0, len(edges), step), self.workers)))
        self._quantiles.update(zip(shares, table, strict=False))
        return Description(*table[len(shares) :])

    @cached_property
    def description(self) -> Description:
        return self._sort_edges(USUAL_SHARES)

    def edge_quantiles(self, *shares: float) -> list[Floats]:
        _ = self.description
        shares = tuple(round(share, 12) for share in shares)
        if not self._quantiles.keys() >= set(shares):
            self._sort_edges(shares)
        return [self._quantiles[share] for share in shares]

    @cached_property
    def unshrunk(self) -> tuple[Floats, Floats]:
        """Each edge with its shrinkage undone by one Newton step, and its standard error.

        This is Janková and van de Geer's (2015) 2K − KRK, which exists with fewer rows than nodes too.
        """
        precision = implied_precision(self.description.mean)
        stepped = 2 * precision - precision @ self.evidence.correlations @ precision
        np.fill_diagonal(stepped, np.maximum(np.diagonal(stepped), np.diagonal(precision) / 2))
        edges = partial_correlations(stepped).clip(-0.9999, 0.9999)
        return edges, (1 - edges**2) * np.sqrt(self.evidence.edge_inflation / self.evidence.n)

    def edge_interval(self, level: float) -> Interval:
        """A spike pulls middling edges towards 0, so under it the interval also takes in the unshrunk one."""
        lower, upper = self.edge_quantiles(tail(level), 1 - tail(level))
        if self.spiked:
            centre, error = self.unshrunk
            lower = np.minimum(lower, centre - critical_value(level) * error).clip(-1)
            upper = np.maximum(upper, centre + critical_value(level) * error).clip(None, 1)
        return Interval(self.description.mode, lower, upper)

    @cached_property
    def kept(self) -> Booleans:
        _, lower, upper = self.edge_interval(PRUNING_LEVEL)
        return (lower > 0) | (upper < 0)

    @cached_property
    def pruned(self) -> Floats:
        return np.where(self.kept, self.description.mode, 0.0)

    @cached_property
    def connected(self) -> bool:
        """Whether the pruned network is in one piece."""
        return is_connected(self.pruned != 0)

    @cached_property
    def unrelated(self) -> Booleans:
        """Nodes with no significant correlation or partial correlation, allowing for the number of tests."""
        centre, error = self.unshrunk
        marginal = np.arctanh((self.evidence.correlations - np.eye(self.nodes)).clip(-0.9999, 0.9999))
        z = np.maximum(
            abs(as_matrix(centre / error)), abs(marginal) * np.sqrt((self.evidence.n - 3) / self.evidence.kappa)
        )
        return z.max(axis=1) < critical_value(1 - (1 - PRUNING_LEVEL) / (2 * self.nodes - 2))

    def _measure(self, measure: str, communities: Integers | None) -> tuple[Floats, Floats]:
        key = measure, communities.tobytes() if communities is not None and measure in BRIDGE_MEASURES else b""
        if key not in self._measures:
            if measure in PATH_MEASURES:
                draws = self.after_burn_in(np.split(self.draws.paths, 2)[PATH_MEASURES.index(measure)])
            elif measure == "strength" and self.draws.thin == 1:
                draws = self.after_burn_in(self.draws.monitors[: self.nodes])
            else:
                draws = measure_networks(self.edges, measure, communities)
            self._measures[key] = draws, np.sort(draws)
        return self._measures[key]

    def measure_draws(self, measure: str, communities: Integers | None = None) -> Floats:
        """Nodes × draws: the measure on each unpruned draw."""
        return self._measure(measure, communities)[0]

    def sorted_draws(self, measure: str, communities: Integers | None = None) -> Floats:
        return self._measure(measure, communities)[1]
