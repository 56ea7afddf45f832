"""Diaries and panels as people keep them."""

import numpy as np
import pandas as pd
import pytest

import bueg_core as bueg
from bueg_core.data.check import examine, series_of
from bueg_core.study.diaries import Process

WHEN = {"person": "id", "day": "day", "time": "prompt"}
ITEMS = ["v1", "v2", "v3"]


def drawn(*design, **options):
    rng = np.random.default_rng(1)
    return Process.random(3, rng).draw(*design, rng, **options)


DIARY, PANEL = drawn(20, 6, 5, skipped=0.25), drawn(80, 1, 4)
STAMPS = pd.Timestamp("2024-03-28") + pd.to_timedelta(
    24 * DIARY["day"] + 8 + 3.4 * DIARY["prompt"] + np.random.default_rng(1).uniform(-0.4, 0.4, len(DIARY)), "h"
)  # the last prompt comes after midnight, and the days cross a month's end
COUNT = 5 * DIARY["day"] + DIARY["prompt"]


def series(table, **options):
    return series_of(examine(table, **{"repeated": True} | options), options.get("missing", "impute"))


def pairs_in(found):
    later = np.flatnonzero(found.follows)
    return sorted(zip(found.values[later - 1, 0], found.values[later, 0], strict=True))


def naive_pairs(table):
    both = table.merge(table.assign(prompt=table["prompt"] - 1), on=["id", "day", "prompt"])
    return sorted(zip(both["v1_x"], both["v1_y"], strict=True))


