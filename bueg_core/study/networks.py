"""Populations whose true network is known."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..compute.caching import cached_property
from ..compute.triangle import as_edges, as_matrix, edge_count, node_count
from ..data.check import prepare
from ..data.errors import DataError
from ..data.examples import BUNDLED, load_example, load_network
from ..data.limits import MAX_NODES
from ..data.sample import Sample
from ..data.table import Table, as_table
from ..models.gaussian.precision import implied_precision, partial_correlations
from ..networks.measures import MEASURES, measure_network
from ..results.settings import whole_number
from ..results.tables import network_table, read_network
from ..wording import quoted

SMALLEST_EIGENVALUE = 0.15  # of I − Ω in a generated network
RESAMPLING_TRIES = 100


@dataclass(frozen=True, eq=False)
class Population:
    """Samples come from `rows` with replacement, or else from a normal whose variances `kappa` inflates."""

    nodes: list[str]
    edges: Floats
    rows: Floats | None = None
    kappa: float = 1.0

    @cached_property
    def precision(self) -> Floats:
        return implied_precision(self.edges)

    @cached_property
    def centralities(self) -> dict[str, Floats]:
        return {measure: measure_network(self.edges, measure) for measure in MEASURES}

    def draw(self, n: int, rng: np.random.Generator) -> Floats:
        values: Floats
        if self.rows is None:
            values = rng.standard_normal((n, len(self.nodes))) @ np.linalg.cholesky(np.linalg.inv(self.precision)).T
            return values * np.sqrt(rng.gamma(1 / (self.kappa - 1), size=(n, 1))) if self.kappa > 1 else values
        for _ in range(RESAMPLING_TRIES):
            values = self.rows[rng.integers(len(self.rows), size=n)]
            if np.ptp(values, axis=0).all():
                return values
        raise DataError(f"Samples of {n} rows keep having a column with one value only. Use larger samples.")

    def sample(self, n: int, rng: np.random.Generator) -> Sample:
        return Sample.of_rows(self.draw(n, rng), self.nodes)


def of_network(weights: Table) -> Population:
    nodes, edges = read_network(weights)
    if np.linalg.eigvalsh(np.eye(len(nodes)) - as_matrix(edges))[0] < 1e-8:
        raise DataError(
            "No data can have these partial correlations: I − Ω is not positive definite. Weaken the edges."
        )
    return Population(nodes, edges)


def of_rows(data: Table) -> Population:
    """The complete rows are the population, so their own network is the truth."""
    sample = prepare(data, missing="drop")
    if sample.n < 2 * len(sample.nodes):
        raise DataError(f"{sample.n} complete rows are too few to stand for a population of {len(sample.nodes)} nodes.")
    return Population(sample.nodes, partial_correlations(np.linalg.inv(sample.correlations)), sample.values)


def _possible(edges: Floats) -> pd.DataFrame:
    """The edges, scaled down as far as positive definiteness needs."""
    largest = np.linalg.eigvalsh(as_matrix(edges))[-1]
    names = [f"V{node + 1}" for node in range(node_count(len(edges)))]
    return network_table(edges / max(largest / (1 - SMALLEST_EIGENVALUE), 1), names)


def _weighted(present: np.ndarray, positive: float, rng: np.random.Generator) -> pd.DataFrame:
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
    return _weighted(rng.permutation(pairs) < round(density * pairs), positive, rng)


def _shaped(shape: str, *arguments: float) -> Population:
    import networkx as nx

    graph = getattr(nx, shape)(*arguments, seed=1)
    return of_network(_weighted(as_edges(nx.to_numpy_array(graph)), 0.85, np.random.default_rng(1)))


def _factors(count: int, items: int, related: float) -> Population:
    """Items on correlated factors: dense within each factor, and faint between them."""
    loadings = np.repeat(np.eye(count), items, axis=0) * np.random.default_rng(1).uniform(0.5, 0.85, (count * items, 1))
    correlations = loadings @ (related + (1 - related) * np.eye(count)) @ loadings.T
    np.fill_diagonal(correlations, 1)
    return of_network(as_matrix(partial_correlations(np.linalg.inv(correlations))))


def _with_unrelated_node(network: pd.DataFrame) -> pd.DataFrame:
    names = [*network.index, "unrelated"]
    return network.reindex(index=names, columns=names, fill_value=0.0)


def _bundled(name: str) -> Callable[[], Population]:
    return lambda: of_network(load_network(name))


TUNING: dict[str, Callable[[], Population]] = {
    **{name: _bundled(name) for name in ("psych", "red", "rhd", "bfi_dense", "clusters", "split")},
    "psych_plus_one": lambda: of_network(_with_unrelated_node(load_network("psych"))),
    "empty": lambda: of_network(np.zeros((25, 25))),
    "bfi_rows": lambda: of_rows(load_example("bfi")),
    "msq_rows": lambda: of_rows(pd.read_csv(BUNDLED / "population_msq.csv")),
    "hubs": lambda: _shaped("barabasi_albert_graph", 20, 2),
    "small_world": lambda: _shaped("connected_watts_strogatz_graph", 12, 4, 0.2),
    "factors": lambda: _factors(3, 6, 0.4),
}
# Span's rules were fixed before these were first run.
HELD_OUT: dict[str, Callable[[], Population]] = {
    "blocks": lambda: _shaped("planted_partition_graph", 3, 5, 0.8, 0.08),
    "two_factors": lambda: _factors(2, 7, 0.6),
    "mixed_signs": lambda: of_network(random_network(10, 0.5, 0.5, seed=2)),
    "random_30": lambda: of_network(random_network(30, 0.15, seed=2)),
    "symptom_rows": lambda: of_rows(load_example("symptoms")),
}
NETWORKS = TUNING | HELD_OUT
STAND_INS = ("red", "rhd")  # the paper did not publish the weights of its own


def population(source: Table) -> Population:
    """From a bundled name, a square matrix of partial correlations, or rows to resample."""
    if isinstance(source, str) and "." not in source:
        if source not in NETWORKS:
            raise ValueError(f"There is no network {source!r}. There are {quoted(NETWORKS, most=20)}.")
        return NETWORKS[source]()
    table = as_table(source)
    return of_network(table) if table.shape[0] == table.shape[1] else of_rows(table)
