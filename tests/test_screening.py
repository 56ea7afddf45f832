"""Other names, values and sizes of each kind of fault, and honest data that must pass."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import bueg_core as bueg
from benchmarks.doubts import HONEST, doubted, honest_table
from bueg_core.data.check import prepare
from bueg_core.data.examples import BUNDLED
from bueg_core.data.files.reading import read_bytes

SEEDS = st.integers(0, 10**6)
SIZES = st.sampled_from([120, 500, 6000])


def ratings(rows, seed, items=8, top=5):
    rng = np.random.default_rng(seed)
    latent = 0.7 * rng.normal(size=(rows, 1)) + 0.7 * rng.normal(size=(rows, items))
    answers = 1.0 + np.digitize(latent, np.linspace(-1.3, 1.3, top - 1))
    return pd.DataFrame(answers, columns=[f"Frage{number}" for number in range(items)]), rng


def settled(table, **options):
    """The sample after one round of first choices."""
    return prepare(table, **bueg.check(table, **options).first_choices, **options)


def assert_gives(sample, table):
    assert sample.nodes == list(table)
    np.testing.assert_array_equal(sample.values, table)


@pytest.mark.parametrize("kind", HONEST)
def test_honest_tables_pass(kind):
    assert doubted(honest_table, [kind], 40, seed=3).to_numpy().mean() <= 0.02


@pytest.mark.parametrize(("name", "first"), [("ocd_depression", 0), ("two_waves", 2), ("emotion_diary", 3), ("bfi", 0)])
def test_the_items_of_real_studies_pass(name, first):
    items = pd.read_csv(BUNDLED / f"{name}.csv").iloc[:, first:]
    book = bueg.check(items)
    assert (book.doubts, book.items) == ((), list(items))


@given(
    SEEDS, SIZES, st.sampled_from([(5, 8), (7, 9), (5, 7), (4, 99), (5, -1), (7, -77)]), st.sampled_from([0.02, 0.15])
)
def test_a_code_in_all_items_is_one_question(seed, rows, scale, share):
    top, code = scale
    table, rng = ratings(rows, seed, top=top)
    gaps = rng.random(table.shape) < share
    assert len(bueg.check(table.mask(gaps, code)).doubts) == 1
    assert_gives(settled(table.mask(gaps, code)), table.mask(gaps).dropna(how="all"))


@given(SEEDS, SIZES, st.sampled_from([(40, 12, 1984), (50, 10, 630), (7, 1, 75), (170, 9, -999), (2500, 400, 10**9)]))
def test_an_absurd_value(seed, rows, column):
    mean, spread, absurd = column
    table, rng = ratings(rows, seed)
    table["Messung"] = np.append(absurd, rng.normal(mean, spread, rows - 1).round(1))
    assert bueg.check(table).first_choices == {"missing_values": {"Messung": [absurd]}}


@pytest.mark.parametrize("code", [0, 6])
def test_a_code_that_touches_the_scale_shows_in_who_gives_it(code):
    table, rng = ratings(800, 1)
    gaps = rng.random(table.shape) < 0.04
    assert_gives(settled(table.mask(gaps, code)), table.mask(gaps))


@given(SEEDS, SIZES, st.integers(1, 9))
def test_rows_of_zeros_beside_an_age(seed, rows, count):
    table, rng = ratings(rows, seed)
    table["Alter"] = rng.integers(18, 70, rows)
    zeroed = table.copy()
    zeroed.iloc[:count, :8] = 0
    assert_gives(prepare(zeroed, drop_rows=["zeros"]), table[count:])
    assert settled(zeroed).missing_cells == 8 * count


@given(SEEDS, SIZES, st.lists(st.sampled_from(["mean", "std", "sum", "count"]), min_size=1, unique=True), st.booleans())
def test_summary_rows_with_and_without_labels(seed, rows, statistics, labelled):
    table, _ = ratings(rows, seed)
    whole = pd.concat([table, table.agg([*statistics, "max"]).round(2)], ignore_index=not labelled)
    assert_gives(prepare(whole), table)
    assert bueg.check(whole, ignore=["summaries"]).notices == ()


def test_a_last_participant_is_no_summary():
    table, _ = ratings(100, 1)
    table["sex"] = ["F"] * 99 + ["M"]
    table.iloc[-1, :8] = 3
    assert prepare(table).n == 100


@given(SEEDS, SIZES, st.sampled_from([0.3, 1]))
def test_a_file_appended_to_itself(seed, rows, share):
    table, _ = ratings(rows, seed)
    twice = pd.concat([table, table[: int(share * rows)]])
    assert_gives(settled(twice), table)
    assert not bueg.check(table.sample(2 * rows, replace=True, random_state=seed)).doubts


@given(SEEDS, st.sampled_from([300, 2000]), st.sampled_from([0, 1, 2]), st.booleans(), st.booleans())
def test_thirty_derived_columns_are_one_question(seed, rows, decimals, first, gaps):
    table, rng = ratings(rows, seed, items=60)
    table = table.mask(gaps & (rng.random(table.shape) < 0.01))
    scales = [table.iloc[:, start : start + 6] for start in range(0, 60, 6)]
    derived = {f"{name}r": 6 - table[name] for name in table.columns[:10]}
    derived |= {f"Summe{number}": scale.sum(axis=1, skipna=False) for number, scale in enumerate(scales)}
    derived |= {f"Mittel{number}": scale.mean(axis=1).round(decimals) for number, scale in enumerate(scales)}
    whole = table.assign(**derived)
    whole = whole[[*whole.columns[70:], *whole.columns[:70]]] if first else whole
    assert [doubt.kind for doubt in bueg.check(whole).doubts] == ["derived"]
    assert_gives(settled(whole), table)


@pytest.mark.parametrize("name", ["pid", "Subject", "ParticipantID", "Teilnehmer", "v17"])
@pytest.mark.parametrize("as_text", [False, True])
def test_people_who_repeat_under_any_name(name, as_text):
    table, rng = ratings(600, 1)
    people = rng.integers(120, size=600)
    table = table.mask(rng.random(table.shape) < 0.6, table.to_numpy()[people])
    whole = table.assign(**{name: [f"K{person}x" for person in people] if as_text else 1000 + 7 * people})
    for options in ({}, {"columns": list(table)}):
        assert bueg.check(whole, **options).first_choices == {"nested_in": name}


def test_a_diary_of_two_people_and_an_identity_scale():
    table, _ = ratings(197, 1)
    assert bueg.check(table.assign(id=[1] * 100 + [2] * 97)).first_choices == {"adjust": ["id"]}
    scale = table.set_axis([f"ID{number}" for number in range(8)], axis=1)
    assert_gives(prepare(scale), scale)


@pytest.mark.parametrize("names", [("Duration (in seconds)", "MAXPAGE", "wgt"), ("Zeitbedarf", "Seite", "Gewichtung")])
def test_bookkeeping_under_known_and_unknown_names(names):
    table, rng = ratings(300, 1)
    columns = rng.lognormal(5, 0.5, 300).round(), rng.choice([12, 20, 21], 300), rng.gamma(4, 0.25, 300)
    sample = settled(table.assign(**dict(zip(names, columns, strict=True))))
    assert_gives(sample, table)
    assert all(name in " ".join(sample.notices) for name in names)


def test_items_that_only_sound_like_bookkeeping_stay():
    table, rng = ratings(300, 1)
    table = table.rename(columns={"Frage0": "weight", "Frage1": "time"})
    table["screen_time"] = (table["Frage2"] + rng.gamma(2, 1, 300)).round(1)
    assert_gives(prepare(table), table)


@pytest.mark.parametrize(
    "labels",
    [
        ["1) never", "2)", "3)", "4)", "5) always"],
        ["1 = gar nicht", 2, 3, 4, "5 = sehr"],
        ["Never (1)", "Rarely (2)", "Sometimes (3)", "Often (4)", "Always (5)"],
        ["1 never", "2 rarely", "3 sometimes", "4 often", "5 always"],
        [0, "1-2 days", "3-5 days", "6-10 days", "more than 10 days"],
        ["<18", "18–24", "25–34", "35–64", "65+"],
        ["1 h", "2 h", "3 h", "4 h", "5 h"],
    ],
)
def test_numbers_inside_labels(labels):
    table, _ = ratings(200, 1)
    labelled = table.map(lambda answer: labels[int(answer) - 1]).astype(object)
    labelled.iloc[3, 2], table.iloc[3, 2] = "Weiß nicht", np.nan
    assert_gives(prepare(labelled), table)


@pytest.mark.parametrize("labels", [["2 days", "1 week", "3 weeks", "1 month", "1 year"], [1, 2, 3, "3-4", 4]])
def test_numbers_that_do_not_give_the_order_are_asked_about(labels):
    table, _ = ratings(200, 1)
    assert bueg.check(table.map(lambda answer: labels[int(answer) - 1])).doubts


def test_dont_know_in_the_middle_of_a_scale_is_an_answer():
    table, _ = ratings(200, 1, top=3)
    table.attrs["labels"] = {name: [(1, "No"), (2, "Don't know"), (3, "Yes")] for name in table}
    assert_gives(prepare(table), table)


@given(
    SEEDS, st.sampled_from([(".", ";"), (",", ";"), (",", ","), (" ", "\t"), ("'", ";")]), st.sampled_from([900, 10**6])
)
def test_marks_of_thousands(seed, marks, typical):
    table, rng = ratings(120, seed)
    table["Schritte"] = np.append([640, 2000], rng.lognormal(np.log(typical), 0.5, 118).round())
    written = table.astype(int).assign(Schritte=[f"{steps:,.0f}".replace(",", marks[0]) for steps in table["Schritte"]])
    np.testing.assert_array_equal(read_bytes(written.to_csv(sep=marks[1], index=False).encode(), "a.csv"), table)


def test_every_fault_at_once_takes_one_round_and_a_short_message():
    table, rng = ratings(400, 1, items=30)
    table.iloc[:2] = 0
    for number in range(6):
        table.iloc[10 + number : 13 + number, number] = -90 - number
    table = table.assign(total=table.sum(axis=1), id=np.arange(400) // 4, country=rng.integers(30, 36, 400))
    table["Frage9"] = table["Frage9"].astype(object).mask(table.index == 50, "2 oder 3")
    table["Frage10"] = table["Frage10"].mask(table.index < 200)
    table = table.assign(extra=table["Frage10"].isna().map({True: 1, False: np.nan}) * rng.integers(1, 6, 400), same=1)
    table = table.assign(
        **{f"{word}{n}": rng.choice([f"{word} a", f"{word} b"], 400) for word in "uvw" for n in (1, 2)}
    )
    with pytest.raises(bueg.DataError) as caught:
        prepare(table, include=["same"])
    assert len(caught.value.doubts) > 6
    assert len(str(caught.value).splitlines()) <= 15
    options = eval(f"dict({str(caught.value).splitlines()[-1].partition(': ')[2]})")
    levels = {f"{word}*": [f"{word} a", f"{word} b"] for word in "uvw"}
    assert len(bueg.check(table, **options, levels=levels).doubts) <= 1


@pytest.mark.parametrize(("code", "share"), [(-99, 0.55), (9, 0.5), (999, 0.85)])
def test_a_code_for_a_skipped_question_fills_most_of_its_column(code, share):
    table, rng = ratings(300, 1)
    table["Frage2"] = table["Frage2"].mask(rng.random(300) < share, code)
    assert bueg.check(table).first_choices == {"missing_values": {"Frage2": [code]}}


@pytest.mark.parametrize(("highest", "code", "cells"), [(65, 0, 12), (100, -1, 25)])
def test_a_code_heaped_below_a_wide_column(highest, code, cells):
    table, rng = ratings(300, 1)
    table["Wert"] = np.append([code] * cells, rng.integers(0 if code else 18, highest + 1, 300 - cells))
    assert bueg.check(table).first_choices == {"missing_values": {"Wert": [code]}}


@pytest.mark.parametrize("score", ["sum", "mean"])
@pytest.mark.parametrize(("rows", "items", "share"), [(250, 20, 0.15), (300, 40, 0.05), (150, 20, 0.08)])
def test_a_score_of_whichever_answers_a_row_has(score, rows, items, share):
    table, rng = ratings(rows, 1, items)
    table = table.mask(rng.random(table.shape) < share)
    assert_gives(settled(table.assign(score=table.agg(score, axis=1).round(2))), table)


def test_summary_rows_below_the_header_leave_the_others_their_numbers():
    table, _ = ratings(200, 1)
    whole = pd.concat([table.agg(["mean", "std"]), table], ignore_index=True)
    assert_gives(prepare(whole), table)
    whole.iloc[9, 0] = 99
    assert "row 10" in bueg.check(whole).doubts[0].cause


def test_words_at_the_ends_of_a_scale_are_ordered_and_not_blanked():
    table, _ = ratings(200, 1)
    labelled = table.astype(object).replace({1: "Not at all", 5: "Extremely"})
    assert bueg.check(labelled).first_choices == {}
    assert_gives(prepare(labelled, levels=["Not at all", 2, 3, 4, "Extremely"]), table)


def test_a_code_among_the_groups_or_a_covariates_categories():
    table, rng = ratings(200, 1)
    table["sex"] = np.append([-99] * 5, rng.integers(1, 3, 195))
    for run in (lambda: bueg.compare_groups(table, "sex"), lambda: prepare(table, adjust="sex")):
        with pytest.raises(bueg.DataError, match="'sex' has -99"):
            run()


def test_two_ticks_and_two_codes_are_not_one_number():
    table, _ = ratings(200, 1)
    ticked = table.astype(int).astype(str)
    ticked.iloc[4, 1] = "3,4"
    assert "'3,4' in row 5" in bueg.check(read_bytes(ticked.to_csv(index=False).encode(), "a.csv")).doubts[0].cause
    with pytest.raises(bueg.DataError, match="put commas between"):
        bueg.check(table, missing_values=["4 5"])
