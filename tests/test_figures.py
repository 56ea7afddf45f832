"""Figures on screen and in files."""

import io
import re
from xml.etree import ElementTree

import holoviews as hv
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image
from scipy.spatial.distance import pdist, squareform

import bueg_core as bueg
from bueg_core.data.examples import BUNDLED
from bueg_core.networks.layout import layout, node_radius
from bueg_core.plots import live
from bueg_core.plots.chart import brief_names, text_width
from bueg_core.plots.elements import literal
from bueg_core.plots.node_names import short_names
from bueg_core.plots.static import figure_bytes
from tests.geometry import outer_radii, pixels, through_nodes
from tests.paths import INPUTS

plots = bueg.plots
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(scope="module")
def fit(clean):
    return bueg.estimate(clean, seed=1)


@pytest.fixture(scope="module")
def ocd():
    return bueg.estimate(bueg.load_example("ocd_depression"), seed=1)


def svg(plot, **size):
    return ElementTree.fromstring(figure_bytes(plot, "svg", **size))


def texts(plot):
    return {element.text for element in svg(plot).iter(f"{SVG}text")}


def image(plot, kind="png", **options):
    return Image.open(io.BytesIO(figure_bytes(plot, kind, **options)))


def marks_in_file(drawing, layer):
    """Of the groups that carry the layer's name."""
    groups = [group for group in drawing.iter(f"{SVG}g") if group.get("id") == layer]
    defined = {shape for group in groups for shape in group.iterfind(f".//{SVG}defs/*")}
    shapes = [shape for group in groups for shape in group.iter() if shape not in defined]
    return sum(shape.tag in (f"{SVG}path", f"{SVG}use") for shape in shapes) or len(groups)


@pytest.fixture(scope="module")
def arguments(clean, fit):
    groups = bueg.compare_groups({"a": clean, "b": clean.assign(worry=-clean["worry"])}, draws=100, seed=1)
    priors, check = bueg.prior_sensitivity(clean, draws=100, seed=1), bueg.check_coverage(fit, [80, 200], 3)
    return {
        "network": (fit, None, None, 0.95, None, True, None, True, None, None, True),
        "networks": ({"one": fit, "two": bueg.ebic_glasso(clean)},),
        "edge_density": (fit, "worry", "focus"),
        "node_edges": (fit, "focus"),
        "stability": (bueg.bootstrap(clean, 30, seed=1),),
        **dict.fromkeys(["group_networks", "group_centrality", "difference_network", "difference_networks"], (groups,)),
        **dict.fromkeys(["coverage", "widths"], (check,)),
        **dict.fromkeys(["sensitivity_ranks", "sensitivity_edges"], (priors,)),
    }


@pytest.mark.parametrize("name", sorted(set(plots.__all__) - {"save", "layout"}))
def test_every_layer_is_drawn_in_a_notebook_on_a_page_and_in_a_file(name, arguments, fit):
    plot = getattr(plots, name)(*arguments.get(name, (fit,)))
    plot = next(iter(plot)) if isinstance(plot, hv.Layout) else plot
    wanted = {name: len(layer) for name, layer in plot.chart.layers.items() if len(layer)}
    assert wanted

    def count(renderer):
        return len(next(iter(renderer.data_source.data.values())))

    in_notebook = dict.fromkeys(wanted, 0)
    for part in list(hv.renderer("bokeh").get_plot(plot).subplots.values())[1:]:
        in_notebook[part.hmap.last.group] += count(part.handles["glyph_renderer"])
    on_page = {each.name: count(each) for each in hv.render(live.standing(plot.chart)).renderers if count(each)}
    drawing = svg(plot)
    in_file = {name: marks_in_file(drawing, name) for name in wanted}
    blank = {name: layer.data["text"].count("") for name, layer in plot.chart.layers.items() if "text" in layer.data}
    assert in_notebook == on_page == wanted
    assert in_file == {name: count - blank.get(name, 0) for name, count in wanted.items()}
    assert {key.label for key in plot.chart.legend + plot.chart.items} <= {
        text.text for text in drawing.iter(f"{SVG}text")
    }


