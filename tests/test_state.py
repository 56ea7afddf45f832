"""One value says what is on screen, whatever clicks led there."""

import io
from contextlib import chdir
from dataclasses import replace

import networkx as nx
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import bueg_core as bueg
from bueg_app import exports, questions
from bueg_app.address import for_others, query_of, state_of
from bueg_app.settings import Choice, Number, Switch
from bueg_app.shelf import Shelf
from bueg_app.source import Source, Upload, example
from bueg_app.state import FIGURES, PAGES, PAPER, SECTIONS, SETTINGS, State
from bueg_app.views.network import nearest
from bueg_core.data.examples import BUNDLED
from bueg_core.networks.measures import BRIDGE_MEASURES, MEASURES
from bueg_core.networks.methods import METHODS
from bueg_core.plots.drawing import plain_network
from bueg_core.report.findings import edge_verdict, headline
from bueg_core.toolkit.export import all_tables, document_of, overall_verdict, report_bytes
from tests.browser.driving import wait_until
from tests.paths import DOUBTFUL, INPUTS
from tests.visiting import Guest, remembering_charts


def upload(path):
    return Upload(path.name, path.read_bytes()).opened()


def small_survey():
    table = bueg.load_example("bfi", covariates=True).iloc[:160, [0, 1, 2, 15, 16, 17, 25]]
    return Source("survey", "data", table, bueg.Codebook().with_entry("gender", role="group"))


SURVEY = small_survey()
CHANGES = {
    "prior": ["Adaptive", "Lasso", "Horseshoe", "Flat"],
    "rate": [0.5],
    "fixed": [0.0, 8.0],
    "burn_in": [0, 250, 800],
    "draws": [0, 2000],
    "seed": [1, 2],
    "robust": [False, True],
    "missing": ["drop", "impute"],
    "measure": ["strength", "closeness", "bridge_strength"],
    "method": ["span", "simple", "edge_weights"],
    "level": [0.8, 0.95],
    "certainty": [0.7, 0.99],
    "communities": ["prefix", "detect"],
    "page": ["Explore", "Compare", "Check", "Export", "Data"],
    "section": SECTIONS,
    "selection": [(), (2,), (0, 4)],
    "color": ["community"],
    "rings": [True],
    "undecided": [True],
    "focus": [True],
    "moved": [(1.0, 0.5, -0.25)],
    "view": ["relative", "all"],
    "order": ["width"],
    "shrinkage": [True],
    "nodes": [(3, 1)],
    "edges": [(0, 1, 2, 5)],
    "figure": ["Ranks", "Groups"],
    "width": [8.5],
    "titled": [True],
    "greyscale": [True],
    "edge_labels": [True],
}
STEPS = st.one_of(
    *[st.sampled_from([{name: value} for name, values in CHANGES.items() for value in values])] * 3,
    st.sampled_from(["cancel", "wait", "back", "default", "paper", "other data", {"by": 6, "comparing": True}]),
)


@pytest.fixture(autouse=True, scope="module")
def remembered_charts():
    with remembering_charts:
        yield


def tables(shown):
    return all_tables(exports.Results(shown).subject)


def report(shown):
    return report_bytes(document_of(replace(exports.Results(shown).subject, sensitivity=False)), "html").decode()


def charts(shown, figure):
    return exports.chosen_charts(exports.Results(replace(shown, state=shown.state.changed(figure=figure))))


def find(key):
    return SURVEY if key == SURVEY.key else None


@settings(max_examples=15)
@given(st.sampled_from(CHANGES["page"]), st.lists(st.tuples(STEPS, st.booleans()), min_size=6, max_size=14))
def test_any_way_to_a_state_shows_what_its_link_shows(page, steps):
    guest = Guest(State(SURVEY, page=page), with_page=True)
    store, history = guest.store, []
    guest.waits()
    for step, patient in steps:
        history.append(query_of(store.state))
        if step == "cancel":
            store.desk.cancel()
        elif step == "back":
            store.go(state_of(history[max(len(history) - 3, 0)], find)[0])
        elif step in ("default", "paper"):
            store.go(store.state.with_preset({} if step == "default" else PAPER | {"burn_in": 1000}))
        elif step == "other data":
            store.go(store.state.with_source(example("chain") if store.state.source is SURVEY else SURVEY))
        elif step != "wait":
            store.change(**step)
        if patient:
            guest.waits()
    screen = guest.screen()
    state, problems = state_of(query_of(store.state), find)
    assert (state, problems, store.stale) == (store.state, [], False)
    fresh = Guest(state, with_page=True)
    assert fresh.screen() == screen
    assert exports.script(fresh.store.shown) == exports.script(store.shown)


