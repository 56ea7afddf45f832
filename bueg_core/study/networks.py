"""Populations whose true network is known."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..compute.arrays import Booleans, Floats, Integers
from ..compute.caching import cached_property
from ..compute.triangle import as_matrix, edge_count, node_count
from ..data import sampling
from ..data.check import prepare
from ..data.errors import DataError
from ..data.limits import MAX_NODES
from ..data.sample import Sample
from ..data.sampling import resampled, whole_units
from ..data.table import Table
from ..models.gaussian.precision import implied_precision, partial_correlations
from ..networks.measures import MEASURES, measure_network
from ..results.settings import whole_number
from ..results.tables import network_table, read_network

SMALLEST_EIGENVALUE = 0.15  # of I − Ω in a generated network
RESAMPLING_TRIES = 100


@dataclass(frozen=True, eq=False)
class Population:
    """Samples come from `rows` with replacement, or else from a normal whose variances `kappa` inflates.

    `thresholds` cut each node's normal values into ordinal answers. Each simulated row lacks the answers that a random
    row of `gaps` lacks. Rows come in units of the sizes in `units`, which hold a share `between` of the variance.
    """

    nodes: list[str]
    edges: Floats
    rows: Sample | None = None
    kappa: float = 1.0
    thresholds: list[Floats] | None = None
    gaps: Booleans | None = None
    units: Integers | None = None
    between: float = 0.0

    @cached_property
    def precision(self) -> Floats:
        return implied_precision(self.edges)

    @cached_property
    def centralities(self) -> dict[str, Floats]:
        return {measure: measure_network(self.edges, measure) for measure in MEASURES}

    def _simulated(self, n: int, rng: np.random.Generator) -> Sample:
        units = None if self.units is None else whole_units(self.units, n, rng)[1]
        n = n if units is None else len(units)
        noise = rng.standard_normal((n, len(self.nodes)))
        if units is not None:
            shared = rng.standard_normal((units.max() + 1, len(self.nodes)))
            noise = np.sqrt(1 - self.between) * noise + np.sqrt(self.between) * shared[units]
        values = noise @ np.linalg.cholesky(np.linalg.inv(self.precision)).T
        if self.kappa > 1:
            values *= np.sqrt(rng.gamma(1 / (self.kappa - 1), size=(n, 1)))
        for node, thresholds in enumerate(self.thresholds or []):
            values[:, node] = np.searchsorted(thresholds, values[:, node])
        if self.gaps is not None:
            values[self.gaps[rng.integers(len(self.gaps), size=n)]] = np.nan
        with np.errstate(invalid="ignore", divide="ignore"):  # a column can come out constant
            return sampling.of_rows(self.nodes, values, units=units)

    def sample(self, n: int, rng: np.random.Generator) -> Sample:
        for _ in range(RESAMPLING_TRIES):
            sample = self._simulated(n, rng) if self.rows is None else resampled(self.rows, n, rng)
            assert sample.values is not None
            if (np.fmax.reduce(sample.values) > np.fmin.reduce(sample.values)).all():
                return sample
        raise DataError(f"Samples of {n} rows keep having a column with one value only. Use larger samples.")

    def draw(self, n: int, rng: np.random.Generator) -> Floats:
        values = self.sample(n, rng).values
        assert values is not None
        return values


def of_network(weights: Table) -> Population:
    nodes, edges = read_network(weights)
    if np.linalg.eigvalsh(np.eye(len(nodes)) - as_matrix(edges))[0] < 1e-8:
        raise DataError(
            "No data can have these partial correlations: I − Ω is not positive definite. Weaken the edges."
        )
    return Population(nodes, edges)


def of_correlations(correlations: Floats) -> Population:
    return of_network(as_matrix(partial_correlations(np.linalg.inv(correlations))))


def of_rows(data: Table) -> Population:
    """The complete rows are the population, so their own network is the truth."""
    sample = prepare(data, missing="drop")
    if sample.n < 2 * len(sample.nodes):
        raise DataError(f"{sample.n} complete rows are too few to stand for a population of {len(sample.nodes)} nodes.")
    return Population(sample.nodes, partial_correlations(np.linalg.inv(sample.correlations)), sample)


def _possible(edges: Floats) -> pd.DataFrame:
    """The edges, scaled down as far as positive definiteness needs."""
    largest = np.linalg.eigvalsh(as_matrix(edges))[-1]
    names = [f"V{node + 1}" for node in range(node_count(len(edges)))]
    return network_table(edges / max(largest / (1 - SMALLEST_EIGENVALUE), 1), names)


def weighted(present: np.ndarray, positive: float, rng: np.random.Generator) -> pd.DataFrame:
    signs = np.where(rng.random(len(present)) < positive, 1, -1)
    return _possible(present * signs * rng.uniform(0.1, 0.45, len(present)))


def random_network(
    nodes: int = 25, density: float = 0.2, positive: float = 0.8, seed: int | None = None
) -> pd.DataFrame:
    """Partial correlations on a `density` share of all pairs, a `positive` share of them above 0.

    Sizes are uniform from .1 to .45, and are then scaled down together until data can have them.
    """
    if not (0 <= density <= 1 and 0 <= positive <= 1):
        raise ValueError("density and positive must lie between 0 and 1.")
    rng = np.random.default_rng(seed)
    pairs = edge_count(whole_number("nodes", nodes, 2, MAX_NODES))
    return weighted(rng.permutation(pairs) < round(density * pairs), positive, rng)
