"""The bundled populations, by name."""

from collections.abc import Callable, Sequence

import numpy as np
import pandas as pd

from ..compute.triangle import as_edges
from ..data.examples import BUNDLED, load_example, load_network
from ..data.table import Table, as_table
from ..wording import quoted
from .networks import Population, of_correlations, of_network, of_rows, random_network, weighted

LOADINGS = (0.5, 0.85)
CROSS_LOADINGS = (0.2, 0.35)
CROSSED_SHRINK = 0.75  # of the main loading, to make room for a second one
RESIDUAL_CORRELATION = 0.3


def _shaped(shape: str, *arguments: float) -> Population:
    import networkx as nx

    graph = getattr(nx, shape)(*arguments, seed=1)
    return of_network(weighted(as_edges(nx.to_numpy_array(graph)), 0.85, np.random.default_rng(1)))


def _factors(
    sizes: Sequence[int],
    related: float,
    crossing: float = 0.0,
    residual_pairs: int = 0,
    reversed_share: float = 0.0,
    seed: int = 1,
) -> Population:
    """Items on factors that correlate `related`: dense within each factor, and faint between them.

    A `crossing` share of the items also load on the next factor, and a `reversed_share` are worded the other way.
    """
    rng = np.random.default_rng(seed)
    home = np.repeat(np.arange(len(sizes)), sizes)
    items = len(home)
    loadings = np.eye(len(sizes))[home] * rng.uniform(*LOADINGS, (items, 1))
    crossed = np.flatnonzero(rng.random(items) < crossing)
    loadings[crossed] *= CROSSED_SHRINK
    loadings[crossed, (home[crossed] + 1) % len(sizes)] = rng.uniform(*CROSS_LOADINGS, len(crossed))
    correlations = loadings @ (related + (1 - related) * np.eye(len(sizes))) @ loadings.T
    residual_sd = np.sqrt(1 - np.diagonal(correlations))
    for a, b in rng.permutation(items)[: 2 * residual_pairs].reshape(-1, 2):
        correlations[[a, b], [b, a]] += RESIDUAL_CORRELATION * residual_sd[a] * residual_sd[b]
    np.fill_diagonal(correlations, 1)
    keys = np.where(rng.random(items) < reversed_share, -1, 1)
    return of_correlations(correlations * np.outer(keys, keys))


def _with_unrelated_node(network: pd.DataFrame) -> pd.DataFrame:
    names = [*network.index, "unrelated"]
    return network.reindex(index=names, columns=names, fill_value=0.0)


def _bundled(name: str) -> Callable[[], Population]:
    return lambda: of_network(load_network(name))


def _table(name: str) -> pd.DataFrame:
    return pd.read_csv(BUNDLED / f"{name}.csv")


def _wave(wave: int) -> Population:
    return of_rows(_table("two_waves").query(f"wave == {wave}").drop(columns=["id", "wave"]))


def _ptsd(sample: int) -> Population:
    return of_correlations(_table(f"ptsd_sample_{sample}").select_dtypes("number").to_numpy())


TUNING: dict[str, Callable[[], Population]] = {
    **{name: _bundled(name) for name in ("psych", "red", "rhd", "bfi_dense", "clusters", "split")},
    "psych_plus_one": lambda: of_network(_with_unrelated_node(load_network("psych"))),
    "empty": lambda: of_network(np.zeros((25, 25))),
    "hubs": lambda: _shaped("barabasi_albert_graph", 20, 2),
    "small_world": lambda: _shaped("connected_watts_strogatz_graph", 12, 4, 0.2),
    "blocks": lambda: _shaped("planted_partition_graph", 3, 5, 0.8, 0.08),
    "mixed_signs": lambda: of_network(random_network(10, 0.5, 0.5, seed=2)),
    "random_30": lambda: of_network(random_network(30, 0.15, seed=2)),
    "one_factor": lambda: _factors([10], 0, seed=5),
    "two_factors": lambda: _factors([7, 7], 0.6),
    "factors": lambda: _factors([6, 6, 6], 0.4),
    "cross_loadings": lambda: _factors([5, 5, 5, 5], 0.3, crossing=0.3, seed=2),
    "residuals": lambda: _factors([8, 6, 4], 0.45, residual_pairs=4, seed=3),
    "reverse_keyed": lambda: _factors([6, 6, 6], 0.4, reversed_share=0.35, seed=4),
    "symptom_rows": lambda: of_rows(load_example("symptoms")),
    "bfi_rows": lambda: of_rows(load_example("bfi")),
    "msq_rows": lambda: of_rows(_table("population_msq")),
    "ocd_rows": lambda: of_rows(_table("ocd_depression")),
    "phq_gad_rows": lambda: _wave(1),
    "emotion_rows": lambda: of_rows(_table("emotion_diary").drop(columns=["PID", "UNIT", "OCCASION"])),
    "ptsd_1": lambda: _ptsd(1),
}
# The prior and span's rules were fixed before these were first run.
HELD_OUT: dict[str, Callable[[], Population]] = {
    "five_factors": lambda: _factors([7, 6, 5, 4, 3], 0.25, seed=11),
    "messy_factors": lambda: _factors([9, 7, 5], 0.5, crossing=0.2, residual_pairs=3, reversed_share=0.25, seed=12),
    "random_15": lambda: of_network(random_network(15, 0.25, seed=13)),
    "ring_lattice": lambda: _shaped("connected_watts_strogatz_graph", 22, 4, 0.1),
    "second_wave_rows": lambda: _wave(2),
    "ptsd_4": lambda: _ptsd(4),
}
NETWORKS = TUNING | HELD_OUT
STAND_INS = ("red", "rhd")  # the paper did not publish the weights of its own


def population(source: Table) -> Population:
    """From a bundled name, a square matrix of partial correlations, or rows to resample."""
    if isinstance(source, str) and "." not in source:
        if source not in NETWORKS:
            raise ValueError(f"There is no network {source!r}. There are {quoted(NETWORKS, most=len(NETWORKS))}.")
        return NETWORKS[source]()
    table = as_table(source)
    return of_network(table) if table.shape[0] == table.shape[1] else of_rows(table)
