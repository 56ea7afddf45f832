"""Each file in tests/inputs/doubtful, through the library and the command line, with every choice taken as printed."""

import re
import shlex

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import bueg_core as bueg
from bueg_app.cli import main
from bueg_core.data.check import prepare
from tests.paths import DOUBTFUL

CLEAN = pd.read_csv(DOUBTFUL / "clean.csv")
ITEMS = list(CLEAN)

# The words of the notices, for files that need no question.
TAKEN = {
    "clean.csv": [],
    "labelled_ends.csv": ["numbers inside"],
    "own_labels.csv": ["'health'", "order"],
    "summary_rows.xlsx": ["last 3 rows", "'id'"],
    "second_header.csv": ["Response"],
    "checkboxes.csv": ["'ticked'"],
}

# The words of the question, and the rows and nodes that its first choice leaves.
ASKED = {
    "absurd_age.csv": (["'age'", "999999999", "row 8"], 100, [*ITEMS, "age"]),
    "slipped_point.csv": (["'score'", "500"], 100, [*ITEMS, "score"]),
    "code_in_every_item.csv": ([*ITEMS, "9 in 63 cells"], 100, ITEMS),
    "zero_rows.csv": (["6, 41 and 78"], 97, ITEMS),
    "repeated_people.csv": (["'record_id'", "25 values", "4 rows"], 100, ITEMS),
    "bookkeeping.csv": (["'IDSCHOOL'"], 100, ITEMS),
    "rounded_means.csv": (["'first_mean'", "'last_mean'"], 100, ITEMS),
    "derived_columns.csv": (["'calm_rev'", "'rested_rev'", "'focused_rev'", "'total'"], 100, ITEMS),
}


def command(name, *arguments):
    return CliRunner().invoke(main, ["fit", str(DOUBTFUL / name), "--seed", "1", "--draws", "100", *arguments])


def printed_choices(message):
    return re.findall(r"^  [^:]+: (.*)$", message, re.MULTILINE)


@pytest.mark.parametrize(("name", "words"), TAKEN.items())
def test_files_with_one_reading_give_the_clean_data(name, words):
    sample, result = prepare(DOUBTFUL / name), command(name)
    pd.testing.assert_frame_equal(pd.DataFrame(sample.values, columns=sample.nodes), CLEAN, check_dtype=False)
    assert all(word in " ".join(sample.notices) and word in result.output for word in words)
    assert result.output.split("\n\n")[1] == command("clean.csv").output.split("\n\n")[1]


@pytest.mark.parametrize(("name", "words", "rows", "nodes"), [(name, *rest) for name, rest in ASKED.items()])
def test_one_question_whose_choices_all_work(name, words, rows, nodes):
    with pytest.raises(bueg.DataError) as caught:
        bueg.estimate(DOUBTFUL / name)
    message, refusal = str(caught.value), command(name)
    assert refusal.exit_code == 1
    assert all(word in message and word in refusal.output for word in words)
    samples = [prepare(DOUBTFUL / name, **eval(f"dict({choice})")) for choice in printed_choices(message)]
    assert (samples[0].n, samples[0].nodes) == (rows, nodes)
    for sample, flags in zip(samples, printed_choices(refusal.output), strict=True):
        output = command(name, *shlex.split(flags)).output
        assert f"Network of {len(sample.nodes)} nodes and {sample.n} " in output
        assert all(notice in output for notice in sample.notices)


def test_thousands_dont_know_and_ranges_get_their_values():
    steps = pd.read_csv(DOUBTFUL / "thousands.csv", sep=";", thousands=".")
    np.testing.assert_array_equal(prepare(DOUBTFUL / "thousands.csv").values, steps)
    assert bueg.check(pd.read_csv(DOUBTFUL / "thousands.csv", sep=";")).doubts[0].kind == "thousands"

    sample = prepare(DOUBTFUL / "dont_know.sav")
    assert (sample.missing_cells, np.nanmax(sample.values)) == (47, 5)
    assert "Don't know" in command("dont_know.sav").output
    assert prepare(DOUBTFUL / "dont_know.sav", keep_values=[6]).missing_cells == 0

    ranges = pd.read_csv(DOUBTFUL / "dashes_cp1252.csv", encoding="cp1252").map(lambda text: int(text[0]) / 2 + 1)
    for encoding in (None, "cp1252"):
        np.testing.assert_array_equal(prepare(bueg.read(DOUBTFUL / "dashes_cp1252.csv", None, encoding)).values, ranges)


@pytest.mark.parametrize("name", ["journal_triangle.csv", "spss_correlations.csv", "other_diagonal.csv"])
def test_printed_matrices_give_the_correlations_of_any_subset(name):
    chosen = ["active", "calm", "hopeful"]
    for columns in (ITEMS, chosen):
        sample = prepare(bueg.Correlations(bueg.read(DOUBTFUL / name), 100, "reliabilities"), columns=columns)
        np.testing.assert_allclose(sample.correlations, CLEAN[columns].corr(), atol=0.00501)
    flags = "--n", "100", "--diagonal", "reliabilities", "--columns", "active,calm:rested"
    assert "3 nodes and 100 participants" in command(name, *flags).output


def test_another_diagonal_is_asked_about_and_weights_are_refused():
    path = DOUBTFUL / "other_diagonal.csv"
    with pytest.raises(bueg.DataError, match=r"(?s)reliabilities.*sds.*variances"):
        bueg.estimate(bueg.Correlations(bueg.read(path), 100))
    assert prepare(path, n=100, diagonal="variances").correlations[0, 1] == pytest.approx(0.34 / (0.77 * 0.73) ** 0.5)
    for options in ({}, {"n": 100}):
        with pytest.raises(bueg.DataError, match="matrix of weights"):
            bueg.estimate(DOUBTFUL / "network_weights.csv", **options)
    assert "matrix of weights" in command("network_weights.csv").output


def test_choosing_columns_hides_neither_a_doubt_nor_a_column():
    for run in (bueg.estimate, bueg.ebic_glasso, lambda data, columns: bueg.compare_groups(data, "visit", columns)):
        with pytest.raises(bueg.DataError, match="record_id"):
            run(DOUBTFUL / "repeated_people.csv", ITEMS)
    notices = " ".join(prepare(DOUBTFUL / "own_labels.csv", columns=ITEMS[:5]).notices)
    assert "'health'" in notices
    assert "'active'" in notices
    order = ["Poor", "Fair", "Good", "Very good", "Excellent"]
    assert prepare(DOUBTFUL / "own_labels.csv", levels={"health": order}).nodes == [*ITEMS, "health"]
