"""The data check, on tables that are already in memory."""

import numpy as np
import pandas as pd
import pytest

import bueg_core as bueg
from bueg_core.data.check import prepare
from bueg_core.data.choosing import choose_columns
from bueg_core.data.dependence import pairwise_correlations
from bueg_core.data.examples import BUNDLED

WORDS = {1: "None", 2: "Mild", 3: "Moderate", 4: "Severe", 5: "Extreme"}


def with_cells(table, column, value, rows=(3, 11)):
    table = table.astype({column: object if isinstance(value, str) else float})
    table.loc[list(rows), column] = value
    return table


@pytest.mark.parametrize(
    ("column", "code"),
    [
        ("focus", 8),
        ("focus", 99),
        ("focus", -1),
        ("focus", -9),
        ("focus", 55),
        ("sleep_hours", 999),
        ("sleep_hours", -1),
        ("sleep_hours", 99),
    ],
)
def test_codes_outside_the_answers_are_refused_in_their_column_alone(clean, column, code):
    table = with_cells(clean, column, code)
    assert bueg.check(table).first_choices == {"missing_values": {column: [code]}}
    assert prepare(table, missing_values={column: [code]}).missing_cells == 2
    assert prepare(table, keep_values={column: [code]}).missing_cells == 0


def test_several_codes_a_binary_item_and_a_seven_point_scale():
    rng = np.random.default_rng(1)
    table = pd.DataFrame({"a": rng.integers(1, 8, 200), "b": rng.integers(0, 2, 200), "c": rng.integers(1, 6, 200)})
    table.loc[:2, "a"], table.loc[4, "b"], table.loc[5:7, "c"] = 9, 9, [-99, 98, 99]
    assert bueg.check(table).first_choices == {"missing_values": {"a": [9], "b": [9], "c": [-99, 98, 99]}}
    assert bueg.check(table, missing_values=[9, -99]).first_choices == {"missing_values": {"c": [98, 99]}}
    assert bueg.check(table, missing_values={"a": [], "b": [], "c": [99]}).first_choices == {
        "missing_values": {"c": [-99, 98]}
    }


@pytest.mark.parametrize("seed", range(12))
def test_ordinary_columns_pass(seed):
    rng, n = np.random.default_rng(seed), [25, 60, 500][seed % 3]
    table = pd.DataFrame(
        {
            "age": rng.integers(18, 100, n),
            "bipolar": rng.integers(-3, 4, n),
            "sign": rng.integers(-1, 2, n),
            "change": np.round(rng.normal(2, 2, n)),
            "z": rng.normal(1, 1, n).round(1),
            "income": rng.lognormal(10, 1, n).round(),
            "rank": rng.permutation(n),
            "slider": rng.integers(0, 101, n),
            "rating": rng.integers(0, 11, n),
            "count": rng.poisson(2, n),
        }
    )
    assert prepare(table).nodes == list(table)


def test_real_surveys_pass():
    assert len(prepare(bueg.load_example("bfi", covariates=True)).nodes) == 28
    assert len(prepare(pd.read_csv(BUNDLED / "population_msq.csv")).nodes) == 20


def test_labels_in_any_case_and_spacing_and_as_ordered_categories(clean):
    labelled = clean.assign(worry=clean["worry"].map(WORDS), focus=" " + clean["focus"].map(WORDS).str.upper())
    np.testing.assert_array_equal(prepare(labelled, levels=list(WORDS.values())).values, clean)
    ordered = clean.assign(worry=pd.Categorical(labelled["worry"], list(WORDS.values()), ordered=True))
    np.testing.assert_array_equal(prepare(ordered).values, clean)
    with pytest.raises(bueg.DataError, match=r"'Extreme' in row \d"):
        prepare(labelled, levels=list(WORDS.values())[:4])
    assert (
        prepare(
            with_cells(labelled, "worry", "Rather not say"),
            levels=list(WORDS.values()),
            missing_values=["rather not say"],
        ).missing_cells
        == 2
    )


def test_nullable_and_boolean_columns_and_the_input_is_untouched(clean):
    table = with_cells(clean, "focus", np.nan).convert_dtypes().assign(smokes=np.arange(80) % 3 == 0)
    before = table.copy()
    sample = prepare(table, missing_values={"worry": [5]})
    assert sample.values[:, -1].sum() == 27
    assert sample.missing_cells == 2 + (clean["worry"] == 5).sum()
    pd.testing.assert_frame_equal(table, before)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (lambda t: with_cells(t, "focus", np.inf), "'focus' has inf in rows 4 and 12"),
        (lambda t: t.assign(sleep_hours=t["sleep_hours"].astype(str) + [" h", " min"] * 40), "has '6.4 h'"),
        (lambda t: t.assign(mean=t.iloc[:, :3].mean(axis=1).round(2)), "'mean' follows from 'worry', 'Müdigkeit' and"),
        (
            lambda t: with_cells(t, "focus", np.nan).pipe(lambda u: u.assign(total=u["focus"] + u["worry"])),
            "'total' follows from 'worry' and 'focus'",
        ),
        (lambda t: t.set_axis([*"abcde", "a"], axis=1), "called 'a'"),
        (lambda t: t[["worry"]], "two columns"),
        (lambda t: t[:2], "2 rows"),
        (lambda t: t["worry"], "must be a table"),
        (lambda t: t.cov(), "covariance matrix"),
        (lambda t: t.corr().assign(M=t.mean(), SD=t.std()), "covariance matrix"),
        (lambda t: t.corr().where(np.tri(6, k=-1) > 0).reset_index(), "covariance matrix"),
    ],
)
def test_refusals_name_the_cause(clean, change, words):
    with pytest.raises(bueg.DataError, match=words):
        prepare(change(clean))


def test_a_journal_table_and_a_covariance_matrix_give_the_correlations(clean):
    printed = (clean.corr().round(3).astype(str) + "**").where(np.tri(6, k=-1) > 0, "").mask(np.eye(6) > 0, "—")
    for matrix in (printed.set_axis(list("123456"), axis=1), clean.cov(), np.tril(clean.corr())):
        np.testing.assert_allclose(prepare(bueg.Correlations(matrix, 80)).correlations, clean.corr(), atol=5e-4)
    assert prepare(bueg.Correlations(printed.set_axis(list("123456"), axis=1), 80)).nodes == list(clean)


def test_pairwise_correlations_match_pandas():
    table = bueg.load_example("bfi")
    correlations, shared = pairwise_correlations(table.to_numpy(float))
    np.testing.assert_allclose(correlations, table.corr(), atol=1e-12)
    np.testing.assert_array_equal(shared, table.notna().T @ table.notna().astype(int))


def test_choosing_columns_by_name_prefix_and_range():
    names = ["id", "A1", "A2", "a,b", "PHQ-1", "PHQ-2", "PHQ-3", "q[1]"]
    assert choose_columns('A*, PHQ-1-PHQ-2, "a,b", q[*', names) == ["A1", "A2", "PHQ-1", "PHQ-2", "a,b", "q[1]"]
    with pytest.raises(bueg.DataError, match="No column matches"):
        choose_columns("Z*", names)
