"""A model that the library has never seen gets its run, convergence, tables, centralities and plots."""

from typing import NamedTuple
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest

import bueg_core as bueg
from bueg_core.compute.lanes import LANES, lane_array
from bueg_core.compute.progress import silent
from bueg_core.mcmc.draws import Draws, Quantities
from bueg_core.mcmc.length import complete
from bueg_core.mcmc.run import Run
from bueg_core.networks.pairs import Pairs
from bueg_core.networks.posterior import Posterior
from bueg_core.report.findings import headline
from bueg_core.results.network import Network

NODES = ["sad", "tired", "worried", "calm"]
SLOPES = np.array([[0.5, 0.3, 0.2, -0.25], [0, 0.4, 0, 0], [0.15, 0.35, 0, 0], [0, 0, -0.1, 0]])  # row → column
SD = 0.02
BURN_IN = 300


class Chains(NamedTuple):
    slopes: np.ndarray
    rng: np.random.Generator


class Slopes:
    """A model and its sampler in one: slow autoregressions around known slopes."""

    quantities = Quantities(stored={"slopes": 16}, monitored={"total": 1}, judged=("total",))
    sweep_work = 1000
    memory = 0.97

    def start(self, rng):
        return Chains(lane_array(16, rng.normal(size=(16, LANES))), rng)

    def advance(self, chains, stretch, draws):
        centre, lanes = SLOPES.reshape(16, 1), slice(stretch.group * LANES, (stretch.group + 1) * LANES)
        for sweep in range(stretch.start, stretch.stop):
            noise = chains.rng.normal(0, SD * np.sqrt(1 - self.memory**2), (16, LANES))
            chains.slopes[:] = centre + self.memory * (chains.slopes - centre) + noise
            draws.stored["slopes"][:, sweep, lanes] = chains.slopes
            draws.monitors["total"][0, sweep, lanes] = chains.slopes.sum(axis=0)

    def refresh(self, chains):
        pass

    def derive(self, draws, start, stop):
        pass

    def posterior(self, draws, burn_in, workers):
        own = Draws({"edges": draws.stored["slopes"]}, {}, draws.sweeps, draws.thin)
        return Posterior(Pairs(4, directed=True), own, burn_in, workers=workers)


@pytest.fixture(scope="module")
def run():
    run, _, converged = complete(Run.start(Slopes(), 8, seed=1), BURN_IN, None, None, silent)
    return run, converged


@pytest.fixture(scope="module")
def temporal(run):
    return Network(NODES, Slopes().posterior(run[0].draws, BURN_IN, None))


def test_the_run_extends_until_the_models_own_monitor_converges(run):
    assert run[1] is True
    assert 1250 < run[0].draws.sweeps - BURN_IN < 12_500


def test_the_tables_have_every_arrow_and_self_loop(temporal):
    edges = temporal.edges().set_index(["node_a", "node_b"])
    np.testing.assert_allclose(temporal.network(), SLOPES, atol=0.01)
    np.testing.assert_array_equal(edges["kept"], SLOPES.ravel() != 0)
    row = edges.loc[("worried", "tired"), ["lower", "upper"]]
    assert list(row) == pytest.approx([0.35 - 1.96 * SD, 0.35 + 1.96 * SD], abs=0.008)
    assert temporal.edge_trace("tired", "tired").kept.mean() == pytest.approx(0.4, abs=0.005)
    pair = temporal.edge_differences([("sad", "worried"), ("worried", "sad")]).iloc[0]
    assert list(pair[:3]) == ["sad → worried", "worried → sad", pytest.approx(0.05, abs=0.015)]


def test_centralities_go_in_and_out_and_leave_out_self_loops(temporal):
    graph = temporal.to_networkx()
    graph.remove_edges_from(list(nx.selfloop_edges(graph)))
    between = SLOPES - np.diag(np.diag(SLOPES))
    truth = {
        "out_strength": abs(between).sum(axis=1),
        "in_strength": abs(between).sum(axis=0),
        "out_influence": between.sum(axis=1),
        "in_influence": between.sum(axis=0),
    }
    table = temporal.centrality()
    assert list(table["measure"].unique()) == list(truth)
    assert (table["lower"] <= np.concatenate(list(truth.values()))).all()
    assert (table["upper"] >= np.concatenate(list(truth.values()))).all()
    np.testing.assert_allclose(table["estimate"], np.concatenate(list(truth.values())), atol=0.03)
    np.testing.assert_allclose([d for _, d in graph.in_degree(weight="weight")], truth["in_influence"], atol=0.02)
    assert list(temporal.ranks()["median"]) == [1, 4, 2, 3]
    assert temporal.differences("in_strength")["estimate"][0] == pytest.approx(0.15 - 0.65, abs=0.03)
    assert headline(temporal, "in_strength").startswith("tired is the likeliest")
    with pytest.raises(ValueError, match="no measure 'closeness'"):
        temporal.ranks("closeness")


def test_the_plot_has_arrows_that_point_from_row_to_column(temporal, tmp_path):
    plot = bueg.plots.network(temporal)
    layers = {name: layer.data for name, layer in plot.chart.layers.items()}
    places = np.column_stack([layers["nodes"]["x"], layers["nodes"]["y"]])
    pointing = set()
    for corners in np.stack([layers["arrowheads"]["xs"], layers["arrowheads"]["ys"]], axis=-1):
        direction = corners[1] - corners[[0, 2]].mean(axis=0)
        to_nodes = places - corners[1]
        alignment = to_nodes @ direction / np.hypot(*to_nodes.T)
        pointing.add((alignment.argmin(), alignment.argmax()))
    assert pointing == {(a, b) for a, b in np.argwhere(SLOPES) if a != b}
    assert len(layers["loops"]["xs"]) == 2
    plots = bueg.plots
    others = plots.centrality(temporal) + plots.ranks(temporal) + plots.trace(temporal, "sad")
    plots.save(plot + others + plots.edge_density(temporal, "sad", "sad"), tmp_path / "a.svg")
    assert {*NODES, "Out-strength"} <= {element.text for element in ElementTree.parse(tmp_path / "a.svg").iter()}
