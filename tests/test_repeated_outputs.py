"""Repeated measures in files, on the command line and in the dashboard tell one story."""

import docx
import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import bueg_core as bueg
from bueg_app import exports
from bueg_app.address import query_of, state_of
from bueg_app.cli import main
from bueg_app.lessons.levels import Levels
from bueg_app.source import Upload, example
from bueg_app.state import FIGURES, SECTIONS, State
from bueg_core.compute.progress import silent
from bueg_core.data.examples import BUNDLED
from bueg_core.plots import drawing
from bueg_core.toolkit.export import all_tables
from tests.visiting import Guest, remembering_charts

WHEN = {"person": "PID", "day": "UNIT", "time": "OCCASION"}


@pytest.fixture(scope="module")
def diary():
    return bueg.estimate_repeated(bueg.load_example("emotion_diary"), **WHEN, seed=1)


def test_settings_and_a_saved_file_give_the_same_again(diary, tmp_path):
    bueg.save(diary.with_certainty(0.99), tmp_path / "a.bueg")
    loaded = bueg.load(tmp_path / "a.bueg")
    again = bueg.estimate_repeated(bueg.load_example("emotion_diary"), **loaded.settings).with_certainty(0.99)
    assert repr(loaded) == repr(again)
    for table in ("edges", "centrality", "descriptives"):
        pd.testing.assert_frame_equal(getattr(loaded, table)(), getattr(again, table)(), check_exact=True)
    pd.testing.assert_frame_equal(loaded.with_burn_in(300).edges(), again.with_burn_in(300).edges())
    assert all(np.array_equal(network.places, diary.places) for network in loaded.networks.values())
    assert {"slope", "in_strength"} <= set(loaded.temporal.to_arviz()["posterior"])


def test_the_command_writes_tables_and_a_report(diary, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    flags = [f"--{role}={name}" for role, name in WHEN.items()]
    files = ["--out", "tables", "--report", "a.docx", "--save", "a.bueg", "--method", "edge_weights"]
    first = CliRunner().invoke(main, ["fit", str(BUNDLED / "emotion_diary.csv"), *flags, "--seed", "1", *files])
    assert "Used 4,682 pairs" in first.output
    assert CliRunner().invoke(main, ["fit", "a.bueg"]).output == first.output
    pd.testing.assert_frame_equal(pd.read_csv("tables/temporal_network.csv", index_col=0), diary.temporal.network())
    assert list(pd.read_csv("tables/edges.csv")["network"].value_counts()) == [49, 21, 21]
    text = " ".join(paragraph.text for paragraph in docx.Document("a.docx").paragraphs)
    for words in ("4,682 pairs", "were Sad → Depressed (.", "need not cause", "Between-person network: the estimated"):
        assert words in text


def test_focus_keeps_a_nodes_own_arrows_and_loop(diary):
    chart = drawing.network(diary.temporal)
    faded = drawing.with_focus(chart, diary.nodes.index("Sad"))
    own = diary.temporal.edges().query("kept and (node_a == 'Sad' or node_b == 'Sad')")
    bright = {
        name: np.sum(faded.layers[name].data["alpha"] > drawing.FADED) for name in ("edges", "arrowheads", "loops")
    }
    assert bright == {"edges": len(own) - 1, "arrowheads": len(own) - 1, "loops": 1}


def test_every_page_follows_the_network_as_its_link_does(diary):
    with remembering_charts:
        guest = Guest(State().with_source(example("emotion_diary")), with_page=True)
        pd.testing.assert_frame_equal(guest.waits().whole.edges(), diary.edges())
        steps = [
            {"selection": (2, 2), "measure": "in_influence"},
            {"network": "between", "prior": "Lasso"},
            *({"page": "Compare", "section": section} for section in SECTIONS),
            {"network": "temporal", "page": "Check", "sizes": (50,)},
            {"page": "Export", "burn_in": 100, "ordinal": True, "measure": "bridge_strength"},
            {"network": "contemporaneous"},
        ]
        for step in steps:
            shown = guest.changes(**step)
            state, problems = state_of(query_of(shown.state), lambda _: None)
            assert (state, problems, guest.store.desk.problem) == (shown.state, [], "")
            assert guest.screen() == Guest(state, with_page=True).screen(), step
    exec(exports.script(shown), names := {})
    pd.testing.assert_frame_equal(names["edges"], shown.fit.edges())
    exported = all_tables(exports.Results(shown).subject)["ranks"].query("network == 'contemporaneous'")
    np.testing.assert_array_equal(exported["p_top"], names["ranks"]["p_top"])
    reopened = guest.opens(Upload("a.bueg", exports.saved_fit(shown)).opened())
    assert (reopened.fit.name, reopened.state.measure) == ("contemporaneous", "bridge_strength")


@pytest.mark.parametrize("figure", FIGURES[: FIGURES.index("Groups")])
def test_each_figure_draws_the_temporal_network(figure):
    shown = Guest(State().with_source(example("emotion_diary")).changed(figure=figure, edge_labels=True)).waits()
    assert "Partial" not in repr(exports.chosen_charts(exports.Results(shown)))


def test_the_lesson_finds_opposite_signs():
    within, between, survey = Levels().outcome(silent).charts[1].layers["estimates"].data["x"]
    assert (within, between) == pytest.approx((0.6, -0.7), abs=0.08)
    assert survey < -0.2