@pytest.mark.parametrize(
    "timing",
    [
        {"day": DIARY["day"], "time": DIARY["prompt"]},
        {"day": (DIARY["day"] + 27) % 31 + 1, "time": COUNT},
        {"day": DIARY["day"].map(dict(enumerate(["", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"]))), "time": COUNT * 10},
        {"day": (STAMPS - pd.Timedelta(hours=5)).dt.date, "time": "Prompt " + DIARY["prompt"].astype(str)},
        {"day": DIARY["day"], "time": (STAMPS - pd.Timedelta(hours=5)).dt.strftime("%H:%M")},
        {"time": STAMPS},
        {"time": STAMPS.dt.tz_localize("Asia/Tokyo")},
        {"time": STAMPS.dt.strftime("%Y-%m-%dT%H:%M:%S+02:00")},
        {"time": STAMPS.dt.strftime("%d.%m.%Y %H:%M")},
        {"time": STAMPS.dt.strftime("%m/%d/%y %I:%M %p")},
        {"time": (STAMPS - pd.Timestamp(0)).dt.total_seconds().round()},
        {"time": (STAMPS - pd.Timestamp("1899-12-30")).dt.total_seconds() / 86400},
        {"time": STAMPS.dt.strftime("%d-%b-%Y %H:%M")},
        {"day": STAMPS, "time": COUNT},
        {"day": DIARY["day"], "time": "T" + DIARY["prompt"].astype(str)},
    ],
    ids=range(15),
)
def test_any_clock_gives_the_same_pairs(timing):
    table = DIARY[["id", *ITEMS]].assign(**timing).sample(frac=1, random_state=1)
    found = series(table, person="id", **{role: role for role in timing})
    assert pairs_in(found) == naive_pairs(DIARY)
    assert f"Used {found.pair_count} pairs" in " ".join(found.notices)


def test_a_night_is_no_step_even_when_it_is_as_long():
    table = drawn(15, 12, 2)
    stamps = pd.Timestamp("2024-01-01") + pd.to_timedelta(24 * table["day"] + 11.5 * table["prompt"] - 2.5, "h")
    for at in (stamps, (stamps - pd.Timestamp(0)).dt.total_seconds()):
        assert pairs_in(series(table[["id", *ITEMS]].assign(at=at), person="id", time="at")) == naive_pairs(table)
    assert pairs_in(series(table.drop(columns="prompt"), person="id", day="day")) == naive_pairs(table)


def test_an_empty_row_is_a_skipped_prompt_and_a_daily_diary_needs_no_time():
    table = drawn(12, 1, 20)
    table.loc[::7, ITEMS] = np.nan
    daily = table.drop(columns="day").rename(columns={"prompt": "date"})
    for options in ({"day": "date"}, {"time": "date"}, {"leave_out": "date"}):
        assert pairs_in(series(daily, person="id", **options)) == naive_pairs(table.dropna())
    assert pairs_in(series(daily.assign(beep=1), person="id", day="date", time="beep")) == naive_pairs(table.dropna())


@pytest.mark.parametrize(
    "name", ["{item}_t{wave}", "{item}.{wave}", "W{wave}_{item}", "{item}T{wave}", "{item} wave {wave}"]
)
@pytest.mark.parametrize("person", ["id", None])
def test_a_wide_panel_is_its_long_form(name, person):
    wide = PANEL.pivot(index="id", columns="prompt", values=ITEMS)
    wide.columns = [name.format(item=item, wave=wave) for item, wave in wide.columns]
    wide = wide.reset_index().assign(age=np.random.default_rng(1).integers(18, 70, 80))
    found = series(wide, person=person)
    assert (found.nodes, pairs_in(found)) == (ITEMS, naive_pairs(PANEL))
    assert found.codebook["age"].reason == "the same at every occasion"
    assert pairs_in(series(wide, codebook=found.codebook.to_dict())) == naive_pairs(PANEL)
    assert series(wide, columns=list(wide.columns[1:9])).nodes == series(wide, columns=ITEMS[:2]).nodes == ITEMS[:2]
    assert [offer.kind for offer in bueg.check(wide).offers] == ([] if "." in name else ["panel"])


@pytest.mark.parametrize("waves", [("_pre", "_post", "_fu6", "_fu12"), ("_m0", "_m6", "_m12", "_m18"), "1234"])
def test_waves_can_have_other_names_and_a_code_among_them_is_found(waves):
    wide = PANEL.pivot(index="id", columns="prompt", values=ITEMS)
    wide.columns = [f"{'abc'[ITEMS.index(item)]}{waves[wave - 1]}" for item, wave in wide.columns]
    wide = wide.iloc[:, ::-1].reset_index()
    assert pairs_in(series(wide, columns=["a", "b", "c"])) == naive_pairs(PANEL)
    scores = (5 * wide).round().assign(id=wide["id"])
    scores.loc[7, f"a{waves[2]}"] = -99
    assert "'a' has -99 in row 8 at wave" in bueg.check(scores, repeated=True).doubts[0].cause


def test_rows_that_are_not_what_they_are_taken_for_are_pointed_out():
    (offer,) = bueg.check(DIARY.query("id == 1")).offers
    assert offer.choices[0].options == {"day": "day", "time": "prompt"}
    survey = PANEL.query("prompt == 1")[["id", *ITEMS]]
    assert "named like sad_t1" in bueg.check(survey, repeated=True).doubts[0].cause


def test_duplicates_are_named_and_can_be_dropped():
    table = pd.concat([DIARY, DIARY.iloc[[3]].assign(v1=0.5)], ignore_index=True)
    (doubt,) = bueg.check(table, **WHEN).doubts
    assert f"duplicate of another's occasion, as in rows 4 and {len(table)} (id 1, day 1" in doubt.cause
    assert pairs_in(series(table, **WHEN, **doubt.choices[0].options)) == naive_pairs(DIARY)


def test_a_person_who_never_varies_is_named_but_not_in_files(tmp_path):
    table = DIARY.assign(id=DIARY["id"].map("code{}".format))
    table.loc[DIARY["id"] == 7, ITEMS] = 0.25
    fit = bueg.estimate_repeated(table, **WHEN, draws=50)
    assert (fit.counts.persons, "never vary are 'code7'" in repr(fit)) == (20, True)
    assert series(table, **WHEN, **fit.codebook.offers[0].choices[0].options).person_count == 19
    bueg.save(fit, tmp_path / "a.bueg")
    bueg.write_tables(fit, tmp_path)
    assert not any(b"code7" in path.read_bytes() for path in tmp_path.iterdir())


def test_a_day_or_time_that_was_not_named_is_asked_about():
    real = bueg.load_example("emotion_diary")
    for table, options, expected in (
        (real, {"person": "PID", "time": "OCCASION"}, {"day": "UNIT"}),
        (real, {"repeated": True}, {"person": "PID", "day": "UNIT", "time": "OCCASION"}),
        (DIARY, {"person": "id"}, {"day": "day", "time": "prompt"}),
        (DIARY, {"person": "id", "time": "prompt"}, {"day": "day"}),
        (DIARY[["id", *ITEMS]].assign(sent=STAMPS), {"person": "id"}, {"time": "sent"}),
        (DIARY[["id", *ITEMS]].assign(sent=STAMPS, beep=COUNT), {"person": "id", "time": "beep"}, {"day": "sent"}),
        (DIARY, {"person": "id", "day": "day"}, {"time": "prompt"}),
        (DIARY.assign(obs=DIARY.groupby("id").cumcount()), WHEN | {"include": "obs"}, {"leave_out": ["obs"]}),
        (DIARY.assign(v3=DIARY["v3"].where(DIARY["prompt"] == 1)), WHEN, {"leave_out": ["v3"]}),
    ):
        assert bueg.check(table, **options).first_choices == expected
    assert bueg.check(PANEL.drop(columns="day")).offers[0].choices[0].options == {"person": "id", "time": "prompt"}


@pytest.mark.parametrize(
    ("table", "options", "words"),
    [
        (PANEL.query("prompt < 3"), {}, r"compare_groups\(data, by=..., person="),
        (PANEL.query("prompt == 1"), {"day": None}, "one row only"),
        (DIARY.iloc[:14], {}, "need 16 pairs"),
        (DIARY.assign(v1=DIARY["v1"] - DIARY.groupby("id")["v1"].transform("mean")), {}, "same mean of 'v1'"),
        (DIARY.assign(v1=DIARY["id"] % 5), {"columns": ITEMS}, "'v1' never changes"),
        (DIARY.assign(prompt=DIARY["prompt"].map(dict(enumerate("_abcde")))), {}, "place in time is not known"),
        (DIARY.assign(prompt=STAMPS.astype(str).mask(DIARY.index == 5, "soon")), {}, "'soon'"),
        (DIARY, {"ordinal": True}, "Leave out ordinal"),
        (DIARY, {"day": "id"}, "two roles"),
        (DIARY.join(pd.DataFrame(np.random.default_rng(1).normal(size=(len(DIARY), 60)))), {}, "limit .* is 60 items"),
    ],
    ids=range(10),
)
def test_what_cannot_be_analysed_says_why(table, options, words):
    with pytest.raises(bueg.DataError, match=words):
        bueg.estimate_repeated(table, **WHEN | options)


def test_estimate_points_to_estimate_repeated():
    with pytest.raises(bueg.DataError, match="estimate_repeated"):
        bueg.estimate(DIARY, **WHEN)
    with pytest.raises(bueg.DataError, match="repeated measures, with 'PID' as the person, 'UNIT' as the day"):
        bueg.estimate(bueg.load_example("emotion_diary"))


@pytest.mark.parametrize("persons", [2, 9, 10])
def test_a_between_person_network_needs_ten_persons(persons):
    fit = bueg.estimate_repeated(DIARY.query(f"id <= {persons}"), **WHEN, draws=50, seed=1)
    assert (fit.between is None) == any("tell too little" in notice for notice in fit.notices) == (persons < 10)
