"""The queue and the store, without a browser. Events, not clocks, decide every order."""

import threading
import time

import numpy as np
import pandas as pd
import panel as pn
import pytest

import bueg_core as bueg
from bueg_app.draft import Upload
from bueg_app.jobs import QUEUE, Job, Queue
from bueg_app.shell import VIEWS
from bueg_app.source import Source, example
from bueg_app.store import PAGES, Store
from bueg_app.views.compare import SECTIONS
from bueg_app.views.export import FIGURES
from bueg_app.views.sidebar import Sidebar
from bueg_core.networks.measures import BRIDGE_MEASURES, MEASURES
from bueg_core.networks.methods import METHODS
from bueg_core.report.page import report_html
from tests.paths import INPUTS


def until(condition):
    for _ in range(6000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def endless(report):
    while True:
        time.sleep(0.005)
        report(1, 2)


def test_a_large_job_lets_later_ones_through_in_their_order():
    queue, finished, places, gate = Queue(slots=1), [], {}, threading.Event()
    large = Job(
        lambda report: gate.wait() and endless(report), lambda status: None, lambda *_: finished.append("large")
    )
    queue.submit(large)
    assert until(lambda: queue.running == [large])
    for name in "abc":
        queue.submit(
            Job(
                lambda _, name=name: name,
                lambda status, name=name: places.setdefault(name, status.place),
                lambda result, _: finished.append(result),
            )
        )
    assert until(lambda: len(places) == 3)
    assert places == {"a": 1, "b": 2, "c": 3}
    gate.set()
    assert until(lambda: len(finished) == 3)
    queue.cancel(large)
    assert until(lambda: not queue.running + queue.waiting)
    assert sorted(finished) == ["a", "b", "c"]


@pytest.fixture
def store():
    store = Store(example("symptoms"))
    store.start(wait=True)
    yield store
    store.desk.close()


def test_the_last_change_wins_and_no_other_result_shows(store):
    shown = []
    store.param.watch(lambda event: shown.append(event.new.settings), "fit")
    store.param.update(draws=100_000, ordinal=True)
    assert store.stale
    store.param.update(draws=2000, ordinal=False, prior="Horseshoe")
    assert until(lambda: not store.stale and not QUEUE.running)
    assert [(settings["prior"], settings["draws"]) for settings in shown] == [(bueg.Horseshoe(), 250)]


def test_burn_in_reuses_the_draws_and_the_script_repeats_the_fit(store):
    draws = store.fit.draws
    store.param.update(burn_in=400, method="shift", measure="bridge_strength")
    assert until(lambda: not store.stale)
    exec(store.script(), names := {})
    assert store.fit.draws is draws
    pd.testing.assert_frame_equal(
        names["centrality"], store.fit.centrality("shift", communities="detect"), check_exact=True
    )


def test_a_refusal_or_a_cancel_puts_the_settings_back(store, monkeypatch):
    monkeypatch.chdir(INPUTS)
    store.use(Upload("markup_names.csv", (INPUTS / "markup_names.csv").read_bytes()).opened())
    assert until(lambda: not store.stale)
    exec(store.script(), names := {})
    assert names["fit"].nodes == store.fit.nodes
    store.use(Upload("wide.csv", (INPUTS / "more_columns_than_rows.csv").read_bytes()).opened())
    assert until(lambda: not store.stale)
    fit, store.prior = store.fit, "Flat"
    assert until(lambda: not store.stale)
    assert (store.prior, store.fit) == ("Adaptive", fit)
    assert "Flat prior needs" in store.desk.problem
    store.param.update(draws=100_000, ordinal=True)
    store.desk.cancel()
    assert (store.draws, store.ordinal, store.stale, store.fit) == (0, False, False, fit)


def test_the_certainty_moves_the_edges_without_a_new_run_and_only_under_its_prior(store):
    before, store.certainty = store.fit, 0.99
    assert store.fit.draws is before.draws and not store.stale
    exec(store.script(), names := {})
    pd.testing.assert_frame_equal(names["edges"], before.edges(certainty=0.99))
    pd.testing.assert_frame_equal(store.fit.edges(), names["edges"])
    for store.prior, certainty in [("Lasso", None), ("Adaptive", 0.99)]:
        assert until(lambda: not store.stale)
        assert store.fit.certainty == certainty


@pytest.mark.parametrize(("prior", "certainty"), [(bueg.Adaptive(), 0.83), (bueg.Lasso(), 0.8), (bueg.Lasso(), None)])
def test_a_saved_fit_opens_with_its_own_edges_and_the_sidebar_names_its_rule(store, tmp_path, prior, certainty):
    sidebar, store.certainty = Sidebar(store), 0.99
    fit = bueg.estimate(bueg.load_example("bfi")[:200], prior=prior, draws=100, seed=1).with_certainty(certainty)
    bueg.save(fit, tmp_path / "a.bueg")
    store.use(Upload("a.bueg", (tmp_path / "a.bueg").read_bytes()).opened())
    assert until(lambda: not store.stale)
    pd.testing.assert_frame_equal(store.fit.edges(), fit.edges())
    menu = sidebar.controls["certainty"]
    assert (menu.value if menu.visible else None) == certainty
    assert menu.value in menu.options.values()
    assert sidebar.paper_rule.visible == (certainty is None)
    assert 0.83 not in Store().param.certainty.objects


def test_an_examples_default_fit_is_computed_once(store):
    other = Store(example("symptoms"))
    other.start()
    assert other.fit is store.fit


@pytest.mark.parametrize("shape", [(60, 2), (200, 5), (12, 20), (400, 45)])
def test_every_page_draws_tiny_empty_and_wide_networks(shape):
    table = pd.DataFrame(np.random.default_rng(1).normal(size=shape)).rename(columns=str)
    store = Store(Source("noise", "data", table))
    store.draws = 2000
    store.start(wait=True)
    for store.page in PAGES:
        view = VIEWS[store.page](store)
        for view.section in SECTIONS if store.page == "Compare" else []:
            pn.panel(view).get_root()
    for store.measure, store.method in zip(MEASURES + BRIDGE_MEASURES, METHODS[2:], strict=True):
        store.selection = ["1"] if len(store.selection) == 2 else ["1", "0"]
        assert all(figure(store) for name, figure in FIGURES.items() if name != "Groups")
    assert until(lambda: not store.desk.activity)
    assert store.desk.problem == ""
    assert f"A network of {shape[1]} nodes" in report_html(store.fit, "edge_weights")
