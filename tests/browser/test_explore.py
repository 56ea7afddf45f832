import sys

import networkx as nx
import numpy as np
import pytest
from playwright.sync_api import expect

import bueg_core as bueg
from tests.browser.driving import server, wait_until
from tests.paths import INPUTS, ROOT

PANES = ("network", "trace", "density", "shift", "centrality")


def shows(visitor, fit, measure="strength", method=None, level=0.95, communities=None):
    """Waits until the centrality pane holds this fit's upper bounds."""
    expected = np.sort(fit.centrality(method, level, communities).query("measure == @measure")["upper"])

    def matches():
        found = np.sort(visitor.drawn("pane-centrality", "intervals", "x1"))
        return len(found) == len(expected) and np.allclose(found, expected, rtol=1e-6)

    visitor.open("Explore")
    return wait_until(matches)


def test_every_widget_changes_the_values_as_the_library_does(visit):
    visitor, data, options = visit(), bueg.load_example("bfi"), {"seed": 1}
    visitor.sees("headline", "25 nodes, 2,800 participants")
    visitor.unfold()
    places = wait_until(lambda: visitor.drawn("pane-network", "nodes", "x"))
    assert shows(visitor, bueg.estimate(data, **options))
    for act, change in [
        (lambda: visitor.choose("Prior", "Lasso"), {"prior": bueg.Lasso()}),
        (lambda: visitor.type("λ shape", 400), {"prior": bueg.Lasso(400)}),
        (lambda: visitor.type("λ rate", "2,5"), {"prior": bueg.Lasso(400, 2.5)}),
        (lambda: visitor.type("Fixed λ", 30), {"prior": bueg.Lasso(fixed=30)}),
        (lambda: visitor.choose("Draws", "2,000"), {"draws": 250}),
        (lambda: visitor.type("Seed", 7), {"seed": 7}),
        (lambda: visitor.flip("Allow for skewed answers"), {"robust": False}),
        (lambda: visitor.choose("Missing answers", "Drop their rows"), {"missing": "drop"}),
        (lambda: visitor.flip("Treat answers as ordinal"), {"ordinal": True}),
    ]:
        act()
        options |= change
        assert shows(visitor, fit := bueg.estimate(data, **options))
    visitor.type("Fixed λ", "1e-7")
    visitor.sees("problem", "Fixed λ must be 0, or a number from 0.01")
    expect(visitor.page.get_by_role("textbox", name="Fixed λ")).to_have_value("30")
    visitor.type("Burn-in", 100)
    assert shows(visitor, fit := bueg.estimate(data, burn_in=100, **options))
    visitor.sees("pane-trace", "burn-in (100)")
    visitor.choose("Centrality measure", "Closeness")
    assert shows(visitor, fit, "closeness")
    visitor.choose("Centrality method", "Shift")
    assert shows(visitor, fit, "closeness", "shift")
    visitor.choose("Interval level", "80%")
    assert shows(visitor, fit, "closeness", "shift", 0.8)
    visitor.choose("Centrality measure", "Bridge strength")
    visitor.choose("Communities", "By item prefix")
    assert shows(visitor, fit, "bridge_strength", "shift", 0.8, "prefix")
    assert visitor.drawn("pane-network", "nodes", "x") == places


def test_presets_and_the_panes_own_controls(visit):
    visitor = visit()
    visitor.click("Paper")
    assert shows(
        visitor,
        bueg.estimate(bueg.load_example("bfi"), prior=bueg.Lasso(), burn_in=10_000, draws=1250, robust=False, seed=1),
        method="paper",
    )
    visitor.sees("notices", "less than half of the time")
    visitor.choose("Prior", "Horseshoe")
    expect(visitor.page.get_by_role("textbox", name="λ rate")).to_be_disabled()
    assert visitor.chosen("Centrality method") == "Paper"
    visitor.flip("Show τ")
    visitor.sees("pane-trace", "8 chains of τ")
    visitor.click("Lasso")
    visitor.sees("pane-hyperprior", "posterior, λ")
    visitor.click("Default")
    fit = bueg.estimate(bueg.load_example("bfi"), seed=1)
    assert shows(visitor, fit)
    visitor.choose("Sort by", "Data order")
    wait_until(
        lambda: np.allclose(visitor.drawn("pane-centrality", "estimates", "x"), fit.centrality()["estimate"][:25])
    )
    visitor.choose("Show", "Relative")
    relative = fit.centrality(relative=True)["upper"][:25]
    wait_until(lambda: np.allclose(visitor.drawn("pane-centrality", "intervals", "x1"), relative))
    visitor.choose("Show", "All methods")
    wait_until(lambda: len(visitor.drawn("pane-centrality", "estimates", "x")) == 100)
    visitor.flip("Predictability rings")
    ends = wait_until(lambda: visitor.drawn("pane-network", "rings", "end"))
    np.testing.assert_allclose(0.25 - np.array(ends) / (2 * np.pi), fit.predictability()["estimate"])
    x, y, radius = (visitor.drawn("pane-network", "rings", column)[15] for column in ("x", "y", "radius"))
    wait_until(lambda: (visitor.ink("pane-network", x, y, radius + 3) == (0x22, 0x27, 0x2E)).all(axis=1).sum() > 60)


