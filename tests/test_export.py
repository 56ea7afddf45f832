import zipfile
from xml.etree import ElementTree

import holoviews as hv
import numpy as np
import pandas as pd
import pytest
from PIL import Image

import bueg_core as bueg
from bueg_core.plots.interactive import literal
from bueg_core.report.prose import methods_paragraph, references
from tests.paths import INPUTS


@pytest.fixture(scope="module")
def markup():
    return bueg.estimate(INPUTS / "markup_names.csv", seed=1)


def test_spreadsheets_hold_names_as_text_and_no_formula(markup, tmp_path):
    bueg.write_tables(markup, tmp_path / "tables.xlsx")
    bueg.write_tables(markup, tmp_path / "tables")
    with zipfile.ZipFile(tmp_path / "tables.xlsx") as book:
        assert not any(b"<f" in book.read(name) for name in book.namelist() if "worksheets/sheet" in name)
    matrix = pd.read_excel(tmp_path / "tables.xlsx", "network", index_col=0, engine="calamine")
    pd.testing.assert_frame_equal(matrix, markup.network(), check_dtype=False)
    for path in (tmp_path / "tables").iterdir():
        cells = pd.read_csv(path, header=None, dtype=str).stack().dropna()
        assert not cells.str.match(r"[=+@]|-\D").any()
    assert "'=1+1" in list(pd.read_csv(tmp_path / "tables" / "network.csv", index_col=0))


@pytest.mark.parametrize("plot", ["network", "centrality", "ranks", "differences", "predictability"])
def test_figures_hold_names_as_text(markup, tmp_path, plot):
    bueg.plots.save(getattr(bueg.plots, plot)(markup), tmp_path / "a.svg")
    assert set(markup.nodes) <= {element.text for element in ElementTree.parse(tmp_path / "a.svg").iter()}


def test_every_plot_draws_its_chart_on_screen_and_in_print(clean, tmp_path):
    fit, plots = bueg.estimate(clean, seed=1), bueg.plots
    groups = bueg.compare_groups(clean.assign(arm=np.arange(80) % 2), "arm", draws=100)
    priors, check = bueg.prior_sensitivity(clean, draws=100, seed=1), bueg.check_coverage(fit, [80, 200], 3)
    arguments = {"edge_density": (fit, "worry", "focus"), "node_edges": (fit, "focus")}
    arguments |= dict.fromkeys(["group_networks", "difference_network"], (groups,)) | dict.fromkeys(
        ["coverage", "widths"], (check,)
    )
    arguments |= dict.fromkeys(["sensitivity_ranks", "sensitivity_edges"], (priors,))
    for name in set(plots.__all__) - {"save"}:
        plot = getattr(plots, name)(*arguments.get(name, (fit,)))
        plots.save(plot, tmp_path / "a.pdf")
        assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
        single = next(iter(plot)) if isinstance(plot, hv.Layout) else plot
        drawn = {
            renderer.name: len(renderer.data_source.data["color"])
            for renderer in hv.render(single).renderers
            if renderer.name
        }
        assert drawn == {layer: len(marks) for layer, marks in single.chart.layers.items()}
    plots.save(plots.trace(fit), tmp_path / "a.png")
    assert Image.open(tmp_path / "a.png").info["dpi"][0] == pytest.approx(300, abs=0.1)


def test_plots_show_the_tables_numbers(bfi_fit):
    table = bfi_fit.centrality("shift", 0.8).query("measure == 'closeness'").sort_values("estimate", ascending=False)
    chart = bueg.plots.centrality(bfi_fit, "closeness", "shift", 0.8).chart
    assert list(chart.y.ticks.values()) == list(table["node"])
    np.testing.assert_array_equal(chart.layers["intervals"].data["x1"], table["upper"])
    draws = bfi_fit.edge_trace("A1", "A4").kept
    assert (
        f"{abs(draws).mean() - abs(draws.mean()):.4f}"
        in bueg.plots.shift_demo(bfi_fit, "A1", "A4").chart.legend[-1].label
    )
    assert "$$" not in literal("$$x$$")


def test_the_prior_does_not_move_the_nodes(clean):
    first, second = (
        bueg.plots.network(bueg.estimate(clean, prior=prior)).chart.layers["nodes"]
        for prior in (bueg.Lasso(), bueg.Flat())
    )
    np.testing.assert_array_equal(first.data["x"], second.data["x"])


def test_the_methods_paragraph_follows_the_settings():
    fit = bueg.estimate(
        INPUTS / "empty_cells.csv", prior=bueg.Lasso(fixed=4), ordinal=True, draws=50, burn_in=70, seed=9
    )
    text = methods_paragraph(fit, "shift", 0.9)
    assert all(
        words in text
        for words in [
            "λ fixed at 4",
            "copula",
            "imputed",
            "seed 9",
            "burn-in of 70",
            "did not meet",
            "90% intervals",
            "shift",
        ]
    )
    assert [reference.split(",")[0] for reference in references(text)] == ["Jongerling", "Opsahl", "Wang"]


def test_other_libraries_and_the_notebook_get_the_same_fit(markup):
    graph, edges = markup.to_networkx(), markup.edges().query("kept")
    assert list(graph) == markup.nodes
    assert [graph.edges[a, b]["weight"] for a, b in zip(edges["node_a"], edges["node_b"], strict=True)] == list(
        edges["estimate"]
    )
    assert graph.number_of_edges() == len(edges)
    np.testing.assert_allclose(
        markup.to_arviz()["posterior"]["partial_correlation"].mean(["chain", "draw"]), markup.edges()["mean"], atol=1e-5
    )
    assert "<b>worry" not in markup.with_burn_in(10)._repr_html_()
    assert "&amp; *time*" in markup._repr_html_() or "=1+1" in markup._repr_html_()