def test_opts_hold_on_screen_and_in_files(fit):
    plot = plots.centrality(fit).opts(
        title="Mine", xlabel="Own label", width=900, height=300, xlim=(0, 40), bgcolor="#00FF00"
    )
    plot = plot.opts(hv.opts.Points(color="#FF00FF", size=30))
    figure = hv.render(plot)
    assert (figure.title.text, figure.xaxis[0].axis_label, figure.width, figure.x_range.end) == (
        "Mine",
        "Own label",
        900,
        40,
    )
    assert {"Mine", "Own label", "40"} <= texts(plot)
    picture = image(plot, dpi=100).convert("RGB")
    assert picture.size == pytest.approx((900, 300), abs=2)
    colours = {colour: count for count, colour in picture.getcolors(10**6)}
    assert colours[255, 0, 255] > 1000 < colours[0, 255, 0]
    assert {"Added", "worry"} <= texts(plots.centrality(fit) * hv.Text(0.5, 1, "Added"))
    assert "positive" in texts(plots.network(fit)) - texts(plots.network(fit).opts(show_legend=False))


def test_plots_joined_with_plus_keep_their_own_axes(fit):
    parts = plots.network(fit), plots.centrality(fit)
    figures = [figure for figure, *_ in hv.render(parts[0] + parts[1]).children]
    for figure, part in zip(figures, parts, strict=True):
        assert (figure.x_range.start, figure.y_range.start) == (part.chart.x.start, part.chart.y.start)


def test_formats_sizes_titles_and_greys(ocd):
    plot = plots.network(ocd, color="community", greyscale=True, title=False)
    picture = image(plot, "tif", width=8.5)
    assert (picture.format, picture.info["dpi"][0], picture.width) == (
        "TIFF",
        300,
        pytest.approx(8.5 / 2.54 * 300, abs=1),
    )
    assert picture.mode == "RGB"
    assert np.ptp(np.asarray(picture.convert("RGB"), int), axis=2).max() <= 20  # the ink is a little blue
    assert len(plot.chart.layers["negative edges"]) == (ocd.weights < 0).sum() > 0
    eps = figure_bytes(plots.edges(ocd), "eps", 12.7, 10.16)
    assert re.search(rb"%%BoundingBox: (.*)", eps)[1].split() == [b"0", b"0", b"360", b"288"]
    assert not any("edges kept" in text for text in texts(plot))
    assert "A {b} $$c$$" in texts(plots.network(ocd, title="A {b} $$c$$"))
    assert "$$" not in literal("$$x$$")
    with pytest.raises(ValueError, match="centimetres"):
        figure_bytes(plot, "png", 1200)


@pytest.mark.parametrize("name", ["network", "centralities", "ranks", "differences", "evidence"])
def test_figures_hold_names_as_text(name):
    markup = bueg.estimate(INPUTS / "markup_names.csv", seed=1)
    written = "\n".join(filter(None, texts(getattr(plots, name)(markup))))
    assert all(node in written for node in markup.nodes if len(node) < 24)


