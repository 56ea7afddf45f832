"""Each file in tests/inputs, through the library and the command line."""

import pandas as pd
import pytest
from click.testing import CliRunner

import bueg_core as bueg
from bueg_app.cli import main
from tests.paths import INPUTS

LEVELS = ["Strongly disagree", "Disagree", "Neither agree nor disagree", "Agree", "Strongly agree"]

# The file, the options in Python and on the command line, the file whose fit it must give, and words of its notices.
FITS = [
    *(
        (name, {}, [], "clean.csv", [])
        for name in (
            "clean.csv",
            "semicolons.csv",
            "unicode_text.txt",
            "r_table.txt",
            "unnamed_index.csv",
            "title_rows.csv",
        )
    ),
    ("survey_export.csv", {}, [], "clean.csv", ["StartDate", "ResponseId"]),
    ("id_column.csv", {}, [], "clean.csv", ["participant", "comment"]),
    ("constant_column.csv", {}, [], "clean.csv", ["consent"]),
    ("labelled_answers.csv", {"levels": LEVELS}, ["--levels", ",".join(LEVELS)], "clean.csv", []),
    ("markup_names.csv", {}, [], "clean.csv", []),
    ("empty_cells.csv", {}, [], None, ["Imputed 3", "focus"]),
    ("na_words.csv", {}, [], "empty_cells.csv", ["Imputed 3"]),
    (
        "missing_code.csv",
        {"missing_values": [-99]},
        ["--missing-values", "-99"],
        "empty_cells.csv",
        ["codes", "3 in 'focus'"],
    ),
    (
        "missing_code_nine.csv",
        {"missing_values": {"focus": [9]}},
        ["--missing-values", "focus=9"],
        "empty_cells.csv",
        ["codes"],
    ),
    ("missing_code_nine.csv", {"missing_values": []}, ["--missing-values", ""], None, []),
    ("rare_answer.csv", {}, [], None, ["'self_harm' rests on one answer"]),
    ("unused_category.csv", {"ordinal": True}, ["--ordinal"], None, []),
    ("no_complete_row.csv", {}, [], None, ["Imputed 80"]),
    ("more_columns_than_rows.csv", {"prior": bueg.Lasso()}, ["--prior", "lasso"], None, ["prior dominates"]),
]

REFUSALS = [
    ("labelled_answers.csv", {}, [], [*LEVELS, "levels"]),
    ("missing_code.csv", {}, [], ["focus", "-99", "missing"]),
    ("missing_code_nine.csv", {}, [], ["'focus' has 9"]),
    ("odd_cell.csv", {}, [], ["focus", "row 12", "line 13", "4 or 5"]),
    ("sum_score.csv", {}, [], ["total", "worry", "énergie"]),
    ("repeated_column.csv", {}, [], ["'worry_reversed' follows from 'worry'"]),
    ("no_complete_row.csv", {"missing": "drop"}, ["--missing", "drop"], ["No row is left"]),
    ("never_together.csv", {}, [], ["'worry' with 'focus'"]),
    ("more_columns_than_rows.csv", {"prior": bueg.Flat()}, ["--prior", "flat"], ["Flat", "200 rows"]),
    ("correlations.csv", {}, [], ["correlation", "participants"]),
    ("correlations_lower.csv", {}, [], ["correlation", "participants"]),
    ("constant_column.csv", {"columns": ["worry", "consent"]}, ["--columns", "worry,consent"], ["consent"]),
    ("id_column.csv", {"columns": ["worry", "comment"]}, ["--columns", "worry,comment"], ["comment"]),
]


def command(name, *arguments):
    return CliRunner().invoke(main, ["fit", str(INPUTS / name), "--seed", "1", *arguments])


@pytest.mark.parametrize(("name", "options", "arguments", "twin", "words"), FITS)
def test_fits(name, options, arguments, twin, words, clean, tmp_path):
    fit = bueg.estimate(bueg.read(INPUTS / name), seed=1, **options)
    assert fit.n == (15 if "more_columns" in name else 80)
    if twin:
        expected = bueg.estimate(pd.read_csv(INPUTS / twin).to_numpy(), seed=1)
        assert (fit.network(False).to_numpy() == expected.network(False).to_numpy()).all()
        assert fit.nodes == (
            ["<b>worry</b>", "=1+1", "$cost$ & *time*", "a|b", "@{focus}", "睡眠"] if "markup" in name else list(clean)
        )
    result = command(name, *arguments, "--out", str(tmp_path))
    assert result.exit_code == 0
    assert all(word in " ".join(fit.notices) and word in result.output for word in words)
    assert list(pd.read_csv(tmp_path / "centrality.csv")["upper"]) == pytest.approx(list(fit.centrality()["upper"]))


@pytest.mark.parametrize(("name", "options", "arguments", "words"), REFUSALS)
def test_refusals(name, options, arguments, words):
    with pytest.raises(bueg.DataError) as caught:
        bueg.estimate(bueg.read(INPUTS / name), **options)
    result = command(name, *arguments)
    assert result.exit_code == 1
    assert len(result.output.splitlines()) <= 3
    for message in (str(caught.value), result.output):
        assert all(word in message for word in words)
        assert "sleep_hours" not in message or "no_complete" in name


def test_question_texts_describe_the_nodes():
    assert (
        bueg.estimate(INPUTS / "survey_export.csv").descriptions["focus"] == "How often, in the last two weeks: focus?"
    )


@pytest.mark.parametrize("name", ["correlations.csv", "correlations_lower.csv"])
def test_a_matrix_with_its_n_gives_the_fit_of_the_rows(name, clean):
    fit, expected = (
        bueg.estimate(bueg.Correlations(bueg.read(INPUTS / name), n=80), seed=1),
        bueg.estimate(clean, robust=False, seed=1),
    )
    assert fit.nodes == expected.nodes
    assert list(fit.edges()["mean"]) == pytest.approx(list(expected.edges()["mean"]), abs=0.01)
    assert "80 participants" in command(name, "--n", "80").output


def test_an_impossible_matrix_is_not_repaired():
    result = command("correlations_impossible.csv", "--n", "80")
    assert result.exit_code == 1
    assert "not positive definite" in result.output


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["nowhere.csv"], "Cannot open"),
        (["clean.csv", "--columns", "wory,focus"], "Did you mean 'worry'"),
        (["clean.csv", "--missing-values", "focsu=9"], "Did you mean 'focus'"),
        (["clean.csv", "--prior", "flat", "--fixed", "3"], "has no λ"),
        (["clean.csv", "--method", "best"], "no method"),
        (["clean.csv", "--level", "95"], "between 0 and 1"),
        (["clean.csv", "--report", str(INPUTS / "clean.csv")], "write over"),
    ],
)
def test_bad_commands_end_in_one_message(arguments, words):
    result = command(*arguments)
    assert result.exit_code == 1
    assert words in result.output
