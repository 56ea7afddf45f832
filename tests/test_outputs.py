"""No command loses a result, an input or a file's privacy."""

import os
import subprocess
import threading
import xml.etree.ElementTree as ET
from concurrent.futures import CancelledError

import click
import numpy as np
import pytest
from click.testing import CliRunner

import bueg_core as bueg
from bueg_app.cli import main
from bueg_core.study import runner
from tests.browser.driving import BUEG, wait_until
from tests.paths import INPUTS

FIT = ["fit", str(INPUTS / "clean.csv"), "--draws", "60"]
STUDY = ["study", "--n", "60", "--replications", "2", "--draws", "60"]


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))


def run(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--save", "x", "--report", "./x"], "write over"),
        (["--save", "x.xlsx", "--out", "X.xlsx"], "write over"),
        (["--save", "t/edges.csv", "--out", "t"], "write over"),
        (["--report", "r.pdf"], ".html"),
        (["--save", "a.bueg", "--report", "nowhere/r.html"], "no folder"),
    ],
)
def test_outputs_that_cannot_all_be_written_are_refused_before_the_run(flags, words, tmp_path):
    assert words in run(*FIT, *flags).output
    assert not list(tmp_path.iterdir())


def test_a_study_keeps_its_input_and_expands_the_home_folder(tmp_path):
    (tmp_path / "s").mkdir()
    bueg.random_network(5, 0.5, seed=1).to_csv(network := tmp_path / "s" / "nodes.csv")
    before = network.read_bytes()
    assert "write over" in run(*STUDY, "--network", "s/nodes.csv", "--out", "~/s").output
    assert run(*STUDY, "--network", "~/s/nodes.csv", "--out=~/other").exit_code == 0
    assert network.read_bytes() == before
    assert sorted(path.name for path in tmp_path.iterdir()) == ["other", "s"]


def test_tables_that_remain_of_another_analysis_are_named(tmp_path):
    survey = bueg.load_example("bfi").iloc[:300, :5]
    survey.to_csv(tmp_path / "survey.csv", index=False)
    for _ in range(2):
        assert "from before" not in run("fit", "survey.csv", "--out", ".").output
    (tmp_path / "survey.csv").unlink()
    diary = bueg.estimate_repeated(bueg.load_example("emotion_diary"), person="PID", day="UNIT", time="OCCASION")
    with pytest.warns(UserWarning, match="holds 'network.csv'"):
        bueg.write_tables(diary, tmp_path)
    bueg.save(diary, tmp_path / "diary.bueg")
    assert "holds 'network.csv'" in run("fit", "diary.bueg", "--out", ".").output


def test_a_damaged_or_full_ledger_gives_a_message(tmp_path):
    (tmp_path / "replications.sqlite").write_text("no database" * 100)
    assert "delete it" in run(*STUDY, "--out", ".").output
    limited = ["sh", "-c", 'trap "" XFSZ; ulimit -f 40; exec "$@"', "sh", *BUEG, *STUDY, "--replications", "30"]
    message = subprocess.run(limited, capture_output=True, text=True).stderr
    assert "make room" in message
    assert "Traceback" not in message


def test_an_interrupted_study_stops_the_replications_under_way(monkeypatch):
    started, stopped = threading.Event(), threading.Event()

    def replicate(task, pulse):
        if task.entropy[-1] == 0:
            started.wait(30)
            return np.zeros(1)
        started.set()
        with pytest.raises(CancelledError):
            wait_until(pulse)
        return stopped.set()

    def interrupt(done, planned):
        raise KeyboardInterrupt

    monkeypatch.setattr(runner, "replicate", replicate)
    with pytest.raises(KeyboardInterrupt):
        bueg.run_study(replications=50, workers=2, progress=interrupt)
    assert stopped.wait(30)


def test_a_closed_pipe_does_not_lose_the_fit():
    reader, writer = os.pipe()
    os.close(reader)
    subprocess.run([*BUEG, *FIT, "--progress", "--save", "a.bueg", "--out", "t"], stdout=writer, stderr=writer)
    os.close(writer)
    assert bueg.load("a.bueg").n == 80
    assert bueg.read("t/edges.csv").shape[0] == 15


def test_a_private_file_stays_private(tmp_path):
    (tmp_path / "a.bueg").touch(0o600)
    assert run(*FIT, "--save", "a.bueg").exit_code == 0
    assert (tmp_path / "a.bueg").stat().st_mode & 0o777 == 0o600


def test_patterns_are_not_expanded_against_file_names(monkeypatch):
    seen = {}
    monkeypatch.setattr(click.Group, "main", lambda self, **options: seen.update(options))
    main()
    assert seen == {"windows_expand_args": False}


def test_a_control_character_in_a_name_leaves_the_svg_valid(clean):
    fit = bueg.estimate(clean.rename(columns={"worry": "wo\x0brry\x01"}), draws=60)
    bueg.plots.save(bueg.plots.network(fit), "a.svg")
    assert "rry\ufffd" in "".join(ET.parse("a.svg").getroot().itertext())