@pytest.mark.parametrize("page", ["Explore", "Compare", "Export"])
def test_each_change_by_itself_reaches_the_page(page):
    """Random steps can miss a field that a view forgets to follow, since a later one redraws it."""
    guest = Guest(State(SURVEY, page=page), with_page=True)
    about_the_view = list(CHANGES)[list(CHANGES).index("measure") :]
    for name in about_the_view:
        if name != "page" and (page == "Compare" or name not in ("section", "nodes", "edges")):
            guest.changes(**{name: next(value for value in CHANGES[name] if value != guest.store.state[name])})
            assert guest.screen() == Guest(guest.store.state, with_page=True).screen(), name


def test_files_are_groups_and_a_saved_comparison_opens():
    first, second = (upload(BUNDLED / f"ptsd_sample_{number}.csv") for number in (1, 2))
    source = first.with_codebook(bueg.Codebook(n=526, kind="polychoric")).with_others([second])
    guest = Guest(State(source, page="Compare", section="Groups"), with_page=True)
    assert "Give the number of participants behind ptsd_sample_2.csv" in guest.reads()
    shown = guest.changes(source=source.with_others([second.with_codebook(bueg.Codebook(n=365))]), comparing=True)
    found = guest.store.known("groups", questions.comparison(shown))
    assert [(fit.n, fit.codebook.kind) for fit in found.fits.values()] == [(526, "polychoric"), (365, "polychoric")]
    with chdir(BUNDLED):
        exec(exports.script(shown), names := {})
    pd.testing.assert_frame_equal(names["groups"].edges(), found.edges())
    verdict = overall_verdict(found, 0.95).replace("<", "&lt;")
    assert verdict in guest.reads()
    guest.opens(Upload("c.bueg", exports.saved_comparison(exports.Results(shown, found))).opened())
    assert verdict in guest.reads()
    guest.changes(page="Export")
    assert "in each of 2 groups" in guest.reads()


def other_value(kind, value):
    if isinstance(kind, Switch):
        return not value
    if isinstance(kind, Choice):
        return next(option for option in reversed(kind.options.values()) if option != value)
    if isinstance(kind, Number):
        return kind.parse(kind.write(kind.high))
    return (5, 6)


@pytest.mark.parametrize("name", SETTINGS)
def test_every_setting_goes_through_a_link(name):
    state = State(example("emotion_diary" if name == "network" else "symptoms"))
    state = state.changed(**{name: other_value(SETTINGS[name], state[name])})
    assert state_of(query_of(state), find) == (state, [])


def test_a_bad_value_in_a_link_is_named_and_the_rest_holds():
    state, problems = state_of("?prior=Nonsense&seed=-4&level=0.8&fixed=1e-7&unknown=1&penalty=30", find)
    assert state == State().changed(level=0.8, penalty="30")
    assert [word in problem for word, problem in zip(("Nonsense", "1e-7", "-4"), problems, strict=True)] == [True] * 3


@pytest.mark.parametrize(
    ("name", "text", "value"), [("rate", "0,5", 0.5), ("burn_in", "1,000", 1000), ("fixed", "0", 0)]
)
def test_numbers_as_people_type_them(name, text, value):
    assert SETTINGS[name].parse(text) == value
    for bad in ("", "nan", "1e9", "1,2,3", "-1"):
        with pytest.raises(ValueError, match=SETTINGS[name].label):
            SETTINGS[name].parse(bad)


def test_cancel_and_presets_take_every_setting_along():
    guest = Guest(State(SURVEY))
    store, before = guest.store, guest.changes(level=0.8, ordinal=True, measure="closeness")
    store.go(store.state.with_preset(PAPER).changed(page="Export"))
    assert store.stale
    assert store.shown is before
    store.desk.cancel()
    assert store.state == store.shown.state == before.state.changed(page="Export")
    assert store.state.with_preset({}) == State(SURVEY, page="Export", measure="closeness")


def test_cancelling_the_first_run_or_a_lesson_leaves_a_page_that_holds():
    guest = Guest(State(prior="Lasso"))
    guest.store.desk.cancel()
    assert guest.waits().state == State()
    guest = Guest(State(page="Learn", lesson="d").changed(people=300), with_page=True)
    screen = guest.screen()
    guest.store.change(people=1000)
    guest.store.desk.cancel()
    assert (guest.store.state["people"], guest.screen()) == (300, screen)
    assert "exactly 0" in Guest(State(page="Learn", lesson="d").changed(kind="SpikeSlab"), with_page=True).reads()


def test_a_refusal_puts_the_settings_back_and_keeps_new_data_as_a_draft():
    wide = upload(INPUTS / "more_columns_than_rows.csv")
    guest = Guest(State(SURVEY, prior="Flat"))
    before = guest.waits()
    assert guest.opens(wide).state == before.state.changed(draft=wide)
    assert "Flat prior needs" in guest.store.desk.problem