def test_no_strong_edge_passes_through_a_node_and_nothing_is_clipped(ocd, bfi_fit):
    charts = [plots.network(own, predictability=True).chart for own in (ocd, bfi_fit)]
    for kind in ("pearson", "polychoric"):
        samples = {
            number: bueg.Correlations(pd.read_csv(BUNDLED / f"ptsd_sample_{number}.csv", index_col=0), n, kind=kind)
            for number, n in enumerate((526, 365, 926, 965), 1)
        }
        charts += [panel.chart for panel in plots.group_networks(bueg.compare_groups(samples, seed=1))]
    for chart in charts:
        nodes, names, radii = chart.layers["nodes"].data, chart.layers["names"].data, outer_radii(chart)
        centres = np.column_stack([nodes["x"], nodes["y"]]) * pixels(chart)
        assert through_nodes(chart, 0.1) == []
        assert (abs(centres).max(axis=1) + radii < chart.size[0] / 2).all()
        assert (pdist(centres) > squareform(radii[:, None] + radii, checks=False)).all()
        assert all(
            text_width(text, names["size"][0]) < size for text, size in zip(names["text"], nodes["size"], strict=True)
        )
    crossed = plots.network(ocd, places=np.column_stack([np.arange(26) % 6, np.arange(26) // 6]))
    assert through_nodes(crossed.chart, 0.1)


@settings(max_examples=10)
@given(st.integers(2, 45), st.floats(0.02, 1), st.integers(0, 99))
def test_nodes_never_overlap(count, density, seed):
    rng, pairs = np.random.default_rng(seed), count * (count - 1) // 2
    places = layout([rng.uniform(0, 0.4, pairs) * (rng.random(pairs) < density)])
    assert abs(places).max() <= 1 + 1e-9
    assert pdist(places).min() > 2 * node_radius(count) or count > 25 > density * pairs


@given(st.lists(st.text("abAB12_ é[]", min_size=1, max_size=30), min_size=2, max_size=40, unique=True))
def test_labels_are_short_and_distinct(names):
    labels = short_names(names)
    assert len(set(labels)) == len(names) == len(set(brief_names(names)))
    assert max(map(len, labels)) <= 6


def test_labels_are_the_same_on_screen_and_keep_what_tells_items_apart():
    names = [
        "gender",
        *(
            f"How well does this describe you? [{item}]"
            for item in ("Love children", "Waste my time and that of others")
        ),
    ]
    assert brief_names(names) == ["1. gender", "2. Love children", "3. Waste my time and th…"]
    assert short_names(names) == short_names(brief_names(names)) == ["1", "2", "3"]
    assert short_names(["weightloss", "weightgain", "sad", "avoid_thoughts", "phq_item_10"]) == [
        "wloss",
        "wgain",
        "sad",
        "avoTh",
        "phq10",
    ]


def test_communities_places_and_a_common_scale(fit, clean):
    groups = {"first": fit.nodes[:2], "second": fit.nodes[2:]}
    chart = plots.network(fit, communities=groups).chart
    keys = {key.label: key.color for key in chart.items}
    assert chart.layers["nodes"].data["color"] == [keys["first"]] * 2 + [keys["second"]] * 4
    other = bueg.estimate(clean.iloc[:50, ::-1], seed=1)
    places = plots.layout(fit, other)
    first, second = (plots.network(own, places=places, largest=0.9).chart.layers for own in (fit, other))
    np.testing.assert_array_equal(first["nodes"].data["x"], second["nodes"].data["x"][::-1])
    assert first["edges"].data["width"].max() < chart.layers["edges"].data["width"].max() * 0.7
    with pytest.raises(ValueError, match="no position for 'worry'"):
        plots.network(fit, places=places.drop("worry"))


def test_plots_show_the_tables_numbers(bfi_fit):
    table = bfi_fit.centrality("shift", 0.8).query("measure == 'closeness'").sort_values("estimate", ascending=False)
    chart = plots.centrality(bfi_fit, "closeness", "shift", 0.8).chart
    assert list(chart.y.ticks.values()) == list(table["node"])
    np.testing.assert_array_equal(chart.layers["intervals"].data["x1"], table["upper"])
    draws = bfi_fit.edge_trace("A1", "A4").kept
    assert (
        f"{abs(draws).mean() - abs(draws.mean()):.4f}" in plots.shift_demo(bfi_fit, "A1", "A4").chart.legend[-1].label
    )
    edges = bfi_fit.edges(0.8).sort_values("estimate", ascending=False)
    np.testing.assert_array_equal(plots.edges(bfi_fit, 0.8).chart.layers["intervals"].data["x0"], edges["lower"])
    assert f"negligible: below 0.1 ({(edges['evidence'] == 'negligible').sum()})" in texts(plots.evidence(bfi_fit))
    assert plots.network(bfi_fit, edge_labels=0.5).chart.layers["edge labels"].data["text"] == [
        f"{edges['estimate'].max():.2f}"[1:]
    ]


def test_neither_the_prior_nor_saving_moves_the_nodes(tmp_path):
    fits = [bueg.estimate(INPUTS / "empty_cells.csv", prior=prior) for prior in (bueg.Lasso(), bueg.Flat())]
    bueg.save(fits[0], tmp_path / "a.bueg")
    for other in (fits[1], bueg.load(tmp_path / "a.bueg")):
        pd.testing.assert_frame_equal(plots.layout(other), plots.layout(fits[0]))