def test_the_network_has_the_kept_edges_and_the_undecided_ones_on_request(visit):
    visitor, fit = visit(), bueg.estimate(INPUTS / "clean.csv", seed=1)
    visitor.upload(INPUTS / "clean.csv")
    visitor.sees("verdict", "clean.csv")
    visitor.click("Show the network")
    visitor.sees("headline", "80 participants")
    assert visitor.drawn("pane-network", "undecided", "x0") == []
    visitor.flip("Undecided edges")
    visitor.unfold()
    for certainty in (0.7, 0.99):
        visitor.choose("Edge certainty", f"{certainty:.0%}")
        evidence = fit.edges(certainty=certainty)["evidence"]
        expected = [(evidence == kind).sum() for kind in ("present", "undecided")]
        wait_until(
            lambda e=expected: (
                [len(visitor.drawn("pane-network", layer, "x0")) for layer in ("edges", "undecided")] == e
            )
        )
    assert expected[1] > 0
    visitor.choose("Prior", "Lasso")
    visitor.sees("pane-network", "95% interval excludes 0")
    assert visitor.chosen("Edges kept") == "By 95% rule"


def test_selecting_anywhere_selects_everywhere(visit):
    visitor, fit = visit(), bueg.estimate(bueg.load_example("bfi"), seed=1)
    visitor.sees("selected", "C4 (Do things in a half-way manner): strength 1.69")  # the headline's node
    visitor.sees("pane-shift", "folding adds 0.003")
    places = np.transpose([wait_until(lambda axis=axis: visitor.drawn("pane-network", "nodes", axis)) for axis in "xy"])
    visitor.page.wait_for_timeout(1000)
    visitor.tap("pane-network", *places[9])
    visitor.sees("pane-trace", "strength of C5")
    visitor.sees("pane-density", "Edges of C5")
    assert len(visitor.drawn("pane-density", "estimates", "y")) == 24
    visitor.page.wait_for_timeout(400)  # or it counts as a double click
    visitor.tap("pane-network", *places[15:17].mean(axis=0))
    for pane in ("trace", "density", "shift"):
        visitor.sees(f"pane-{pane}", "N1 – N2")
    visitor.sees("pane-density", f"{fit.network().loc['N1', 'N2']:.3f}")
    assert visitor.tick_labels("pane-density")[0] == "0"
    expect(visitor.page.get_by_role("radio", name="N1 – N2")).to_be_checked()
    visitor.tap("pane-centrality", 1.4, 24)
    weakest = fit.centrality()[:25].sort_values("estimate")["node"].iloc[0]
    wait_until(lambda: visitor.chosen("Node") == weakest)
    visitor.page.get_by_role("radio", name="A1 – A2").press("Space")
    visitor.sees("pane-density", "A1 – A2")
    assert visitor.drawn("pane-network", "chosen node", "x") == list(places[:2, 0])
    visitor.choose("Edge to", "O5")
    visitor.sees("pane-shift", "A1 – O5")


def test_nodes_can_be_dragged_zoomed_on_and_faded_and_exports_keep_their_places(visit, tmp_path):
    visitor = visit()
    visitor.sees("headline", "25 nodes")
    start = [wait_until(lambda axis=axis: visitor.drawn("pane-network", "nodes", axis))[0] for axis in "xy"]
    visitor.page.wait_for_timeout(1000)
    visitor.page.mouse.move(*visitor.spot("pane-network", *start))
    visitor.page.mouse.down()
    visitor.page.mouse.move(*visitor.spot("pane-network", 0.9, -0.8), steps=40)
    visitor.page.mouse.up()
    wait_until(lambda: "moved=0_0.9_-0.8" in visitor.address)
    visitor.flip("Fade other edges")
    own = (bueg.estimate(bueg.load_example("bfi"), seed=1).network()["C4"] != 0).sum()
    wait_until(lambda: sum(alpha > 0.1 for alpha in visitor.drawn("pane-network", "edges", "alpha")) == own)
    width = visitor.spot("pane-network", 1, 0)[0] - visitor.spot("pane-network", 0, 0)[0]
    visitor.click("+")
    wait_until(lambda: visitor.spot("pane-network", 1, 0)[0] - visitor.spot("pane-network", 0, 0)[0] > 1.4 * width)
    visitor.open("Export")
    for _ in range(2):
        graph = nx.read_graphml(visitor.download("Download the graph (GraphML)", tmp_path))
    assert (graph.nodes["A1"]["x"], graph.nodes["A1"]["y"]) == (0.9, -0.8)


@pytest.mark.parametrize("size", [(1366, 768), (1920, 1080)])
def test_all_five_panes_fit_on_the_screen(visit, size):
    page = visit(size=size).page
    for pane in PANES:
        expect(page.locator(f".pane-{pane} canvas").first).to_be_visible()
        box = page.locator(f".pane-{pane}").bounding_box()
        assert box["x"] + box["width"] <= size[0]
        assert box["y"] + box["height"] <= size[1]
        assert min(box["width"], box["height"]) > 190


def test_panel_serve_runs_the_app_folder(visit):
    with server(sys.executable, "-m", "panel", "serve", "app", "--address", "127.0.0.1", cwd=ROOT) as process:
        visitor = visit("app", url=process.url)
        visitor.sees("pane-centrality", "Strength, 95% span intervals")
        visitor.leave()