@pytest.mark.parametrize("lengths", [[(800, 0), (100, 0)], [(250, 100_000), (250, 2000), (20_000, 2000), (0, 0)]])
def test_the_burn_in_and_the_draws_give_what_the_library_gives(lengths):
    guest = Guest(State(example("symptoms")))
    guest.waits()
    for burn_in, draws in lengths:
        shown = guest.changes(burn_in=burn_in, draws=draws)
        expected = bueg.estimate(bueg.load_example("symptoms"), burn_in=burn_in, draws=draws // 8 or None, seed=1)
        pd.testing.assert_frame_equal(shown.fit.centrality(), expected.centrality(), check_exact=True)


def test_a_saved_fit_opens_as_it_was_shown():
    guest = Guest(State(SURVEY))
    saved = guest.changes(method="paper", level=0.8, measure="closeness", certainty=0.7, moved=(0, 0.1, 0.2))
    later = Guest(State(SURVEY, prior="Flat", page="Export"), with_page=True)
    opened = later.opens(source := Upload("a.bueg", exports.saved_fit(saved)).opened())
    for name, table in tables(saved).items():
        pd.testing.assert_frame_equal(tables(opened)[name], table)
    np.testing.assert_array_equal(opened.places, saved.places)
    assert state_of(query_of(opened.state), lambda key: source) == (opened.state, [])
    assert later.opens(SURVEY).state.method == "span"


@pytest.mark.parametrize(("nodes", "rows"), [(30, 45), (50, 400)])
def test_a_saved_fit_is_small_even_when_its_run_goes_to_the_cap(nodes, rows, tmp_path):
    table = np.random.default_rng(1).normal(size=(rows, nodes))
    fit = bueg.estimate(table, prior=bueg.Lasso(), draws=12_500 if nodes == 30 else None, seed=1)
    bueg.save(fit, tmp_path / "a.bueg")
    assert (tmp_path / "a.bueg").stat().st_size < 60e6
    pd.testing.assert_frame_equal(bueg.load(tmp_path / "a.bueg").edges(), fit.edges())


def test_every_export_follows_the_screen():
    guest = Guest(State(SURVEY))
    shown = guest.changes(measure="closeness", method="simple", level=0.8, moved=(1, 0.5, -0.25))
    graph, table = nx.read_graphml(io.BytesIO(exports.graph(shown))), shown.fit.centrality("simple", 0.8)
    assert [graph.nodes[node]["closeness"] for node in graph] == list(table.query("measure == 'closeness'")["estimate"])
    assert (graph.graph["level"], graph.graph["data"], graph.nodes["A2"]["x"]) == (0.8, "survey", 0.5)
    page = report(shown)
    assert headline(shown.fit, "closeness", 0.8) in page
    assert all(words in page for words in ("Data: survey", "80% intervals from the simple", "<td>yes</td>"))
    assert "<th>node_a" not in page
    exec(exports.script(shown), names := {"data": SURVEY.table})
    pd.testing.assert_frame_equal(names["centrality"], table)


def test_groups_use_all_rows_their_labels_and_the_settings_and_can_be_left_out():
    table = bueg.load_example("bfi").iloc[:, :5].sample(6002, replace=True, random_state=1)
    table["arm"] = [1] * 5000 + [2, 3, 4, 5] * 250 + [6, 6]
    table.attrs["labels"] = {"arm": list(enumerate("ABCDEF", 1))}
    source = Source("arms", "data", table, bueg.Codebook().with_entry("arm", role="group"))
    guest = Guest(State(source, page="Compare", section="Groups"), with_page=True)
    assert "Too small for a network, and left out: F (2 rows)" in guest.reads()
    guest.changes(by=5, comparing=True, prior="Lasso", method="shift", measure="bridge_strength")
    assert guest.reads().count(" minus ") == 10
    assert "Bridge strength, 95% shift intervals" in guest.reads()
    shown = guest.changes(without=(0,), prior="Horseshoe")
    found = guest.store.known("groups", questions.comparison(shown))
    exec(exports.script(shown), names := {"data": table})
    pd.testing.assert_frame_equal(names["groups"].edges(), found.edges())
    assert [(name, fit.settings["prior"], fit.converged) for name, fit in found.fits.items()] == [
        (name, bueg.Horseshoe(), True) for name in "BCDE"
    ]


def test_priors_and_checks_outlast_the_measure_and_the_level():
    guest = Guest(
        State(SURVEY, page="Compare", section="Priors", prior="Lasso", fixed=7.0, trying_priors=True), with_page=True
    )
    assert "Lasso, your λ" in guest.reads().replace("\\n", " ")
    guest.store.change(measure="bridge_strength")
    assert not guest.store.desk.activity
    assert "ranking by bridge strength" in guest.reads()
    guest.changes(page="Check", sizes=(60,), replications=20)
    guest.changes(level=0.8)
    assert "The 80% span intervals" in guest.reads()
    guest.store.change(level=0.95)
    assert not guest.store.desk.activity


def test_check_shows_the_librarys_ebicglasso():
    kept = bueg.ebic_glasso(bueg.load_example("bfi")).edges()["kept"].sum()
    assert f"EBICglasso: {kept} edges" in Guest(State(page="Check"), with_page=True).reads()


def test_edges_are_compared_by_size_and_one_community_has_no_bridge(bfi_fit):
    assert bfi_fit.network().loc["A1", "A2"] < -0.2 < 0.1 < bfi_fit.network().loc["A2", "A4"] < 0.17
    assert edge_verdict(bfi_fit, ("A2", "A4"), ("A1", "A2"), 0.8).startswith("A1 – A2 (-0.24) is stronger than A2 – A4")
    assert "cannot tell" in edge_verdict(bfi_fit, ("A1", "A2"), ("A2", "A3"), 0.95)
    assert "none is a bridge" in headline(bfi_fit, "bridge_strength", communities=["all"] * 25)


def test_a_tap_takes_the_plain_edge_and_not_a_faint_one_under_it():
    places = np.array([[-1, 0], [1, 0], [0, -1], [0, 1.0]])
    chart = plain_network("", list("abcd"), np.array([0.5, 0, 0, 0, 0, 0.02]), places)
    chart.layers["undecided"] = chart.layers["edges"]
    assert nearest(chart, 0.0, 0.015, np.array([200, 200])) == [0, 1]
    assert nearest(chart, 0.0, 0.3, np.array([200, 200])) == [2, 3]


def test_long_names_are_short_on_screen_and_whole_in_files():
    table = (
        pd.read_csv(DOUBTFUL / "clean.csv")
        .add_prefix("In the last two weeks I was [")
        .add_suffix(" on most of the days]")
    )
    guest = Guest(State(Source("long", "data", table), page="Compare"), with_page=True)
    assert "1. calm on most of the" in guest.reads()
    assert "In the last" not in guest.reads()
    assert list(tables(guest.store.shown.in_full)["ranks"]["node"]) == guest.store.fit.nodes == list(table)


def test_only_its_own_visitor_reaches_a_kept_file_and_only_for_a_while():
    shelf, source = Shelf(seconds=0.05), upload(INPUTS / "clean.csv")
    state = State().with_source(source).changed(prior="Lasso", selection=(1,))
    shelf.arrive("ann")
    shelf.put("ann", source)
    assert state_of(query_of(state), lambda key: shelf.get("ann", key)) == (state, [])
    theirs, problems = state_of(query_of(state), lambda key: shelf.get("bob", key))
    assert theirs == for_others(state) == State(prior="Lasso")
    assert "not here" in problems[0]
    shelf.leave("ann")
    assert wait_until(lambda: shelf.size == 0)


def test_kept_files_stay_within_the_cap_and_those_who_left_go_first():
    sources = [upload(INPUTS / "clean.csv") for _ in range(3)]
    shelf = Shelf(most_bytes=2 * sources[0].size)
    for visitor, source in zip("abc", sources, strict=True):
        shelf.arrive(visitor)
        shelf.put(visitor, source)
        shelf.put(visitor, source.with_codebook(bueg.Codebook(ignore=("zeros",))))
        if visitor == "b":
            shelf.leave(visitor)
    assert [shelf.get(visitor, source.key) for visitor, source in zip("abc", sources, strict=True)] == [
        sources[0],
        None,
        sources[2],
    ]


@pytest.mark.parametrize("shape", [(60, 2), (200, 5), (12, 20), (400, 45), (300, 85)])
def test_every_page_draws_tiny_empty_and_wide_networks(shape):
    table = pd.DataFrame(np.random.default_rng(1).normal(size=shape)).rename(columns=str)
    guest = Guest(State(Source("noise", "data", table), draws=2000, color="community"), with_page=True)
    for page in PAGES:
        for section in SECTIONS if page == "Compare" else SECTIONS[:1]:
            guest.changes(page=page, section=section)
    guest.changes(page="Compare", nodes=(1, 0))
    assert "cannot tell whether" in guest.reads()
    for number, (measure, method) in enumerate(zip(MEASURES + BRIDGE_MEASURES, METHODS[2:], strict=True)):
        shown = guest.changes(page="Explore", measure=measure, method=method, selection=(1, 0)[: 1 + number % 2])
        assert shape[1] > 80 or all(charts(shown, figure) for figure in FIGURES[:13])
    assert guest.store.desk.problem == ""
    assert f"A network of {shape[1]} nodes" in report(shown)
